package markdown

import (
	"slices"
	"strconv"
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
)

// maxArticleWork bounds the sum of the depths of a page's nodes, with which
// the time to score them grows.
const maxArticleWork = 4_000_000

// minArticle is how many bytes of prose make an article.
const minArticle = 500

// pieceAttr numbers a text or a picture, so that it is known in the library's copy.
const pieceAttr = "data-awa-piece"

// article returns the main content of a page. The library only points it out,
// since its own copy lacks headings, code and whole sections whose ids or
// classes hold a word such as "comment" or "header".
func (w *walker) article(root *html.Node) *html.Node {
	if work(root, 0) > maxArticleWork {
		if main := find(root, isMain); main != nil {
			return main
		}
		w.note("The page is too large to pick out its main content, so all of it is given.")
		return root
	}
	w.simplify(root)
	defer w.findCode(root)
	var pieces []*html.Node
	for n := range root.Descendants() {
		if is(n, "a") && scheme(attr(n, "href")) == "javascript" {
			n.Attr = nil // or the library writes its text anew, without the number
		} else if isPiece(n) {
			n.Attr = slices.Insert(n.Attr, 0, html.Attribute{Key: pieceAttr, Val: strconv.Itoa(len(pieces))})
			pieces = append(pieces, n)
		}
	}
	parser := readability.NewParser()
	article, err := parser.ParseDocument(root, w.base)
	if err != nil || article.Node == nil || find(article.Node, isText) == nil {
		return root
	}
	p := pruner{walker: w, chosen: map[*html.Node]int{}, title: oneLine(article.Title())}
	for n := range article.Node.Descendants() {
		if i := ordinal(n, pieceAttr, -1); i >= 0 && i < len(pieces) {
			for up := pieces[i]; up != nil; up = up.Parent {
				p.chosen[up] += len(pieces[i].Data)
			}
		}
	}
	if chosen, rest := p.prose(root); chosen < minArticle && chosen < rest {
		// With no article to find, the library settles for anything, even a menu.
		if main := find(root, isMain); main != nil && find(main, isText) != nil {
			root = main
		}
		for _, n := range outermost(root, isAround) {
			if p.chosen[n] == 0 || isEdge(n) {
				n.Parent.RemoveChild(n)
			}
		}
	} else {
		p.all = p.chosen[root]
		p.prune(root, false)
	}
	if p.title != "" && !p.isTitle(find(root, isHeading)) {
		heading := element("h1")
		heading.AppendChild(&html.Node{Type: html.TextNode, Data: p.title})
		root.InsertBefore(heading, root.FirstChild)
	}
	return root
}

func isMain(n *html.Node) bool { return is(n, "main") || attr(n, "role") == "main" }

func isPiece(n *html.Node) bool {
	return isText(n) || is(n, "img", "iframe", "embed", "object", "video", "audio", "canvas", "svg")
}

// isAround reports whether n says itself that it is not the main content.
func isAround(n *html.Node) bool {
	if role := attr(n, "role"); role != "" {
		return slices.Contains([]string{"navigation", "complementary", "contentinfo", "banner", "search", "menu", "menubar", "dialog"}, role)
	}
	return is(n, "nav", "aside", "footer") && !mentions(attr(n, "class"), "note", "admonition", "callout")
}

// isEdge reports whether n, unlike a dialog or a side panel, is never all that a page has to say.
func isEdge(n *html.Node) bool {
	return is(n, "nav", "footer") || slices.Contains([]string{"navigation", "contentinfo", "banner"}, attr(n, "role"))
}

// A pruner cuts a page down to what the library chose, and what belongs with that.
type pruner struct {
	*walker
	chosen map[*html.Node]int // bytes of chosen content, by the nodes that hold it
	all    int
	title  string
}

// prose counts the bytes of text outside links and margins, chosen and not.
func (p *pruner) prose(root *html.Node) (chosen, rest int) {
	visit(root, func(n *html.Node) bool {
		if isText(n) && p.chosen[n] > 0 {
			chosen += len(oneLine(n.Data))
		} else if isText(n) {
			rest += len(oneLine(n.Data))
		}
		return (!isAround(n) || p.chosen[n] >= minArticle) && !isFurniture(n) && !has(n, "href")
	})
	return chosen, rest
}

func (p *pruner) isTitle(n *html.Node) bool {
	if n == nil {
		return false
	}
	words := strings.TrimRight(oneLine(textOf(n)), "¶#§ ")
	if words == "" || !is(n, "h1") {
		return words != "" && words == p.title
	}
	// A title often adds the site's name.
	return strings.Contains(words, p.title) || strings.HasPrefix(p.title, words) || 2*len(words) > len(p.title) && strings.Contains(p.title, words)
}

