package markdown

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// maxWrappers is how far above the code its header is looked for.
const maxWrappers = 6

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

// findSibling looks at the nodes on either side of n.
func findSibling(n *html.Node, match func(*html.Node) bool) bool {
	return n.PrevSibling != nil && match(n.PrevSibling) || n.NextSibling != nil && match(n.NextSibling)
}

// withHeader returns the wrapper that holds code and its header and nothing
// else, or code if it has none. A header is one word that the markup shows to
// be a label: it has a button beside it, a telling class, or the same text as
// the declared language.
func withHeader(code *html.Node) *html.Node {
	for n, up := code, 0; up < maxWrappers && !has(n, bodyAttr); n, up = n.Parent, up+1 {
		parent := n.Parent
		if !is(parent, "div", "figure") && !strings.Contains(parent.Data, "-") || has(parent, bodyAttr) {
			break
		}
		var words []string
		labelled, after, left := false, false, glance
		for c := parent.FirstChild; c != nil && left > 0; c = c.NextSibling {
			visit(c, func(d *html.Node) bool {
				switch left--; {
				case d == n:
					after = true
					return false
				case isButton(d):
					labelled = true
					return false
				case isProse(d) || is(d, "img", "a", "code", "iframe") || isEditor(d) || isText(d) && after:
					left = 0
				case isText(d):
					words = append(words, oneLine(d.Data))
				}
				labelled = labelled || mentions(attr(d, "class"), "header", "toolbar", "banner", "lang")
				return left > 0 && !isFurniture(d)
			})
		}
		if left <= 0 || len(words) > 1 {
			break
		}
		if len(words) == 1 {
			label := strings.ToLower(words[0])
			if (isLanguage(label) || isPlain(label)) && (labelled || strings.EqualFold(label, languageUnder(code))) {
				return parent
			}
			break
		}
	}
	return code
}

// isLanguage reports whether a label can be the name of a language.
func isLanguage(label string) bool {
	return label != "" && len(label) <= 24 && !isNumber(label) &&
		strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789+#-_") == ""
}

func isPlain(label string) bool {
	return slices.Contains([]string{"text", "plain", "plaintext", "plain text", "code", "none", "undefined"}, label)
}

func fromLabel(label string) string {
	if label = strings.ToLower(oneLine(label)); isLanguage(label) && !isPlain(label) {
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

// belowHeader returns the divs that follow a block's first button, if nothing
// else does, and otherwise the block.
func belowHeader(block *html.Node) []*html.Node {
	for n := find(block, withTag("button")); n != nil && n != block; n = n.Parent {
		var rest []*html.Node
		for next := n.NextSibling; next != nil; next = next.NextSibling {
			switch {
			case is(next, "div"):
				rest = append(rest, next)
			case !is(next, "button") && (next.Type == html.ElementNode || isText(next)):
				return []*html.Node{block}
			}
		}
		if len(rest) > 0 {
			return rest
		}
	}
	return []*html.Node{block}
}

// headerText returns the first text in block before code, outside buttons.
func headerText(block, code *html.Node) (s string) {
	done := false
	visit(block, func(n *html.Node) bool {
		if done = done || n == code && n != block; !done && isText(n) {
			done = true
			for p := n.Parent; p != block.Parent; p = p.Parent {
				if code != block || isHeaderBar(p) {
					s = n.Data
				}
			}
		}
		return !done && !isButton(n) && !isFurniture(n)
	})
	return s
}

func isHeaderBar(n *html.Node) bool {
	return is(n, "header") || is(n, "div") && mentions(attr(n, "class"), "header", "toolbar", "banner") &&
		findNear(n, withTag("pre", "code")) == nil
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
	fence := backticks(s.text, 3)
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
