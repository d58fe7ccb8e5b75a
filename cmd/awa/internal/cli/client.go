package cli

import (
	"slices"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
)

// client returns the engine, built from the settings on first use.
func (a *app) client() (*engine.Client, error) {
	if a.engine != nil {
		return a.engine, nil
	}
	s, err := a.settings()
	if err != nil {
		return nil, err
	}
	a.engine, err = engine.New(s.Engine)
	return a.engine, err
}

// config returns what the client was built from. Call it only after client.
func (a *app) config() engine.Config {
	s, _ := a.settings()
	return s.Engine
}

// siteGiven reports whether the command line itself names a site.
func (a *app) siteGiven() bool {
	return a.command.Flags().Changed("site") || a.command.Flags().Changed("provider")
}

// givenSite returns the site or sites that the command line names, or "".
// Call it only once the settings have loaded.
func (a *app) givenSite() string {
	if !a.siteGiven() {
		return ""
	}
	return a.config().Site
}

// configuredSites returns the ids that the site setting stands for. Call it
// only once the settings have loaded.
func (a *app) configuredSites() ([]string, error) {
	config := a.config()
	if config.Site == engine.AutoSite {
		return slices.DeleteFunc(slices.Clone(config.Auto), func(id string) bool { return slices.Contains(config.Disabled, id) }), nil
	}
	return ways.SplitSites(config.Site)
}
