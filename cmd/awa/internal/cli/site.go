package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/dsl"
)

func (a *app) siteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "site",
		Short: "Draft, print and check recipes",
		Example: `  awa site new mychat https://chat.example.com/
  awa site show duckai
  awa site check mysite.yaml`,
	}
	cmd.AddCommand(
		a.siteNewCommand(),
		a.siteShowCommand(),
		a.siteCheckCommand(),
		a.siteSchemaCommand(),
	)
	return cmd
}

func (a *app) siteShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show ID",
		Short: "Print a site's recipe, with your override merged in",
		Example: `  awa site show duckai
  awa site show duckai --text > copy.yaml`,
		Args:              needArgs("ID"),
		ValidArgsFunction: firstArg(a.completeSites),
		RunE:              func(_ *cobra.Command, args []string) error { return a.showSite(args[0]) },
	}
}

func (a *app) showSite(id string) error {
	s, err := a.settings()
	if err != nil {
		return err
	}
	catalog := s.Engine.Catalog()
	recipe, err := catalog.Show(id)
	if err != nil {
		return err
	}
	result := map[string]string{"id": id, "origin": catalog.Origin(id), "overrideFile": catalog.UserPath(id), "recipe": recipe}
	return a.success(result, func(w io.Writer) { fmt.Fprint(w, recipe) })
}

func (a *app) siteCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE",
		Short: "Report every mistake in a recipe or an override",
		Long: `Report every mistake in a recipe, or in an override of a shipped one, as
file:line:column: message. A site's id stands for its files. No browser starts;
awa doctor checks a recipe against its page.`,
		Example: `  awa site check mysite.yaml
  awa site check duckai`,
		Args: needArgs("FILE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := a.settings()
			if err != nil {
				return err
			}
			recipe, err := ways.UnlessCancelled(cmd.Context(), func() (*dsl.Recipe, error) { return s.Engine.Catalog().Check(args[0]) })
			if err != nil {
				return err
			}
			return a.success(map[string]string{"id": recipe.ID, "file": args[0]}, func(w io.Writer) {
				fmt.Fprintf(w, "%s is a valid recipe for %s.\n", args[0], recipe.ID)
			})
		},
	}
}

func (a *app) siteSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of recipes, for editors",
		Example: `  awa site schema > recipe.schema.json`,
		RunE: func(*cobra.Command, []string) error {
			_, err := a.stdout.Write(dsl.Schema())
			return err
		},
	}
}
