package text

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// Printable removes the characters with which text could control a
// terminal: every control character but newline and tab.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, s)
}

// Nearest returns the candidate that word is most likely a slip for,
// or "" if none is close.
func Nearest(word string, candidates []string) string {
	if len(word) > 100 {
		return ""
	}
	best, least := "", max(2, len(word)/3)+1
	for _, c := range candidates {
		d := levenshtein.Distance(strings.ToLower(word), strings.ToLower(c), nil)
		if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(word))), slices.Sorted(slices.Values([]rune(c)))) {
			d = 1 // two letters swapped
		}
		if d < least {
			best, least = c, d
		}
	}
	return best
}

// Clip shortens s to one line of at most n characters, for a message.
func Clip(s string, n int) string {
	r := []rune(strings.Join(strings.Fields(Printable(s)), " "))
	if len(r) > n {
		return string(r[:n-1]) + "…"
	}
	return string(r)
}

// Fence returns a run of at least n backticks that is longer than any in s.
func Fence(s string, n int) string {
	run := 0
	for i := range len(s) {
		if run++; s[i] != '`' {
			run = 0
		}
		n = max(n, run+1)
	}
	return strings.Repeat("`", n)
}