// prune cuts down parent's children. inside says that it lies in the article.
func (p *pruner) prune(parent *html.Node, inside bool) {
	if is(parent, "table") && !p.isLayout(parent, p.rows(parent)) || isHeading(parent) || is(parent, "blockquote") {
		return
	}
	var nodes, empty []*html.Node
	like, wanted := map[string]int{}, map[string]bool{} // by kind of section
	sentence, split := false, true
	for n := range parent.ChildNodes() {
		if find(n, isPiece) == nil {
			empty = append(empty, n)
			continue
		}
		kind := sectionKind(n)
		nodes = append(nodes, n)
		like[kind]++
		if p.chosen[n] > 0 {
			wanted[kind] = true
			sentence = sentence || n.Type == html.TextNode || is(n, "span", "code") && !isBlockSpan(n)
			split = split && p.chosen[n] < p.all
		}
	}
	inside = inside || split || isMain(parent)
	for _, n := range empty {
		if !inside && n.Type == html.ElementNode { // a rule, or a link that is only an icon
			parent.RemoveChild(n)
		}
	}
	titled := p.isTitle(opening(parent))
	kept := false // the node after this one
	for i, n := range slices.Backward(nodes) {
		kind := sectionKind(n)
		switch {
		case kind != "" && like[kind] > 1 && wanted[kind] && !isAround(n):
		case p.chosen[n] > 0:
			p.prune(n, inside)
		case is(n, "head"), isAround(n):
			parent.RemoveChild(n)
		case sentence && (n.Type == html.TextNode || !isBlock(n, n.Data)):
		case titled && (is(n, "p", "pre", "dl", "blockquote") || isHeading(n) && p.isTitle(n)):
		case kept && p.isCaption(n, inside):
		case inside && (holdsMatter(n) || i > 0 && p.continues(nodes[i-1], n)):
		default:
			parent.RemoveChild(n)
		}
		kept = n.Parent != nil
	}
}

// opening returns the heading with which n starts, if it does.
func opening(n *html.Node) *html.Node {
	if first := findNear(n, func(c *html.Node) bool { return isHeading(c) || isText(c) }); isHeading(first) {
		return first
	}
	return nil
}

// sectionKind is the same for the like sections of a document, and empty for what is not one.
func sectionKind(n *html.Node) string {
	heading := opening(n)
	if heading == nil || heading == n || !is(n, "section") && !has(n, "class") {
		return ""
	}
	return n.Data + " " + heading.Data + " " + attr(n, "class")
}

// isCaption reports whether n is a heading and no more, of the article or in it.
func (p *pruner) isCaption(n *html.Node, inside bool) bool {
	heading := opening(n)
	return heading != nil && (inside || !is(heading, "h1") || p.isTitle(heading)) && len(oneLine(textOf(n))) <= len(oneLine(textOf(heading)))+2
}

// holdsMatter reports whether n has what clutter does not: code, a table of data, or notes.
func holdsMatter(n *html.Node) bool {
	found := false
	visit(n, func(c *html.Node) bool {
		if isAround(c) || has(c, "href") {
			return false
		}
		found = found || is(c, "pre", "code") || has(c, "data-tex") || is(c, "table") && findNear(c, withTag("caption", "th", "h2")) != nil ||
			mentions(attr(c, "class"), "footnote", "admonition")
		return !found
	})
	return found
}

// continues reports whether n is a list that the text before it leads up to.
func (p *pruner) continues(before, n *html.Node) bool {
	return p.chosen[before] > 0 && is(before, "p") && strings.HasSuffix(oneLine(textOf(before)), ":") && findNear(n, withTag("ul", "ol", "dl", "table")) != nil
}

func work(n *html.Node, depth int) int {
	sum := depth
	for c := range n.ChildNodes() {
		sum += work(c, depth+1)
	}
	return sum
}

// simplify rewrites code and formulas as plain elements, and removes what is
// hidden. Readability would take tokens for comments, and TeX for clutter.
func (w *walker) simplify(parent *html.Node) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		if n.Type != html.ElementNode || is(n, "head") {
			continue
		}
		var plain *html.Node
		if isHidden(n) || is(n, "td") && isGutter(n) {
			parent.RemoveChild(n)
			continue
		}
		if w.code[n] != nil {
			s := w.snippet(n)
			if s.partial {
				w.note(partlyDrawn)
			}
			plain = element("pre", html.Attribute{Key: "class", Val: "language-" + s.language})
			plain.AppendChild(&html.Node{Type: html.TextNode, Data: s.text + "\n"})
		} else if tex, display, ok := w.readFormula(n); ok {
			if plain = element("span"); tex != "" {
				if display {
					tex = "$$" + tex + "$$"
				}
				plain.Attr = []html.Attribute{{Key: "data-tex", Val: tex}}
				plain.AppendChild(&html.Node{Type: html.TextNode, Data: tex})
			}
		} else {
			w.simplify(n)
			continue
		}
		parent.InsertBefore(plain, n)
		parent.RemoveChild(n)
	}
}
