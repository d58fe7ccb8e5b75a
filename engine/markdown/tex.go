package markdown

import (
	"strings"

	"golang.org/x/net/html"
)

// A texWriter rebuilds TeX from a formula's structure.
type texWriter struct {
	strings.Builder
	read func(*html.Node)
}

// fill writes a template in which #1, #2 and #3 stand for the parts.
func (t *texWriter) fill(template string, parts []*html.Node) {
	for i := 0; i < len(template); i++ {
		if template[i] != '#' {
			t.WriteByte(template[i])
			continue
		}
		i++
		if k := int(template[i] - '1'); k < len(parts) {
			t.read(parts[k])
		}
	}
}

func (t *texWriter) join(parts []*html.Node, separator string) {
	for i, part := range parts {
		if i > 0 {
			t.WriteString(separator)
		}
		t.read(part)
	}
}

func (t *texWriter) children(n *html.Node) {
	for c := range n.ChildNodes() {
		t.read(c)
	}
}

func (t *texWriter) glyphs(s string) {
	for _, r := range oneLine(s) {
		switch {
		case r >= '\u2061' && r <= '\u2064': // invisible operators
		case r == '−':
			t.WriteByte('-')
		case strings.ContainsRune("{}%#&$_", r):
			t.WriteString(`\` + string(r))
		default:
			t.WriteRune(r)
		}
	}
}

func fromMathML(math *html.Node) string {
	var t texWriter
	t.read = func(n *html.Node) {
		if n.Type == html.TextNode {
			t.glyphs(n.Data)
			return
		}
		parts := elements(n)
		switch n.Data {
		case "annotation", "annotation-xml", "mphantom":
		case "mfrac":
			t.fill(`\frac{#1}{#2}`, parts)
		case "mroot":
			t.fill(`\sqrt[#2]{#1}`, parts)
		case "msup":
			t.fill(`#1^{#2}`, parts)
		case "msub", "munder":
			t.fill(`#1_{#2}`, parts)
		case "msubsup", "munderover":
			t.fill(`#1_{#2}^{#3}`, parts)
		case "mover":
			t.fill(`\overset{#2}{#1}`, parts)
		case "msqrt":
			t.WriteString(`\sqrt{`)
			t.children(n)
			t.WriteString("}")
		case "mtext":
			t.WriteString(`\text{`)
			t.children(n)
			t.WriteString("}")
		case "mtable":
			t.WriteString(`\begin{matrix}`)
			t.join(parts, ` \\ `)
			t.WriteString(`\end{matrix}`)
		case "mtr":
			t.join(parts, " & ")
		default:
			t.children(n)
		}
	}
	t.read(math)
	return t.String()
}

// fromGlyphs reads KaTeX's drawing, which stacks the parts of a fraction or a
// script from the bottom up. Read in order, 1/2 would come out as 21.
func fromGlyphs(formula *html.Node) string {
	var t texWriter
	t.read = func(n *html.Node) {
		switch {
		case n.Type == html.TextNode:
			t.glyphs(n.Data)
		case is(n, "svg", "style"):
		case hasClass(n, "mfrac"):
			if parts := stack(n); len(parts) == 3 {
				t.fill(`\frac{#3}{#1}`, parts)
			} else {
				t.fill(`{#2 \atop #1}`, parts)
			}
		case hasClass(n, "msupsub"):
			switch parts := stack(n); {
			case len(parts) != 1:
				t.fill(`_{#1}^{#2}`, parts)
			case hasClass(findNear(n, withClass("vlist-t", "vlist")), "vlist-t2"): // it reaches below the line
				t.fill(`_{#1}`, parts)
			default:
				t.fill(`^{#1}`, parts)
			}
		case hasClass(n, "op-limits") && len(stack(n)) == 3:
			t.fill(`#2_{#1}^{#3}`, stack(n))
		case hasClass(n, "op-limits") && len(stack(n)) == 2:
			t.fill(`#2_{#1}`, stack(n))
		case hasClass(n, "sqrt"):
			if parts := elements(n); len(parts) == 2 && hasClass(parts[0], "root") {
				t.fill(`\sqrt[#1]{#2}`, parts)
			} else {
				t.fill(`\sqrt{#1}`, parts)
			}
		case hasClass(n, "mtable"):
			t.matrix(n)
		default:
			t.children(n)
		}
	}
	t.read(formula)
	return t.String()
}

// stack returns the layers of the first vertical list in n.
func stack(n *html.Node) []*html.Node {
	if list := findNear(n, withClass("vlist")); list != nil {
		return elements(list)
	}
	return nil
}

// matrix writes by rows what KaTeX draws by columns.
func (t *texWriter) matrix(n *html.Node) {
	var rows [][]*html.Node
	for _, column := range elements(n) {
		for y, cell := range stack(column) {
			if y == len(rows) {
				rows = append(rows, nil)
			}
			rows[y] = append(rows[y], cell)
		}
	}
	t.WriteString(`\begin{matrix}`)
	for y, row := range rows {
		if y > 0 {
			t.WriteString(` \\ `)
		}
		t.join(row, " & ")
	}
	t.WriteString(`\end{matrix}`)
}
