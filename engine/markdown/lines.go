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
	if !markedAsGutter(n) || is(n, "pre") || hasClass(n, "line", "code-line") {
		return false
	}
	// Some highlighters put the same class on what holds the code.
	return find(n, func(c *html.Node) bool { return hasTextBesides(c, "") || is(c, "code") && !is(n, "td") }) == nil && !amongLines(n)
}

func markedAsGutter(n *html.Node) bool {
	return len(n.Attr) > 0 && (attr(n, "aria-hidden") == "true" || property(n, "user-select") == "none" ||
		hasClass(n, "select-none", "ln", "lnt") || mentions(attr(n, "class"), "line-num", "linenum", "lineno", "gutter", "ln-num", "blob-num"))
}

// hasTextBesides reports whether n is text with more than digits, spaces and the signs.
func hasTextBesides(n *html.Node, signs string) bool {
	return n.Type == html.TextNode && strings.Trim(n.Data, "0123456789 \t\n\u00a0"+signs) != ""
}

// amongLines reports whether n, though marked as a gutter, is a blank or
// numeric line: its like beside it hold code, or the code has nothing else.
func amongLines(n *html.Node) bool {
	kind := func(c *html.Node) string {
		first, _, _ := strings.Cut(strings.TrimSpace(attr(c, "class")), " ")
		return first
	}
	if kind(n) == "" || is(n, "td") {
		return false
	}
	alone := is(n, "div") && is(n.Parent, "pre", "code")
	from := n
	for i := 0; i < glance/2 && from.PrevSibling != nil; i++ {
		from = from.PrevSibling
	}
	for c, i := from, 0; c != nil && i < glance; c, i = c.NextSibling, i+1 {
		if !is(c, n.Data) || kind(c) != kind(n) {
			alone = alone && c.Type != html.ElementNode && !isText(c)
		} else if findNear(c, func(d *html.Node) bool { return hasTextBesides(d, "+-.…$>") }) != nil && markedAsGutter(c) {
			return true
		}
	}
	return alone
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
