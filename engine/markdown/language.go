package markdown

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// isLanguage reports whether a label can be the name of a language.
func isLanguage(label string) bool {
	return label != "" && len(label) <= 24 && !isNumber(label) &&
		strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789+#-_") == ""
}

func isPlain(label string) bool {
	return slices.Contains([]string{"text", "plain", "plaintext", "plain text", "code", "none", "undefined"}, label)
}

func fromLabel(label string) string {
	if label = strings.ToLower(oneLine(label)); isLanguage(label) && !isPlain(label) && !isControlLabel(label) {
		return label
	}
	return ""
}

// declaredLanguage returns the language that n's attributes name.
func declaredLanguage(n *html.Node) string {
	for class := range strings.FieldsSeq(attr(n, "class")) {
		for _, prefix := range []string{"language-", "lang-", "highlight-source-"} {
			if name, ok := strings.CutPrefix(class, prefix); ok && name != "none" && name != "undefined" && !strings.Contains(name, "`") {
				return visible(name)
			}
		}
	}
	return fromLabel(attr(n, "data-language", "data-lang", "data-mode-id"))
}

// languageUnder looks from n down to the code, and not at its tokens, which
// may name a language inside the language.
func languageUnder(n *html.Node) (name string) {
	visit(n, func(c *html.Node) bool {
		if name != "" || c.Type != html.ElementNode || is(c, "span") {
			return false
		}
		name = declaredLanguage(c)
		return true
	})
	return name
}
