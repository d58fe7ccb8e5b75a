package cli

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/sites"
)

// warnOfQuota says so if a site's quota will run out before the requests do.
func (a *app) warnOfQuota(ctx context.Context, client *engine.Client, requests []engine.Request) {
	bySite := map[string][]engine.Request{}
	for _, r := range requests {
		bySite[r.Site] = append(bySite[r.Site], r)
	}
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		left, capped := a.quotaLeft(client, site)
		need := len(bySite[site])
		if !capped || need <= left {
			continue
		}
		for _, r := range bySite[site] {
			r.DryRun, r.OnProgress = true, nil
			if result, _ := client.Ask(ctx, r); result.Plan != nil && result.Plan.Cached {
				need--
			}
		}
		if need > left {
			a.notef("awa: the daily quota cannot cover this batch: %s has %s left, and %d are needed. "+
				"It will stop when the quota is spent; run it again later to resume.", site, count(left, "ask"), need)
		}
	}
}

// quotaLeft returns how many asks a site, or all that auto tries, will take today.
func (a *app) quotaLeft(client *engine.Client, site string) (left int, capped bool) {
	ids := []string{site}
	if site == engine.AutoSite {
		ids = a.config().Auto
	}
	for _, id := range ids {
		usage, err := client.Usage(id)
		if err != nil || usage.Daily == 0 {
			return 0, false
		}
		if !slices.Contains(a.config().Disabled, id) {
			left += usage.Remaining
		}
	}
	return left, true
}

// unguarded reports whether a site is built in, and so has no quota or pace.
func (a *app) unguarded(site string) bool {
	recipe, err := a.config().Catalog().Load(site)
	return err == nil && sites.Embedded(recipe)
}

// A pace estimates how long prompts take: as the guard spaces them, or as
// they have gone so far if that is slower.
type pace struct {
	guard   engine.GuardConfig
	start   time.Time
	initial int
}

func (p *pace) left(unsent int) time.Duration {
	p.initial = max(p.initial, unsent)
	estimate := time.Duration(unsent) * (p.guard.Interval + p.guard.Jitter/2)
	if every := p.guard.CooldownEvery; every > 0 {
		estimate += time.Duration(unsent/every) * p.guard.Cooldown
	}
	if done := p.initial - unsent; done > 0 {
		estimate = max(estimate, time.Since(p.start)/time.Duration(done)*time.Duration(unsent))
	}
	return estimate
}
