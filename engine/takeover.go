package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

// overdue is how far past its deadline a job's process counts as hung.
const overdue = 20 * time.Second

// adopt takes up the job that the request names. It returns a result if that
// job has one, or has sent its prompt; otherwise the task is to ask.
func (t *task) adopt(ctx context.Context, q *question) (*Result, error) {
	jobs := t.c.jobs
	var err error
	if t.lock, err = jobs.Lock(ctx, q.Job, 0); fault.Is(err, fault.LockTimeout) {
		t.announce()
		t.lock, err = t.c.awaitJob(ctx, q.Job)
	}
	if err != nil {
		return nil, err
	}
	old, err := jobs.Load(q.Job)
	if err != nil || old == nil {
		return nil, err
	}
	if r := resultOf(old); r != nil && (r.Error == nil || r.Sent != fault.SentNo) {
		t.job = old
		r.Meta.Collected = true
		return r, nil
	}
	if old.Result == nil && old.Point != nil {
		t.job = old
		t.announce()
		return t.collect(ctx, q.Timeout), nil
	}
	if r := t.c.followed(ctx, old, q.Timeout); r != nil {
		t.job = old
		return r, nil
	}
	t.c.abandon(ctx, old)
	jobs.Unnote(q.Job, state.Cancel)
	return nil, nil
}

// takeOver waits for whoever holds a job, and returns it as this process's task.
func (c *Client) takeOver(ctx context.Context, id string) (*task, error) {
	j, err := c.knownJob(id)
	if err != nil {
		return nil, err
	}
	if j.Result != nil && c.jobs.Noted(id, state.Cancel) {
		return &task{c: c, job: j}, nil // its process may hang on to the lock
	}
	lock, err := c.awaitJob(ctx, id)
	if err != nil {
		return nil, err
	}
	if j, err = c.knownJob(id); err != nil {
		lock.Release()
		return nil, err
	}
	return &task{c: c, job: j, lock: lock}, nil
}

// outcome reads or collects the result of a job that was taken over. Until
// finish, the result stays where an identical ask finds it.
func (t *task) outcome(ctx context.Context, timeout time.Duration) *Result {
	// This caller only looks on: when it leaves, the job stays.
	looking, leave := context.WithCancelCause(context.WithoutCancel(ctx))
	defer leave(nil)
	defer context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			leave(context.DeadlineExceeded)
		}
		leave(ErrLeave)
	})()
	r := resultOf(t.job)
	if r == nil && t.job.Point != nil {
		return t.collect(looking, timeout)
	}
	if r == nil {
		r = t.c.followed(looking, t.job, timeout)
	}
	t.c.closeWindowOf(ctx, t.job)
	return cmp.Or(r, died(t.job))
}

// awaitJob takes a job's lock once its process has ended, or gives up on one that hangs.
func (c *Client) awaitJob(ctx context.Context, id string) (*store.Lock, error) {
	for {
		lock, err := c.jobs.Lock(ctx, id, 2*time.Second)
		if err == nil {
			return lock, nil
		}
		j, _ := c.jobs.Load(id)
		e := fault.From(err)
		if e.Code == fault.LockTimeout {
			if j != nil && time.Since(j.Deadline) < overdue {
				continue
			}
			e = fault.New(fault.LockTimeout, "the process that holds job %s has stopped responding", id).WithFix("awa jobs cancel %s", id).At("job")
		}
		e.Sent = c.sentBy(j)
		return nil, e
	}
}

// held reports whether a process is at work on a job, and not merely looking at it.
func (c *Client) held(ctx context.Context, id string) bool {
	lock, err := c.jobs.Lock(ctx, id, briefLock)
	lock.Release()
	return err != nil
}

func died(j *state.Job) *Result { return failed(j.Site, interp.Abandoned().At("job")) }
