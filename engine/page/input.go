package page

import (
	"context"
	"strings"

	"github.com/awa-cli/awa/engine/dom"
)

// Click clicks a target with the mouse.
func (v Verbs) Click(ctx context.Context, target Target) (*Result, error) {
	v.eager = true
	return v.act(ctx, func(ctx context.Context, t *tab) (done any, err error) {
		err = t.onTarget(ctx, target, "click", func(m *match) error {
			done = "clicked " + m.What
			switch m.Way {
			case "option":
				_, err := t.choosing(ctx, m, nil)
				return err
			case "key":
				return m.world.PressIn(ctx, m.ref(), "Enter")
			default:
				return m.world.Click(ctx, m.ref())
			}
		})
		return done, err
	})
}

// Hover moves the mouse over a target.
func (v Verbs) Hover(ctx context.Context, target Target) (*Result, error) {
	return v.act(ctx, func(ctx context.Context, t *tab) (done any, err error) {
		err = t.onTarget(ctx, target, "hover", func(m *match) error {
			done = "hovered over " + m.What
			return m.world.Hover(ctx, m.ref())
		})
		return done, err
	})
}

// Press presses keys such as Enter or Control+a, one after another, in the
// target or else wherever the focus is.
func (v Verbs) Press(ctx context.Context, target Target, keys ...string) (*Result, error) {
	for _, key := range keys {
		if err := dom.CheckKey(key); err != nil {
			return nil, err
		}
	}
	if len(keys) == 0 {
		return nil, invalid("no key is named").WithFix("name one, such as Enter, Tab or Control+a")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		world, rest := t.world, keys
		var err error
		if target.Query != "" {
			err = t.onTarget(ctx, target, "focus", func(m *match) error {
				world, rest = m.world, keys[1:]
				return world.PressIn(ctx, m.ref(), keys[0])
			})
		}
		if err == nil {
			err = world.Press(ctx, rest...)
		}
		return "pressed " + strings.Join(keys, " "), err
	})
}

// Scroll moves the page, or the target's list, up, down, to the top or to the
// bottom. With no direction it brings the target into view.
func (v Verbs) Scroll(ctx context.Context, target Target, direction string) (*Result, error) {
	if !IsDirection(direction) && (direction != "" || target.Query == "") {
		return nil, invalid("the direction is up, down, top or bottom").WithFix("give one of them, or a target to scroll to")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		scroll := func(m *match) error {
			var stuck bool
			err := m.world.Call(ctx, &stuck, "scrollPage", m.ref(), direction)
			if stuck {
				t.note("Nothing moved: it is at that end already, or does not scroll.")
			}
			return err
		}
		if target.Query == "" {
			return "scrolled", scroll(&match{world: t.world})
		}
		return "scrolled", t.onTarget(ctx, target, "scroll", scroll)
	})
}

// IsDirection reports whether Scroll takes the word as a direction.
func IsDirection(word string) bool {
	return word == "up" || word == "down" || word == "top" || word == "bottom"
}
