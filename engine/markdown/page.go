package markdown

import (
	"net/url"
	"slices"

	readability "codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
)

// maxArticleWork bounds the sum of the depths of a page's nodes, with which
// the time to score them grows.
const maxArticleWork = 4_000_000

// maxBase bounds a page's own base address, which every link repeats.
const maxBase = 1024

// Page converts any page, with absolute links. With main it keeps only the
// main content, if the page has any that stands out.
func Page(source, baseURL string, main bool) (Document, error) {
	root, err := parse(source)
	if err != nil {
		return Document{}, err
	}
	w := newWalker(&rules{}, baseURL)
	if base := findNear(root, withTag("base")); base != nil && len(attr(base, "href")) <= maxBase {
		if u, err := url.Parse(w.address(attr(base, "href"), true)); err == nil && u.Host != "" {
			w.base = u
		}
	}
	w.findCode(root)
	if main {
		root = w.article(root)
	}
	w.children(root, style{})
	return w.document()
}

// article returns the main content of a page.
func (w *walker) article(root *html.Node) *html.Node {
	if work(root, 0) > maxArticleWork {
		if main := find(root, func(n *html.Node) bool { return is(n, "main") || attr(n, "role") == "main" }); main != nil {
			return main
		}
		w.note("The page is too large to pick out its main content, so all of it is given.")
		return root
	}
	w.simplify(root)
	parser := readability.NewParser()
	parser.KeepClasses = true
	article, err := parser.ParseDocument(root, w.base)
	if err == nil && article.Node != nil && find(article.Node, isText) != nil {
		root = &html.Node{Type: html.DocumentNode}
		if article.Node.Parent != nil {
			article.Node.Parent.RemoveChild(article.Node)
		}
		root.AppendChild(article.Node)
		// The library takes out the heading that repeats the title.
		if title := oneLine(article.Title()); title != "" && !opensWith(root, title) {
			heading := element("h1")
			heading.AppendChild(&html.Node{Type: html.TextNode, Data: title})
			root.InsertBefore(heading, root.FirstChild)
		}
	}
	w.findCode(root)
	return root
}

func opensWith(n *html.Node, title string) bool {
	heading := findNear(n, withTag("h1", "h2"))
	return heading != nil && oneLine(textOf(heading)) == title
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
