package page

import (
	"context"
	"errors"
	"strings"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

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
				chosen, err = t.choosing(ctx, m, options)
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
		if fault.Is(err, fault.SelectorsStale) && list.world.Call(ctx, &offered, "offeredOptions") == nil && len(offered) > 0 {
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
	return tookInput(invalid("%s was set, and the page has changed it again", m.What))
}

// choosing sets a select element, whose menu is the system's and takes no
// input from a page. With no options, the match is itself the option.
func (t *tab) choosing(ctx context.Context, m *match, options []string) ([]string, error) {
	var got struct {
		Missing               *string
		Single, Undone, Blank bool
		Offered, Chosen       []string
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
	case got.Blank:
		t.note("The list is blank again: the page has either acted on the choice or refused it.")
	}
	return got.Chosen, nil
}
