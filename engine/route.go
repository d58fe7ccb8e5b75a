package engine

import (
	"slices"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/route"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
)

// A Verdict says whether a task can go to a web AI, and why.
type Verdict = route.Verdict

// Route judges a task without any network. For one to delegate, it suggests
// a site that is enabled, has quota left and takes a prompt of that size.
func (c *Client) Route(task string) Verdict {
	verdict := route.Judge(task)
	if verdict.Decision != route.Delegate {
		return verdict
	}
	if secret := fault.From(guard.CheckSecrets("the task", task)); secret != nil {
		return verdict.Barred(secret.Message)
	}
	length := dom.Length(task)
	for _, id := range slices.Concat([]string{c.cfg.Site}, c.autoOrder()) {
		r, err := c.recipe(id)
		if err != nil || !r.CanAsk() || !takes(r, length) {
			continue
		}
		if usage, err := c.guard.Usage(id); err == nil && usage.Remaining != 0 && usage.Breaker == nil {
			verdict.SuggestedProvider = id
			return verdict
		}
	}
	verdict.Advice = "The task suits a web AI, but no enabled site has quota for one of this size now. Do it yourself, or see awa limits."
	return verdict
}
