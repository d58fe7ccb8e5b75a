package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/engine"
)

func (a *app) siteNewCommand() *cobra.Command {
	var options engine.MendOptions
	cmd := &cobra.Command{
		Use:   "new ID URL",
		Short: "Draft a recipe for a chat page",
		Long: `Draft a recipe for the chat at URL. awa finds the composer, sends a harmless
probe and watches how the page answers. It saves the recipe only after a second
probe has come back whole through it. Both go through the guard, and may stay
in the site's history. If the site needs an account, run awa login URL first.`,
		Example: `  awa site new mychat https://chat.example.com/
  awa ask --site mychat "Why are there tides?"`,
		Args:              needArgs("ID", "URL"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			progress := a.progress()
			options.OnProgress = progress.update
			drafted, err := client.Draft(cmd.Context(), args[0], args[1], options)
			progress.stop()
			if err != nil {
				return err
			}
			return a.success(drafted, func(w io.Writer) {
				fmt.Fprintf(w, "%s\nIt gave a whole answer, and is saved as %s.\n", drafted.Recipe, drafted.File)
				printNotes(w, drafted)
				fmt.Fprintf(w, "Try it: awa ask --site %s \"Hello\"\n", drafted.Site)
			})
		},
	}
	cmd.Flags().BoolVar(&options.Force, "force", false, "replace your recipe with this id")
	settings.AddFlags(cmd.Flags(), "timeout", "wait", "headed", "headless")
	return cmd
}

func printNotes(w io.Writer, m *engine.Mended) {
	for _, note := range m.Notes {
		fmt.Fprintln(w, note)
	}
}
