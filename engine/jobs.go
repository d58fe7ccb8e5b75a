package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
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
		if j.IsAsk() && (j.Named || j.Result == nil) {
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
		job.Sent = string(c.sentBy(j))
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

// sentBy says whether a job's prompt has gone, by its own hand or by that of the job it follows.
func (c *Client) sentBy(j *state.Job) fault.Sent {
	if j != nil && j.Follows != "" && j.Result == nil {
		j, _ = c.jobs.Load(j.Follows)
	}
	if j == nil {
		return fault.SentNo
	}
	switch r := resultOf(j); {
	case r != nil && r.Error != nil:
		return r.Sent
	case r != nil:
		return fault.SentYes
	case j.Point != nil:
		return j.Point.Sent
	}
	return fault.SentNo
}

// Wait returns a job's outcome, collecting the answer from its page if no
// process is on it. If the job still runs after patience, the result is
// pending; zero waits to its end. Cancelling ctx never cancels the job.
func (c *Client) Wait(ctx context.Context, job string, patience time.Duration) (*Result, error) {
	waiting, cancel := context.WithTimeout(ctx, orForever(patience))
	defer cancel()
	var r *Result
	var t *task
	err := c.claim(ctx, job)
	if err == nil {
		t, err = c.takeOver(waiting, job)
	}
	if err == nil {
		r = t.outcome(waiting, longTimeout)
		t.finish(r)
	} else {
		r = failed("", fault.From(err).At("job"))
	}
	if r.Error != nil && waiting.Err() != nil && ctx.Err() == nil && (err != nil || r.Job != "") {
		r = c.pending(job)
	}
	return r, r.Err()
}

// claim keeps the outcome of a job whose id a caller has come with, although
// the job's own caller may have no use for it.
func (c *Client) claim(ctx context.Context, id string) error {
	j, err := c.knownJob(id)
	if err == nil && !j.Named {
		_, err = c.jobs.Claim(ctx, id)
	}
	return err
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
	if err == nil && (j == nil || !j.IsAsk()) {
		err = fault.New(fault.InvalidInput, "%w %q; it may have expired", errNoJob, text.Clip(id, 80)).WithFix("list the jobs with awa jobs")
	}
	return j, err
}

// Cancel ends a job and closes its window. A job that has ended stays as it is.
func (c *Client) Cancel(ctx context.Context, job string) error {
	j, err := c.knownJob(job)
	if err != nil || j.Result != nil {
		return public(err)
	}
	if err := errors.Join(c.claim(ctx, job), c.jobs.Note(job, state.Cancel)); err != nil && !errors.Is(err, errNoJob) {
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
	r.Sent = c.sentBy(j)
	c.closeWindowOf(ctx, j)
	c.jobs.Leave(j)
	(&task{c: c, job: j}).record(r)
	return nil
}

func (c *Client) liveJobs() []*state.Job {
	var jobs []*state.Job
	for _, live := range c.jobs.Live() {
		if j, _ := c.jobs.Load(live.ID); j != nil {
			jobs = append(jobs, j)
		}
	}
	return jobs
}
