package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/reexec"
)

// longTimeout bounds an ask that nobody is waiting on, unless it sets its own.
const longTimeout = time.Hour

const workerRole = "worker"

func init() { reexec.Handle(workerRole, work) }

// An assignment reaches a worker on its standard input, where no other account can read it.
type assignment struct {
	Config  Config
	Request Request
}

// Detach makes the checks of Ask, hands the ask to a process that outlives
// this one, and returns a pending result with its job. An ask that is refused
// at once returns that error instead.
func (c *Client) Detach(ctx context.Context, req Request) (*Result, error) {
	req.Timeout = cmp.Or(req.Timeout, max(c.cfg.Timeout, longTimeout))
	trial := req
	trial.DryRun = true
	r, err := c.Ask(ctx, trial)
	// The guard has no say over an identical ask that is under way, which only the worker finds.
	if req.DryRun || err != nil && (r.Code != fault.RateLimitedLocally || len(c.jobs.Live()) == 0) {
		return r, err
	}
	req.Job = cmp.Or(req.Job, state.NewID())
	if r, err = c.startWorker(req); err != nil {
		r = failed(req.Site, err)
	}
	return r, r.Err()
}

func (c *Client) startWorker(req Request) (*Result, error) {
	input, err := json.Marshal(assignment{c.cfg, req})
	if err != nil {
		return nil, err
	}
	worker, err := reexec.Command(workerRole)
	if err != nil {
		return nil, err
	}
	worker.Stdin = bytes.NewReader(input)
	output, err := worker.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := worker.Start(); err != nil {
		return nil, err
	}
	var r Result
	err = json.NewDecoder(output).Decode(&r)
	go worker.Wait() //nolint:errcheck // only reaps it; the job's record has the outcome
	return &r, err
}

// work is the worker's main. It writes one result: pending as soon as the
// job exists, or the outcome of an ask that ended before that.
func work() int {
	var a assignment
	if json.NewDecoder(os.Stdin).Decode(&a) != nil {
		return 1
	}
	c, err := New(a.Config)
	if err != nil {
		return 1
	}
	ctx, leave := context.WithCancelCause(context.Background())
	defer leave(nil)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	signal.Ignore(syscall.SIGPIPE) // the caller may be gone before it has heard
	go func() { <-signals; leave(ErrLeave) }()

	told := false
	tell := func(r *Result) {
		if !told {
			told = true
			_ = json.NewEncoder(os.Stdout).Encode(r) //nolint:forbidigo // the pipe to the caller
		}
	}
	q, err := c.check(a.Request)
	if err != nil {
		r, _ := c.refuse(q, err)
		tell(r)
		return 1
	}
	r := c.answer(ctx, q, func(job string) { tell(c.pending(job)) })
	if r.Status == StatusSuccess {
		r = c.pending(q.Job) // a detached ask is always collected in the same way
	}
	tell(r)
	return 0
}

// AskWithin is Ask for a caller that cannot wait longer than patience. After
// that it returns a pending result, and the ask goes on in this process until
// it ends or the client is closed. ctx can cancel it only until then.
func (c *Client) AskWithin(ctx context.Context, req Request, patience time.Duration) (*Result, error) {
	req.Timeout = cmp.Or(req.Timeout, max(c.cfg.Timeout, longTimeout))
	q, err := c.check(req)
	if err != nil {
		return c.refuse(q, err)
	}
	asking, cancel := context.WithCancelCause(c.life)
	defer context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })()
	done, recorded := make(chan *Result, 1), make(chan string, 1)
	c.background.Go(func() {
		defer cancel(nil)
		done <- c.answer(asking, q, func(job string) { recorded <- job })
	})
	timer := time.NewTimer(patience)
	defer timer.Stop()
	var late chan string // set once patience has run out
	for {
		select {
		case r := <-done:
			return r, r.Err()
		case <-timer.C:
			late = recorded
		case job := <-late:
			if kept, err := c.jobs.Claim(ctx, job); kept && err == nil {
				return c.pending(job), nil
			}
		}
	}
}
