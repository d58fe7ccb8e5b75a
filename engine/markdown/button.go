package markdown

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

func isButton(n *html.Node) bool {
	return is(n, "button") || attr(n, "role") == "button" && !has(n, "href")
}

// control leaves out a button's label, and reports whether n was one.
func (w *walker) control(n *html.Node, st style) bool {
	switch {
	case !isButton(n):
		return false
	case w.address(attr(n, "data-url", "data-href"), true) != "":
		w.link(n, attr(n, "data-url", "data-href"), st)
	case st.label, has(n, "data-url"), inSentence(n), !is(n, "button") && findNear(n, isProse) != nil:
		return false
	default:
		visit(n, func(c *html.Node) bool {
			if is(c, "img") && !isHidden(c) && !isDecoration(c) {
				w.out.whiteSpace(" ", false)
				w.image(c, st)
			}
			return !isHidden(c)
		})
	}
	return true
}

// inSentence reports whether a button is a word of the sentence around it, as
// a name that opens a card is. A chip is labelled, numbered, or follows a full stop.
func inSentence(n *html.Node) bool {
	before, after := n.PrevSibling, n.NextSibling
	if after == nil || !isText(after) || attr(n, "aria-label", "aria-haspopup", "aria-expanded") != "" ||
		strings.Trim(firstText(n), "0123456789[]+ ") == "" || findNear(n, withTag("svg", "img")) != nil {
		return false
	}
	if before == nil {
		return is(n.Parent, "p", "li")
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before.Data))
	return isText(before) && !strings.ContainsRune(".!?。！？", last)
}
