package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
	"github.com/awa-cli/awa/internal/text"
)

var errNoJob = errors.New("there is no job")

// A Job is an ask that runs, or whose outcome is kept.
type Job struct {
	ID   string `json:"id"`
	Site string `json:"provider"`
	// State is running; collectable (sent, and no process is on it: Wait gets
	// the answer); or, once it has ended, done, failed or cancelled.
	State   string    `json:"state"`
	Code    Code      `json:"code,omitempty"`
	Sent    string    `json:"sent"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires"`
}

// Jobs lists the jobs, newest first, and clears away those that have expired.
func (c *Client) Jobs(ctx context.Context) ([]Job, error) {
	records, err := c.allJobs(ctx)
	jobs := make([]Job, 0, len(records))
	for _, j := range records {
		if j.Named || j.Result == nil {
			jobs = append(jobs, c.describe(ctx, j))
		}
	}
	slices.SortFunc(jobs, func(a, b Job) int { return b.Created.Compare(a.Created) })
	return jobs, public(err)
}

func (c *Client) describe(ctx context.Context, j *state.Job) Job {
	job := Job{ID: j.ID, Site: j.Site, State: "running", Sent: string(fault.SentNo), Created: j.Created, Expires: j.Expires}
	r := resultOf(j)
	if r == nil {
		lock, err := c.jobs.Lock(ctx, j.ID, 0)
		defer lock.Release()
		if now, _ := c.jobs.Load(j.ID); now != nil {
			j, r = now, resultOf(now)
		}
		if j.Point != nil {
			job.Sent = string(j.Point.Sent)
		}
		switch {
		case r != nil:
		case err != nil:
			return job
		case j.Point != nil || j.Follows != "":
			job.State = "collectable"
			return job
		default:
			r = died(j)
		}
	}
	job.State, job.Sent = "done", string(fault.SentYes)
	if r.Error != nil {
		job.State, job.Code, job.Sent = "failed", r.Code, string(r.Sent)
		if r.Code == fault.Cancelled {
			job.State = "cancelled"
		}
	}
	return job
}

func died(j *state.Job) *Result {
	e := fault.New(fault.Internal, "the job's process ended before it had sent anything").WithFix("ask again").At("job")
	e.Retryable = true
	return failed(j.Site, e)
}

// Wait returns a job's outcome, collecting the answer from its page if no
// process is on it. If the job still runs after patience, the result is
// pending; zero waits to its end. Cancelling ctx never cancels the job.
func (c *Client) Wait(ctx context.Context, job string, patience time.Duration) (*Result, error) {
	waiting, cancel := context.WithTimeout(ctx, orForever(patience))
	defer cancel()
	r, err := c.outcome(waiting, job, longTimeout, true)
	if err != nil {
		r = failed("", err)
	}
	if r.Error != nil && waiting.Err() != nil && ctx.Err() == nil && (err != nil || r.Job != "") {
		r = c.pending(job)
	}
	return r, r.Err()
}

func (c *Client) pending(job string) *Result {
	r := &Result{Status: StatusPending, Job: job}
	if j, _ := c.jobs.Load(job); j != nil {
		r.Provider = j.Site
	}
	return r
}

func (c *Client) knownJob(id string) (*state.Job, error) {
	var j *state.Job
	var err error
	if state.ValidID(id) {
		j, err = c.jobs.Load(id)
	}
	if j == nil && err == nil {
		err = fault.New(fault.InvalidInput, "%w %q; it may have expired", errNoJob, text.Clip(id, 80)).WithFix("list the jobs with awa jobs")
	}
	return j, err
}

// outcome waits for whoever holds a job, then reads or collects its result.
// Unless deliver is set, the result stays where an identical ask finds it.
func (c *Client) outcome(ctx context.Context, id string, timeout time.Duration, deliver bool) (*Result, error) {
	known, err := c.knownJob(id)
	if err != nil {
		return nil, err
	}
	if r := resultOf(known); r != nil && c.jobs.Noted(id, state.Cancel) {
		return r, nil // its process may hang on to the lock
	}
	lock, err := c.awaitJob(ctx, id)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	j, err := c.knownJob(id)
	if err != nil {
		return nil, err
	}
	// This caller only looks on: when it leaves, the job stays.
	looking, leave := context.WithCancelCause(context.WithoutCancel(ctx))
	defer leave(nil)
	defer context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			leave(context.DeadlineExceeded)
		}
		leave(ErrLeave)
	})()
	t := &task{c: c, job: j, lock: lock}
	r := resultOf(j)
	switch {
	case r != nil:
		c.closeWindowOf(ctx, j)
	case j.Point != nil:
		r = t.collect(looking, timeout)
	default:
		if r = c.followed(looking, j, timeout); r == nil {
			c.closeWindowOf(ctx, j)
			r = died(j)
		}
	}
	if deliver {
		t.finish(r)
	}
	return r, nil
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
		if j != nil && j.Point != nil {
			e.Sent = j.Point.Sent
		}
		return nil, e
	}
}

// Cancel ends a job and closes its window. A job that has ended stays as it is.
func (c *Client) Cancel(ctx context.Context, job string) error {
	j, err := c.knownJob(job)
	if err != nil || j.Result != nil {
		return public(err)
	}
	if err := c.jobs.Note(job, state.Cancel); err != nil {
		return public(err)
	}
	// A process that hangs keeps its lock, and finds the note if it ever wakes.
	lock, err := c.jobs.Lock(ctx, job, 4*time.Second)
	if err != nil && !fault.Is(err, fault.LockTimeout) {
		return public(err)
	}
	defer lock.Release()
	if j, err = c.jobs.Load(job); err != nil || j == nil || j.Result != nil {
		return public(err)
	}
	r := failed(j.Site, fault.From(context.Canceled).At("job"))
	if j.Point != nil {
		r.Sent = j.Point.Sent
	}
	c.closeWindowOf(ctx, j)
	c.jobs.Leave(j)
	(&task{c: c, job: j}).record(r)
	return nil
}
