package engine

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/route"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/sites"
)

// A Site describes a recipe.
type Site struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	URL     string `json:"url,omitempty"`
	Login   string `json:"login,omitempty"` // none, optional or required
	Enabled bool   `json:"enabled"`
	Origin  string `json:"origin"` // shipped, user or overridden
	// Abilities are among ask, temporary, resume, model, think, search and attach.
	Abilities []string `json:"abilities"`
	Actions   []string `json:"actions,omitempty"`
	MaxPrompt int      `json:"maxPrompt,omitempty"`
	Evidence  Evidence `json:"evidence,omitzero"`
	// Checked is nil until doctor has tried the live site from this machine.
	Checked *Check `json:"checked"`
	// Problem says why the recipe does not load.
	Problem string `json:"problem,omitempty"`
}

// Evidence is what a recipe was written from.
type Evidence struct {
	Date  string `json:"date,omitempty"`
	Basis string `json:"basis,omitempty"`
}

// A Check is the outcome of doctor's last look at a live site.
type Check struct {
	Time time.Time `json:"time"`
	// Kind is page (nothing was sent) or send (a round trip).
	Kind string `json:"kind"`
	// Outcome is ok, or an error's code.
	Outcome string `json:"outcome"`
}

func (c *Client) checks() state.Document[map[string]Check] {
	return state.Document[map[string]Check]{Path: filepath.Join(c.cfg.StateDir, "checks.json")}
}

// Sites describes every site, sorted by id.
func (c *Client) Sites() []Site {
	catalog := c.cfg.Catalog()
	checks, _ := c.checks().Load() // a list without them is still true
	var all []Site
	for _, id := range catalog.IDs() {
		site := Site{ID: id, Name: id, Enabled: !slices.Contains(c.cfg.Disabled, id), Origin: catalog.Origin(id), Abilities: []string{}}
		if check, ok := checks[id]; ok {
			site.Checked = &check
		}
		if r, err := catalog.Load(id); err != nil {
			site.Problem = err.Error()
		} else {
			site.Name, site.URL, site.Login, site.MaxPrompt = r.Name, string(r.URL), r.Login, r.MaxPrompt
			site.Abilities, site.Actions, site.Evidence = abilities(r), slices.Sorted(maps.Keys(r.Actions)), Evidence(r.Evidence)
		}
		all = append(all, site)
	}
	return all
}

func abilities(r *dsl.Recipe) []string {
	list := []string{}
	for _, ability := range []struct {
		name string
		has  bool
	}{
		{"ask", r.CanAsk()}, {"temporary", r.Temporary != nil}, {"resume", r.Conversation != nil},
		{"model", r.Model != nil && r.Model.Option != ""}, {"think", r.Think != nil}, {"search", r.Search != nil}, {"attach", r.Attach != nil},
	} {
		if ability.has {
			list = append(list, ability.name)
		}
	}
	return list
}

// sitesWhere lists the enabled chat sites, other than one, that suit.
func (c *Client) sitesWhere(except string, suits func(*dsl.Recipe) bool) []string {
	return slices.DeleteFunc(c.cfg.Catalog().IDs(), func(id string) bool {
		r, err := c.recipe(id)
		return id == except || err != nil || !r.CanAsk() || sites.Embedded(r) || !suits(r)
	})
}

// Usage is a site's standing against the guard's limits.
type Usage = guard.Usage

// Usage returns a site's standing.
func (c *Client) Usage(site string) (Usage, error) {
	if c.cfg.Catalog().Origin(site) == "" {
		_, err := c.cfg.Catalog().Load(site) // for its error, which names the nearest site
		return Usage{}, public(err)
	}
	usage, err := c.guard.Usage(site)
	return usage, public(err)
}

// A Verdict says whether a task can go to a web AI, and why.
type Verdict = route.Verdict

// Route judges a task without any network. For one to delegate, it suggests
// a site that is enabled, has quota left and takes a prompt of that size.
func (c *Client) Route(task string) Verdict {
	verdict := route.Judge(task)
	if verdict.Decision != route.Delegate {
		return verdict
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
