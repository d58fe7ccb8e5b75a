package engine

import (
	"context"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
)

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
		if err := clock.pausedFor(func() error { return slot.Commit(ctx) }); err != nil {
			return err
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
		if result.Sent == fault.SentNo {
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
