package interp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

var errWithdrawn = errors.New("the model to go back to is not offered")

// A row is one choice in a menu.
type row struct {
	Ref             dom.Ref
	Label           string
	Locked, Checked bool
}

// sameName compares whole names, apart from case and the kind of separator.
func sameName(a, b string) bool {
	fold := strings.NewReplacer("-", " ", "_", " ", "\u2011", " ")
	return strings.EqualFold(strings.Join(strings.Fields(fold.Replace(a)), " "), strings.Join(strings.Fields(fold.Replace(b)), " "))
}

// named returns the label that a control's text shows: the longest, since
// "Pro" is also part of "Pro Mini".
func named(shown string, rows []row) string {
	best := ""
	for _, r := range rows {
		if len(r.Label) > len(best) && strings.Contains(strings.ToLower(shown), strings.ToLower(r.Label)) {
			best = r.Label
		}
	}
	return best
}

func (s *Session) noteModel(shown string) {
	s.answer.Model = cmp.Or(text.Clip(shown, 100), s.answer.Model)
}

func (s *Session) setModel(ctx context.Context) error {
	m := s.recipe.Model
	wanted := s.undo.Models
	if s.ask.Model != "" {
		wanted = []string{s.ask.Model}
	}
	if m == nil || m.Option == "" || len(wanted) == 0 {
		return nil
	}
	current := textOf(m.Current)
	if err := s.glance(ctx, needs{current}); err != nil {
		return err
	}
	before := s.words(current)
	for _, want := range wanted {
		if sameName(before, want) {
			break
		}
		if err := s.chooseModel(ctx, m, want, before); err == nil {
			break
		} else if !errors.Is(err, errWithdrawn) {
			if s.ask.Mode == Continued {
				_ = s.closeMenu(ctx, m.Option) // a kept window is used again
			}
			return err
		}
	}
	if err := s.closeMenu(ctx, m.Option); err != nil {
		return err
	}
	if err := s.glance(ctx, needs{current}); err != nil {
		return err
	}
	s.modelShown = s.words(current)
	if s.answer.Model == "" {
		s.noteModel(s.modelShown)
	}
	return nil
}

func (s *Session) chooseModel(ctx context.Context, m *dsl.Model, want, before string) error {
	rows, i, err := s.findModel(ctx, m, want)
	switch {
	case s.ask.Model == "" && (fault.Is(err, fault.ModelUnavailable) || err == nil && (i < 0 || rows[i].Locked)):
		return errWithdrawn
	case err != nil:
		return err
	case i < 0:
		return s.modelFault("has no model named "+want, rows)
	case rows[i].Locked:
		return s.modelFault("lists "+rows[i].Label+", but not for this account now", rows)
	}
	choice := rows[i]
	if choice.Checked {
		s.noteModel(choice.Label)
		return nil
	}
	if s.ask.Model != "" && s.ask.OnChange != nil {
		previous := cmp.Or(named(before, rows), before)
		if j := slices.IndexFunc(rows, func(r row) bool { return r.Checked }); j >= 0 {
			previous = rows[j].Label
		}
		if err := s.ask.OnChange(Changes{Models: []string{previous}}); err != nil {
			return err
		}
	}
	if err := s.world.Click(ctx, choice.Ref); err != nil && !dom.Unacted(err) {
		return err
	}
	current := textOf(m.Current)
	shows := func() bool { return named(s.words(current), rows) == choice.Label }
	if _, err := s.awaitFor(ctx, confirmWithin/2, needs{current, visible(m.Option)}, func() bool {
		return shows() || s.words(current) != before || m.Current == "" && !s.is(visible(m.Option))
	}); err != nil {
		return err
	}
	if !shows() {
		// The control may shorten the name, or not show it: the menu's own mark decides.
		again, j, err := s.findModel(ctx, m, want)
		if err != nil {
			return err
		}
		if j < 0 || !again[j].Checked {
			return s.modelFault("did not switch to "+choice.Label, rows)
		}
	}
	s.noteModel(choice.Label)
	return nil
}

// findModel opens the menu as far as needed. It returns every row seen and the wanted one's index, or -1.
func (s *Session) findModel(ctx context.Context, m *dsl.Model, want string) ([]row, int, error) {
	var rows []row
	index := -1
	read := func() error {
		start := time.Now()
		return s.await(ctx, needs{count(m.Option)}, func() (bool, error) {
			var now []row
			if err := s.call(ctx, &now, "menuRows", m.Option, m.Label, m.Locked); err != nil {
				return false, err
			}
			rows = append(slices.DeleteFunc(rows, func(old row) bool {
				return slices.ContainsFunc(now, func(r row) bool { return r.Label == old.Label })
			}), now...)
			index = slices.IndexFunc(rows, func(r row) bool { return sameName(r.Label, want) })
			complete := len(now) > 0 && !s.net.fetching(true) && s.lasted(min(s.seen.Still.duration(), time.Since(start)), restingFor)
			return index >= 0 || complete || s.lasted(time.Since(start), confirmWithin), nil
		})
	}
	// The control can be drawn before it works, so it gets a second press.
	for try := 0; len(rows) == 0; try++ {
		if try == 2 {
			return nil, -1, s.stale(m.Option, "matched nothing")
		}
		if err := s.glance(ctx, needs{visible(m.Option)}); err != nil {
			return nil, -1, err
		}
		if !s.is(visible(m.Option)) {
			if err := s.steps(ctx, m.Open); fault.Is(err, fault.SelectorsStale) {
				return nil, -1, s.modelFault("shows no model menu to this visitor", nil)
			} else if err != nil {
				return nil, -1, err
			}
		}
		if err := read(); err != nil {
			return nil, -1, err
		}
	}
	if index >= 0 && !rows[index].Locked || m.More == nil {
		return rows, index, nil
	}
	// Not every account's menu has more.
	if first := m.More[0].Click; first != "" {
		if err := s.glance(ctx, needs{enabled(first)}); err != nil || !s.is(enabled(first)) {
			return rows, index, err
		}
	}
	if err := s.steps(ctx, m.More); err != nil {
		return nil, -1, err
	}
	err := read()
	return rows, index, err
}

// closeMenu presses Escape while rows are on show: an open menu can block sending.
func (s *Session) closeMenu(ctx context.Context, rows dsl.Name) error {
	for range 2 {
		closed, err := s.awaitFor(ctx, 100*time.Millisecond, needs{visible(rows)}, func() bool { return !s.is(visible(rows)) })
		if closed || err != nil {
			return err
		}
		if err := s.world.Press(ctx, "Escape"); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) modelFault(what string, rows []row) *fault.Error {
	choices := []string{}
	for _, r := range rows {
		if !r.Locked && r.Label != "" {
			choices = append(choices, text.Clip(r.Label, 100))
		}
	}
	e := fault.New(fault.ModelUnavailable, "%s %s.", s.recipe.Name, text.Clip(what, 200)).With("choices", choices)
	if len(choices) == 0 {
		return e.WithFix("leave out --model, or sign in with awa login --site %s", s.recipe.ID)
	}
	return e.WithFix("pass --model one of: %s", strings.Join(choices, ", "))
}
