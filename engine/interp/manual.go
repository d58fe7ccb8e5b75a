package interp

import (
	"context"
	"net/http"
	"slices"

	"github.com/awa-cli/awa/dsl"
)

// A Manual takes an ask as far as the sending, a step at a time, for a caller
// that learns selectors on the way. Gates, options and the checks before
// sending are those of Session.Ask, and so are the errors.
type Manual struct {
	s    *Session
	fill int // the place of the fill step
}

// Manual runs the steps that come before filling.
func (s *Session) Manual(ctx context.Context, ask Ask) (*Manual, error) {
	s.adopt(ask)
	m := &Manual{s, slices.IndexFunc(s.recipe.Steps, isFill)}
	// A wait may name the very selector that the caller has yet to learn.
	steps := slices.DeleteFunc(slices.Clone(s.recipe.Steps[:m.fill]), func(step dsl.Step) bool {
		return step.Wait != nil && slices.ContainsFunc(step.Wait.Until.Queries, func(q dsl.Query) bool { return q.Name == dsl.Composer })
	})
	return m, m.do(ctx, func(ctx context.Context) error { return s.steps(ctx, steps) })
}

func (m *Manual) do(ctx context.Context, step func(context.Context) error) error {
	ctx, release := m.s.bind(ctx)
	defer release()
	if err := step(ctx); err != nil {
		return m.s.failure(ctx, err)
	}
	return nil
}

// Glance checks the gates once. It reports whether the page is still loading.
func (m *Manual) Glance(ctx context.Context) (loading bool, err error) {
	err = m.do(ctx, func(ctx context.Context) error { return m.s.glance(ctx, nil) })
	return m.s.loading() || m.s.net.fetching(false), err
}

// Refusal returns the error for the status of the page's document, or nil.
func (m *Manual) Refusal() error {
	if status := m.s.net.documentStatus(); status >= http.StatusBadRequest {
		return m.s.statusFault(status, "")
	}
	return nil
}

// Use goes on with another recipe, which may differ in selectors and origins only.
func (m *Manual) Use(ctx context.Context, recipe *dsl.Recipe) error {
	s := m.s
	s.recipe = recipe
	return m.do(ctx, func(ctx context.Context) error {
		if err := s.configure(ctx); err != nil || s.filled.ref == "" {
			return err
		}
		_ = s.call(ctx, nil, "noteFilled", s.filled.ref, s.filled.text) // an editor that has gone is filled again
		return nil
	})
}

// Fill sets the ask's options and types its prompt.
func (m *Manual) Fill(ctx context.Context) error {
	return m.do(ctx, func(ctx context.Context) error { return m.s.step(ctx, m.s.recipe.Steps[m.fill]) })
}

// Send runs the steps between filling and sending, and sends once in the way
// given. It waits for no proof.
func (m *Manual) Send(ctx context.Context, how *dsl.Submit) error {
	steps := m.s.recipe.Steps[m.fill+1:]
	steps = steps[:slices.IndexFunc(steps, isSubmit)]
	return m.do(ctx, func(ctx context.Context) error {
		if err := m.s.steps(ctx, steps); err != nil {
			return err
		}
		return m.s.send(ctx, how)
	})
}

// StatusError returns the error that an ask gives for a stream's HTTP status.
func (s *Session) StatusError(status int) error { return s.statusFault(status, "") }
