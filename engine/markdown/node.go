package markdown

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// glance is how many nodes a look into an element may visit when it is made
// at every level of the tree, and must not add up to quadratic time.
const glance = 120

func lookup(n *html.Node, key string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

// attr returns the first of the attributes that is not empty.
func attr(n *html.Node, keys ...string) string {
	for _, key := range keys {
		if value, _ := lookup(n, key); value != "" {
			return value
		}
	}
	return ""
}

func has(n *html.Node, key string) bool {
	_, ok := lookup(n, key)
	return ok
}

func is(n *html.Node, tags ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

func hasClass(n *html.Node, names ...string) bool {
	class := attr(n, "class")
	if class == "" {
		return false
	}
	for _, name := range names {
		if !strings.Contains(class, name) {
			continue
		}
		for field := range strings.FieldsSeq(class) {
			if field == name {
				return true
			}
		}
	}
	return false
}

func withClass(names ...string) func(*html.Node) bool {
	return func(n *html.Node) bool { return hasClass(n, names...) }
}

func withTag(tags ...string) func(*html.Node) bool {
	return func(n *html.Node) bool { return is(n, tags...) }
}

// mentions reports whether s holds any of the lower-case words, in any case.
func mentions(s string, words ...string) bool {
	s = strings.ToLower(s)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
}

// property returns a property of n's inline style.
func property(n *html.Node, name string) string {
	declarations := attr(n, "style")
	if !strings.Contains(declarations, name) {
		return ""
	}
	for declaration := range strings.SplitSeq(declarations, ";") {
		if key, value, _ := strings.Cut(declaration, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(value), "!important"))
		}
	}
	return ""
}

// visit calls enter for n and, wherever it returns true, for the children.
func visit(n *html.Node, enter func(*html.Node) bool) {
	if enter(n) {
		for c := n.FirstChild; c != nil; c = c.NextSibling {
			visit(c, enter)
		}
	}
}

// find returns the first match at or under n.
func find(n *html.Node, match func(*html.Node) bool) *html.Node {
	if match(n) {
		return n
	}
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if found := find(c, match); found != nil {
			return found
		}
	}
	return nil
}

// findNear is find among the first few nodes.
func findNear(n *html.Node, match func(*html.Node) bool) *html.Node {
	left := glance
	found := find(n, func(c *html.Node) bool { left--; return left < 0 || match(c) })
	if left < 0 {
		return nil
	}
	return found
}

// outermost returns the matches under n that no other match contains.
func outermost(n *html.Node, match func(*html.Node) bool) (found []*html.Node) {
	visit(n, func(c *html.Node) bool {
		if c != n && match(c) {
			found = append(found, c)
			return false
		}
		return true
	})
	return found
}

func elements(n *html.Node) []*html.Node {
	return outermost(n, func(c *html.Node) bool { return c.Type == html.ElementNode })
}

func textOf(n *html.Node) string {
	var b strings.Builder
	visit(n, func(c *html.Node) bool {
		if c.Type == html.TextNode {
			b.WriteString(c.Data)
		}
		return !is(c, "svg", "style")
	})
	return b.String()
}

func isText(n *html.Node) bool {
	return n.Type == html.TextNode && strings.TrimSpace(visible(n.Data)) != ""
}

// firstText returns the first text in n, outside icons, as one line.
func firstText(n *html.Node) (s string) {
	visit(n, func(c *html.Node) bool {
		if s == "" && isText(c) {
			s = oneLine(c.Data)
		}
		return s == "" && !isFurniture(c)
	})
	return s
}

// visible removes control characters, and the zero-width ones with which
// pages steer line breaks. Joiners, which shape scripts and emoji, stay.
func visible(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u200b' || r == '\u2060' || r == '\ufeff' {
			return -1
		}
		return r
	}, text.Printable(s))
}

func oneLine(s string) string {
	return strings.Join(strings.Fields(visible(s)), " ")
}

func isHidden(n *html.Node) bool {
	// A folded section is still part of the text.
	if has(n, hiddenAttr) && !is(n.Parent, "details") {
		return true
	}
	value, hidden := lookup(n, "hidden")
	return hidden && value != "until-found" || property(n, "display") == "none"
}

// isFurniture reports whether n is never content: machinery, an icon, or text
// for screen readers.
func isFurniture(n *html.Node) bool {
	if n.Type != html.ElementNode {
		return false
	}
	switch n.Data {
	case "head", "script", "style", "template", "noscript", "svg", "select", "datalist", "textarea", "mat-icon", "rp":
		return true
	}
	switch attr(n, "role") {
	case "toolbar", "tooltip":
		return true
	}
	return has(n, "data-footnote-backref") ||
		hasClass(n, "sr-only", "visually-hidden", "cdk-visually-hidden", "visuallyhidden", "screen-reader-text",
			"material-icons", "material-symbols-outlined", "footnote-backref", "headerlink", "MathJax_Preview")
}

// isOnShow reports whether n, though furniture in a reply, is part of what a page shows.
func isOnShow(n *html.Node) bool {
	return attr(n, "role") == "toolbar" || strings.Contains(attr(n, "class"), "not-sr-only")
}

// isProse reports whether n is a kind of element that controls do not hold.
func isProse(n *html.Node) bool {
	return is(n, "p", "pre", "table", "ul", "ol", "blockquote") || isHeading(n)
}

func isHeading(n *html.Node) bool { return is(n, "h1", "h2", "h3", "h4", "h5", "h6") }

func element(tag string, attrs ...html.Attribute) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: tag, Attr: attrs}
}

func appendElement(parent *html.Node, tag string, attrs ...html.Attribute) *html.Node {
	n := element(tag, attrs...)
	parent.AppendChild(n)
	return n
}

func ordinal(n *html.Node, key string, otherwise int) int {
	if i, err := strconv.Atoi(strings.TrimSpace(attr(n, key))); err == nil && i >= 0 {
		otherwise = i
	}
	return min(otherwise, maxOrdinal)
}

func isNumber(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}

// findSibling looks at the nodes on either side of n.
func findSibling(n *html.Node, match func(*html.Node) bool) bool {
	return n.PrevSibling != nil && match(n.PrevSibling) || n.NextSibling != nil && match(n.NextSibling)
}
