package draft

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/interp"
)

// temporaryMark names what a repair found to show a temporary chat.
const temporaryMark dsl.Name = "temporary_mark"

var (
	temporaryWords = words(`temporary|incognito|ephemeral|(?:private|temp) (?:chat|mode|conversation)`)
	leaveWords     = words(`turn off|switch off|exit|leave|disable`)
	// offerWords speak of the mode without saying that it is on.
	offerWords = words(`turn on|switch|enable|start|enter|use|try|new|off|not?|\w+n t|cannot|never|unavailable|disabled|ended|left|failed|error|only|requires?|needs?|upgrade|soon|log ?in|sign ?(?:in|up)`)
)

// A modeSearch looks for the switch and the mark of a temporary chat, and sends nothing.
type modeSearch struct {
	probe
	// control is the recipe's name for the switch. Its new selector, if it needs one, is in learnt.
	control dsl.Name
	mark    dsl.Selector
}

// mendTemporary returns the user's file, mended for a page that no longer
// confirms a temporary chat. Without new evidence it returns refusal.
func (b Bench) mendTemporary(ctx context.Context, recipe *dsl.Recipe, shipped, user *dsl.File, refusal error) (*dsl.File, []Change, error) {
	m := &modeSearch{probe: probe{watch: watch{site: recipe}, known: recipe}}
	if err := m.run(ctx, b); err != nil {
		return nil, nil, err
	}
	o, err := newOverride(recipe.ID, shipped, user)
	if err != nil {
		return nil, nil, err
	}
	changes := m.write(o)
	if changes == nil {
		return nil, nil, refusal
	}
	data, err := o.bytes()
	return &dsl.File{Data: data}, changes, err
}

func (m *modeSearch) write(o *override) (changes []Change) {
	if found := m.learnt[m.control]; found != nil {
		changes = append(changes, o.mendSelector(m.known, m.control, found))
	}
	if m.mark.CSS == "" {
		return changes
	}
	item := selectorItem(m.mark)
	o.putFirst(o.list("selectors", string(temporaryMark)), item)
	changes = append(changes, Change{"selectors." + string(temporaryMark), []string{}, []string{item}})
	if on := m.known.Temporary.On; !asks(on, temporaryMark) {
		either := `visible("` + string(temporaryMark) + `") || (` + strings.Join(strings.Fields(on.Source), " ") + ")"
		o.set(quoted(either), "temporary", "on")
		changes = append(changes, Change{"temporary.on", []string{on.Source}, []string{either}})
	}
	return changes
}

// run compares the page before and after each of the recipe's ways to ask for the mode.
func (m *modeSearch) run(ctx context.Context, b Bench) error {
	// visit calls use with the page at rest.
	visit := func(mode string, use func(context.Context, *frame) error) error {
		return b.Open(ctx, m.known, func(ctx context.Context, page Page) error {
			ask := b.ask(m.known, probePrompt, "temporary chat")
			ask.Mode = mode
			m.attach(page, m.known, ask.Prompt)
			if err := m.open(ctx, page, ask); err != nil {
				return err
			}
			if err := m.findComposer(ctx); err != nil {
				return err
			}
			return use(ctx, m.cam.latest())
		})
	}
	var off *frame
	if m.known.Temporary.URL != "" {
		if err := visit(interp.Fresh, func(_ context.Context, f *frame) error { off = f; return nil }); err != nil {
			return err
		}
	}
	return visit(interp.Temporary, func(ctx context.Context, f *frame) error {
		if off != nil {
			if m.mark = markOfMode(off, f); m.mark.CSS != "" {
				return nil
			}
		}
		if err := m.pressSwitch(ctx); !dom.Unacted(err) {
			return err
		}
		return nil
	})
}

func (m *modeSearch) pressSwitch(ctx context.Context) error {
	clicks := filter(m.known.Temporary.Enable, func(step dsl.Step) bool { return step.Click != "" })
	if len(clicks) != 1 {
		return nil
	}
	m.control = clicks[0].Click
	f := m.cam.latest()
	controls := knownFinder(m.known, m.control)(f, visible)
	stale := controls == nil
	if stale {
		controls = filter(f.nodes, func(n *node) bool {
			said := n.label() + " " + spaced(n.allText())
			return n.Visible && n.isButton() && n.within("nav aside") == nil && temporaryWords.in(said+" "+n.name()) && !leaveWords.in(said) && stateOf(n) == "" && len(said) < 40
		})
	}
	if len(controls) != 1 {
		return nil
	}
	found := search{targets: controls, meaning: temporaryWords, pressed: true, sound: func(find finder) bool { return slices.Equal(find(f, visible), controls) }}.best()
	if found == nil {
		return nil
	}
	if stale {
		m.learnt[m.control] = found
	}
	// What hovering alone brings up, such as a tooltip, is no mark.
	var frames []*frame
	for _, act := range []func(context.Context, dom.Ref) error{m.cam.world.Hover, m.cam.world.Click} {
		ref, err := m.cam.hold(ctx, found[0])
		if err == nil {
			err = act(ctx, ref)
		}
		if err == nil {
			err = m.findComposer(ctx)
		}
		if err != nil {
			return err
		}
		frames = append(frames, m.cam.latest())
	}
	m.mark = markOfMode(frames[0], frames[1])
	return nil
}

// stateOf returns the attribute that says of a switch that it is on, or "".
func stateOf(n *node) string {
	for _, name := range []string{"aria-pressed", "aria-checked"} {
		if n.Attrs[name] == "true" {
			return name
		}
	}
	return ""
}

// markOfMode finds what says, in the frame on and not in off, that the chat is temporary.
func markOfMode(off, on *frame) dsl.Selector {
	for _, n := range on.nodes {
		if !n.Visible || n.Tucked || inDialog(n) || n.closest(func(above *node) bool {
			return above.is("nav aside") || slices.Contains([]string{"tooltip", "menu", "listbox", "alert"}, above.Attrs["role"])
		}) != nil {
			continue
		}
		state, text, said := stateOf(n), "", n.label()+" "+spaced(n.allText())
		switch {
		case n.isButton() || state != "":
			if !temporaryWords.in(said+" "+n.name()) || state == "" && !leaveWords.in(said) {
				continue
			}
		case len(n.kids) > 0 && len(n.leaves()) == 1 && n.leaves()[0].parent == n && n.closest((*node).isControl) == nil && n.within("a label") == nil:
			if text = n.allText(); len(text) > 60 || !temporaryWords.in(spaced(text)) || offerWords.in(said) {
				continue
			}
		default:
			continue
		}
		same := func(other *node) bool {
			return other.Visible && stateOf(other) == state && (text == "" || other.allText() == text)
		}
		found := search{targets: []*node{n}, meaning: temporaryWords, sound: func(find finder) bool {
			return slices.Equal(find(on, visible), []*node{n}) && find(off, same) == nil
		}}.best()
		switch {
		case found == nil:
		case text != "":
			return dsl.Selector{CSS: dsl.CSS(found[0]), Text: dsl.Pattern("^" + strings.Join(strings.Fields(regexp.QuoteMeta(text)), `\s+`) + "$")}
		case state != "":
			return dsl.Selector{CSS: dsl.CSS(found[0] + attribute(state, "=", "true"))}
		default:
			return dsl.Selector{CSS: dsl.CSS(found[0])}
		}
	}
	return dsl.Selector{}
}
