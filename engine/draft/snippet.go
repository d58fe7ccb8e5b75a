package draft

import (
	"slices"
	"strconv"
	"strings"
)

var (
	languageName = pattern(`(?i)^(python3?|py|javascript|js|typescript|ts|go|rust|java|c|cpp|ruby|bash|sh|shell|sql|json|yaml|html|css)$`)
	captionText  = pattern(`^(\S+ ){0,2}\S*[^.:!?。：]$`)
	onlyNumbers  = pattern(`^[\d\s]*$`)
)

// A snippet is a block of code in a reply.
type snippet struct {
	// block is the highest element that holds code and no prose.
	block, code *node
	// captions is the text beside the code, and numbers that of its lines.
	captions, numbers []*node
	// html is the turn with nothing but the block in it, and shown the code as
	// it is laid out. Both are empty where the code cannot be told exactly.
	html, shown string
	turn        *node
}

// codesAfter returns the elements of code that follow the start of body, in its row.
func (x *exchange) codesAfter(body *node) []*node {
	isCode := func(n *node) bool {
		return n.Drawn && (n.Tag == "pre" || n.Typewritten && !body.Typewritten && n.within("p") == nil) && !onlyNumbers.in(n.allText())
	}
	row := body.upTo(body.common(x.end.user))
	var codes []*node
	for _, n := range x.end.nodes[body.first+1 : row[len(row)-1].last+1] {
		if isCode(n) && !anyEncloses(codes, n) && !x.isThought(n) {
			codes = append(codes, n)
		}
	}
	return codes
}

// innermost leaves out the header of an element that wraps one beside its code.
func innermost(code *node) *node {
	var inner []*node
	for _, n := range code.subtree()[1:] {
		if n.is("pre code") && !onlyNumbers.in(n.allText()) && !anyEncloses(inner, n) {
			inner = append(inner, n)
		}
	}
	if len(inner) == 1 {
		return innermost(inner[0])
	}
	return code
}

func (x *exchange) findSnippets() {
	for _, code := range x.codesAfter(x.bodies[0]) {
		if every(x.leaves, code.encloses) {
			continue // the page shows whole replies this way
		}
		s := &snippet{block: code, code: innermost(code)}
		isCaption := func(leaf *node) bool {
			text := strings.TrimSpace(leaf.text)
			return onlyNumbers.in(text) || leaf.closest((*node).isButton) != nil ||
				captionText.in(text) && !slices.ContainsFunc(leaf.upTo(leaf.common(code)), func(n *node) bool { return n.is("p li h1 h2 h3 h4 table") })
		}
		for above := code.parent; !above.encloses(x.bodies[0]) && !slices.Contains(x.bodies, above) && !above.is(blockTags); above = above.parent {
			if !every(above.leaves(), func(leaf *node) bool { return code.encloses(leaf) || isCaption(leaf) }) {
				break
			}
			s.block = above
		}
		s.captions = filter(s.block.leaves(), func(leaf *node) bool { return !s.code.encloses(leaf) })
		s.numbers = lineNumbers(s.code.leaves())
		x.snippets = append(x.snippets, s)
	}
}

// lineNumbers returns the leaves that are made like the first, if they count from 1.
func lineNumbers(leaves []*node) []*node {
	first := leaves[0]
	twins := filter(leaves, func(n *node) bool { return n.depth == first.depth && n.parent.shape() == first.parent.shape() })
	count := 0
	for _, leaf := range twins {
		for field := range strings.FieldsSeq(leaf.text) {
			if count++; field != strconv.Itoa(count) {
				return nil
			}
		}
	}
	return twins
}

// text returns the leaves that are the code itself.
func (s *snippet) text() []*node {
	return filter(s.code.leaves(), func(leaf *node) bool { return !slices.Contains(s.numbers, leaf) })
}

// exact reports whether the code's element is known to hold nothing else.
func (s *snippet) exact() bool {
	return !languageName.in(strings.TrimSpace(s.text()[0].text)) && !slices.ContainsFunc(s.code.subtree(), func(n *node) bool { return n.isButton() || n.Editor })
}

// label returns the caption that names the language, or nil.
func (s *snippet) label() *node {
	if i := slices.IndexFunc(s.captions, func(leaf *node) bool { return languageName.in(strings.TrimSpace(leaf.text)) }); i >= 0 {
		return s.captions[i]
	}
	return nil
}
