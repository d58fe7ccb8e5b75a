package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine/page"
)

func (a *app) tabCommand() *cobra.Command {
	list := func(ctx context.Context, v page.Verbs, _ []string) (*page.Result, error) { return v.Tabs(ctx) }
	cmd := a.verb(&cobra.Command{
		Use:   "tab",
		Short: "List, open, switch and close the tabs that page commands act on",
		Long: `List, open, switch and close the tabs that page commands act on. A tab keeps its
id, and each profile remembers its active tab. The windows of asks are not tabs.`,
		Example: `  awa tab new https://example.com/
  awa tab list
  awa tab switch t1`,
	}, "", list)
	cmd.AddCommand(
		a.verb(&cobra.Command{Use: "list", Short: "List the tabs", Example: "  awa tab list"}, "", list),
		a.verb(&cobra.Command{
			Use: "new [URL]", Short: "Open a tab and make it the active one", Example: "  awa tab new https://example.com/", Args: argsBetween(0, 1),
		}, "dialog scheme start", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
			return v.NewTab(ctx, optional(args, 0))
		}),
		a.verb(&cobra.Command{
			Use: "switch ID", Short: "Make a tab the active one", Example: "  awa tab switch t2", Args: needArgs("ID"),
		}, "scheme", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
			return v.SwitchTab(ctx, args[0])
		}),
		a.verb(&cobra.Command{
			Use:   "close [ID]",
			Short: "Close a tab, or the active one",
			Long: `Close a tab, or the active one. In a browser that awa only attached to, it
closes no tab that it did not open.`,
			Example: "  awa tab close t2",
			Args:    argsBetween(0, 1),
		}, "", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
			return v.CloseTab(ctx, optional(args, 0))
		}),
	)
	return cmd
}

func tabTable(w io.Writer, tabs []page.Tab) {
	rows := [][]string{{"ID", "ACTIVE", "TITLE", "URL"}}
	for _, t := range tabs {
		mark := ""
		if t.Active {
			mark = "*"
		}
		rows = append(rows, []string{t.ID, mark, t.Title, t.URL})
	}
	table(w, rows)
}
