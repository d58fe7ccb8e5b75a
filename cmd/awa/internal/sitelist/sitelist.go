// Package sitelist reads the lists of sites that users and agents type.
package sitelist

import (
	"slices"
	"strings"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// Split returns the ids in a list with commas, each once.
func Split(list string) ([]string, error) {
	var sites []string
	for id := range strings.SplitSeq(list, ",") {
		if id = strings.TrimSpace(id); id != "" && !slices.Contains(sites, id) {
			sites = append(sites, id)
		}
	}
	switch {
	case len(sites) == 0:
		return nil, fault.New(fault.InvalidInput, "the list names no site").WithFix("give an id from awa sites").At("input")
	case len(sites) > 1 && slices.Contains(sites, engine.AutoSite):
		return nil, fault.New(fault.InvalidInput, "auto cannot be one of several sites").WithFix("give auto alone, or list the sites").At("input")
	}
	return sites, nil
}
