package engine

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

const (
	// briefLock is how long to try for a lock that others hold only while they look.
	briefLock = 250 * time.Millisecond
	// overdue is how far past its deadline a job's process counts as hung.
	overdue = 20 * time.Second
	// forever stands in for a timeout that is turned off.
	forever = 10 * 365 * 24 * time.Hour
)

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

// held reports whether a process is at work on a job, and not merely looking at it.
func (c *Client) held(ctx context.Context, id string) bool {
	lock, err := c.jobs.Lock(ctx, id, briefLock)
	lock.Release()
	return err != nil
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

func orForever(d time.Duration) time.Duration {
	if d <= 0 {
		return forever
	}
	return d
}
