package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// Whether a character needs a backslash depends on its whole paragraph. So
// inline content is first written with these control characters, which no
// content has, switching between three kinds of bytes.
const (
	markupKind  = 1 // delimiters of emphasis and links
	literalKind = 2 // the page's text
	opaqueKind  = 3 // code, TeX and addresses
)

func literal(s string) string { return "\x02" + s + "\x01" }
func opaque(s string) string  { return "\x03" + s + "\x01" }

// A place is where inline content stands.
type place int

const (
	inParagraph place = iota
	inHeading
	inCell
)

// An escaper finds the literal characters that Markdown would read as markup.
type escaper struct {
	s      string
	kind   []byte
	escape []bool
}

// escape removes the switches, and adds only the backslashes without which the
// text would mean something else.
func escape(marked []byte, where place) string {
	plain, kinds := make([]byte, 0, len(marked)), make([]byte, 0, len(marked))
	kind := byte(markupKind)
	for _, c := range marked {
		if c >= markupKind && c <= opaqueKind {
			kind = c
		} else {
			plain, kinds = append(plain, c), append(kinds, kind)
		}
	}
	e := escaper{s: string(plain), kind: kinds, escape: make([]bool, len(plain))}
	for _, c := range []byte("*_~") {
		e.emphasis(c)
	}
	e.backticks()
	e.brackets(where)
	e.singles(where)
	switch where {
	case inParagraph:
		at := 0
		for line := range strings.SplitSeq(e.s, "\n") {
			e.lineStart(at, line)
			at += len(line) + 1
		}
	case inHeading:
		if rest := strings.TrimRight(e.s, "#"); rest != e.s && (rest == "" || strings.HasSuffix(rest, " ")) {
			e.set(len(rest), len(rest)+1)
		}
	case inCell:
	}

	out := make([]byte, 0, len(plain))
	for i := range len(e.s) {
		if e.escape[i] {
			out = append(out, '\\')
		}
		out = append(out, e.s[i])
	}
	return string(out)
}

// set escapes the literal bytes in a range.
func (e *escaper) set(from, to int) {
	for i := from; i < to; i++ {
		e.escape[i] = e.escape[i] || e.kind[i] == literalKind
	}
}

// at returns the byte at i, or 0 past either end.
func (e *escaper) at(i int) byte {
	if i < 0 || i >= len(e.s) {
		return 0
	}
	return e.s[i]
}

// A run is a row of one delimiter.
type run struct {
	from, to        int
	literal, markup int // how many bytes of each kind
	opens, closes   bool
}

func (e *escaper) runs(c byte) (runs []run) {
	for i := 0; ; {
		next := strings.IndexByte(e.s[i:], c)
		if next < 0 {
			return runs
		}
		r := run{from: i + next}
		for i = r.from; e.at(i) == c; i++ {
			switch e.kind[i] {
			case literalKind:
				r.literal++
			case markupKind:
				r.markup++
			}
		}
		r.to = i
		r.opens, r.closes = e.flanking(r.from, r.to)
		runs = append(runs, r)
	}
}

// flanking applies CommonMark's rules for what a run of delimiters can do.
func (e *escaper) flanking(from, to int) (opens, closes bool) {
	before, after := ' ', ' '
	if from > 0 {
		before, _ = utf8.DecodeLastRuneInString(e.s[:from])
	}
	if to < len(e.s) {
		after, _ = utf8.DecodeRuneInString(e.s[to:])
	}
	left := !unicode.IsSpace(after) && (!isPunct(after) || unicode.IsSpace(before) || isPunct(before))
	right := !unicode.IsSpace(before) && (!isPunct(before) || unicode.IsSpace(after) || isPunct(after))
	if e.s[from] == '_' {
		return left && (!right || isPunct(before)), right && (!left || isPunct(after))
	}
	return left, right
}

func isPunct(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }

// emphasis escapes each literal run of c that has something to pair with.
func (e *escaper) emphasis(c byte) {
	runs := e.runs(c)
	inside := make([]bool, len(runs)) // real emphasis is open before the run
	single, double, opener := false, false, false
	for i, r := range runs {
		inside[i] = single || double
		if r.literal > 0 && (r.markup > 0 || r.closes && opener || inside[i] && (r.opens || r.closes)) {
			e.set(r.from, r.to)
		}
		opener = opener || r.literal > 0 && r.opens
		single = single != (r.markup%2 == 1)
		double = double != (r.markup >= 2 && r.markup <= 4)
	}
	closer := false
	for i := len(runs) - 1; i >= 0; i-- {
		r := runs[i]
		if r.opens && closer {
			e.set(r.from, r.to)
		}
		closer = closer || r.closes && (r.literal > 0 || r.markup > 0 && !inside[i])
	}
}

