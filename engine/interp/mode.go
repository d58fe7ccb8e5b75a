package interp

import (
	"context"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	// confirmWithin is how long a page may take to show a setting.
	confirmWithin = 3 * time.Second
	// restingFor is how long a page must be still to count as started.
	restingFor = 400 * time.Millisecond
)

// prepare sets every option of the ask and confirms it on the page. The kind
// of chat comes first, since switching it can clear the rest.
func (s *Session) prepare(ctx context.Context) error {
	s.enter("options", "setting up the chat")
	if s.ask.Undo != nil {
		s.undo = s.ask.Undo()
	}
	for _, set := range []func(context.Context) error{s.setMode, s.setModel, s.setToggles, s.attach} {
		if err := set(ctx); err != nil {
			return err
		}
	}
	return nil
}

// confirmations is what confirm needs to know.
func (s *Session) confirmations() needs {
	var wanted needs
	if t := s.recipe.Temporary; t != nil {
		wanted = wanted.and(t.On, t.Available)
	}
	for _, t := range s.toggles() {
		wanted = wanted.and(t.On)
	}
	if m := s.recipe.Model; m != nil && m.Current != "" {
		wanted = append(wanted, textOf(m.Current))
	}
	if a := s.recipe.Attach; a != nil {
		wanted = append(wanted.and(a.Failed), count(a.Chip))
	}
	return wanted
}

// confirm checks, at the last look before sending, that the options still stand.
func (s *Session) confirm() error {
	if s.action != nil {
		return nil
	}
	if s.ask.Mode == Temporary && !s.holds(s.recipe.Temporary.On) {
		return s.modeUnknown("left the temporary chat")
	}
	if id := s.ask.Conversation; id != "" && ConversationIn(s.recipe, s.seen.URL) != id {
		return s.siteFault(fault.ConversationMismatch, "")
	}
	for _, t := range s.toggles() {
		if t.want && t.Open == nil && !s.holds(t.On) {
			return s.toggleFault(t)
		}
	}
	if m := s.recipe.Model; m != nil && s.ask.Model != "" && s.modelShown != "" {
		if now := s.words(textOf(m.Current)); now != "" && now != s.modelShown && !sameName(now, s.ask.Model) {
			return s.modelFault("changed the model again", nil)
		}
	} else if m != nil && s.ask.Model == "" {
		s.noteModel(s.words(textOf(m.Current)))
	}
	if a := s.recipe.Attach; a != nil && len(s.ask.Files) > 0 && (s.holds(a.Failed) || a.Chip != "" && s.number(count(a.Chip)) != len(s.ask.Files)) {
		return s.attachFault("lost a file before sending")
	}
	return nil
}

func (s *Session) setMode(ctx context.Context) error {
	t := s.recipe.Temporary
	switch {
	case s.ask.Mode == Continued:
		return s.enterConversation(ctx)
	case s.ask.Mode == Temporary:
		return s.enterTemporary(ctx, t)
	case s.ask.Mode != Saved || t == nil:
		return nil
	}
	wanted := needs{}.and(t.On)
	if err := s.glance(ctx, wanted); err != nil || !s.holds(t.On) {
		return err
	}
	if err := s.steps(ctx, or(t.Disable, t.Enable)); err != nil {
		return err
	}
	if off, err := s.awaitFor(ctx, confirmWithin, wanted, func() bool { return !s.holds(t.On) }); off || err != nil {
		return err
	}
	return s.modeUnknown("stays in a temporary chat, which cannot be saved")
}

func or(steps, fallback []dsl.Step) []dsl.Step {
	if steps == nil {
		return fallback
	}
	return steps
}

func (s *Session) enterTemporary(ctx context.Context, t *dsl.Temporary) error {
	wanted := needs{}.and(t.On, t.Available)
	absent := func() bool { return t.Available != nil && !s.holds(t.Available) }
	start := time.Now()
	decided := func() bool {
		switch {
		case absent():
			// Absent for want of something that may yet be drawn?
			return s.lacking(t.Available) == "" || s.started(start)
		case !s.holds(t.On):
			return false
		}
		// The address is what awa asked for. It is evidence only once the app has had its say.
		facts := s.seen.facts
		facts.URL = ""
		return holdsOn(t.On, &facts) || s.started(start)
	}
	if t.Enable != nil {
		// An address that asks for the mode gets its chance first.
		if _, err := s.awaitFor(ctx, confirmWithin, wanted, func() bool { return decided() || !absent() && !s.holds(t.On) && (t.URL == "" || s.started(start)) }); err != nil {
			return err
		}
		if !absent() && !s.holds(t.On) {
			if err := s.steps(ctx, t.Enable); err != nil && !fault.Is(err, fault.SelectorsStale) {
				return err
			}
		}
	}
	ok, err := s.awaitFor(ctx, confirmWithin, wanted, decided)
	switch {
	case err != nil:
		return err
	case !ok:
		return s.modeUnknown("did not confirm a temporary chat")
	case absent() && s.ask.MustBeTemporary:
		return s.modeUnknown("offers no temporary chat to this visitor").WithFix("awa login --site %s, or leave out --temporary", s.recipe.ID)
	case absent():
		s.ask.Mode = Fresh
	}
	return nil
}

// started reports whether the app has come to rest, or had long enough to.
func (s *Session) started(since time.Time) bool {
	if s.lasted(max(time.Since(since), s.seen.Loaded.duration()), 2*time.Second) {
		return true
	}
	s.lookAgainIn(100 * time.Millisecond)
	return !s.net.fetching(true) && s.lasted(min(s.seen.Still, s.seen.Loaded).duration(), restingFor)
}

func (s *Session) modeUnknown(what string) *fault.Error {
	return fault.New(fault.SessionModeUnknown, "%s %s, so nothing was sent.", s.recipe.Name, what).
		WithFix("pass --saved to allow a chat that stays in the history, or mend the recipe with awa doctor --site %s --repair", s.recipe.ID)
}

// enterConversation waits until the chat to continue is on the page, with its history, and at rest.
func (s *Session) enterConversation(ctx context.Context) error {
	start := time.Now()
	var elsewhere spell
	return s.await(ctx, needs{enabled(dsl.Stop)}, func() (bool, error) {
		there := s.ask.Conversation == "" || ConversationIn(s.recipe, s.seen.URL) == s.ask.Conversation
		blank := s.seen.Users == 0
		patience := staleAfter
		if s.ask.Loaded {
			patience = refusalGrace
		}
		if s.held(&elsewhere, !there, refusalGrace) || blank && !s.net.fetching(true) && s.lasted(s.idleFor(start), patience) {
			return false, s.siteFault(fault.ConversationMismatch, "")
		}
		// While an earlier reply is being written, the send control may be the stop control.
		return there && !blank && !s.is(enabled(dsl.Stop)) && (s.ask.Loaded || s.started(start)), nil
	})
}
