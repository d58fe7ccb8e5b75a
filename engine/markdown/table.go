package markdown

import (
	"slices"

	"golang.org/x/net/html"
)

// A Markdown table is a full rectangle. Spans and ragged rows may make it this
// many times the number of real cells, and this many more.
const (
	padFactor = 8
	padCells  = 64
)

func isRow(n *html.Node) bool { return is(n, "tr") || attr(n, "role") == "row" }

func isHeader(n *html.Node) bool { return is(n, "th") || attr(n, "role") == "columnheader" }

func isCell(n *html.Node) bool {
	role := attr(n, "role")
	return is(n, "td") || isHeader(n) || role == "cell" || role == "gridcell" || role == "rowheader"
}

// rows returns the cells of a table or an ARIA grid.
func (w *walker) rows(table *html.Node) (rows [][]*html.Node) {
	shown := func(n *html.Node, match func(*html.Node) bool) []*html.Node {
		gone := func(c *html.Node) bool { return c.Type == html.ElementNode && w.dropped(c) }
		return slices.DeleteFunc(outermost(n, func(c *html.Node) bool { return match(c) || gone(c) }), gone)
	}
	var loose []*html.Node
	for _, n := range shown(table, func(n *html.Node) bool { return isRow(n) || isCell(n) }) {
		if !isRow(n) {
			loose = append(loose, n)
		} else if cells := shown(n, isCell); len(cells) > 0 {
			rows = append(rows, cells)
		}
	}
	if len(loose) == 0 {
		return rows
	}
	// A grid without rows is as wide as its headers.
	width := slices.IndexFunc(loose, func(n *html.Node) bool { return !isHeader(n) })
	if len(rows) > 0 {
		width = len(rows[0])
	} else if width <= 0 {
		width = max(1, ordinal(table, "aria-colcount", len(loose)))
	}
	return slices.AppendSeq(rows, slices.Chunk(loose, width))
}

// layOut puts each cell in its column, with nil where another spans. It
// returns no grid if that would be far larger than the cells themselves.
func layOut(rows [][]*html.Node, spans bool) (grid [][]*html.Node, width int) {
	budget := padCells
	for _, row := range rows {
		budget += padFactor * len(row)
	}
	var until []int // for each column, the first row that no span covers
	for y, row := range rows {
		var line []*html.Node
		for _, cell := range row {
			for len(line) < len(until) && until[len(line)] > y {
				line = append(line, nil)
			}
			across, down := 1, 1
			if spans {
				across = max(1, ordinal(cell, "colspan", ordinal(cell, "aria-colspan", 1)))
				down = ordinal(cell, "rowspan", ordinal(cell, "aria-rowspan", 1))
			}
			if down == 0 {
				down = len(rows)
			}
			if len(line)+across > budget/len(rows) {
				return nil, 0
			}
			for range across {
				if len(line) == len(until) {
					until = append(until, 0)
				}
				until[len(line)] = y + down
				line, cell = append(line, cell), nil
			}
		}
		grid = append(grid, line)
	}
	return grid, len(until)
}

// isLayout reports whether a table only arranges blocks on the page.
func (w *walker) isLayout(table *html.Node, rows [][]*html.Node) bool {
	if role := attr(table, "role"); len(rows) == 0 || role == "presentation" || role == "none" {
		return true
	}
	if slices.ContainsFunc(rows[0], isHeader) {
		return false
	}
	if !w.reply && slices.ContainsFunc(slices.Concat(rows...), holdsArticle) {
		return true
	}
	return findNear(table, func(n *html.Node) bool {
		return n != table && is(n, "table", "h1", "h2", "h3") || len(rows) == 1 && isProse(n) && n != table
	}) != nil
}

// holdsArticle reports whether a cell has more paragraphs than one of data would.
func holdsArticle(cell *html.Node) bool {
	left := 8
	return findNear(cell, func(n *html.Node) bool {
		if is(n, "p", "br") {
			left--
		}
		return left == 0
	}) != nil && len(textOf(cell)) > 1500
}

func (w *walker) table(n *html.Node, st style) {
	var grid [][]*html.Node
	var width int
	if w.out.flat == "" {
		if rows := w.rows(n); !w.isLayout(n, rows) {
			if grid, width = layOut(rows, true); grid == nil {
				grid, width = layOut(rows, false)
				w.note("A table is too irregular to keep its merged cells.")
			}
		}
	}
	if grid == nil {
		w.plainBlock(n, st)
		return
	}
	for c := range n.ChildNodes() {
		if is(c, "caption") {
			w.node(c, st)
		}
	}
	table := element("table")
	first := grid[0]
	if !is(first[0].Parent.Parent, "thead") && !isHeaderRow(first) {
		// Markdown has no table without a header.
		grid = slices.Insert(grid, 0, nil)
	}
	for y, line := range grid {
		row := appendElement(table, "tr")
		for x := range width {
			cell := appendElement(row, "td")
			if y == 0 {
				cell.Data = "th"
			}
			if x < len(line) && line[x] != nil {
				w.cell(line[x], cell, st)
			}
		}
	}
	w.out.block(table)
}

// isHeaderRow reports whether the last real cell of a row is a header.
func isHeaderRow(line []*html.Node) bool {
	for _, cell := range slices.Backward(line) {
		if cell != nil {
			return isHeader(cell)
		}
	}
	return false
}

func (w *walker) cell(from, to *html.Node, st style) {
	align := attr(from, "align")
	if align == "" {
		align = property(from, "text-align")
	}
	to.Attr = []html.Attribute{{Key: "align", Val: align}}
	st.pre = keepsSpace(from, false)
	w.into(to, opaque("<br>"), func() { w.children(from, st) })
	if to.FirstChild == nil && (isHeader(from) || w.reply) {
		// A sortable column has its name in a button, and so can an answer's cell.
		st.label = true
		w.into(to, opaque("<br>"), func() { w.children(from, st) })
	}
}
