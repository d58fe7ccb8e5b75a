package markdown

import (
	"net/url"
	"strings"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// maxNesting is the depth past which lists and quotes are no longer indented.
// Each level is repeated on every line inside it.
const maxNesting = 24

// A walker builds the canonical tree from a page's.
type walker struct {
	rules  *rules
	base   *url.URL
	reply  bool // it reads a reply, not a page
	copied map[int]string

	root *html.Node
	out  *flow
	doc  Document

	code      map[*html.Node]*html.Node // code blocks, by the wrapper that adds their header
	sources   map[string]int            // index in doc.Sources, by address
	noted     map[string]bool
	images    map[string]bool // given already, by address
	pictures  []*html.Node    // images beside the body that may be decoration
	footnotes bool            // a footnote has been referred to
	embedding bool            // inside HTML that came from an attribute

	given     bool // the text holds or links some content
	lost      bool // some content is neither held nor linked
	sawBody   bool
	strayText int // bytes of text outside the body
}

func newWalker(r *rules, baseURL string) *walker {
	w := &walker{
		rules: r, root: element(blocksTag),
		code: map[*html.Node]*html.Node{}, sources: map[string]int{}, noted: map[string]bool{}, images: map[string]bool{},
	}
	w.out = &flow{parent: w.root}
	if base, err := url.Parse(baseURL); err == nil && base.Host != "" {
		w.base = base
	}
	return w
}

func (w *walker) document() (Document, error) {
	var err error
	w.doc.Text, err = render(w.root)
	return w.doc, err
}

func (w *walker) note(s string) {
	if !w.noted[s] {
		w.noted[s] = true
		w.doc.Notes = append(w.doc.Notes, s)
	}
}

func (w *walker) dropped(n *html.Node) bool {
	return isHidden(n) || w.rules.drop.index(n) >= 0
}

// turn reads the part of a reply that lies around its bodies.
func (w *walker) turn(parent *html.Node, st style) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type != html.ElementNode:
			if !st.label && isText(n) {
				w.strayText += len(oneLine(n.Data))
			}
		case has(n, bodyAttr):
			w.body(n, style{pre: st.pre})
		case w.citation(n), w.dropped(n), isFurniture(n):
		case w.file(n, style{}), w.beside(n):
			w.out.boundary()
		default:
			w.turn(n, style{pre: keepsSpace(n, st.pre), label: st.label || isButton(n)})
		}
	}
}

func (w *walker) body(n *html.Node, st style) {
	w.sawBody, w.pictures = true, nil // what comes before the body is an avatar
	w.out.boundary()
	defer w.out.boundary()
	plain := keepsSpace(n, st.pre) && !has(n, codeAttr) && declaredLanguage(n) == ""
	if c := n.FirstChild; plain && c != nil && c == n.LastChild && isText(c) && !w.dropped(n) {
		// A site that renders nothing shows the model's own Markdown.
		w.out.block(raw(strings.TrimRight(strings.TrimLeft(text.Printable(c.Data), "\n"), " \t\n")))
		w.given = true
		return
	}
	w.node(n, st)
}

func keepsSpace(n *html.Node, inherited bool) bool {
	if value := property(n, "white-space"); value != "" && value != "inherit" {
		return strings.HasPrefix(value, "pre") || value == "break-spaces"
	}
	if value, marked := lookup(n, preAttr); marked {
		return value != "off"
	}
	return inherited && !hasClass(n, "whitespace-normal")
}

func (w *walker) children(n *html.Node, st style) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		w.node(c, st)
	}
}

func (w *walker) text(s string, st style) {
	w.given = w.out.text(s, st) || w.given
}

func (w *walker) inline(piece string, st style) {
	w.out.inline(piece, st)
	w.given = true
}

// into runs fill with the output going to another container.
func (w *walker) into(parent *html.Node, flat string, fill func()) {
	outer := w.out
	w.out = &flow{parent: parent, flat: flat}
	fill()
	w.out = outer
}

func (w *walker) node(n *html.Node, st style) {
	switch {
	case n.Type == html.TextNode:
		w.text(n.Data, st)
	case n.Type != html.ElementNode:
	case w.citation(n):
		w.out.afterChip = true
	case w.checkbox(n), w.dropped(n):
	case w.file(n, st), w.embedded(n, st), w.formula(n, st):
	case w.code[n] != nil:
		w.codeBlock(n, st)
	default:
		st.pre = keepsSpace(n, st.pre)
		if i := w.rules.as.index(n); i >= 0 {
			w.standard(n, w.rules.As[i].Tag, st)
		} else if !w.media(n, st) && (!isFurniture(n) || !w.reply && isOnShow(n)) && !w.control(n, st) {
			w.standard(n, meaning(n), st)
		}
	}
}

