package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// findCode records the root of every code block under root.
func (w *walker) findCode(root *html.Node) {
	visit(root, func(n *html.Node) bool {
		rule := w.rules.code.index(n)
		if n.Type != html.ElementNode || rule < 0 && !has(n, codeAttr) && !isCode(n) || rule >= 0 && w.surrounds(n, rule) {
			return true
		}
		w.code[withHeader(n)] = n
		return false
	})
}

// surrounds reports whether a match of a code rule holds a smaller one that
// still has the Copy button. A selector cannot always say "the nearest".
func (w *walker) surrounds(n *html.Node, rule int) bool {
	block, button := w.rules.code[rule], w.rules.copy[rule]
	return button != nil && find(n, func(c *html.Node) bool { return c != n && block.match(c) && find(c, button.match) != nil }) != nil
}

// isCode reports whether n is a block of code by its own markup.
func isCode(n *html.Node) bool {
	switch n.Data {
	case "pre":
		return true
	case "code":
		if !is(n.Parent, "div", "figure") || findSibling(n, isText) {
			return false
		}
		lines := findNear(n, func(c *html.Node) bool {
			return is(c, "br", "div") || c.Type == html.TextNode && strings.Contains(strings.TrimSpace(c.Data), "\n")
		})
		return lines != nil || declaredLanguage(n) != ""
	case "div":
		return isEditor(n) || hasIndexedLines(n) || attr(n, "data-streamdown") == "code-block"
	}
	return false
}

// A snippet is the content of a code block.
type snippet struct {
	text, language    string
	partial, doubtful bool
}

func (w *walker) snippet(wrapper *html.Node) snippet {
	block := w.code[wrapper]
	var label, line selector
	if i := w.rules.code.index(block); i >= 0 {
		label, line = w.rules.language[i], w.rules.line[i]
	}
	var s snippet
	first := find(block, isIndexed)
	if first != nil {
		s = w.readIndexed(block)
	} else if first = find(block, isEditor); first != nil {
		s = w.readEditor(first)
	} else {
		parts := w.codeParts(block)
		if parts[0] == block && is(block, "div") {
			// Lines of no known kind: some may be undrawn, and a header is not marked.
			parts, s.doubtful = belowHeader(block), true
		}
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = strings.TrimSuffix(w.readCode(part, lineTest(block, part, line)), "\n")
		}
		s.text, first = strings.Join(texts, "\n"), parts[0]
	}

	if n := find(wrapper, label.match); n != nil {
		s.language = fromLabel(firstText(n))
	}
	if s.language == "" {
		s.language = languageUnder(block)
	}
	for n, up := block.Parent, 0; s.language == "" && up < 2 && is(n, "div", "figure"); n, up = n.Parent, up+1 {
		s.language = declaredLanguage(n)
	}
	if s.language == "" {
		s.language = fromLabel(headerText(wrapper, first))
	}
	return s
}

// codeParts returns the elements of a block that hold code rather than its
// header or line numbers.
func (w *walker) codeParts(block *html.Node) []*html.Node {
	for c := range block.ChildNodes() {
		if isText(c) && is(block, "pre", "code") {
			return []*html.Node{block}
		}
	}
	inner := outermost(block, func(n *html.Node) bool { return is(n, "pre", "code") || w.besideCode(n) })
	var parts []*html.Node
	var folded *html.Node // code behind a preview, or in a collapsed block
	for _, n := range inner {
		switch {
		case w.besideCode(n):
			if folded == nil && isHidden(n) && w.rules.drop.index(n) < 0 {
				folded = find(n, withTag("pre", "code"))
			}
		case is(n, "pre"):
			parts = append(parts, w.codeParts(n)...)
		default:
			parts = append(parts, n)
		}
	}
	switch {
	case len(parts) > 0:
		return parts
	case folded != nil:
		return w.codeParts(folded)
	}
	return []*html.Node{block}
}

func (w *walker) codeBlock(wrapper *html.Node, st style) {
	block := w.code[wrapper]
	if !isShown(block) {
		return // the code of a tool call, folded away with its header
	}
	for n, up := wrapper.Parent, 0; up < 2 && n != nil; n, up = n.Parent, up+1 {
		if is(n, "td") && n.FirstChild == n.LastChild && isGutter(n) {
			return
		}
	}
	s := w.snippet(wrapper)
	id, err := strconv.Atoi(attr(block, codeAttr))
	if err != nil {
		id = Unmarked
	}
	switch whole, ok := w.copied[id]; {
	case ok && id != Unmarked && whole != "":
		s.text = strings.TrimSuffix(text.Printable(text.Newlines(whole)), "\n")
	case s.partial && w.reply:
		w.doc.Partial = append(w.doc.Partial, id)
	case s.partial:
		w.note(partlyDrawn)
	case s.doubtful && id != Unmarked:
		w.doc.Doubtful = append(w.doc.Doubtful, id)
	}
	if strings.TrimSpace(s.text) == "" {
		// Some sites draw a diagram in place of its source.
		if n := find(block, func(n *html.Node) bool { return isDiagram(n) || is(n, "img", "iframe") }); n != nil {
			w.media(n, st)
			return
		}
	}
	w.given = w.given || s.text != ""
	if w.out.flat != "" {
		for line := range strings.SplitSeq(s.text, "\n") {
			if w.out.boundary(); line != "" {
				w.out.code(line, st)
			}
		}
		w.out.boundary()
		return
	}
	if s.text != "" {
		s.text += "\n"
	}
	fence := text.Fence(s.text, 3)
	w.out.block(raw(fence + s.language + "\n" + s.text + fence))
}

// isShown reports whether a block displays anything, or hides nothing.
func isShown(block *html.Node) bool {
	shown, hides := false, false
	visit(block, func(n *html.Node) bool {
		hidden := isHidden(n)
		shown, hides = shown || isText(n) || !hidden && is(n, "button", "svg", "img", "iframe"), hides || hidden
		return !shown && !hidden
	})
	return shown || !hides
}

const partlyDrawn = "The page has drawn only part of a code block."
