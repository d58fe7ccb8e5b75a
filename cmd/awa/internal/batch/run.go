package batch

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// An Asker is the part of engine.Client that a batch uses.
type Asker interface {
	Ask(context.Context, engine.Request) (*engine.Result, error)
	Jobs(context.Context) ([]engine.Job, error)
}

// Options say which batch this is, and what to make of its earlier runs.
type Options struct {
	Config engine.Config
	// Source tells this batch from others, such as by its file's absolute path.
	Source string
	// Restart asks every item again. RetryFailed asks again those that failed
	// after they were sent; those never sent always are.
	Restart, RetryFailed bool
}

// An Outcome is an item's result, as it is printed.
type Outcome struct {
	Line int             `json:"line"`
	ID   json.RawMessage `json:"id,omitempty"`
	*engine.Result
}

// A Batch is a list of items, joined to what earlier runs did with them.
type Batch struct {
	asker   Asker
	options Options
	journal journal
	entries []entry
}

type entry struct {
	Item
	key string
	// sent: an earlier run has sent it. final: and nothing more can come of it.
	sent, final bool
	// spent is the job of a failure that is to be retried.
	spent string
}

// Open finds what earlier runs did with the items.
func Open(ctx context.Context, asker Asker, items []Item, o Options) (*Batch, error) {
	b := &Batch{asker: asker, options: o, journal: openJournal(o.Config.StateDir)}
	Sweep(o.Config.StateDir)
	jobs, err := asker.Jobs(ctx)
	if err != nil {
		return nil, err
	}
	exists := map[string]bool{}
	for _, job := range jobs {
		exists[job.ID] = true
	}
	for i, key := range keys(o, items) {
		e := entry{Item: items[i], key: key}
		var r record
		switch {
		case !o.Restart:
			r, err = b.journal.load(key)
		case !e.Request.DryRun:
			if err = os.Remove(b.journal.path(key)); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		}
		if err != nil {
			return nil, err
		}
		if r.Result != nil {
			e.sent, e.final = true, r.Result.Error == nil || !exists[r.Result.Job]
			if e.final && r.Result.Error != nil && o.RetryFailed {
				e.sent, e.final, e.spent = false, false, r.Job
			}
		}
		b.entries = append(b.entries, e)
	}
	return b, nil
}

// Unsent returns the requests that no earlier run has sent.
func (b *Batch) Unsent() []engine.Request {
	var requests []engine.Request
	for _, e := range b.entries {
		if !e.sent {
			requests = append(requests, e.Request)
		}
	}
	return requests
}

// A Watcher follows a run.
type Watcher struct {
	// Start is called before an item is asked, with the number that are done
	// and the number still to send.
	Start func(done, unsent int)
	// Result is called for each item, in order. An error ends the run.
	Result func(Outcome) error
}

// Run reports each item's result, asking for those that it lacks. It returns
// the outcome at which it stopped, if one would also befall the items after it.
//
// When ctx ends, an answer on its way is left for the next run to collect.
func (b *Batch) Run(ctx context.Context, w Watcher) (stoppedAt *Outcome, err error) {
	asking, leave := context.WithCancelCause(context.WithoutCancel(ctx))
	defer leave(nil)
	defer context.AfterFunc(ctx, func() { leave(engine.ErrLeave) })()

	unsent, finished := len(b.Unsent()), true
	work := b.hasWork()
	if work {
		b.keep(Retention)
	}
	for done, e := range b.entries {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		w.Start(done, unsent)
		result, err := b.result(asking, e)
		if err != nil {
			return nil, err
		}
		if !e.sent {
			unsent--
		}
		outcome := Outcome{e.Line, e.ID, result}
		if err := w.Result(outcome); err != nil {
			return nil, err
		}
		if result.Error != nil {
			finished = false
			if !e.final && stops(result.Code) {
				return &outcome, nil
			}
		}
	}
	// A batch that is done is remembered only as long as a job, so that the
	// same file run on a later day gets fresh answers.
	if ttl := b.options.Config.JobTTL; work && finished && ttl > 0 {
		b.keep(ttl)
	}
	return nil, nil
}

func (b *Batch) hasWork() bool {
	for _, e := range b.entries {
		if !e.final && !e.Request.DryRun {
			return true
		}
	}
	return false
}

func (b *Batch) keep(d time.Duration) {
	for _, e := range b.entries {
		b.journal.keep(e.key, d)
	}
}

// result returns an error only if the journal fails.
func (b *Batch) result(ctx context.Context, e entry) (*engine.Result, error) {
	req := e.Request
	if e.final {
		r, err := b.journal.load(e.key)
		if err != nil || r.Result != nil {
			return replayed(r.Result), err
		}
	}
	if req.DryRun {
		result, _ := b.asker.Ask(ctx, req)
		return result, nil
	}
	r, err := b.journal.claim(ctx, e.key, e.spent)
	if err != nil {
		return nil, err
	}
	req.Job = r.Job
	req.OnProgress = func(p engine.Progress) {
		if p.Stage == "poll" && r.Result == nil {
			// For a run that is killed now, and resumed after the job has expired.
			r.Result = &engine.Result{Status: engine.StatusError, Provider: p.Site, Job: r.Job, Error: uncollected()}
			_ = b.journal.save(e.key, r)
		}
		if e.Request.OnProgress != nil {
			e.Request.OnProgress(p)
		}
	}
	result, _ := b.asker.Ask(ctx, req)
	switch {
	case result.Error != nil && result.Sent == fault.SentNo && e.sent:
		return result, nil // this attempt says nothing of the one that was sent
	case result.Error != nil && result.Sent == fault.SentNo:
		r.Result = nil
	case result.Error != nil && (ctx.Err() != nil || result.Code == fault.LockTimeout): // the job goes on
		r.Result = &engine.Result{Status: engine.StatusError, Provider: result.Provider, Job: r.Job, Error: uncollected()}
		r.Result.Sent = result.Sent
	default:
		r.Result = result
		defer explainRetry(result) // after it is saved
	}
	return result, b.journal.save(e.key, r)
}

func replayed(r *engine.Result) *engine.Result {
	if r != nil {
		r.Meta.Collected, r.Job = true, ""
		explainRetry(r)
	}
	return r
}

// explainRetry completes the fix of a failure that a plain rerun would only repeat.
func explainRetry(r *engine.Result) {
	if r.Error != nil && r.Job == "" {
		r.Fix += "; a batch sends this line again only with --retry-failed"
	}
}

func uncollected() *fault.Error {
	err := fault.New(fault.AnswerInterrupted, "the batch was stopped after sending this prompt, and its answer can no longer be collected").
		WithFix("resume a batch before its jobs expire").At("poll")
	err.Sent = fault.SentYes
	return err
}

// stops reports whether a failure needs a person, or more time than a batch
// waits, rather than being a fault of one line.
func stops(code fault.Code) bool {
	switch code {
	case fault.LoginRequired, fault.CaptchaRequired, fault.AccessBlocked, fault.RateLimitedLocally,
		fault.BrowserUnavailable, fault.SelectorsStale, fault.InvalidRecipe, fault.SessionModeUnknown,
		fault.LockTimeout, fault.Cancelled:
		return true
	default:
		return false
	}
}
