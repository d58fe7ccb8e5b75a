package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// Ask sends a prompt, at most once, and returns the whole answer or an error.
// The result is never nil: on failure it holds the same error, with the
// folder of artifacts and any job from which the answer can still be collected.
//
// Cancelling ctx ends the ask and closes its window; but see ErrLeave.
func (c *Client) Ask(ctx context.Context, req Request) (*Result, error) {
	q, err := c.check(req)
	if err != nil {
		return c.refuse(q, err)
	}
	r := c.answer(ctx, q, nil)
	return r, r.Err()
}

// refuse returns the outcome of a question that has failed its checks.
func (c *Client) refuse(q *question, err error) (*Result, error) {
	r := q.stamp(failed(cmp.Or(q.Site, c.cfg.Site), err))
	return r, r.Err()
}

// answer is the one path of a checked ask. It calls recorded, if that is
// set, once the ask has a job that others can find.
func (c *Client) answer(ctx context.Context, q *question, recorded func(job string)) (r *Result) {
	t := &task{c: c, recorded: recorded, report: q.OnProgress, onText: q.OnText}
	t.job = &state.Job{ID: cmp.Or(q.Job, state.NewID()), Named: q.Job != "", Created: q.started, Browser: c.ownBrowser()}
	defer func() {
		// This may run beside other asks, in a server, which one bug must not end.
		if p := recover(); p != nil {
			c.cfg.Log.Error("crashed", "stack", string(debug.Stack()))
			t.lock.Release()
			r = q.stamp(failed(t.job.Site, fmt.Errorf("awa crashed: %v", p)))
			r.Sent = fault.SentUnknown
		}
	}()
	if q.Job != "" && !q.DryRun {
		var err error
		if r, err = t.adopt(ctx, q); err != nil {
			t.lock.Release()
			return q.stamp(failed(q.Site, err))
		}
	}
	if r == nil {
		r = t.firstThatServes(ctx, q)
	}
	if r.Meta.RequestID == "" {
		r.Meta.RequestID = t.job.ID
	}
	t.finish(q.stamp(r))
	// A result that is shared says nothing of what this caller has been shown.
	r.Meta.Revised = r.Meta.Revised && t.streamed.Len() > 0
	if rest, ok := strings.CutPrefix(r.Answer, t.streamed.String()); ok && q.OnText != nil && !r.Meta.Revised && rest != "" {
		q.OnText(rest)
	}
	return r
}

func (t *task) try(ctx context.Context, q *question, site string) *Result {
	c := t.c
	t.job.Site = site
	o, err := c.fit(q, site)
	if err != nil {
		return failed(site, fault.From(err).At("validate"))
	}
	cached := c.cached(o)
	if q.DryRun {
		return c.plan(o, cached != nil)
	}
	if cached != nil {
		return cached
	}
	if r := t.share(ctx, o); r != nil {
		return r
	}
	// An identical ask may have ended between the look in the cache and the entry.
	if cached := c.cached(o); cached != nil {
		return cached
	}
	r := t.send(ctx, o)
	if r.Error != nil && r.Sent == fault.SentNo {
		c.jobs.Leave(t.job)
	}
	return r
}
