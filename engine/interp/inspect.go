package interp

import (
	"context"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
)

// A Match says which of a selector's fallbacks matches the page.
type Match struct {
	Name dsl.Name `json:"name"`
	// Fallback counts from 0, and is -1 when none matches.
	Fallback int `json:"fallback"`
	Count    int `json:"count"`
}

// Matches tries every selector on the page as it is.
func (s *Session) Matches(ctx context.Context) ([]Match, error) {
	ctx, release := s.bind(ctx)
	defer release()
	if err := s.look(ctx, nil, ""); err != nil {
		return nil, err
	}
	var matches []Match
	err := s.call(ctx, &matches, "matches")
	return matches, err
}

// A Visit is what a site shows before anything is typed.
type Visit struct {
	URL, Frontend string
	// Login is signed_in, signed_out or, where the recipe knows no mark of either, unknown.
	Login string
}

// Visit runs the steps up to the composer, and types nothing. It fails as an ask would.
func (s *Session) Visit(ctx context.Context) (Visit, error) {
	s.ask.Mode = Fresh
	ctx, release := s.bind(ctx)
	defer release()
	steps := s.recipe.Steps
	fill := slices.IndexFunc(steps, isFill)
	var err error
	if fill < 0 {
		err = s.navigate(ctx, s.recipe.URL)
	} else if err = s.steps(ctx, steps[:fill]); err == nil {
		_, err = s.editor(ctx, steps[fill].Fill.Into)
	}
	if err == nil {
		// Walls and marks of login come a little after the composer.
		start := time.Now()
		_, err = s.awaitFor(ctx, confirmWithin, needs{visible(dsl.SignedIn), visible(dsl.SignedOut)}, func() bool { return s.started(start) })
	}
	visit := Visit{URL: Redact(s.seen.URL), Frontend: s.answer.Frontend, Login: "unknown"}
	_, knowsGuests := s.recipe.Selectors[dsl.SignedOut]
	switch {
	case err != nil:
		return visit, s.failure(ctx, err)
	case s.is(visible(dsl.SignedIn)):
		visit.Login = "signed_in"
	case s.is(visible(dsl.SignedOut)):
		visit.Login = "signed_out"
	case knowsGuests || s.recipe.Login == "required":
		visit.Login = "signed_in"
	}
	return visit, nil
}

// TryComposer follows a Visit. It types a word, since many sites draw their
// send control only then, tries every selector, and takes the word out again.
func (s *Session) TryComposer(ctx context.Context) ([]Match, error) {
	ctx, release := s.bind(ctx)
	defer release()
	var send dsl.Name
	for _, step := range s.recipe.Steps {
		switch {
		case step.Fill != nil:
			s.filled = filling{step: step.Fill, text: "hello", document: s.seen.Document}
		case step.Submit != nil:
			send = step.Submit.Click
		}
	}
	err := s.refill(ctx)
	defer s.world.Fill(ctx, s.filled.ref, "", dom.FillOptions{}) //nolint:errcheck // every ask clears a draft too
	if err == nil && send != "" {
		var ready bool
		if ready, err = s.awaitFor(ctx, 2*obstacleAfter, needs{enabled(send)}, func() bool { return s.is(enabled(send)) }); err == nil && !ready {
			err = s.stale(send, "matched nothing that can be pressed")
		}
	}
	matches, _ := s.Matches(ctx)
	if err != nil {
		return matches, s.failure(ctx, err)
	}
	return matches, nil
}

// LastReply reads the last reply of a page that is not running, such as a
// saved one. It presses nothing, and returns nil if the page holds no reply.
func (s *Session) LastReply(ctx context.Context) (*Answer, error) {
	s.saved = true
	ctx, release := s.bind(ctx)
	defer release()
	err := s.configure(ctx)
	if err == nil {
		err = s.look(ctx, s.frontendNeeds(), "")
	}
	if err != nil || !s.seen.Reply {
		return nil, err
	}
	if s.reply, err = s.harvest(ctx, ""); err == nil {
		err = s.extract(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &s.answer, nil
}