// backticks escapes literal ones, unless they are the only run.
func (e *escaper) backticks() {
	runs := e.runs('`')
	for _, r := range runs {
		if len(runs) > 1 || r.literal < r.to-r.from {
			e.set(r.from, r.to)
		}
	}
}

// brackets escapes pairs that would make a link or define one, and single ones
// that would end a real link early.
func (e *escaper) brackets(where place) {
	var open []int
	for i := range len(e.s) {
		switch c, kind := e.s[i], e.kind[i]; {
		case c == '[' && kind != opaqueKind:
			open = append(open, i)
		case c != ']' || kind == opaqueKind || len(open) == 0:
		case kind == markupKind:
			for len(open) > 0 {
				start := open[len(open)-1]
				if open = open[:len(open)-1]; e.kind[start] == markupKind {
					break
				}
				e.set(start, start+1)
			}
		case e.kind[open[len(open)-1]] == markupKind:
			e.set(i, i+1)
		default:
			start := open[len(open)-1]
			open = open[:len(open)-1]
			if e.at(i+1) == '(' || where == inParagraph && e.defines(start, i) {
				e.set(start, start+1)
				e.set(i, i+1)
			}
		}
	}
}

// defines reports whether a pair of brackets would start a definition.
func (e *escaper) defines(start, end int) bool {
	if e.at(end+1) != ':' || start > 0 && !strings.HasSuffix(e.s[:start], "\n\n") {
		return false
	}
	line, _, _ := strings.Cut(e.s[end+2:], "\n")
	words := strings.Fields(line)
	return e.s[start+1] == '^' || len(words) < 2 || words[0][0] == '<' || strings.ContainsAny(words[1][:1], `"'(`)
}

// singles escapes the characters that act with no partner.
func (e *escaper) singles(where place) {
	lastAngle := strings.LastIndexByte(e.s, '>')
	for i := range len(e.s) {
		next, needed := e.at(i+1), false
		switch e.s[i] {
		case '\\':
			needed = next == '\n' || next < utf8.RuneSelf && isPunct(rune(next)) || strings.HasPrefix(e.s[i+1:], "  \n")
		case '!':
			needed = next == '[' && e.kind[i+1] == markupKind
		case '<':
			word, _, closed := strings.Cut(e.ahead(i), ">")
			needed = i < lastAngle && startsTag(next) || closed && strings.Contains(word, "@") && !strings.Contains(word, " ")
		case '&':
			name, _, closed := strings.Cut(e.ahead(i), ";")
			needed = closed && !strings.ContainsAny(name[1:], " &") && !strings.HasSuffix(html.UnescapeString(name+";"), name[len(name)-1:]+";")
		case '|':
			// A table is split into cells before code spans are read.
			e.escape[i] = where == inCell
		}
		if needed {
			e.set(i, i+1)
		}
	}
}

// ahead returns enough text from i on for an entity or an e-mail address.
func (e *escaper) ahead(i int) string { return e.s[i:min(i+80, len(e.s))] }

func startsTag(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '/' || c == '!' || c == '?'
}

// lineStart escapes what would make a line a block of another kind.
func (e *escaper) lineStart(at int, line string) {
	s := strings.TrimLeft(line, " \t")
	if s == "" || len(line)-len(s) >= 4 {
		return
	}
	first := at == 0 || strings.HasSuffix(e.s[:at], "\n\n")
	at += len(line) - len(s)
	s = strings.TrimRight(s, " \t")
	endsAt := func(i int) bool { return i == len(s) || s[i] == ' ' || s[i] == '\t' }
	only := func(chars string) bool { return strings.Trim(s, chars+" \t") == "" }

	needed, width := false, 1
	switch c := s[0]; c {
	case '>':
		needed = true
	case '#':
		n := len(s) - len(strings.TrimLeft(s, "#"))
		needed = n <= 6 && endsAt(n)
	case '-', '+', '*', '_':
		needed = c != '_' && endsAt(1) || c != '+' && only(s[:1]) && strings.Count(s, s[:1]) >= 3
	case '=':
		needed = !first && only("=")
	case '`', '~':
		needed = strings.HasPrefix(s, strings.Repeat(s[:1], 3))
	case '<':
		needed = len(s) > 1 && startsTag(s[1])
	default:
		n := len(s) - len(strings.TrimLeft(s, "0123456789"))
		if n > 0 && n <= 9 && n < len(s) && (s[n] == '.' || s[n] == ')') && endsAt(n+1) && (first || s[:n] == "1") {
			e.set(at+n, at+n+1)
		}
	}
	if s[0] != '#' && s[0] != '-' {
		// What is left of a run could pair up with something else.
		width = len(s) - len(strings.TrimLeft(s, s[:1]))
	}
	// Under another line, dashes make a heading or a table.
	if needed || !first && only("-:|") && strings.Contains(s, "-") {
		e.set(at, at+width)
	}
}
