package interp

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

// errDeadPage reports that the page which took the click never acted on it,
// and has since been replaced by the working one.
var errDeadPage = errors.New("the page was not running yet")

// submit sends at most once: it goes round again only on proof that the page
// saw nothing, since the site may have taken a prompt of which there is no sign.
func (s *Session) submit(ctx context.Context, step *dsl.Submit) error {
	s.net.watchFor(step.Proof)
	for _, later := range s.recipe.Steps {
		if later.Poll != nil {
			s.net.watchFor(later.Poll.Until)
		}
	}
	for retried := false; ; retried = true {
		if err := s.send(ctx, step); err != nil {
			return err
		}
		var dead func() bool
		if !retried {
			dead = s.deadPage()
		}
		if err := s.prove(ctx, step, dead); !errors.Is(err, errDeadPage) {
			return err
		}
		s.sent = fault.SentNo
	}
}

func (s *Session) send(ctx context.Context, step *dsl.Submit) error {
	wanted := s.confirmations()
	if step.Click != "" {
		wanted = append(wanted, enabled(step.Click), visible(step.Click))
	}
	start := time.Now()
	var blocked spell
	measured := false
	return s.await(ctx, wanted, func() (bool, error) {
		if s.filled.step != nil && (!s.seen.Filled || s.filled.step.Into == dsl.Composer && s.seen.Composer != s.filled.ref) {
			if s.filled.tries >= maxFills {
				return false, s.unfillable(ctx, s.filled.ref)
			}
			err := s.refill(ctx)
			s.wait = 0
			return false, err
		}
		s.enter("submit", "sending")
		if !s.recipe.Allows(s.seen.URL) {
			return false, s.foreign()
		}
		if err := s.confirm(); err != nil {
			return false, err
		}
		if step.Click != "" && !s.is(enabled(step.Click)) {
			if s.net.uploadState(false).running > 0 {
				start = time.Now()
			}
			if !measured && len(s.ask.Files) == 0 && len(s.filled.text) > 200 && s.lasted(s.idleFor(start), obstacleAfter) {
				measured = true
				return false, s.blameLength(ctx, step.Click)
			}
			return false, s.unsendable(step.Click, start)
		}
		err := s.sendNow(ctx, step)
		switch {
		case errors.Is(err, errDeadPage):
			s.lookAgainIn(200 * time.Millisecond)
			return false, s.unsendable(step.Click, start)
		case dom.Unacted(err):
			return false, s.hindered(&blocked, step.Click, err)
		case errors.Is(err, dom.ErrNavigated):
			return s.sent != fault.SentNo, nil
		default:
			return true, err
		}
	})
}

func (s *Session) sendNow(ctx context.Context, step *dsl.Submit) error {
	ref := s.filled.ref
	if step.Click != "" {
		var err error
		if ref, err = s.target(ctx, step.Click, true); err != nil {
			return err
		}
	}
	var watching sync.WaitGroup
	defer watching.Wait()
	if s.action == nil && knowsNoEnd(s.recipe.Streams) {
		watching.Go(func() { watchSockets(s.world.Page(ctx)) })
	}
	if err := s.call(ctx, &s.point.Baseline, "begin", append([]dsl.Query{}, needs{}.and(step.Proof)...), ref); err != nil {
		return err
	}
	first := s.point.SentAt.IsZero()
	s.point.Sent, s.point.SentAt, s.point.Document = fault.SentUnknown, time.Now(), s.seen.Document
	s.point.Mode, s.point.Model = s.ask.Mode, s.answer.Model
	if first && s.ask.BeforeSend != nil {
		if err := s.ask.BeforeSend(ctx, s.point); err != nil {
			return err
		}
		// The guard may have kept it waiting, so what was confirmed is confirmed again.
		if time.Since(s.point.SentAt) > 200*time.Millisecond {
			return dom.ErrMissed
		}
	}
	if err := s.call(ctx, nil, "guardSend", s.seen.URL); err != nil {
		return err
	}
	watching.Wait()
	s.net.arm(s.filled.text)
	s.sent = fault.SentUnknown
	var err error
	switch {
	case step.Click != "":
		err = s.world.Click(ctx, ref)
	case ref != "":
		err = s.world.PressIn(ctx, ref, string(step.Press))
	default:
		err = s.world.Press(ctx, string(step.Press))
	}
	var unhandled bool
	_ = s.call(ctx, &unhandled, "endSend") // a page that has navigated did handle it
	if err == nil && unhandled {
		// A handler that forgot to stop the browser's own submit may still have sent.
		if _, err = s.awaitFor(ctx, 300*time.Millisecond, nil, s.stirred); err == nil && !s.stirred() {
			err = errDeadPage
		}
	}
	if dom.Unacted(err) || errors.Is(err, errDeadPage) {
		s.sent = fault.SentNo
	}
	return err
}

