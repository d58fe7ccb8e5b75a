package draft

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

//go:embed camera.js
var cameraJS string

const (
	maxElements = 40_000
	// filmNodes bounds the nodes of all frames together.
	filmNodes = 400_000
)

// dropped names a recipe's markdown.drop among the selectors that a camera tries.
const dropped dsl.Name = "(drop)"

// A record is an element as the camera sends it; see portrait in camera.js.
type record struct {
	ID          int
	Tag         string
	Attrs       map[string]string
	Inner, Kids []child

	Drawn, Visible, Enabled bool
	// Tucked is drawn where nobody sees it, as text for screen readers is.
	Tucked         bool
	Pointer, Fixed bool
	Editor, Filled bool
	// Typewritten is a block in a fixed-width font that keeps its spaces.
	Typewritten bool
	// Width and Bottom place an editor, in shares of the window.
	Width, Bottom float64
}

type child struct {
	ID   int
	Text string
}

// A frame is the page at one moment.
type frame struct {
	at         time.Time
	url, title string
	nodes      []*node // in page order
	// matches holds what each fallback of the known recipe's selectors matched.
	matches map[dsl.Name][][]*node
}

// A camera films a page.
type camera struct {
	world     *dom.World
	selectors map[dsl.Name][]dsl.Selector
	document  string
	records   map[int]*record
	frames    []*frame
}

func newCamera(page *rod.Page, known *dsl.Recipe) *camera {
	c := &camera{world: dom.New(page, dom.With(cameraJS)), selectors: map[dsl.Name][]dsl.Selector{}, frames: []*frame{{at: time.Now()}}}
	if known != nil {
		maps.Copy(c.selectors, known.Selectors)
		if len(known.Markdown.Drop) > 0 {
			c.selectors[dropped] = []dsl.Selector{{CSS: dsl.CSS(strings.Join(asStrings(known.Markdown.Drop), ","))}}
		}
	}
	return c
}

func asStrings[T ~string](list []T) []string {
	all := make([]string, len(list))
	for i, each := range list {
		all[i] = string(each)
	}
	return all
}

func (c *camera) latest() *frame { return c.frames[len(c.frames)-1] }

// rewind forgets every frame but the latest.
func (c *camera) rewind() { c.frames = []*frame{c.latest()} }

// shoot adds a frame if the page has changed, waiting so long for a change.
func (c *camera) shoot(ctx context.Context, wait time.Duration) error {
	var shot struct {
		Document, URL, Title, Changed string
		Top                           []child
		Matches                       map[dsl.Name][][]int
		Crowded                       bool
	}
	switch err := c.world.Call(ctx, &shot, "shoot", c.selectors, wait.Milliseconds(), maxElements); {
	case errors.Is(err, dom.ErrNavigated):
		return nil
	case err != nil:
		return err
	case shot.Crowded:
		return fault.New(fault.SiteError, "The page has more than %d elements, which is too many to study.", maxElements).WithFix("give the address of an empty chat")
	}
	var changed []*record
	if err := json.Unmarshal([]byte(shot.Changed), &changed); err != nil {
		return err
	}
	if len(changed) == 0 && shot.URL == c.latest().url {
		return nil
	}
	if shot.Document != c.document {
		c.document, c.records = shot.Document, map[int]*record{}
	}
	for _, r := range changed {
		c.records[r.ID] = r
	}
	f := &frame{at: time.Now(), url: shot.URL, title: shot.Title, matches: map[dsl.Name][][]*node{}}
	byID := map[int]*node{}
	c.develop(f, byID, nil, &html.Node{Type: html.DocumentNode}, shot.Top)
	maps.DeleteFunc(c.records, func(id int, _ *record) bool { return byID[id] == nil })
	for name, fallbacks := range shot.Matches {
		f.matches[name] = make([][]*node, len(fallbacks))
		for i, ids := range fallbacks {
			for _, id := range ids {
				if n := byID[id]; n != nil {
					f.matches[name][i] = append(f.matches[name][i], n)
				}
			}
		}
	}
	c.frames = append(c.frames, f)
	c.thin()
	return nil
}

// hold returns the first visible match of a selector, to act on.
func (c *camera) hold(ctx context.Context, css string) (ref dom.Ref, err error) {
	err = c.world.Call(ctx, &ref, "heldByCamera", css)
	return ref, err
}

// sample keeps the markup of a finding's code blocks, which outlives the window.
func (c *camera) sample(ctx context.Context, f *finding) error {
	for _, s := range f.snippets {
		i := slices.IndexFunc(f.turns, func(turn *node) bool { return turn.encloses(s.block.parent) })
		if i < 0 || !s.exact() {
			continue
		}
		var sample struct{ HTML, Shown string }
		if err := c.world.Call(ctx, &sample, "codeSample", []int{f.turns[i].ID, s.block.ID, s.code.ID}); err != nil {
			return err
		}
		s.turn, s.html, s.shown = f.turns[i], sample.HTML, sample.Shown
	}
	return nil
}

// develop builds nodes. As in the browser, a selector cannot see out of a
// shadow root or a frame, so each is a tree of its own for matching.
func (c *camera) develop(f *frame, byID map[int]*node, parent *node, tree *html.Node, children []child) {
	for _, each := range children {
		n := &node{record: c.records[each.ID], parent: parent, frame: f, first: len(f.nodes)}
		if n.record == nil {
			if parent == nil {
				continue
			}
			n.record, n.text = &record{}, each.Text
		}
		f.nodes = append(f.nodes, n)
		if parent != nil {
			parent.kids, n.depth = append(parent.kids, n), parent.depth+1
		}
		if n.Tag != "" {
			byID[n.ID], n.html = n, &html.Node{Type: html.ElementNode, Data: n.Tag}
			for name, value := range n.Attrs {
				n.html.Attr = append(n.html.Attr, html.Attribute{Key: name, Val: value})
			}
			tree.AppendChild(n.html)
			if len(n.Inner) > 0 {
				c.develop(f, byID, n, &html.Node{Type: html.DocumentNode}, n.Inner)
			}
			c.develop(f, byID, n, n.html, n.Kids)
		}
		n.last = len(f.nodes) - 1
	}
}

// thin drops the most crowded frame of a long film. Its two ends tell the most, and stay.
func (c *camera) thin() {
	const ends = 6
	if len(c.frames) <= min(max(filmNodes/(len(c.latest().nodes)+1), 3*ends), 120) {
		return
	}
	gap := func(i int) time.Duration { return c.frames[i+1].at.Sub(c.frames[i-1].at) }
	victim := ends
	for i := ends; i < len(c.frames)-ends; i++ {
		if gap(i) < gap(victim) {
			victim = i
		}
	}
	c.frames = slices.Delete(c.frames, victim, victim+1)
}
