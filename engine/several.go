package engine

import (
	"context"
	"slices"
	"sync"
)

// AskAll asks several sites side by side, and returns every result in their order.
// The request's callbacks may be called from several goroutines.
func (c *Client) AskAll(ctx context.Context, req Request, sites []string) Results {
	results := make(Results, len(sites))
	var asking sync.WaitGroup
	for i, site := range sites {
		one := req
		if one.Site = site; req.Job != "" {
			one.Job = hash(req.Job, site)[:32]
		}
		asking.Go(func() { results[i], _ = c.Ask(ctx, one) })
	}
	asking.Wait()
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
