package engine

import (
	"context"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/doctor"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// probePrompt is what doctor sends. Any answer to it will do.
const probePrompt = "Please reply with one short sentence."

// CheckMachine checks everything that an ask needs apart from the site, and
// ends with a round trip on the page that is built into awa.
func (c *Client) CheckMachine(ctx context.Context) []doctor.Finding {
	findings := doctor.Machine(ctx, c.browserOptions())
	usable := !slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Error != nil })
	catalog := c.cfg.Catalog()
	var practice *dsl.Recipe
	for _, id := range catalog.IDs() {
		recipe, err := catalog.Load(id)
		findings = append(findings, doctor.Found("recipe "+id, catalog.Origin(id), err))
		if err == nil && practice == nil && sites.Embedded(recipe) {
			practice = recipe
		}
	}
	if usable && practice != nil {
		report := &doctor.Report{}
		c.roundTrip(ctx, practice, report, nil)
		findings = append(findings, doctor.Found("round trip", practice.Name+" answered in "+(time.Duration(report.TimingsMs["total"])*time.Millisecond).String(), report.Err()))
	}
	return findings
}

// CheckSite opens a live site and tries its recipe. It sends nothing, unless
// send asks for one round trip, which goes through the guard and past the
// cache. A page that shows no gate lifts a challenge's breaker.
func (c *Client) CheckSite(ctx context.Context, site string, send bool, progress func(Progress)) *doctor.Report {
	report := &doctor.Report{Provider: site}
	recipe, err := c.recipe(site)
	if err != nil {
		return report.Conclude(err)
	}
	if progress != nil {
		progress(Progress{Site: site, Stage: "navigate", Message: "opening " + recipe.Name})
	}
	check := Check{Kind: "page", Outcome: "ok"}
	err = c.onPage(ctx, recipe, func(ctx context.Context, r *run) error { return report.Visit(ctx, recipe, r.session) })
	if err == nil {
		err = c.guard.Lift(site)
	}
	if report.Conclude(err); err == nil && send && recipe.CanAsk() {
		check.Kind = "send"
		c.roundTrip(ctx, recipe, report, progress)
	}
	if report.Error != nil {
		check.Outcome = string(report.Code)
		// These say nothing of the site.
		if slices.Contains([]Code{fault.Cancelled, fault.BrowserUnavailable, fault.RateLimitedLocally, fault.LockTimeout}, report.Code) {
			return report
		}
	}
	check.Time = time.Now().Truncate(time.Second)
	if err := c.noteCheck(ctx, site, check); err != nil {
		c.cfg.Log.Warn("cannot save the outcome", "error", err)
	}
	return report
}

func (c *Client) noteCheck(ctx context.Context, site string, check Check) error {
	return c.checks().Update(ctx, func(all *map[string]Check) error {
		if *all == nil {
			*all = map[string]Check{}
		}
		(*all)[site] = check
		return nil
	})
}

func (c *Client) roundTrip(ctx context.Context, recipe *dsl.Recipe, report *doctor.Report, progress func(Progress)) {
	report.TimingsMs = map[string]int64{}
	stage, since := "", time.Now()
	next := func(p Progress) {
		if stage != "" {
			report.TimingsMs[stage] += time.Since(since).Milliseconds()
		}
		stage, since = p.Stage, time.Now()
		if progress != nil && stage != "" {
			progress(p)
		}
	}
	q, err := c.check(Request{Site: recipe.ID, Prompt: probePrompt, OnProgress: next})
	if err != nil {
		report.Conclude(err)
		return
	}
	q.trial = recipe
	q.answered = func(s *interp.Session) {
		matches, _ := s.Matches(ctx) // the answer is the proof; these only add detail
		report.Match(recipe, matches, true)
	}
	r := c.answer(ctx, q, nil)
	next(Progress{})
	report.Answer, report.TimingsMs["total"] = r.Answer, r.Meta.ElapsedMs
	if r.Error != nil && r.Meta.Artifacts != "" {
		r.Error = r.With("artifacts", r.Meta.Artifacts)
	}
	report.Conclude(r.Err())
}

// CheckPage tries a site's recipe on a saved page, with none of the page's
// scripts run and no request made. The report's answer is the last reply.
func (c *Client) CheckPage(ctx context.Context, site, html string) *doctor.Report {
	report := &doctor.Report{Provider: site}
	recipe, err := c.cfg.Catalog().Load(site)
	if err == nil {
		err = c.inWindow(ctx, recipe, func(ctx context.Context, r *run) error {
			return report.Replay(ctx, recipe, r.window.Page, r.session, html)
		})
	}
	return report.Conclude(err)
}
