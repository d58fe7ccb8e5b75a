package engine

import (
	"context"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// Usage is a site's standing against the guard's limits.
type Usage = guard.Usage

// Usage returns a site's standing.
func (c *Client) Usage(site string) (Usage, error) {
	origin := c.cfg.Catalog().Origin(site)
	if origin == "" {
		_, err := c.cfg.Catalog().Load(site) // for its error, which names the nearest site
		return Usage{}, public(err)
	}
	// Loading is slow, and no other shipped recipe drives the practice page.
	if site == sites.Demo || origin != sites.Shipped {
		if recipe, err := c.recipe(site); err == nil && sites.Embedded(recipe) {
			return Usage{Site: site, Remaining: -1}, nil
		}
	}
	usage, err := c.guard.Usage(site)
	return usage, public(err)
}

// reserve waits for the site's next slot. The practice page has no quota, and gets nil.
func (c *Client) reserve(ctx context.Context, recipe *dsl.Recipe, wait time.Duration, waiting func(until time.Time)) (*guard.Slot, error) {
	if sites.Embedded(recipe) {
		return nil, nil
	}
	slot, err := c.guard.Reserve(ctx, recipe.ID, wait)
	if err != nil {
		return nil, fault.From(err).At("guard")
	}
	if time.Until(slot.At()) > 0 {
		waiting(slot.At())
	}
	if err := slot.Wait(ctx); err != nil {
		slot.Release()
		return nil, fault.From(err).At("guard")
	}
	return slot, nil
}

// trip opens the breaker after a challenge or a block, until the time that the site named.
func (c *Client) trip(site string, e *fault.Error) error {
	if e.Code != fault.CaptchaRequired && e.Code != fault.AccessBlocked {
		return nil
	}
	reset := e.RetryAfter()
	if words, ok := e.Details["siteMessage"].(string); ok && e.Code == fault.AccessBlocked {
		if reset = max(reset, guard.ResetIn(words, time.Now())); reset > 0 {
			e.Details = e.WithRetryAfter(reset).Details
		}
	}
	return c.guard.Trip(site, e.Code, reset)
}
