package engine

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/awa-cli/awa/internal/fault"
)

// SplitSites returns the ids in a list with commas, each once.
func SplitSites(list string) ([]string, error) {
	var sites []string
	for id := range strings.SplitSeq(list, ",") {
		if id = strings.TrimSpace(id); id != "" && !slices.Contains(sites, id) {
			sites = append(sites, id)
		}
	}
	switch {
	case len(sites) == 0:
		return nil, fault.New(fault.InvalidInput, "the list names no site").WithFix("give an id from awa sites").At("input")
	case len(sites) > 1 && slices.Contains(sites, auto):
		return nil, fault.New(fault.InvalidInput, "auto cannot be one of several sites").WithFix("give auto alone, or list the sites").At("input")
	}
	return sites, nil
}

// AskAll asks several sites side by side, and returns every result in their order.
// The request's callbacks may be called from several goroutines.
func (c *Client) AskAll(ctx context.Context, req Request, sites []string) []*Result {
	results := make([]*Result, len(sites))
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

// StatusOf sums up several results: error if all have failed, partial if
// some have, and otherwise pending or success.
func StatusOf(results []*Result) string {
	has := func(status string) bool {
		return slices.ContainsFunc(results, func(r *Result) bool { return r.Status == status })
	}
	switch {
	case has(StatusError) && (has(StatusSuccess) || has(StatusPending)):
		return "partial"
	case has(StatusError):
		return StatusError
	case has(StatusPending):
		return StatusPending
	default:
		return StatusSuccess
	}
}
