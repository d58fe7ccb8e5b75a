// Package ways holds what the ways in have in common: the command line, a
// batch, MCP and HTTP choose sites, find attachments and shape results alike.
package ways

import (
	"cmp"
	"slices"
	"strings"

	"github.com/awa-cli/awa/engine"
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
		return nil, Invalid("the list names no site").WithFix("give an id from awa sites")
	case len(sites) > 1 && slices.Contains(sites, engine.AutoSite):
		return nil, Invalid("auto cannot be one of several sites").WithFix("give auto alone, or list the sites")
	}
	return sites, nil
}

// SitesFor returns where a request goes: to the list in its Site, or else to
// the configured one. A follow-up that names no site gets one empty id, for
// which the engine finds the site that holds the conversation.
func SitesFor(req engine.Request, configured string) ([]string, error) {
	if req.Site == "" && (req.Resume != "" || req.Reuse) {
		return []string{""}, nil
	}
	return SplitSites(cmp.Or(req.Site, configured))
}
