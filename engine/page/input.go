package page

import (
	"context"
	"errors"
	"strings"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// Click clicks a target with the mouse.
func (v Verbs) Click(ctx context.Context, target Target) (*Result, error) {
	v.eager = true
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) { return t.click(ctx, target) })
}

func (t *tab) click(ctx context.Context, target Target) (done string, err error) {
	err = t.onTarget(ctx, target, "click", func(m *match) error {
		done = "clicked " + m.What
		switch m.Way {
		case "option":
			_, err := choosing(ctx, m, nil)
			return err
		case "key":
			return m.world.PressIn(ctx, m.ref(), "Enter")
		default:
			return m.world.Click(ctx, m.ref())
		}
	})
	return done, err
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

// Select chooses options of a list by label or value.
func (v Verbs) Select(ctx context.Context, target Target, options ...string) (*Result, error) {
	if len(options) == 0 {
		return nil, invalid("no option is named").WithFix("give an option's label or value")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		chosen := options
		var list *match
		err := t.onTarget(ctx, target, "select", func(m *match) (err error) {
			if list = m; m.Way == "select" {
				chosen, err = choosing(ctx, m, options)
			} else if m.Way == "mouse" {
				err = m.world.Click(ctx, m.ref())
			}
			return err
		})
		if err == nil && list.Way != "select" {
			err = t.chooseDrawn(ctx, list, options)
		}
		return "selected " + strings.Join(chosen, ", "), err
	})
}

// chooseDrawn clicks options of an open list that the page draws itself.
func (t *tab) chooseDrawn(ctx context.Context, list *match, options []string) error {
	clicked := false
	for _, option := range options {
		var closed bool
		if clicked && list.world.Call(ctx, &closed, "listIsClosed") == nil && closed {
			if err := list.world.Click(ctx, list.ref()); dom.Unacted(err) {
				return unreachable(list, err)
			} else if err != nil {
				return err
			}
		}
		err := t.onTarget(ctx, Target{Query: "role=option " + option}, "choose", func(m *match) error {
			if m.Disabled {
				return invalid("the option %q is disabled", text.Clip(option, 100)).WithFix("choose another; see awa page snapshot")
			}
			var chosen bool
			if m.world.Call(ctx, &chosen, "isChosen", m.ref()) == nil && chosen {
				return nil
			}
			clicked = true
			return m.world.Click(ctx, m.ref())
		})
		var offered []string
		if err != nil && fault.From(err).Code == fault.SelectorsStale && list.world.Call(ctx, &offered, "offeredOptions") == nil && len(offered) > 0 {
			return noOption(option, "type into its field to search it, or choose from", offered)
		}
		if err != nil {
			return err
		}
	}
	if !clicked && list.Way == "mouse" {
		return list.world.Press(ctx, "Escape")
	}
	return nil
}

func noOption(option, advice string, offered []string) error {
	return invalid("the list has no option %q that can be chosen", text.Clip(option, 100)).
		WithFix("%s: %s", advice, text.Clip(strings.Join(offered, ", "), 600))
}

func undone(m *match) error {
	return invalid("%s was set, and the page has changed it again", m.What).WithFix("see what happened with awa page snapshot before you repeat it")
}

// choosing sets a select element, whose menu is the system's and takes no
// input from a page. With no options, the match is itself the option.
func choosing(ctx context.Context, m *match, options []string) ([]string, error) {
	var got struct {
		Missing         *string
		Single, Undone  bool
		Offered, Chosen []string
	}
	switch err := m.world.Call(ctx, &got, "chooseOptions", m.ref(), options); {
	case errors.Is(err, dom.ErrNavigated): // as the choice has made it
		return options, nil
	case err != nil:
		return nil, err
	case got.Single:
		return nil, invalid("%s takes one option", m.What).WithFix("name only one")
	case got.Missing != nil:
		return nil, noOption(*got.Missing, "choose from", got.Offered)
	case got.Undone:
		return nil, undone(m)
	}
	return got.Chosen, nil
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
