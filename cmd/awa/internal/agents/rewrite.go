package agents

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/awa-cli/awa/internal/store"
	"github.com/awa-cli/awa/internal/text"
)

// maxFileBytes is generous: Claude Code keeps its history beside its servers.
const maxFileBytes = 128 << 20

// rewrite passes a file's text, empty if it is missing, through edit. If that
// changes it, the file is replaced atomically, as UTF-8 with the mode and the
// line ends that it had. A link stays a link.
func rewrite(path string, edit func(old string) (string, error)) (changed bool, err error) {
	if path, err = follow(path); err != nil {
		return false, err
	}
	var (
		raw bytes.Buffer
		old string
	)
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			return false, errors.New("it is not an ordinary file")
		}
		f, err := os.Open(path)
		if err != nil {
			return false, err
		}
		old, err = text.Read("it", io.TeeReader(f, &raw), maxFileBytes)
		if err = errors.Join(err, f.Close()); err != nil {
			return false, err
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	updated, err := edit(old)
	if err != nil || updated == old {
		return false, err
	}
	if bytes.ContainsRune(raw.Bytes(), '\r') {
		updated = strings.ReplaceAll(updated, "\n", "\r\n")
	}
	if err := store.WriteFile(path, []byte(updated)); err != nil {
		return false, err
	}
	return true, os.Chmod(path, mode)
}

// follow returns the file that path leads to, even if that does not exist yet.
func follow(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return resolved, err
	}
	target, err := os.Readlink(path)
	if err != nil {
		return path, nil
	}
	if !filepath.IsAbs(target) {
		dir, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		target = filepath.Join(dir, target)
	}
	return follow(target)
}
