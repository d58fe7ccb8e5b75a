package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// share enters the task among the live jobs, or else returns the outcome of
// an identical job that is in flight or has lost its caller.
func (t *task) share(ctx context.Context, o *order) *Result {
	jobs, j := t.c.jobs, t.job
	var err error
	if t.lock == nil {
		if t.lock, err = jobs.Lock(ctx, j.ID, briefLock); err != nil {
			return failed(o.site, err)
		}
	}
	j.Key, j.After, j.Expires = o.key, o.after, time.Now().Add(t.c.cfg.JobTTL)
	for {
		j.Follows, j.Deadline = "", time.Now().Add(2*o.Wait+orForever(o.Timeout))
		leader, err := jobs.Enter(ctx, j, t.c.joinable(ctx, o))
		if err == nil && leader != "" {
			j.Follows = leader
			err = t.save()
		}
		if err == nil && leader != "" && j.Named {
			_, err = jobs.Claim(ctx, leader) // this job may be asked for long after that one has ended
		}
		if err != nil {
			return failed(o.site, err)
		}
		t.announce()
		if leader == "" {
			return nil
		}
		t.progress("poll", "waiting for an identical ask", time.Time{})
		ctx, stop := t.watch(ctx)
		patience := orForever(o.Timeout)
		if first, _ := jobs.Load(leader); first != nil && first.Point == nil {
			patience += o.Wait // it may be waiting for its slot
		}
		ctx, cancel := context.WithTimeout(ctx, patience)
		r := t.c.followed(ctx, j, o.Timeout)
		if r != nil && r.Error != nil && r.Code == fault.Timeout && ctx.Err() != nil {
			r.Message = timedOut(o.recipe, o.Timeout).Message
		}
		cancel()
		stop()
		if r != nil && (r.Error != nil || o.accepts(r)) {
			return r
		}
	}
}

// joinable returns a test for the identical jobs whose outcome the order may take as its own.
func (c *Client) joinable(ctx context.Context, o *order) func(id string) bool {
	verdicts := map[string]bool{}
	for _, live := range c.jobs.Live() {
		if live.Key != o.key {
			continue
		}
		other, _ := c.jobs.Load(live.ID)
		switch {
		case other == nil:
		case time.Now().After(other.Expires) && !c.held(ctx, live.ID):
			verdicts[live.ID] = false
		case o.lasting():
			// In a lasting chat the same words twice are two messages, unless the first one's caller is gone.
			verdicts[live.ID] = !c.held(ctx, live.ID) || c.orphaned(live.ID)
		}
	}
	return func(id string) bool {
		verdict, judged := verdicts[id]
		return verdict || !judged && !o.lasting()
	}
}

func (c *Client) orphaned(id string) bool {
	j, _ := c.jobs.Load(id)
	return j != nil && j.Orphan
}

// awaited reports whether an identical ask is waiting for the job's outcome.
func (c *Client) awaited(ctx context.Context, id string) bool {
	if !c.jobs.Noted(id, state.Wanted) {
		return false
	}
	jobs, _, _ := c.jobs.All(forever)
	return slices.ContainsFunc(jobs, func(j *state.Job) bool { return j.Follows == id && j.Result == nil && c.held(ctx, j.ID) })
}

// followed returns the outcome of the job that j follows, or nil if that never sent to j's site.
func (c *Client) followed(ctx context.Context, j *state.Job, timeout time.Duration) *Result {
	if j.Follows == "" {
		return nil
	}
	leader, err := c.takeOver(ctx, j.Follows)
	if errors.Is(err, errNoJob) {
		c.jobs.Leave(&state.Job{ID: j.Follows, Key: j.Key})
		return nil
	}
	if err != nil {
		r := failed(j.Site, err)
		if ctx.Err() != nil && r.Sent != fault.SentNo && !errors.Is(context.Cause(ctx), errJobCancelled) {
			// It goes on without this caller.
			if kept, _ := c.jobs.Claim(context.WithoutCancel(ctx), j.Follows); kept {
				r.offerJob(j.Follows)
			}
		}
		return r
	}
	if leader.job.Site != j.Site && !j.AnySite { // it has moved on to another site
		leader.lock.Release()
		c.jobs.Leave(&state.Job{ID: j.Follows, Key: j.Key})
		return nil
	}
	r := leader.outcome(ctx, timeout)
	leader.finish(r)
	if r.Error != nil && r.Sent == fault.SentNo && ctx.Err() == nil {
		return nil
	}
	r.Meta.Collected = r.Error == nil
	return r
}
