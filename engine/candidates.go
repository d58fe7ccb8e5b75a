package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// candidates lists the sites to try, in order.
func (c *Client) candidates(q *question) []string {
	site := q.Site
	if q.Resume != "" && (site == "" || site == AutoSite) {
		site = c.siteOfConversation(q.Resume)
	}
	if kept := c.windows(c.ownBrowser()); q.Reuse && site == "" && len(kept.List(state.Kept, c.cfg.Site)) == 0 {
		if others := kept.List(state.Kept, ""); len(others) > 0 {
			site = others[0].Site
		}
	}
	if site = cmp.Or(site, c.cfg.Site); site != AutoSite {
		return []string{site}
	}
	order := c.autoOrder()
	// A site that is already answering this very ask comes first.
	live := c.jobs.Live()
	for i, site := range order {
		if len(live) > 0 && slices.ContainsFunc(live, func(j state.Job) bool { return j.Key == c.keyFor(q, site) }) {
			return slices.Concat([]string{site}, order[:i], order[i+1:])
		}
	}
	return order
}

func (c *Client) autoOrder() []string {
	if len(c.cfg.Auto) > 0 {
		return c.cfg.Auto
	}
	return sites.Auto()
}

// firstThatServes moves on to the next site only when nothing was sent.
func (t *task) firstThatServes(ctx context.Context, q *question) *Result {
	var refusals []*Result
	candidates := t.c.candidates(q)
	t.job.AnySite = len(candidates) > 1
	for _, site := range candidates {
		r := t.try(ctx, q, site)
		nameProfile(r.Error, t.job.Browser.Profile)
		// What keeps one site from the browser keeps them all.
		if r.Error == nil || r.Sent != fault.SentNo || r.Code == fault.Cancelled || r.Code == fault.BrowserUnavailable || r.Code == fault.LockTimeout && r.Stage == "browser" {
			return r
		}
		refusals = append(refusals, r)
	}
	if len(refusals) == 1 {
		return refusals[0]
	}
	// The first site that the user could mend or wait for speaks for all.
	r := refusals[max(0, slices.IndexFunc(refusals, func(r *Result) bool { return r.Code != fault.ProviderDisabled }))]
	var tried []map[string]string
	var summary []string
	for _, each := range refusals {
		tried = append(tried, map[string]string{"provider": each.Provider, "code": string(each.Code), "fix": each.Fix})
		summary = append(summary, each.Provider+": "+string(each.Code))
	}
	r.Error = r.With("attempts", tried)
	r.Message = "No site could serve (" + strings.Join(summary, ", ") + "). " + r.Message
	return r
}
