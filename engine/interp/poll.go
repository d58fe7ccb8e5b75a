package interp

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	defaultStable = 100 * time.Millisecond
	// blindStable is the quiet time of a recipe that knows no sign of the end.
	blindStable = 8 * time.Second
	// doubtStable is the quiet time while something that may be the reply's stream is open.
	doubtStable = 3 * time.Second
	// lateMark is how long after the text a finished mark may come without being doubted.
	lateMark = time.Second
	// refusalGrace lets the page put a refusal into words, or retry it.
	refusalGrace = 700 * time.Millisecond
	// retryGrace lets the page take up a stream that broke.
	retryGrace = 2500 * time.Millisecond
	// silentFor is how long a stream that may not be the reply's keeps awa hoping.
	silentFor = 45 * time.Second
)

// ending is the state of one wait for the end of a reply.
type ending struct {
	step                            *dsl.Poll
	signed, broken, alerted, atRest spell
	notice                          string
	shownEnd                        bool
}

func (s *Session) poll(ctx context.Context, step *dsl.Poll) error {
	s.enter("poll", "waiting for the answer")
	s.answer.Completion = "signal"
	if step.Until == nil {
		s.answer.Completion = "stability"
	}
	e := &ending{step: step}
	wanted := needs{enabled(dsl.Stop)}.and(step.Until)
	if m := s.recipe.Model; m != nil && m.Current != "" {
		wanted = append(wanted, textOf(m.Current))
	}
	return s.await(ctx, wanted, func() (bool, error) {
		s.checkpoint()
		s.weighTrust()
		if err := s.brokenStream(ctx, e); err != nil {
			return false, err
		}
		// No gate knew this alert, but the text above it cannot be taken for whole.
		if s.held(&e.alerted, s.seen.Alert != "" && !s.seen.stream.Open && !s.seen.stream.Failed && !s.is(enabled(dsl.Stop)), retryGrace) {
			return false, s.siteFault(fault.SiteError, s.seen.Alert)
		}
		if s.finished(e) {
			if behind, err := s.behind(ctx); behind || err != nil {
				return false, err
			}
			// The page is read in the same moment as it is seen to be unchanged.
			reply, err := s.harvest(ctx, s.seen.Key)
			s.reply = reply
			s.lookAgainIn(0)
			return reply != nil, err
		}
		if !e.signed.since.IsZero() {
			s.readAhead(ctx)
		}
		if err := s.stalled(ctx, e); err != nil {
			return false, err
		}
		return false, s.streamText(ctx)
	})
}

// weighTrust decides how far a reply may be taken without the prompt's own
// turn beside it: only once the site has visibly answered, or had long to draw it.
func (s *Session) weighTrust() {
	trust := 0
	switch stream := s.seen.stream; {
	case s.seen.Own:
		trust = s.trust
	case time.Since(s.point.SentAt) > 8*time.Second && !stream.binding:
		trust = 2
	case stream.proves && stream.Done && !stream.Open:
		trust = 1
	}
	if trust > s.trust {
		s.trust = trust
		s.lookAgainIn(0)
	}
}

func (s *Session) finished(e *ending) bool {
	seen := &s.seen
	stable, quiet := cmp.Or(e.step.Stable, defaultStable), seen.Quiet
	signed := s.holds(e.step.Until)
	if e.step.Until == nil {
		stable, quiet = cmp.Or(e.step.Stable, blindStable), seen.Idle
		signed = !s.is(enabled(dsl.Stop)) && !seen.Working
	}
	// With no stream to vouch for the mark, any sign of work casts doubt on it.
	if seen.stream.Open || !seen.stream.sure && (seen.Working || seen.Restless || seen.Composer != "" && !seen.Editable) {
		stable = max(stable, doubtStable)
	}
	if seen.Written == 0 {
		// A picture alone may be the answer, or come before it.
		stable = max(stable, doubtStable/2)
	}
	signed = signed && seen.Reply && (seen.Written > 0 || seen.Media) && !seen.stream.binding && !seen.stream.writing && !seen.stream.Failed && seen.Alert == ""
	lasting := e.signed.of(signed)
	if quiet.duration()-lasting > lateMark && !seen.stream.sure {
		// With no stream to vouch for it, a mark that comes in a pause may be a flash before more text.
		stable = max(stable, doubtStable/2)
	}
	return signed && s.lasted(min(lasting, quiet.duration()), stable) && !seen.stream.outdated
}

