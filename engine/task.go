package engine

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/store"
)

// briefLock is how long to try for a lock that others hold only while they look.
const briefLock = 250 * time.Millisecond

// A task is a job in the hands of this process.
type task struct {
	c    *Client
	job  *state.Job
	lock *store.Lock // nil until the job has a record

	recorded func(job string)
	report   func(Progress)
	onText   func(string)
	streamed strings.Builder
}

func (t *task) progress(stage, message string, until time.Time) {
	t.c.cfg.Log.Debug(message, "site", t.job.Site, "job", t.job.ID, "stage", stage)
	if t.report != nil {
		t.report(Progress{Site: t.job.Site, Job: t.job.ID, Stage: stage, Message: message, Until: until})
	}
}

func (t *task) save() error {
	t.job.Expires = time.Now().Add(t.c.cfg.JobTTL)
	return t.c.jobs.Save(t.job)
}

func (t *task) announce() {
	if t.recorded != nil {
		t.recorded(t.job.ID)
		t.recorded = nil
	}
}

// watch returns a context that ends when someone cancels the job.
func (t *task) watch(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	id := t.job.ID
	go func() {
		tick := time.NewTicker(500 * time.Millisecond)
		defer tick.Stop()
		for !t.c.jobs.Noted(id, state.Cancel) {
			select {
			case <-ctx.Done():
				return
			case <-tick.C:
			}
		}
		cancel(errJobCancelled)
	}()
	return ctx, func() { cancel(nil) }
}

var errJobCancelled = errors.New("the job was cancelled")

// finish records the outcome that is being handed to the caller, and lets go of the job.
func (t *task) finish(r *Result) {
	j, jobs := t.job, t.c.jobs
	if t.lock == nil {
		if j.Result != nil {
			jobs.Leave(j)
		}
		return
	}
	defer t.lock.Release()
	if r.Job == j.ID || r.Job != "" && (j.Named || jobs.Noted(j.ID, state.Named)) { // its answer is still to come
		j.Named = true
		t.warn(t.save())
		return
	}
	named := j.Named
	if !jobs.Finish(j) {
		jobs.Delete(j, t.lock)
		return
	}
	if j.Result == nil || named != j.Named {
		t.record(r)
	}
	if !j.Named {
		// Only those who shared the ask need it, and they are waiting now.
		j.Expires = time.Now().Add(time.Minute)
		t.warn(jobs.Save(j))
	}
}

// record writes the outcome. It must be on disk before the window goes.
func (t *task) record(r *Result) {
	r.Meta.ElapsedMs = time.Since(t.job.Created).Milliseconds()
	t.job.Result, _ = json.Marshal(r) // it holds only plain data
	t.job.Point = nil
	t.warn(t.save())
}

// warn logs a failure to keep state, which must not cost the caller an answer.
func (t *task) warn(err error) {
	if err != nil {
		t.c.cfg.Log.Warn("cannot save state", "job", t.job.ID, "error", err)
	}
}

func resultOf(j *state.Job) *Result {
	var r Result
	if json.Unmarshal(j.Result, &r) != nil {
		return nil
	}
	return &r
}
