package interp

import (
	"context"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

type toggle struct {
	*dsl.Toggle
	name       string
	want, undo bool
	change     Changes
}

func (s *Session) toggles() []toggle {
	var all []toggle
	if t := s.recipe.Think; t != nil {
		all = append(all, toggle{t, "think", s.ask.Think, s.undo.Think, Changes{Think: true}})
	}
	if t := s.recipe.Search; t != nil {
		all = append(all, toggle{t, "search", s.ask.Search, s.undo.Search, Changes{Search: true}})
	}
	return all
}

func (s *Session) setToggles(ctx context.Context) error {
	for _, t := range s.toggles() {
		// A menu is opened only for a reason: this ask's wish, or an earlier one's.
		if t.Open != nil && !t.want && !t.undo {
			continue
		}
		if err := s.setToggle(ctx, t); fault.Is(err, fault.SelectorsStale) && t.want {
			return s.toggleFault(t)
		} else if err != nil && !fault.Is(err, fault.SelectorsStale) {
			return err
		}
	}
	return nil
}

func (s *Session) setToggle(ctx context.Context, t toggle) error {
	wanted := needs{}.and(t.On)
	right := func() bool { return s.holds(t.On) == t.want }
	// read opens the menu, if there is one, and gives it time to draw.
	read := func() error {
		if t.Open == nil {
			return s.glance(ctx, wanted)
		}
		if err := s.steps(ctx, t.Open); err != nil {
			return err
		}
		start := time.Now()
		_, err := s.awaitFor(ctx, confirmWithin, wanted, func() bool {
			return s.holds(t.On) || s.lasted(min(s.seen.Still.duration(), time.Since(start)), restingFor/2)
		})
		return err
	}
	if err := read(); err != nil {
		return err
	}
	if !right() {
		if err := s.flip(ctx, t); err != nil {
			return err
		}
		if t.Open != nil {
			if err := s.escape(ctx); err != nil {
				return err
			}
			if err := read(); err != nil {
				return err
			}
		}
		if ok, err := s.awaitFor(ctx, confirmWithin, wanted, right); err != nil {
			return err
		} else if !ok && (t.want || t.undo) {
			// One that the site itself keeps on, as some models do with thinking, is not this ask's doing.
			return s.toggleFault(t)
		}
	}
	if t.Open != nil {
		return s.escape(ctx)
	}
	return nil
}

func (s *Session) flip(ctx context.Context, t toggle) error {
	steps := or(t.Disable, t.Enable)
	if t.want {
		steps = t.Enable
		if s.ask.OnChange != nil {
			if err := s.ask.OnChange(t.change); err != nil {
				return err
			}
		}
	}
	// A control that is drawn late may come up already as wanted, and a blind press would undo that.
	if first := steps[0].Click; first != "" && steps[0].If == nil {
		if _, err := s.awaitFor(ctx, confirmWithin, needs{enabled(first)}.and(t.On), func() bool { return s.is(enabled(first)) }); err != nil || s.holds(t.On) == t.want {
			return err
		}
		if !s.is(enabled(first)) {
			return s.stale(first, "matched nothing that can be pressed")
		}
	}
	return s.steps(ctx, steps)
}

// escape closes a menu and its submenu.
func (s *Session) escape(ctx context.Context) error {
	if err := s.world.Press(ctx, "Escape"); err != nil {
		return err
	}
	return s.world.Press(ctx, "Escape")
}

func (s *Session) toggleFault(t toggle) error {
	state, fix := "off", "switch it off by hand with awa login --site "+s.recipe.ID
	if t.want {
		state, fix = "on", "leave out --"+t.name+", or choose a model that has it"
	}
	return fault.New(fault.ModelUnavailable, "%s did not confirm that %s is %s, so nothing was sent.", s.recipe.Name, t.name, state).WithFix("%s", fix)
}
