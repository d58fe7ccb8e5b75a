package engine

import (
	"context"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/state"
)

// onPage is inWindow for work on a live site, whose failure is treated as an
// ask's: it is explained, leaves a bundle, and may trip the breaker or keep
// the window open for the person.
func (c *Client) onPage(ctx context.Context, recipe *dsl.Recipe, use func(context.Context, *run) error) error {
	return c.inWindow(ctx, recipe, func(ctx context.Context, r *run) error {
		err := use(ctx, r)
		if err == nil {
			return nil
		}
		result := r.fail(ctx, err)
		if result.Meta.Artifacts != "" {
			return result.With("artifacts", result.Meta.Artifacts)
		}
		return result.Error
	})
}

// inWindow gives work other than an ask a window of its own, within the
// configured timeout. It has a record, so it is swept if this process is killed.
func (c *Client) inWindow(ctx context.Context, recipe *dsl.Recipe, use func(context.Context, *run) error) (err error) {
	ctx, clock, cancel := withClock(ctx, c.cfg.Timeout)
	defer cancel()
	id := state.NewID()
	t := &task{c: c, job: &state.Job{ID: id, Key: id, Site: recipe.ID, Created: time.Now(), Browser: c.ownBrowser()}}
	t.job.Deadline, t.job.Expires = clock.ends, clock.ends
	if t.lock, err = c.jobs.Lock(ctx, id, briefLock); err != nil {
		return err
	}
	defer t.finish(&Result{})
	if _, err = c.jobs.Enter(ctx, t.job, nil); err != nil {
		return err
	}
	r := &run{task: t, recipe: recipe, timeout: c.cfg.Timeout}
	defer r.close()
	if r.browser, err = browser.Open(ctx, c.browserOptions()); err != nil {
		e, _ := r.classify(ctx, err)
		return e
	}
	defer c.sweepBeside(ctx)()
	defer func() {
		ctx, cancel := tidying(ctx, 2*time.Second)
		defer cancel()
		r.closeWindow(ctx)
	}()
	if err := r.enter(ctx, ""); err != nil {
		e, _ := r.classify(ctx, err)
		return e
	}
	return use(ctx, r)
}
