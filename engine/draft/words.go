package draft

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/awa-cli/awa/internal/text"
)

// spaced splits names such as sendButton and send-button into lower-case words.
func spaced(s string) string {
	var b strings.Builder
	previous := ' '
	for _, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			b.WriteByte(' ')
		}
		if r != ' ' || previous != ' ' {
			b.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.TrimSpace(b.String())
}

// letters reduces text to what survives Markdown, layout and escaping.
func letters(s string) string { return strings.ReplaceAll(spaced(s), " ", "") }

// A vocabulary is a pattern that is compiled on first use.
type vocabulary func() *regexp.Regexp

func pattern(source string) vocabulary { return text.Pattern(source) }

// words matches any of the alternatives as whole words in spaced text.
func words(alternatives string) vocabulary { return pattern(`(?:^| )(?:` + alternatives + `)(?: |$)`) }

func (v vocabulary) in(s string) bool { return v != nil && v().MatchString(s) }
