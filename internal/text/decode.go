// Package text holds the small text chores that every layer shares.
package text

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/awa-cli/awa/internal/fault"
)

// Decode turns a file as people save it (UTF-8, or UTF-16 with its
// byte-order mark; any line ending) into text with \n line ends. Anything
// else is invalid_input that names the file.
func Decode(name string, data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return "", fault.New(fault.InvalidInput, "%s is binary, or text in an encoding other than UTF-8 or UTF-16 with a byte-order mark", name).
			WithFix("save it as UTF-8 text")
	}
	return Newlines(string(data)), nil
}

// Newlines turns CRLF and lone CR into \n.
func Newlines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// Read decodes r to its end, and refuses more than limit bytes.
func Read(name string, r io.Reader, limit int64) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return "", unreadable(name, err)
	}
	if int64(len(data)) > limit {
		return "", fault.New(fault.InvalidInput, "%s is over the limit of %d bytes", name, limit).WithFix("use a smaller input")
	}
	return Decode(name, data)
}

// ReadFile is Read for a path.
func ReadFile(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", unreadable(path, err)
	}
	defer f.Close()
	return Read(path, f, limit)
}

func unreadable(name string, err error) error {
	return fault.New(fault.InvalidInput, "cannot read the input: %w", err).WithFix("check that %s is a file that you can read", name)
}
