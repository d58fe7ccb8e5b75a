package draft

import (
	"slices"
	"strings"
)

var (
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
