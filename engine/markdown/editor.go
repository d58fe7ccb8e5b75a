package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// isEditor reports whether n is a widget that draws code line by line, and
// may draw only the lines on screen.
func isEditor(n *html.Node) bool {
	return is(n, "div", "pre") && hasClass(n, "cm-editor", "cm-content", "CodeMirror", "monaco-editor", "view-lines")
}

func hasIndexedLines(n *html.Node) bool {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if isIndexed(c) {
			return true
		}
	}
	return false
}

func isIndexed(n *html.Node) bool { return has(n, "data-line-index") }

func (w *walker) readEditor(editor *html.Node) snippet {
	switch {
	case hasClass(editor, "cm-editor", "cm-content"):
		return w.readCodeMirror(editor)
	case hasClass(editor, "monaco-editor", "view-lines"):
		return w.readMonaco(editor)
	}
	return snippet{text: w.drawn(outermost(editor, withClass("CodeMirror-line"))), doubtful: true}
}

// drawn joins lines that use no-break spaces for spaces.
func (w *walker) drawn(lines []*html.Node) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		if attr(line, "data-line-empty") != "true" {
			s := strings.TrimSuffix(w.readCode(line, nil), "\n")
			texts[i] = strings.ReplaceAll(strings.TrimPrefix(s, "\u200b"), "\u00a0", " ")
		}
	}
	return strings.TrimSuffix(strings.Join(texts, "\n"), "\n")
}

// readCodeMirror reads version 6, which leaves a gap element for every part
// that it has not drawn.
func (w *walker) readCodeMirror(editor *html.Node) snippet {
	content := find(editor, withClass("cm-content"))
	if content == nil {
		return snippet{partial: true}
	}
	s := snippet{partial: find(content, withClass("cm-gap", "cm-lineGap", "cm-foldPlaceholder")) != nil}
	lines := outermost(content, withClass("cm-line"))
	if len(lines) == 0 {
		lines = []*html.Node{content} // a static imitation, split by br
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = strings.TrimSuffix(w.readCode(line, nil), "\n")
	}
	s.text = strings.TrimSuffix(strings.Join(texts, "\n"), "\n")
	return s
}

func offset(n *html.Node, name string) float64 {
	v, _ := strconv.ParseFloat(strings.TrimSuffix(property(n, name), "px"), 64)
	return v
}

// readMonaco orders lines by where they are placed. They are whole if they
// fill their container from top to bottom. Even then tabs have become spaces.
func (w *walker) readMonaco(editor *html.Node) snippet {
	view := find(editor, withClass("view-lines"))
	lines := outermost(editor, withClass("view-line"))
	if view == nil || len(lines) == 0 {
		return snippet{partial: true}
	}
	tops := make(map[*html.Node]float64, len(lines))
	for _, line := range lines {
		tops[line] = offset(line, "top")
	}
	slices.SortStableFunc(lines, func(a, b *html.Node) int { return cmp.Compare(tops[a], tops[b]) })
	s := snippet{text: w.drawn(lines), doubtful: true}

	pitch := max(offset(lines[0], "height"), offset(view, "line-height"))
	if pitch == 0 && len(lines) > 1 {
		pitch = tops[lines[1]] - tops[lines[0]]
		for i := 2; i < len(lines); i++ {
			pitch = min(pitch, tops[lines[i]]-tops[lines[i-1]])
		}
	}
	if pitch == 0 {
		pitch = 20 // a usual line
	}
	// Less than a line of slack is padding or the scroll bar.
	bottom := 0.0
	for _, line := range lines {
		s.partial = s.partial || tops[line]-bottom >= pitch-1
		bottom = tops[line] + pitch
	}
	s.partial = s.partial || offset(view, "height")-bottom >= pitch-1

	// Rows without a number continue a wrapped line, and a jump is a fold.
	numbers := slices.DeleteFunc(outermost(editor, withClass("line-numbers")), func(n *html.Node) bool { return !isNumber(firstText(n)) })
	last := 0
	for _, n := range numbers {
		i, _ := strconv.Atoi(firstText(n))
		last = max(last, i)
	}
	s.partial = s.partial || last > 0 && last != len(lines) || find(view, withClass("mtkoverflow", "inline-folded")) != nil
	return s
}

// readIndexed reads lines that carry their number. Lines lost from the end
// leave no trace.
func (w *walker) readIndexed(editor *html.Node) snippet {
	lines := outermost(editor, isIndexed)
	index := func(n *html.Node) int { return ordinal(n, "data-line-index", -1) }
	slices.SortStableFunc(lines, func(a, b *html.Node) int { return cmp.Compare(index(a), index(b)) })
	s := snippet{text: w.drawn(lines), doubtful: true}
	for i, line := range lines {
		s.partial = s.partial || index(line) != i
	}
	return s
}
