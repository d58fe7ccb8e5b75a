package markdown

import (
	"strings"

	"golang.org/x/net/html"
)

// maxWrappers is how far above the code its header is looked for.
const maxWrappers = 6

// withHeader returns the wrapper that holds code and its header and nothing
// else, or code if it has none. A header is one word that the markup shows to
// be a label: it has a button beside it, a telling class, or the same text as
// the declared language. A header may also hold controls alone.
func withHeader(code *html.Node) *html.Node {
	wrapper := code
	for n, up := code, 0; up < maxWrappers && !has(n, bodyAttr); n, up = n.Parent, up+1 {
		parent := n.Parent
		if !is(parent, "div", "figure") && !strings.Contains(parent.Data, "-") || has(parent, bodyAttr) {
			break
		}
		var words []string
		labelled, controls, after, left := false, false, false, glance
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
				case isControlText(d):
					controls, labelled = true, labelled || isCopyLabel(d.Data) || inDrawnControl(d)
				case isText(d):
					words = append(words, oneLine(d.Data))
				}
				labelled = labelled || mentions(attr(d, "class"), "header", "toolbar", "banner", "lang")
				return left > 0 && !isFurniture(d)
			})
		}
		if left <= 0 || len(words) > 1 || controls && !labelled {
			break
		}
		if len(words) == 1 {
			label := strings.ToLower(words[0])
			if (isLanguage(label) || isPlain(label)) && (labelled || strings.EqualFold(label, languageUnder(code))) {
				return parent
			}
			break
		}
		if controls {
			wrapper = parent
		}
	}
	return wrapper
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

// headerText returns the first text in block before code, outside controls.
func headerText(block, code *html.Node) (s string) {
	done := false
	visit(block, func(n *html.Node) bool {
		if done = done || n == code && n != block; !done && isText(n) && !isControlText(n) {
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
