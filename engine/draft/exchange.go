package draft

import (
	"slices"
	"strings"
)

const (
	blockTags  = "p li ul ol dl dt dd h1 h2 h3 h4 h5 h6 pre blockquote table thead tbody tr td th hr"
	inlineTags = "span a b i u s em strong code del ins sub sup mark small kbd font br"
	proseTags  = blockTags + " " + inlineTags
)

var (
	thinkingWords  = words(`think|thinking|thoughts?|reasoning|details`)
	paragraphWords = words(`paragraph|para|line|chunk|token|word|sentence`)
)

// An exchange is a film of one prompt and its reply, understood.
type exchange struct {
	// before is the page with the prompt typed, and views is what followed.
	before *frame
	views  []*view
	end    *view

	// bodies hold the answer, in the last frame, and leaves are its text.
	bodies, leaves []*node
	// foreign is the text after the prompt that is not the answer, and thoughts those parts of it that the site wrote as it went.
	foreign, thoughts []*node
	// list is the lowest element that holds both the prompt and the answer.
	list     *node
	snippets []*snippet

	// unfinished are the views that lack the answer's end. Of those, writing has some of it, in the element given.
	unfinished []*view
	writing    map[*view]*node
}

// understand finds the answer in the views, or returns nil. carried says whether some text came over the network.
func understand(before *frame, views []*view, carried func(text string) bool) *exchange {
	x := &exchange{before: before, views: views, end: views[len(views)-1], writing: map[*view]*node{}}
	if len(x.end.passages) == 0 {
		return nil
	}
	grew := map[*passage]bool{}
	live := filter(x.end.passages, func(p *passage) bool {
		grew[p] = slices.ContainsFunc(views, func(v *view) bool { return v.startOf(p, x.end) != nil })
		text := p.container.allText()
		return grew[p] || len(p.letters) >= 16 && carried(text)
	})
	anchor := x.anchor(live, grew)
	x.findBodies(anchor, live)
	x.list = x.bodies[0].common(x.end.user)
	x.findSnippets()
	x.time()
	return x
}

// startOf returns the passage that shows an unfinished beginning of p, or nil.
func (v *view) startOf(p *passage, end *view) *passage {
	for _, early := range v.passages {
		if len(early.letters) >= 2 && len(early.letters) < len(p.letters) && strings.HasPrefix(p.letters, early.letters) &&
			!slices.ContainsFunc(end.passages, func(other *passage) bool { return other.letters == early.letters }) {
			return early
		}
	}
	return nil
}

func (x *exchange) isThought(n *node) bool {
	return slices.ContainsFunc(n.upTo(n.common(x.end.user)), func(above *node) bool { return thinkingWords.in(above.name()) })
}

// anchor picks a passage that is surely part of the answer. Thinking comes
// before the answer; suggestions and sources come after it, all at once.
func (x *exchange) anchor(live []*passage, grew map[*passage]bool) *passage {
	plain := prefer(x.end.passages, func(p *passage) bool { return !x.isThought(p.container) })
	plain = prefer(plain, func(p *passage) bool { return p.container.closest((*node).isControl) == nil })
	found := filter(plain, func(p *passage) bool { return slices.Contains(live, p) })
	if len(found) == 0 {
		plain = prefer(plain, func(p *passage) bool { return x.end.inList(p.container) })
		return slices.MaxFunc(plain, func(a, b *passage) int { return len(a.letters) - len(b.letters) })
	}
	found = prefer(found, func(p *passage) bool {
		return slices.ContainsFunc(p.leaves, func(n *node) bool { return n.within("pre code table a") == nil })
	})
	found = filter(found, func(p *passage) bool {
		return every(found, func(outer *passage) bool { return outer == p || !outer.container.encloses(p.container) })
	})
	found = prefer(found, func(p *passage) bool { return grew[p] || p.container.holdsProse() })
	return found[len(found)-1]
}

func (n *node) holdsProse() bool {
	return slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.is("p ul ol blockquote") })
}