// meaning returns the standard tag that n stands for.
func meaning(n *html.Node) string {
	switch attr(n, "role") {
	case "table", "grid", "treegrid":
		return "table"
	case "separator":
		return "hr"
	case "list":
		if !is(n, "ol") {
			return "ul"
		}
	case "listitem":
		return "li"
	case "heading":
		if level := attr(n, "aria-level"); len(level) == 1 && level >= "1" && level <= "6" {
			return "h" + level
		}
	}
	if attr(n, "data-streamdown") == "strong" {
		return "strong"
	}
	return n.Data
}

func (w *walker) standard(n *html.Node, tag string, st style) {
	switch tag {
	case "strong", "b":
		w.children(n, st.with(&mark{tag: "strong"}))
	case "em", "i":
		w.children(n, st.with(&mark{tag: "em"}))
	case "del", "s", "strike":
		w.children(n, st.with(&mark{tag: "del"}))
	case "sup", "sub":
		if !w.footnoteRef(n, st) {
			w.children(n, st.with(&mark{tag: tag, open: opaque("<" + tag + ">"), close: opaque("</" + tag + ">")}))
		}
	case "code", "kbd", "samp", "tt":
		w.codeSpan(n, st)
	case "a":
		w.link(n, attr(n, "href"), st)
	case "q":
		w.text("“", st)
		w.children(n, st)
		w.text("”", st)
	case "rt":
		w.text("(", st)
		w.children(n, st)
		w.text(")", st)
	case "br":
		w.out.lineBreak()
	case "hr":
		if w.out.boundary(); w.out.flat == "" {
			w.out.block(element("hr"))
		}
	case "h1", "h2", "h3", "h4", "h5", "h6":
		st.label = !w.reply
		w.container(n, tag, " ", st)
	case "blockquote":
		st.depth++
		w.container(n, quoteTag, "", st)
	case "ul", "ol", "menu":
		w.list(n, tag == "ol", st)
	case "table":
		w.table(n, st)
	default:
		if isBlock(n, tag) {
			w.plainBlock(n, st)
		} else {
			w.children(n, st)
		}
	}
}

func isBlockSpan(n *html.Node) bool {
	return attr(n, flowAttr) == "block" || property(n, "display") == "block"
}

func isBlock(n *html.Node, tag string) bool {
	switch tag {
	case "span":
		return isBlockSpan(n)
	case "div":
		return attr(n, flowAttr) != "inline"
	case "tr", "td", "th", "caption", "summary", "legend", "center":
		return true
	}
	return dom.NameIsBlockNode(tag)
}

func (w *walker) plainBlock(n *html.Node, st style) {
	w.out.boundary()
	w.children(n, st)
	w.out.boundary()
}

// container adds a heading or a quote, where there is room for one.
func (w *walker) container(n *html.Node, tag, flat string, st style) {
	if w.out.flat != "" || st.depth > maxNesting {
		w.plainBlock(n, st)
		return
	}
	block := element(tag)
	w.into(block, flat, func() { w.children(n, st) })
	if w.out.boundary(); block.FirstChild != nil {
		w.out.block(block)
	}
}

func (w *walker) codeSpan(n *html.Node, st style) {
	if link := findNear(n, withTag("a")); link != nil && !st.has("a") {
		if href := w.address(attr(link, "href"), false); href != "" && textOf(link) == textOf(n) {
			st = st.with(linkMark(href, ""))
		}
	}
	// A span cannot hold a line break; a browser shows one as a space.
	lines := strings.Split(w.readCode(n, nil), "\n")
	if len(lines) > 1 {
		lines = strings.Fields(strings.Join(lines, " "))
	}
	if s := strings.Join(lines, " "); s != "" {
		w.out.code(s, st)
		w.given = true
	}
}

// embedded reads the HTML that a rule finds in one of n's attributes.
func (w *walker) embedded(n *html.Node, st style) bool {
	i := w.rules.embedded.index(n)
	if i < 0 || w.embedding {
		return false
	}
	root, err := parse(attr(n, w.rules.Embedded[i].Attr))
	if err != nil || find(root, isText) == nil {
		return false // what the widget has drawn is the next best
	}
	w.embedding = true
	w.findCode(root)
	w.children(root, st)
	w.embedding = false
	return true
}
