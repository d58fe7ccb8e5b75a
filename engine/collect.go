package engine

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// stopPatience is how long a browser that is to quit waits for each answer that has lost its process.
const stopPatience = 5 * time.Second

// secureAnswers moves the answers of the chosen jobs that have lost their
// process from their pages to their records, and reports whether it moved any.
func (c *Client) secureAnswers(ctx context.Context, patience time.Duration, chosen func(*state.Job) bool) (moved bool) {
	for _, j := range c.liveJobs() {
		if j.Point == nil || !chosen(j) || c.held(ctx, j.ID) {
			continue
		}
		ctx, cancel := context.WithTimeout(ctx, patience)
		if t, err := c.takeOver(ctx, j.ID); err == nil {
			moved = t.outcome(ctx, longTimeout).Job == "" || moved
			t.lock.Release()
		}
		cancel()
	}
	return moved
}

// collect gets the answer to a job that was sent and has lost its process.
func (t *task) collect(ctx context.Context, timeout time.Duration) *Result {
	recipe, err := t.c.cfg.Catalog().Load(t.job.Site)
	if err != nil {
		r := failed(t.job.Site, err)
		r.Job, r.Sent = t.job.ID, t.job.Point.Sent
		return r
	}
	ctx, stop := t.watch(ctx)
	defer stop()
	ctx, clock, cancel := withClock(ctx, timeout)
	defer cancel()
	t.job.Deadline, t.job.Orphan = clock.ends, true
	t.warn(t.save())
	r := &run{task: t, recipe: recipe, timeout: timeout, stage: "poll"}
	defer r.close()
	t.progress("poll", "collecting the answer", time.Time{})
	answer, err := r.resume(ctx)
	if err != nil {
		answer, err = r.reconnect(ctx, err)
	}
	if err != nil {
		return r.fail(ctx, err)
	}
	result := r.succeed(ctx, answer)
	result.Meta.Collected = true
	r.leaveWindow(ctx, answer, false)
	return result
}

func (r *run) resume(ctx context.Context) (*interp.Answer, error) {
	// Attaching never restarts the browser, whatever mode this caller prefers.
	b, err := browser.Attach(ctx, r.c.optionsFor(r.job.Browser))
	if err != nil {
		return nil, err
	}
	earlier := run{browser: r.browser}
	r.browser, r.window = b, nil
	earlier.close()
	window, err := b.Window(ctx, r.job.Window)
	if err != nil {
		return nil, err
	}
	r.window = window
	if err := r.enter(ctx, window.ID); err != nil {
		return nil, err
	}
	return r.session.Resume(ctx, r.hooks(interp.Ask{}), *r.job.Point)
}

// reconnect goes back to a page that has the prompt, if only the connection to it broke.
func (r *run) reconnect(ctx context.Context, err error) (*interp.Answer, error) {
	for tries := 0; tries < 2; tries++ {
		_, explained := errors.AsType[*fault.Error](err)
		if explained && r.connected() || ctx.Err() != nil || r.job.Point == nil || r.session == nil || r.session.Sent() == fault.SentNo {
			break
		}
		r.c.cfg.Log.Info("lost the page; going back to it", "job", r.job.ID, "error", err)
		// A page that has crashed takes the connection and never answers.
		if errors.Is(err, interp.ErrCrashed) || errors.Is(err, browser.ErrCrashed) {
			break
		}
		streamed, earlier, began := r.streamed.String(), r.browser, time.Now()
		var answer *interp.Answer
		if answer, err = r.resume(ctx); err == nil {
			answer.Revised = answer.Revised || !strings.HasPrefix(answer.Text, streamed)
			return answer, nil
		}
		if errors.Is(err, browser.ErrGone) || errors.Is(err, browser.ErrNotRunning) {
			break
		}
		if r.browser != earlier && !r.connected() && time.Since(began) > time.Second {
			tries-- // that connection worked for a while, and so may the next
		}
	}
	return nil, err
}
