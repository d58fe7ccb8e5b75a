package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// The canonical tree holds standard elements, raw nodes that are written as
// they are, and these.
const (
	blocksTag = "awa-blocks" // blocks, one after another
	leafTag   = "awa-leaf"   // inline content, escaped as a whole
	listTag   = "awa-list"
	itemTag   = "awa-item" // blocks behind a marker
	quoteTag  = "awa-quote"
	wrapTag   = "awa-wrap" // inline content between two fixed strings
)

// maxLinkRuns bounds how often a link around several blocks is repeated.
const maxLinkRuns = 3

// A mark is inline formatting: emphasis, a link, a superscript.
type mark struct {
	tag         string // the source tag
	open, close string // for what the library does not render
	runs        int    // how often it has been opened
}

// A style is what an element hands down to its content.
type style struct {
	marks []*mark
	pre   bool // white space is kept
	label bool // the text of buttons counts
	depth int  // of lists and quotes
}

func (s style) has(tag string) bool {
	return slices.ContainsFunc(s.marks, func(m *mark) bool { return m.tag == tag })
}

func (s style) with(m *mark) style {
	if !s.has(m.tag) {
		s.marks = append(slices.Clip(s.marks), m)
	}
	return s
}

// A flow adds content to one container of the canonical tree. White space and
// marks wait for the next content, so that no delimiter touches a space, and
// no block or mark is empty.
type flow struct {
	parent *html.Node
	// flat is what stands for a line break where the container is one line:
	// a table cell or a heading. It is empty elsewhere.
	flat string

	leaf  *html.Node
	marks []*mark
	open  []*html.Node // the element of each mark

	last      rune // of the content so far
	space     []byte
	newlines  int
	hard      bool   // the first newline is a br
	afterBR   bool   // nothing has come since a br
	afterChip bool   // nor since a citation
	afterCode bool   // nor since a code span
	bullet    string // a list marker on a flat line
}

// boundary ends the paragraph.
func (f *flow) boundary() {
	if f.flat != "" {
		f.newlines, f.space = max(f.newlines, 1), f.space[:0]
		return
	}
	f.leaf = nil
}

func (f *flow) lineBreak() {
	f.hard = f.newlines == 0
	f.newlines, f.space, f.afterBR = min(f.newlines+1, 2), f.space[:0], true
}

// block adds a finished block.
func (f *flow) block(n *html.Node) {
	f.boundary()
	f.parent.AppendChild(n)
}

func (f *flow) whiteSpace(s string, pre bool) {
	for _, r := range s {
		switch {
		case pre && r == '\n' && f.afterBR:
			f.afterBR = false
		case pre && r == '\n':
			f.newlines, f.space = f.newlines+1, f.space[:0]
		case pre || r > unicode.MaxASCII:
			f.space = append(f.space, string(r)...)
		case len(f.space) == 0 && f.newlines == 0, len(f.space) > 0 && f.space[len(f.space)-1] != ' ':
			f.space = append(f.space, ' ')
		}
	}
}

// text adds literal text, and reports whether it was more than white space.
func (f *flow) text(s string, st style) (added bool) {
	for s = visible(s); s != ""; {
		rest := strings.TrimLeftFunc(s, unicode.IsSpace)
		f.whiteSpace(s[:len(s)-len(rest)], st.pre)
		if rest == "" {
			break
		}
		line := rest
		if st.pre {
			line, _, _ = strings.Cut(rest, "\n")
		}
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		s = rest[len(line):]
		if !st.pre {
			line = collapse(line)
		}
		if f.afterChip && strings.IndexAny(line, ".,;:!?)。、，；：！？）") == 0 {
			f.space = f.space[:0]
		}
		f.inline(literal(line), st)
		added = true
	}
	return added
}

// collapse makes one space of each run of HTML white space.
func collapse(s string) string {
	if !strings.ContainsAny(s, "\n\t") && !strings.Contains(s, "  ") {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || r == '\n' || r == '\t' }), " ")
}

