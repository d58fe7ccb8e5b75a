package engine

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// succeed stores an answer wherever it is owed.
func (r *run) succeed(ctx context.Context, a *interp.Answer) *Result {
	result := &Result{
		Status: StatusSuccess, Provider: r.job.Site, Answer: a.Text, Sources: append([]Source{}, a.Sources...),
		Meta: Meta{
			URL: a.URL, Chars: utf8.RuneCountInString(a.Text), RequestID: r.job.ID, Conversation: a.Mode, ConversationID: a.Conversation,
			Model: a.Model, Completion: a.Completion, Frontend: a.Frontend, Revised: a.Revised, Notes: a.Notes,
		},
	}
	after := r.job.After
	if a.Mode == interp.Saved || a.Mode == interp.Continued {
		ctx, cancel := tidying(ctx, 5*time.Second)
		defer cancel()
		if a.Conversation != "" {
			r.warn(r.c.remember(ctx, r.job.Browser, r.job.Site, after.Name, a))
		} else if after.Name != "" {
			result = failed(r.job.Site, fault.New(fault.ConversationMismatch, "%s answered, but gave the chat no lasting address, so it cannot be resumed by name.", r.recipe.Name).
				WithFix("the whole answer is in details.partial; guests often have no history, so run awa login --site %s, or use --keep and --reuse", r.job.Site).
				With("partial", a.Text).At("extract"))
			result.Sent = fault.SentYes
		}
	}
	if after.CacheKey != "" {
		r.warn(r.c.cache.Put(after.CacheKey, result))
	}
	r.record(result)
	return result
}

// fail turns an error into the run's result, and decides what becomes of its window.
func (r *run) fail(ctx context.Context, err error) *Result {
	e, collectable := r.classify(ctx, err)
	// A caller whose patience has run out has met no fault of the page's.
	onPage := !errors.Is(context.Cause(ctx), context.DeadlineExceeded) && !slices.Contains([]Code{fault.Cancelled, fault.RateLimitedLocally, fault.BrowserUnavailable}, e.Code)
	ctx, cancel := tidying(ctx, 5*time.Second)
	defer cancel()
	if _, explained := e.Details["url"]; !explained && r.session != nil {
		e = r.session.Explain(ctx, e)
	}
	if r.job.Point != nil && (r.session == nil || r.job.Point.Sent == fault.SentYes) {
		e.Sent = r.job.Point.Sent
	}
	result := failed(r.job.Site, e.At(r.stage))
	result.Meta.RequestID = r.job.ID
	defer nameProfile(e, r.job.Browser.Profile)
	if !sites.Embedded(r.recipe) {
		r.warn(r.c.trip(r.job.Site, e))
	}
	if r.session != nil && r.window != nil && r.connected() && onPage {
		result.Meta.Artifacts = r.c.saveArtifacts(ctx, r.job.ID, r.window, r.session, result)
	}
	if collectable && e.Sent != fault.SentNo && r.job.Point != nil {
		first := e.Fix
		if result.offerJob(r.job.ID); e.Code != fault.Timeout && e.Code != fault.Cancelled {
			e.Fix += "; if that fails too: " + first
		}
		return result
	}
	if e.Sent == fault.SentNo {
		r.job.Point = nil
	} else {
		r.record(result)
	}
	ctx, cancel = tidying(ctx, 2*time.Second)
	defer cancel()
	if gate := e.Code == fault.CaptchaRequired || e.Code == fault.LoginRequired; gate && r.window != nil && !r.job.Borrowed {
		r.leaveGate(ctx, e)
	} else {
		r.closeWindow(ctx)
	}
	r.job.Borrowed = false
	return result
}

// classify gives err its code, and says whether the page may still be answering.
func (r *run) classify(ctx context.Context, err error) (e *fault.Error, collectable bool) {
	name := r.recipe.Name
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errTimedOut) && r.stage == interp.StageUpload:
		return fault.New(fault.AttachmentFailed, "The upload to %s did not end within %s.", name, r.timeout).WithFix("allow more time with --timeout"), false
	case errors.Is(cause, errTimedOut):
		return timedOut(r.recipe, r.timeout), true
	case errors.Is(cause, context.DeadlineExceeded):
		return fault.From(cause), true
	case cause != nil:
		// One caller's giving up does not end the ask for the others who share it.
		return fault.From(context.Canceled), errors.Is(cause, ErrLeave) || !errors.Is(cause, errJobCancelled) && r.c.awaited(context.WithoutCancel(ctx), r.job.ID)
	}
	if e, ok := errors.AsType[*fault.Error](err); ok && r.connected() {
		return e, false
	} else if ok && (r.browser == nil || e.Stage == "browser" && !errors.Is(err, browser.ErrDisconnected)) {
		return e, true // a browser that is out of reach still has the page
	}
	switch {
	case errors.Is(err, browser.ErrNotRunning) || r.browser != nil && !r.connected():
		e = fault.New(fault.BrowserUnavailable, "The browser closed before %s had finished.", name)
	case errors.Is(err, browser.ErrGone) || errors.Is(err, interp.ErrLost) || r.windowGone(ctx):
		code := fault.AnswerInterrupted
		if r.job.Point == nil {
			code = fault.BrowserUnavailable
		}
		e = fault.New(code, "The window was closed, or crashed, before %s had finished.", name)
	default:
		return fault.From(err), false
	}
	e.Retryable = true
	return e.WithFix("ask again; if the prompt was sent, details.partial holds what arrived"), false
}

func timedOut(recipe *dsl.Recipe, timeout time.Duration) *fault.Error {
	return fault.New(fault.Timeout, "%s did not finish within %s.", recipe.Name, timeout).WithFix("allow more time with --timeout")
}
