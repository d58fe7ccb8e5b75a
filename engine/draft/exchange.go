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
	furnitureClass = pattern(`(?:^| )(?:time|timestamp|date|avatar|author|sender|who|name|username|meta|status|toolbar|actions|footer|header|label|indicator|cursor)$`)
	clockText      = pattern(`(?i)^\W*(\w+,? (at )?)?\d{1,2}:\d\d(:\d\d)?\W*([ap]\.?m\.?)?\W*$`)
)

// A passage is the text of one container that came after the prompt.
type passage struct {
	container *node
	leaves    []*node
	letters   string
}

// A view is one frame, read as a prompt and what followed it.
type view struct {
	*frame
	// user is the smallest element that holds the prompt, or nil.
	user     *node
	passages []*passage
	// furniture is the text around messages: names, times, captions of buttons.
	furniture []*node
}

// A reader makes views of the frames of one film, each once.
type reader struct {
	prompt string // its letters
	old    map[string]bool
	// composer is the ID of the editor that held the prompt.
	composer int
	views    map[*frame]*view
}

func newReader(prompt string, before *frame) *reader {
	r := &reader{prompt: letters(prompt), old: map[string]bool{}, views: map[*frame]*view{}}
	for _, n := range before.nodes {
		if n.shown() {
			r.old[n.text] = true
		}
		if n.Editor && n.Filled && (r.composer == 0 || n == findComposer(before)) {
			r.composer = n.ID
		}
	}
	return r
}

// read returns the views of the frames, and forgets those of any others.
func (r *reader) read(frames []*frame) []*view {
	views, kept := make([]*view, len(frames)), map[*frame]*view{}
	for i, f := range frames {
		if views[i] = r.views[f]; views[i] == nil {
			views[i] = r.view(f)
		}
		kept[f] = views[i]
	}
	r.views = kept
	return views
}

func inEditor(n *node) bool {
	return n.closest(func(above *node) bool { return above.Attrs["contenteditable"] == "true" || above.Editor }) != nil
}

func (r *reader) view(f *frame) *view {
	leaves := filter(f.nodes, func(n *node) bool { return n.shown() && !inEditor(n) })
	v := &view{frame: f, user: r.findUser(f, leaves)}
	if v.user == nil {
		return v
	}
	leaves = filter(leaves, func(n *node) bool { return n.first > v.user.last && (!r.old[n.text] || v.inList(n)) })
	// A placeholder or a hint comes back once the composer is empty.
	if i := slices.IndexFunc(f.nodes, func(n *node) bool { return n.Tag != "" && n.ID == r.composer }); i >= 0 {
		leaves = filter(leaves, func(n *node) bool { return n.common(f.nodes[i]).depth <= n.common(v.user).depth })
	}
	byContainer := map[*node]*passage{}
	for _, leaf := range leaves {
		if v.isFurniture(leaf) {
			v.furniture = append(v.furniture, leaf)
			continue
		}
		container := v.containerOf(leaf)
		p := byContainer[container]
		if p == nil {
			p = &passage{container: container}
			byContainer[container], v.passages = p, append(v.passages, p)
		}
		p.leaves = append(p.leaves, leaf)
	}
	for _, p := range v.passages {
		p.letters = lettersOf(p.leaves)
	}
	v.passages = filter(v.passages, func(p *passage) bool { return p.letters != "" })
	return v
}

func lettersOf(leaves []*node) string {
	var b strings.Builder
	for _, leaf := range leaves {
		b.WriteString(letters(leaf.text))
	}
	return b.String()
}

// inList reports whether n lies nearer to the prompt than any editor does.
// Words that the page showed before count as new only there.
func (v *view) inList(n *node) bool {
	return !slices.ContainsFunc(n.common(v.user).subtree(), func(each *node) bool { return each.is("textarea input") && each.Visible || each.Editor })
}

// findUser finds the prompt in the conversation, and not its echo or the chat's title.
func (r *reader) findUser(f *frame, leaves []*node) *node {
	var text strings.Builder
	ends := make([]int, len(leaves))
	for i, leaf := range leaves {
		text.WriteString(letters(leaf.text))
		ends[i] = text.Len()
	}
	leafAt := func(offset int) *node {
		i, _ := slices.BinarySearch(ends, offset+1)
		return leaves[i]
	}
	var found []*node
	for from := 0; ; {
		at := strings.Index(text.String()[from:], r.prompt)
		if at < 0 {
			break
		}
		start := from + at
		from = start + len(r.prompt)
		found = append(found, leafAt(start).parent.common(leafAt(from-1)))
	}
	if len(found) == 0 {
		return nil
	}
	found = prefer(found, func(n *node) bool { return n.within("nav header a") == nil })
	if composer := findComposer(f); composer != nil {
		found = filter(found, func(n *node) bool {
			return every(found, func(other *node) bool { return n.common(composer).depth >= other.common(composer).depth })
		})
	}
	return found[0]
}

// row returns leaf's ancestors that do not also hold the prompt, lowest first.
func (v *view) row(leaf *node) []*node { return leaf.parent.upTo(leaf.common(v.user)) }

func (v *view) isFurniture(leaf *node) bool {
	row := v.row(leaf)
	if len(row) == 0 || slices.ContainsFunc(row, func(n *node) bool { return n.isButton() || n.is("time summary select") }) {
		return true
	}
	if slices.ContainsFunc(row[:len(row)-1], func(n *node) bool { return n.is("pre code table") }) {
		return false
	}
	return slices.ContainsFunc(row[:len(row)-1], func(n *node) bool {
		if n.last-n.first > 12 || len(n.allText()) > 40 {
			return false
		}
		named := slices.ContainsFunc(strings.Fields(n.Attrs["class"]+" "+n.Attrs["data-testid"]), func(class string) bool {
			return !isUtility(class) && furnitureClass.in(spaced(class))
		})
		return named || !n.is(blockTags) && !n.parent.is("p li") && clockText.in(n.allText()) || v.mirrored(n)
	})
}

// mirrored reports whether the prompt has a caption like n before it, as "You:" is like "Bot:".
func (v *view) mirrored(n *node) bool {
	if n.parent.kids[0] != n || len(n.parent.kids) == 1 {
		return false
	}
	return slices.ContainsFunc(first(v.user.upTo(n.common(v.user)), 3), func(above *node) bool {
		twin := above.kids[0]
		return above.depth == n.parent.depth && twin.Tag == n.Tag && len(above.kids) > 1 && !twin.encloses(v.user) && twin.allText() != "" && twin.shape() == n.shape()
	})
}

// containerOf climbs from text, out of the tags that Markdown makes, to the element that was given them.
func (v *view) containerOf(leaf *node) *node {
	row := v.row(leaf)
	for i, n := range row[:len(row)-1] {
		holdsBlocks := i > 0 && row[i-1].is(blockTags) && n.is(inlineTags)
		if (!n.is(proseTags) || holdsBlocks) && !slices.ContainsFunc(row[i+1:len(row)-1], func(above *node) bool { return above.is("pre table") }) {
			return n
		}
	}
	return row[len(row)-1]
}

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
	list *node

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
	found = filter(found, func(p *passage) bool {
		return every(found, func(outer *passage) bool { return outer == p || !outer.container.encloses(p.container) })
	})
	found = prefer(found, func(p *passage) bool {
		return slices.ContainsFunc(p.leaves, func(n *node) bool { return n.within("pre code table a") == nil })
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
