package markdown

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// besideCode reports whether n, inside a code block, is not code.
func (w *walker) besideCode(n *html.Node) bool {
	return n.Type == html.ElementNode && (w.dropped(n) || isFurniture(n) || isButton(n) || isHeaderBar(n) || isGutter(n))
}

// isGutter reports whether n holds line numbers: it is marked so, or cannot be
// selected, and has only digits.
func isGutter(n *html.Node) bool {
	if len(n.Attr) == 0 {
		return false
	}
	marked := attr(n, "aria-hidden") == "true" || property(n, "user-select") == "none" || hasClass(n, "select-none", "ln", "lnt") ||
		mentions(attr(n, "class"), "line-num", "linenum", "lineno", "gutter", "ln-num", "blob-num")
	if !marked || is(n, "pre") || hasClass(n, "line", "code-line") {
		return false
	}
	// Some highlighters put the same class on what holds the code.
	return find(n, func(c *html.Node) bool {
		return c.Type == html.TextNode && strings.Trim(c.Data, "0123456789 \t\n\u00a0") != "" || is(c, "code") && !is(n, "td")
	}) == nil
}

func isLine(n *html.Node) bool {
	switch n.Data {
	case "div", "p", "tr", "li":
		return true
	case "span":
		return hasClass(n, "line", "code-line", "token-line", "block") && !hasClass(n, "token") ||
			has(n, "data-line") || isBlockSpan(n)
	}
	return false
}

// lineTest returns what tells the lines of code, beyond their own markup.
func lineTest(block, code *html.Node, rule selector) func(*html.Node) bool {
	if rule != nil {
		return rule.match
	}
	if findNear(block, func(n *html.Node) bool { return attr(n, "data-streamdown") == "code-block" }) != nil {
		return func(n *html.Node) bool { return n.Parent == code }
	}
	return nil
}

// A codeReader collects the exact text of highlighted code.
type codeReader struct {
	*walker
	isLine func(*html.Node) bool
	buf    []byte
	// ended is set when a line's element has closed with no newline of its own.
	ended bool
}

func (w *walker) readCode(n *html.Node, alsoLine func(*html.Node) bool) string {
	r := codeReader{walker: w, isLine: func(n *html.Node) bool { return isLine(n) || alsoLine != nil && alsoLine(n) }}
	r.read(n)
	return text.Printable(string(r.buf))
}

func (r *codeReader) read(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.TextNode:
			if !findSibling(n, withTag("div", "tr", "li")) || strings.TrimSpace(n.Data) != "" {
				r.write(n.Data)
			}
		case n.Type != html.ElementNode || r.besideCode(n):
		case is(n, "br"):
			r.write("\n")
		case r.isLine(n):
			if r.ended || !r.atLineStart() {
				r.buf, r.ended = append(r.buf, '\n'), false
			}
			start := len(r.buf)
			r.read(n)
			r.ended = r.ended || len(r.buf) == start || !r.atLineStart()
		default:
			r.read(n)
		}
	}
}

func (r *codeReader) atLineStart() bool { return len(r.buf) == 0 || r.buf[len(r.buf)-1] == '\n' }

func (r *codeReader) write(s string) {
	if r.ended && !strings.HasPrefix(s, "\n") {
		r.buf = append(r.buf, '\n')
	}
	r.buf, r.ended = append(r.buf, s...), false
}
