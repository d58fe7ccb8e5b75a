package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/sites"
)

const evidenceNote = "Shipped recipes were written from public evidence and have not been verified against the live sites. " +
	"awa doctor --site ID checks one from this machine."

func (a *app) sitesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "sites",
		Aliases: []string{"providers"},
		Short:   "List the sites, their login needs and abilities, and their last check",
		Example: "  awa sites",
		RunE:    func(*cobra.Command, []string) error { return a.listSites() },
	}
}

func (a *app) listSites() error {
	client, err := a.client()
	if err != nil {
		return err
	}
	all := client.Sites()
	return a.success(map[string]any{"sites": all, "default": a.config().Site, "note": evidenceNote}, func(w io.Writer) {
		rows := [][]string{{"SITE", "LOGIN", "CHECKED", "ABILITIES"}}
		for _, site := range all {
			id, can := site.ID, strings.Join(slices.Concat(site.Abilities, site.Actions), " ")
			if site.Origin != sites.Shipped {
				id += " (" + site.Origin + ")"
			}
			if site.Problem != "" {
				can = "does not load: awa site show " + site.ID
			} else if !site.Enabled {
				can = "turned off in the settings"
			}
			rows = append(rows, []string{id, site.Login, describeCheck(site), can})
		}
		table(w, rows)
		fmt.Fprintf(w, "\n%s\n", strings.Replace(evidenceNote, ". ", ".\n", 1))
	})
}

func describeCheck(site engine.Site) string {
	switch c := site.Checked; {
	case c != nil && c.Kind == "send":
		return fmt.Sprintf("round trip %s, %s", c.Outcome, ago(c.Time))
	case c != nil:
		return fmt.Sprintf("page %s, %s", c.Outcome, ago(c.Time))
	case site.Evidence.Date != "":
		return "never; evidence of " + site.Evidence.Date
	default:
		return "never"
	}
}
