package engine

import (
	"context"
	"slices"
	"sync"
)

// An AskFunc is a way to ask, such as a client's Ask or Detach. It returns a
// result even with an error.
type AskFunc func(context.Context, Request) (*Result, error)

// AskEach asks several sites side by side, and returns every result in their
// order. The request's callbacks may be called from several goroutines.
func AskEach(ctx context.Context, ask AskFunc, req Request, sites []string) Results {
	results := make(Results, len(sites))
	var others sync.WaitGroup
	for i, site := range slices.Backward(sites) {
		one := req
		if one.Site = site; req.Job != "" && len(sites) > 1 {
			one.Job = hash(req.Job, site)[:32]
		}
		if work := func() { results[i], _ = ask(ctx, one) }; i > 0 {
			others.Go(work)
		} else {
			work() // on the caller's goroutine, where it can recover a panic
		}
	}
	others.Wait()
	return results
}

// Results are the outcomes of one request on several sites.
type Results []*Result

// Status is StatusError if all have failed, StatusPartial if some have, and
// otherwise StatusPending or StatusSuccess.
func (all Results) Status() string {
	has := func(status string) bool {
		return slices.ContainsFunc(all, func(r *Result) bool { return r.Status == status })
	}
	switch {
	case has(StatusError) && (has(StatusSuccess) || has(StatusPending)):
		return StatusPartial
	case has(StatusError):
		return StatusError
	case has(StatusPending):
		return StatusPending
	default:
		return StatusSuccess
	}
}