// code adds a code span.
func (f *flow) code(s string, st style) {
	if f.afterCode && len(f.space) == 0 {
		// Two spans that touch would read as one, with backticks inside.
		f.whiteSpace(" ", false)
	}
	fence := text.Fence(s, 1)
	if s[0] == '`' || s[len(s)-1] == '`' || s[0] == ' ' && s[len(s)-1] == ' ' && strings.Trim(s, " ") != "" {
		s = " " + s + " "
	}
	f.inline(opaque(fence+s+fence), st)
	f.afterCode = true
}

// inline adds a piece made by literal or opaque.
func (f *flow) inline(piece string, st style) {
	if f.leaf == nil {
		f.leaf = appendElement(f.parent, leafTag)
		f.marks, f.open, f.space, f.newlines, f.last = f.marks[:0], f.open[:0], f.space[:0], 0, 0
	}
	keep := f.shared(st.marks)
	gap := string(f.space)
	if f.newlines > 0 {
		if slices.ContainsFunc(f.marks[:keep], func(m *mark) bool { return m.tag == "a" }) {
			gap = " "
		} else {
			keep, gap = 0, f.newline()+gap
		}
	}
	content := strings.TrimFunc(piece, func(r rune) bool { return r <= opaqueKind })
	if first, _ := utf8.DecodeRuneInString(content); gap == "" && (jams(first, st.marks[keep:], f.last) && keep == len(f.marks) || jams(f.last, f.marks[keep:], first) && keep == len(st.marks)) {
		gap = " "
	}
	f.last, _ = utf8.DecodeLastRuneInString(content)
	f.marks, f.open = f.marks[:keep], f.open[:keep]
	if gap += f.bullet; gap != "" {
		f.tip().AppendChild(raw(gap))
	}
	for _, m := range st.marks[keep:] {
		f.marks, f.open = append(f.marks, m), append(f.open, f.begin(m))
	}
	f.tip().AppendChild(raw(piece))
	f.space, f.newlines, f.bullet = f.space[:0], 0, ""
	f.hard, f.afterBR, f.afterChip, f.afterCode = false, false, false, false
}

// jams reports whether the delimiters of marks would be read as plain text,
// as they are between punctuation inside and a letter outside. Scripts that
// write no spaces meet this often, and a space there splits no word.
func jams(inside rune, marks []*mark, outside rune) bool {
	if len(marks) == 0 || marks[0].open != "" || !unicode.In(outside, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
		return false
	}
	return isPunct(inside) || slices.ContainsFunc(marks, func(m *mark) bool { return m.open != "" })
}

// shared counts the open marks that go on. Like emphasis that touches is one.
func (f *flow) shared(marks []*mark) int {
	for i, m := range f.marks {
		if i == len(marks) || m != marks[i] && (m.tag != marks[i].tag || m.open != "" || len(f.space) > 0) {
			return i
		}
		f.marks[i] = marks[i]
	}
	return len(f.marks)
}

func (f *flow) newline() string {
	switch {
	case f.flat != "":
		return strings.Repeat(f.flat, f.newlines)
	case f.hard && f.newlines == 1:
		return "  \n"
	}
	return strings.Repeat("\n", f.newlines)
}

func (f *flow) begin(m *mark) *html.Node {
	m.runs++
	switch {
	case m.open == "":
		return appendElement(f.tip(), m.tag)
	case m.tag == "a" && m.runs > maxLinkRuns:
		return f.tip()
	}
	return appendElement(f.tip(), wrapTag, html.Attribute{Key: "open", Val: m.open}, html.Attribute{Key: "close", Val: m.close})
}

func (f *flow) tip() *html.Node {
	if len(f.open) == 0 {
		return f.leaf
	}
	return f.open[len(f.open)-1]
}

func raw(s string) *html.Node {
	return &html.Node{Type: html.RawNode, Data: s}
}
