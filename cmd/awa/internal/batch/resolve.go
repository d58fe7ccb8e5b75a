package batch

import (
	"context"
	"fmt"
	"slices"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// Resolve settles each item's site and attachments, in place. Like Parse, it
// fails for the whole list, and name is the list's name in its error.
func Resolve(ctx context.Context, name string, items []Item, config engine.Config) error {
	known := map[string]bool{"": true, engine.AutoSite: true}
	for i := range items {
		if err := items[i].resolve(ctx, config, known); err != nil {
			e := fault.From(err)
			e.Message = fmt.Sprintf("%s:%d: %s", name, items[i].Line, e.Message)
			return e.With("line", items[i].Line)
		}
	}
	return nil
}

func (item *Item) resolve(ctx context.Context, config engine.Config, known map[string]bool) error {
	r := &item.Request
	sites, err := ways.SitesFor(*r, config.Site)
	if err != nil {
		return err
	}
	if len(sites) > 1 {
		return ways.Invalid("a batch asks one site for each line").WithFix(`name one site, or repeat the line with another "site"`)
	}
	if r.Site = sites[0]; !known[r.Site] {
		if _, err := config.Catalog().Load(r.Site); err != nil {
			return err
		}
		known[r.Site] = true
	}
	if len(item.Attach) > 0 {
		r.Attach, err = ways.Attachments(ctx, slices.Concat(r.Attach, item.Attach))
	}
	return err
}
