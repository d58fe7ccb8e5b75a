package page

import (
	"context"
	"fmt"
	"strings"

	"github.com/awa-cli/awa/engine/dom"
)

// An Outline says what a snapshot holds.
type Outline struct {
	// Interactive leaves out all but controls, headings, dialogs and frames.
	Interactive bool
	// URLs adds where links lead.
	URLs bool
	// Selector is a target to outline in place of the page.
	Selector string
	Cap      Cap
}

// Snapshot returns an outline of the tab. Its references, such as @e3, stay
// with their elements, and are never given to others.
func (v Verbs) Snapshot(ctx context.Context, o Outline) (*Result, error) {
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) {
		var w *outliner
		err := t.study(ctx, o.Selector, "outline", func(m *match) (place, error) {
			w = &outliner{tab: t, Outline: o}
			err := t.update(ctx, func(st *state) error {
				w.state = st
				return w.write(ctx, m.world, m.ref(), 0, 0)
			})
			return w.place, err
		})
		if err != nil {
			return nil, err
		}
		return o.Cap.cut(w.text.String(), w.more, true, &t.meta), nil
	})
}

// An outliner joins the outlines of a page and its frames.
type outliner struct {
	Outline
	tab   *tab
	state *state
	text  strings.Builder
	more  bool
	place place
}

func (o *outliner) write(ctx context.Context, world *dom.World, root dom.Ref, indent, nesting int) error {
	var got struct {
		Parts []struct {
			Text  string
			Depth int
			Frame dom.Ref
		}
		Next  int
		Place place
		More  bool
	}
	err := world.Call(ctx, &got, "snapshot", map[string]any{
		"root": root, "interactive": o.Interactive, "urls": o.URLs, "next": o.state.LastRef + 1, "depth": indent, "budget": o.Cap.budget(),
	})
	if err != nil {
		return err
	}
	o.state.LastRef = got.Next - 1
	for _, part := range got.Parts {
		o.text.WriteString(part.Text)
		if part.Frame == "" {
			continue
		}
		err := o.tab.inFrame(ctx, world, part.Frame, nesting, func(ctx context.Context, frame *dom.World) error {
			return o.write(ctx, frame, "", part.Depth, nesting+1)
		})
		if err != nil {
			fmt.Fprintf(&o.text, "%s%s\n", strings.Repeat("  ", part.Depth), unreadFrame)
		}
		if o.more {
			break
		}
	}
	o.more, o.place = o.more || got.More, got.Place
	return ctx.Err()
}