func (x *exchange) findBodies(anchor *passage, live []*passage) {
	body := anchor.container
	for body.parent != nil && !body.parent.encloses(x.end.user) && x.isPiece(body, live) {
		body = body.parent
	}
	// An answer may come in several parts, each made like the others.
	path := func(n *node) string {
		var shapes []string
		for _, above := range n.upTo(n.common(x.end.user)) {
			shapes = append(shapes, above.shape())
		}
		return strings.Join(shapes, " ")
	}
	want := path(body)
	x.bodies = filter(x.end.nodes[x.end.user.last+1:], func(n *node) bool {
		return n == body || n.depth == body.depth && n.Tag == body.Tag && n.Drawn && path(n) == want &&
			(n.shape() != n.Tag || slices.ContainsFunc(live, func(p *passage) bool { return p.container == n }) && n.holdsProse() == body.holdsProse())
	})
	// Some pages put code beside the elements that hold the prose.
	for _, code := range x.codesAfter(x.bodies[0]) {
		whole := code.common(x.bodies[0])
		thinks := slices.ContainsFunc(live, func(p *passage) bool { return whole.encloses(p.container) && p.container.last < x.bodies[0].first })
		if !anyEncloses(x.bodies, code) && !thinks && every(x.bodies, whole.encloses) {
			body, x.bodies = whole, []*node{whole}
		}
	}
	x.foreign = slices.Clone(x.end.furniture)
	for _, p := range x.end.passages {
		switch {
		case anyEncloses(x.bodies, p.container) && (!x.isThought(p.container) || x.isThought(body)):
			x.leaves = append(x.leaves, p.leaves...)
		case slices.Contains(live, p) || x.isThought(p.container):
			x.thoughts = append(x.thoughts, p.leaves...)
			fallthrough
		default:
			x.foreign = append(x.foreign, p.leaves...)
		}
	}
	slices.SortFunc(x.leaves, func(a, b *node) int { return a.first - b.first })
}

// isPiece reports whether n is only one block of an answer, so that lists and code would lie beside it.
func (x *exchange) isPiece(n *node, live []*passage) bool {
	isLive := func(outer *node) bool {
		return slices.ContainsFunc(live, func(p *passage) bool { return anyEncloses([]*node{outer}, p.leaves[0]) })
	}
	beside := filter(n.parent.kids, func(other *node) bool { return other != n && other.allText() != "" })
	if slices.ContainsFunc(beside, func(other *node) bool { return other.is(blockTags) && isLive(other) && !n.holdsProse() }) {
		return true
	}
	if n.holdsProse() {
		return false
	}
	if paragraphWords.in(n.name()) || slices.ContainsFunc(beside, func(other *node) bool { return other.shape() == n.shape() && isLive(other) }) {
		return true
	}
	// Bare text is in the body itself, or in a paragraph by another name. Its
	// parent is right in both cases, as long as that holds nothing else.
	bare := slices.ContainsFunc(n.kids, func(kid *node) bool { return kid.text != "" || kid.is(proseTags) })
	return bare && len(beside) == 0 && !bodyWords.in(n.name())
}

// time sorts the views by how much of the answer they show.
func (x *exchange) time() {
	tail := lettersOf(x.leaves)
	tail = tail[max(0, len(tail)-40):]
	count := func(v *view) int {
		var leaves []*node
		for _, p := range v.passages {
			leaves = append(leaves, p.leaves...)
		}
		slices.SortFunc(leaves, func(a, b *node) int { return a.first - b.first })
		return strings.Count(lettersOf(leaves), tail)
	}
	whole, last := count(x.end), -1
	for i, v := range x.views {
		if count(v) < whole {
			last = i
		}
	}
	x.unfinished = x.views[:last+1]
	head := x.end.passages[slices.IndexFunc(x.end.passages, func(p *passage) bool { return slices.Contains(p.leaves, x.leaves[0]) })]
	for _, v := range x.unfinished {
		if p := v.startOf(head, x.end); p != nil {
			x.writing[v] = p.container
		} else if i := slices.IndexFunc(v.passages, func(p *passage) bool { return p.letters == head.letters }); i >= 0 {
			x.writing[v] = v.passages[i].container
		}
	}
}
