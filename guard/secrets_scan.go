package guard

import (
	"iter"
	"slices"
	"strings"
)

// reach is how far from a keyword any rule looks, which keeps a scan linear
// even when the text is one line.
const reach = 600

func occurrences(text, keyword string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], keyword)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + len(keyword)
		}
	}
}

// head returns the run of bytes at the start of s that ok accepts.
func head(s string, ok func(byte) bool) string {
	n := 0
	for n < min(len(s), reach) && ok(s[n]) {
		n++
	}
	return s[:n]
}

// tail returns the run of bytes at the end of s that ok accepts.
func tail(s string, ok func(byte) bool) string {
	n := 0
	for n < min(len(s), reach) && ok(s[len(s)-1-n]) {
		n++
	}
	return s[len(s)-n:]
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(p string) bool { return strings.Contains(s, p) })
}

// lowerASCII keeps every byte's offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if isUpper(c) {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlnum(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }

func isWord(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }

func isBase64(c byte) bool { return isAlnum(c) || c == '+' || c == '/' || c == '=' }

func isToken(c byte) bool { return isWord(c) || isBase64(c) || c == '.' || c == '~' }

func inLine(c byte) bool { return c != '\n' && c != '\r' }
