package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// errTimedOut is the cause with which an ask's own clock ends it.
var errTimedOut = errors.New("the ask timed out")

// A run is a task's time on a page.
type run struct {
	*task
	recipe  *dsl.Recipe
	browser *browser.Browser
	window  *browser.Window
	session *interp.Session
	stage   string
	mode    string // the kind of chat that was asked for
	timeout time.Duration
}

func (r *run) close() {
	if r.session != nil {
		r.session.Close()
	}
	if r.browser != nil {
		r.browser.Close()
	}
}

// A clock times an ask, and can stand still while the guard holds it back.
type clock struct {
	timer *time.Timer
	ends  time.Time
}

func withClock(ctx context.Context, timeout time.Duration) (context.Context, *clock, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	timeout = orForever(timeout)
	c := &clock{time.AfterFunc(timeout, func() { cancel(errTimedOut) }), time.Now().Add(timeout)}
	return ctx, c, func() { c.timer.Stop(); cancel(nil) }
}

func (c *clock) pausedFor(wait func() error) error {
	left := time.Until(c.ends)
	c.timer.Stop()
	err := wait()
	c.ends = time.Now().Add(left)
	c.timer.Reset(left)
	return err
}

// reserve waits for the site's next slot. The practice page has no quota, and gets nil.
func (c *Client) reserve(ctx context.Context, recipe *dsl.Recipe, wait time.Duration, waiting func(until time.Time)) (*guard.Slot, error) {
	if sites.Embedded(recipe) {
		return nil, nil
	}
	slot, err := c.guard.Reserve(ctx, recipe.ID, wait)
	if err != nil {
		return nil, fault.From(err).At("guard")
	}
	if time.Until(slot.At()) > 0 {
		waiting(slot.At())
	}
	if err := slot.Wait(ctx); err != nil {
		slot.Release()
		return nil, fault.From(err).At("guard")
	}
	return slot, nil
}

// send takes an order from the guard to its outcome.
func (t *task) send(ctx context.Context, o *order) *Result {
	c := t.c
	ctx, stop := t.watch(ctx)
	defer stop()
	turn, kept, err := t.takeTurn(ctx, o)
	if err != nil {
		return failed(o.site, err)
	}
	defer turn()
	slot, err := c.reserve(ctx, o.recipe, o.Wait, func(until time.Time) { t.progress("slot", "waiting for the guard's next slot", until) })
	if err != nil {
		return failed(o.site, err)
	}
	defer slot.Release()

	ctx, clock, cancel := withClock(ctx, o.Timeout)
	defer cancel()
	r := &run{task: t, recipe: o.recipe, timeout: o.Timeout, stage: "browser", mode: o.ask.Mode}
	defer r.close()
	t.progress("browser", "opening the browser", time.Time{})
	options := c.browserOptions()
	options.Wait = o.Wait
	if r.browser, err = browser.Open(ctx, options); err != nil {
		return r.fail(ctx, err)
	}
	defer c.sweepBeside(ctx)()

	ask := r.hooks(o.ask)
	changes := c.changes(t.job.Browser, o.site)
	var undone interp.Changes
	if ask.Mode != interp.Continued {
		ask.Undo = func() interp.Changes {
			undone, _ = changes.Load()
			return undone
		}
	}
	ask.OnChange = func(change interp.Changes) error { return noteChange(ctx, changes, change) }
	ask.BeforeSend = func(ctx context.Context, point interp.Checkpoint) error {
		if err := o.unchanged(); err != nil {
			return err
		}
		if slot != nil {
			if err := clock.pausedFor(func() error { return slot.Commit(ctx) }); err != nil {
				return err
			}
		}
		t.job.Point, t.job.Deadline = &point, clock.ends
		return t.save()
	}
	answer, err := r.perform(ctx, o, ask, kept)
	if err != nil {
		answer, err = r.reconnect(ctx, err)
	}
	if err != nil {
		result := r.fail(ctx, err)
		if result.Code == fault.PromptTooLong {
			result.Error = c.suggestRoomier(result.Error, o)
		}
		if result.Sent == fault.SentNo && slot != nil {
			t.warn(slot.Refund())
		}
		return result
	}
	if o.answered != nil {
		o.answered(r.session)
	}
	result := r.succeed(ctx, answer)
	c.forgetUndone(ctx, changes, undone, ask, t.job)
	r.leaveWindow(ctx, answer, o.trial == nil && answer.Mode != interp.Continued)
	return result
}

func (r *run) hooks(ask interp.Ask) interp.Ask {
	ask.OnStage = func(stage, message string) {
		if stage != r.stage {
			r.stage = stage
			r.progress(stage, message, time.Time{})
		}
	}
	ask.OnCheckpoint = func(point interp.Checkpoint) {
		r.job.Point = &point
		r.warn(r.save())
	}
	// After a reconnection the pieces would start over, so the rest comes with the result.
	if r.onText != nil && r.streamed.Len() == 0 {
		ask.OnText = func(piece string) {
			r.streamed.WriteString(piece)
			r.onText(piece)
		}
	}
	return ask
}

// perform runs the recipe in the kept window, the spare one or a new one.
func (r *run) perform(ctx context.Context, o *order, ask interp.Ask, kept *state.Window) (*interp.Answer, error) {
	if err := o.unchanged(); err != nil {
		return nil, err
	}
	if kept != nil {
		r.job.Borrowed, ask.Loaded, ask.Conversation = true, true, kept.Conversation
		if err := r.enter(ctx, kept.ID); errors.Is(err, browser.ErrGone) {
			r.c.windows(r.job.Browser).Take(kept.ID)
			return nil, noOpenChat(r.recipe)
		} else if err != nil {
			return nil, err
		}
		return r.session.Ask(ctx, ask)
	}
	if o.trial == nil && r.enterSpare(ctx, ask.StartURL(r.recipe)) {
		loaded := ask
		loaded.Loaded = true
		answer, err := r.session.Ask(ctx, loaded)
		// What an old page objects to may have passed since; only a new one can tell.
		if e, ok := errors.AsType[*fault.Error](err); !ok || r.job.Point != nil || !slices.Contains(passing, e.Code) {
			return answer, err
		}
	}
	if err := r.enter(ctx, r.job.Window); err != nil {
		return nil, err
	}
	return r.session.Ask(ctx, ask)
}

var passing = []fault.Code{fault.LoginRequired, fault.CaptchaRequired, fault.AccessBlocked, fault.SiteError, fault.SessionModeUnknown}

// enter starts a new session in the window with the id, or in a new window for "".
func (r *run) enter(ctx context.Context, id string) (err error) {
	if r.session != nil {
		r.session.Close()
		r.session = nil
	}
	switch {
	case id == "":
		// Not cut short by a cancel: a window must have its record, or nobody would close it.
		opening, cancel := tidying(ctx, 30*time.Second)
		r.window, err = r.browser.NewMarkedWindow(opening, r.job.ID)
		cancel()
	case r.window == nil || r.window.ID != id:
		r.window, err = r.browser.Window(ctx, id)
	}
	if err != nil {
		return err
	}
	r.job.Window = r.window.ID
	if err := r.save(); err != nil {
		return err
	}
	r.session, err = interp.New(ctx, r.window.Page, r.recipe)
	return err
}

// tidying returns a context for work that must go on after ctx has ended.
func tidying(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), limit)
}