func (s *Session) stirred() bool {
	return s.sent == fault.SentYes || s.seen.stream.wrote || (!s.seen.Filled && s.seen.Composer == s.filled.ref)
}

// deadPage returns a test for a click that went to markup whose scripts had
// not started: nothing on the page moved, nothing left the browser, and then
// the editor was replaced with the text still in it.
func (s *Session) deadPage() func() bool {
	clicked := time.Now()
	inert, alive := false, false
	var replaced spell
	return func() bool {
		same := s.seen.Composer == s.filled.ref
		if since := time.Since(clicked); same && s.seen.Filled && s.seen.Still.duration() >= since {
			inert = inert || s.lasted(since, 100*time.Millisecond)
		}
		alive = alive || s.stirred() || s.is(enabled(dsl.Stop))
		return s.held(&replaced, inert && !alive && !same && s.seen.Editable, 1500*time.Millisecond)
	}
}

// prove waits until the page shows that it has taken the prompt.
func (s *Session) prove(ctx context.Context, step *dsl.Submit, dead func() bool) error {
	start := time.Now()
	err := s.await(ctx, needs{enabled(dsl.Stop)}.and(step.Proof), func() (bool, error) {
		if s.holds(step.Proof) {
			s.sent = fault.SentYes
		}
		switch {
		case s.sent == fault.SentYes:
			return true, nil
		case dead != nil && dead():
			return false, errDeadPage
		}
		s.weighTrust()
		if s.is(enabled(dsl.Stop)) || s.seen.stream.Open {
			start = time.Now()
		}
		if !s.lasted(min(time.Since(start), s.seen.Idle.duration()), staleAfter+2*time.Second) {
			return false, nil
		}
		name := dsl.UserTurn
		if s.seen.Filled && step.Click != "" {
			name = step.Click
		} else if step.Proof != nil {
			name = cmp.Or(s.lacking(step.Proof), name)
		}
		e := s.stale(name, "")
		e.Message = s.recipe.Name + " showed no sign of taking it, so awa did not send again. Selector \"" + string(name) + "\" may be stale."
		return false, e
	})
	s.checkpoint()
	return err
}

// settleSent decides an unknown sending after a gate, if it can.
func (s *Session) settleSent(ctx context.Context, code fault.Code) {
	s.gates = nil
	if _, err := s.awaitFor(ctx, 150*time.Millisecond, nil, func() bool { return s.sent == fault.SentYes }); err != nil || s.sent == fault.SentYes {
		return
	}
	// After a check for humans, a page may send by itself what it held back.
	refused := code == fault.LoginRequired || code == fault.AccessBlocked || code == fault.PromptTooLong
	if refused && !s.seen.stream.wrote && s.seen.Document == s.point.Document {
		s.sent = fault.SentNo
	}
}

// blameLength finds out whether sending is off because of the prompt's
// length, by trying a short text. Nothing is sent.
func (s *Session) blameLength(ctx context.Context, send dsl.Name) error {
	ref := s.filled.ref
	sendable := func(text string) (bool, error) {
		if err := s.put(ctx, ref, text); err != nil {
			return false, ctx.Err() // the next look finds the editor unfilled
		}
		return s.awaitFor(ctx, time.Second, needs{enabled(send)}, func() bool { return s.is(enabled(send)) })
	}
	short, err := sendable("hello")
	if err != nil {
		return err
	}
	whole, err := sendable(s.filled.text)
	if err == nil && short && !whole {
		return s.tooLong(ctx, ref, "it turns sending off", 0)
	}
	s.wait = 0
	return err
}

func (s *Session) unsendable(send dsl.Name, start time.Time) error {
	err := s.missing(send, start)
	switch {
	case !fault.Is(err, fault.SelectorsStale):
		return err
	case len(s.ask.Files) > 0:
		return s.attachFault("keeps sending turned off after the upload")
	case s.is(visible(send)):
		return s.stale(send, "matched a control that stays disabled or does nothing")
	default:
		return err
	}
}
