package engine

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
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

// recipe loads the recipe of a site that the user has not turned off.
func (c *Client) recipe(site string) (*dsl.Recipe, error) {
	recipe, err := c.cfg.Catalog().Load(site)
	if err == nil && slices.Contains(c.cfg.Disabled, site) {
		err = fault.New(fault.ProviderDisabled, "%s is turned off in the settings", site).
			WithFix("set providers.%s.enabled to true in config.yaml, or ask another site", site)
	}
	return recipe, err
}
