package markdown

import (
	"strings"

	"golang.org/x/net/html"
)

func texAttr(n *html.Node) string {
	return attr(n, "data-math-source", "data-math", "data-latex", "data-tex", "alttext")
}

func isTeXScript(n *html.Node) bool {
	return is(n, "script") && strings.HasPrefix(attr(n, "type"), "math/tex")
}

func isFormula(n *html.Node) bool {
	return is(n, "math", "mjx-container") || isTeXScript(n) || texAttr(n) != "" ||
		hasClass(n, "katex", "katex-display", "katex-error", "MathJax", "MathJax_Display", "mwe-math-element")
}

func isDisplay(n *html.Node) bool {
	display := attr(n, "display")
	return display == "block" || display == "true" || strings.HasSuffix(attr(n, "type"), "mode=display") ||
		hasClass(n, "katex-display", "math-display", "math-block", "MathJax_Display")
}

// readFormula returns n's TeX, if n is a formula. It is empty for a drawing of
// TeX that follows in a script.
func (w *walker) readFormula(n *html.Node) (tex string, display, ok bool) {
	if i := w.rules.math.index(n); i >= 0 {
		tex, display = attr(n, w.rules.Math[i].Attr), w.rules.Math[i].Display
	} else if !isFormula(n) {
		return "", false, false
	}
	if next := n.NextSibling; next != nil && isTeXScript(next) && !isTeXScript(n) {
		return "", false, true
	}
	display = display || isDisplay(n.Parent) || findNear(n, isDisplay) != nil
	if tex == "" {
		tex = sourceTeX(n)
	}
	if tex == "" {
		if math := find(n, withTag("math")); math != nil {
			tex = fromMathML(math)
		} else {
			tex = fromGlyphs(n)
		}
		if tex == "" {
			w.missing("formula", attr(n, "aria-label"))
		} else {
			w.note("The page holds no TeX for some formulas. They were rebuilt from what it shows, and may be inexact.")
		}
	}
	tex = strings.TrimSpace(visible(tex))
	for _, pair := range [][2]string{{`\[`, `\]`}, {"$$", "$$"}, {`\(`, `\)`}, {"$", "$"}} {
		if len(tex) > 2*len(pair[0]) && strings.HasPrefix(tex, pair[0]) && strings.HasSuffix(tex, pair[1]) {
			tex = strings.TrimSpace(tex[len(pair[0]) : len(tex)-len(pair[1])])
			return tex, display || pair[0] == `\[` || pair[0] == "$$", true
		}
	}
	return tex, display, true
}

// sourceTeX returns the TeX that a formula was made from, if the page kept it.
func sourceTeX(n *html.Node) (tex string) {
	find(n, func(c *html.Node) bool {
		switch {
		case is(c, "annotation") && mentions(attr(c, "encoding"), "/x-tex", "latex"), isTeXScript(c), hasClass(c, "katex-error"):
			tex = textOf(c)
		case isText(c) && is(c.Parent, "math"):
			tex = c.Data // what a sanitiser leaves of an annotation
		case c == n || is(c, "math", "mjx-math", "span", "div"):
			tex = texAttr(c)
		}
		return tex != ""
	})
	return tex
}

// formula reads n if it is one.
func (w *walker) formula(n *html.Node, st style) bool {
	tex, display, ok := w.readFormula(n)
	switch {
	case tex == "":
	case !display:
		w.inline(opaque("$"+collapse(tex)+"$"), st)
	case w.out.flat != "":
		w.inline(opaque("$$"+collapse(tex)+"$$"), st)
	default:
		w.out.block(raw("$$\n" + tex + "\n$$"))
		w.given = true
	}
	return ok
}