// behind reports whether the page has yet to draw text that its stream has
// brought, and fails once it has stopped drawing.
func (s *Session) behind(ctx context.Context) (bool, error) {
	if s.seen.stream.undrawn == "" {
		return false, nil
	}
	var shown bool
	if err := s.call(ctx, &shown, "showsElsewhere", s.seen.stream.undrawn); err != nil || shown {
		return false, err
	}
	s.lookAgainIn(defaultStable)
	if !s.lasted(s.seen.Quiet.duration(), staleAfter) {
		return true, nil
	}
	return true, s.siteDid(fault.AnswerInterrupted, "sent more of the answer than its page drew")
}

// brokenStream fails once the last stream has failed and the page has not tried again.
func (s *Session) brokenStream(ctx context.Context, e *ending) error {
	stream := s.seen.stream
	failed := stream.Failed && (!stream.retrying || e.step.Until == nil || s.holds(e.step.Until))
	since := e.broken.of(failed)
	if !failed {
		return nil
	}
	if e.notice == "" {
		// A toast can fade before the grace is over. No recipe knows it, or a gate would have spoken.
		_ = s.call(ctx, &e.notice, "notice")
		s.lookAgainIn(200 * time.Millisecond)
	}
	grace := retryGrace
	switch {
	case s.is(enabled(dsl.Stop)) || stream.retrying:
		grace = staleAfter
	case stream.Status >= http.StatusBadRequest && stream.Status < http.StatusInternalServerError:
		grace = refusalGrace
	}
	if !s.lasted(min(since, s.seen.Quiet.duration()), grace) {
		return nil
	}
	if stream.Status >= http.StatusBadRequest {
		return s.statusFault(stream.Status, e.notice)
	}
	if stream.erred && (e.notice != "" || s.seen.Written == 0) {
		return s.siteFault(fault.SiteError, e.notice)
	}
	return s.siteFault(fault.AnswerInterrupted, e.notice)
}

// stalled fails once the site has gone quiet without the recipe seeing an end.
func (s *Session) stalled(ctx context.Context, e *ending) error {
	seen := &s.seen
	// A socket with no end mark stays open for good, so only its traffic counts.
	streaming := seen.stream.binding || seen.stream.Open && (seen.stream.silent < time.Second || seen.stream.id != "" && seen.stream.silent < silentFor)
	busy := streaming || seen.Working || s.is(enabled(dsl.Stop))
	if seen.Idle.duration() < restingFor {
		e.shownEnd = false
	} else if seen.Reply && !e.shownEnd {
		e.shownEnd = !busy
		var end dom.Ref
		if err := s.call(ctx, &end, "showReplyEnd"); err != nil {
			return err
		}
		if !busy && end != "" {
			_ = s.world.Hover(ctx, end) // some toolbars show only under the mouse
		}
	}
	name := dsl.Reply
	switch {
	case !seen.Reply && !seen.Own && seen.Users > 0:
		name = dsl.UserTurn
	case !seen.Reply:
	case e.step.Until != nil && !s.holds(e.step.Until):
		name = s.lacking(e.step.Until)
		busy = busy || name == ""
	case seen.Written > 0:
		busy = true // finished is counting its quiet time
	default:
		name = s.bodyName()
	}
	if rest := e.atRest.of(!busy); busy || !s.lasted(min(rest, seen.Idle.duration()), staleAfter+time.Second) {
		return nil
	}
	if !s.recipe.Allows(seen.URL) {
		return s.foreign()
	}
	if seen.stream.undelivered && seen.Written == 0 {
		return s.unreachable("the request with the prompt failed")
	}
	if name == s.bodyName() && seen.Bodies {
		return s.empty()
	}
	return s.stale(name, "matched nothing after the site went quiet")
}
