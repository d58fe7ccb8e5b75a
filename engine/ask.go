package engine

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
	"github.com/awa-cli/awa/sites"
)

// Ask sends a prompt, at most once, and returns the whole answer or an error.
// The result is never nil: on failure it holds the same error, with the
// folder of artifacts and any job from which the answer can still be collected.
//
// Cancelling ctx ends the ask and closes its window; but see ErrLeave.
func (c *Client) Ask(ctx context.Context, req Request) (*Result, error) {
	q, err := c.check(req)
	if err != nil {
		r := q.stamp(failed(cmp.Or(req.Site, c.cfg.Site), err))
		return r, r.Err()
	}
	r := c.answer(ctx, q, nil)
	return r, r.Err()
}

// answer is the one path of a checked ask. It calls recorded, if that is
// set, once the ask has a job that others can find.
func (c *Client) answer(ctx context.Context, q *question, recorded func(job string)) (r *Result) {
	t := &task{c: c, recorded: recorded, report: q.OnProgress, onText: q.OnText}
	t.job = &state.Job{ID: cmp.Or(q.Job, state.NewID()), Named: q.Job != "", Created: q.started, Browser: c.ownBrowser()}
	defer func() {
		// This may run beside other asks, in a server, which one bug must not end.
		if p := recover(); p != nil {
			c.cfg.Log.Error("crashed", "stack", string(debug.Stack()))
			t.lock.Release()
			r = q.stamp(failed(t.job.Site, fmt.Errorf("awa crashed: %v", p)))
			r.Sent = fault.SentUnknown
		}
	}()
	if q.Job != "" && !q.DryRun {
		var err error
		if r, err = t.adopt(ctx, q); err != nil {
			t.lock.Release()
			return q.stamp(failed(q.Site, err))
		}
	}
	if r == nil {
		r = t.firstThatServes(ctx, q)
	}
	if r.Meta.RequestID == "" {
		r.Meta.RequestID = t.job.ID
	}
	t.finish(q.stamp(r))
	// A result that is shared says nothing of what this caller has been shown.
	r.Meta.Revised = r.Meta.Revised && t.streamed.Len() > 0
	if rest, ok := strings.CutPrefix(r.Answer, t.streamed.String()); ok && q.OnText != nil && !r.Meta.Revised && rest != "" {
		q.OnText(rest)
	}
	return r
}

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

func (t *task) try(ctx context.Context, q *question, site string) *Result {
	c := t.c
	t.job.Site = site
	o, err := c.fit(q, site)
	if err != nil {
		return failed(site, fault.From(err).At("validate"))
	}
	cached := c.cached(o)
	if q.DryRun {
		return c.plan(o, cached != nil)
	}
	if cached != nil {
		return cached
	}
	if r := t.share(ctx, o); r != nil {
		return r
	}
	// An identical ask may have ended between the look in the cache and the entry.
	if cached := c.cached(o); cached != nil {
		return cached
	}
	r := t.send(ctx, o)
	if r.Error != nil && r.Sent == fault.SentNo {
		c.jobs.Leave(t.job)
	}
	return r
}

// accepts reports whether the answer to an identical ask will do.
func (o *order) accepts(r *Result) bool {
	return !o.Temporary || r.Meta.Conversation == interp.Temporary
}

func (c *Client) plan(o *order, cached bool) *Result {
	plan := &Plan{
		URL: o.ask.StartURL(o.recipe), PromptChars: dom.Length(o.ask.Prompt),
		Conversation: o.ask.Mode, Inlined: o.inlined, Cached: cached, Steps: verbs(o.recipe.Steps),
	}
	if !cached && !sites.Embedded(o.recipe) {
		wait, err := c.guard.Check(o.site, o.Wait)
		if err != nil {
			return failed(o.site, err)
		}
		plan.WaitMs = wait.Milliseconds()
	}
	for _, f := range o.ask.Files {
		plan.Uploads = append(plan.Uploads, f.Name)
	}
	return &Result{Status: StatusSuccess, Provider: o.site, Plan: plan}
}

func failed(site string, err error) *Result {
	return &Result{Status: StatusError, Provider: text.Clip(site, 100), Error: fault.From(err)}
}

func (q *question) stamp(r *Result) *Result {
	r.Meta.ElapsedMs = time.Since(q.started).Milliseconds()
	if r.Error != nil {
		r.Error = r.At("ask")
	}
	return r
}
