package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine"
)

func (a *app) runCommand() *cobra.Command {
	var req engine.ActionRequest
	cmd := &cobra.Command{
		Use:   "run SITE ACTION [--ARG VALUE]",
		Short: "Run one of a recipe's named actions",
		Long: `Run one of a recipe's named actions, through the guard. awa run SITE lists them,
and awa run SITE ACTION --help shows the arguments.

An action that publishes needs --yes, and without it shows what it would do.
awa never retries one.`,
		Example: `  awa run x --help
  awa run x read --user NAME --n 5
  awa run x post --body "High tide at noon" --yes`,
		// The flags come from the recipe, which the arguments name.
		DisableFlagParsing: true,
		Args:               cobra.ArbitraryArgs,
		ValidArgsFunction:  firstArg(a.completeSites),
		RunE:               func(cmd *cobra.Command, args []string) error { return a.runAction(cmd, args, &req) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&req.Yes, "yes", false, "let an action that publishes go ahead")
	flags.BoolVar(&req.DryRun, "dry-run", false, "make every check and show the plan, with no browser or quota")
	flags.BoolVar(&req.AllowSecrets, "allow-secrets", false, "send text that looks like a secret")
	settings.AddFlags(flags, "timeout", "wait", "headed", "headless")
	return cmd
}

func (a *app) runAction(cmd *cobra.Command, args []string, req *engine.ActionRequest) error {
	a.findFormat(args)
	flags := cmd.Flags()
	flags.AddFlagSet(cmd.InheritedFlags())
	// A first, lenient reading finds the site and the action.
	flags.ParseErrorsAllowlist.UnknownFlags = true
	if err := flags.Parse(args); err != nil {
		return usageError(cmd, err)
	}
	if flags.NArg() == 0 && a.wantVersion {
		return errVersion
	}
	if flags.NArg() == 0 {
		return cmd.Help()
	}
	req.Site, req.Action = flags.Arg(0), flags.Arg(1)
	recipe, err := engine.DefaultConfig().Catalog().Load(req.Site)
	if err != nil {
		return err
	}
	if req.Action == "" && len(recipe.Actions) > 0 {
		return a.listActions(recipe)
	}
	action, known := recipe.Actions[req.Action]
	if !known {
		return a.act(cmd.Context(), *req) // the engine's refusal lists the actions
	}
	// The lenient reading may have taken an argument's value for one of awa's own flags.
	flags.Visit(func(f *pflag.Flag) { _, f.Changed = f.Value.Set(f.DefValue), false })
	declare(flags, action)
	flags.ParseErrorsAllowlist.UnknownFlags = false
	cmd.Use, cmd.Long, cmd.Example = "run "+req.Site+" "+req.Action, action.About, ""
	if err := flags.Parse(args); err != nil {
		return usageError(cmd, err)
	}
	if help, _ := flags.GetBool("help"); help {
		return cmd.Help()
	}
	if flags.NArg() > 2 {
		return invalid("an action takes its arguments as --name value").WithFix("see awa %s --help", cmd.Use)
	}
	req.Args = map[string]string{}
	for name := range action.Args {
		req.Args[name] = flags.Lookup(name).Value.String()
	}
	return a.act(cmd.Context(), *req)
}

func declare(flags *pflag.FlagSet, action dsl.Action) {
	for name, arg := range action.Args {
		about := strings.ReplaceAll(arg.About, "`", "'")
		if arg.Required {
			about += " (required)"
		}
		if flags.Lookup(name) != nil {
			continue
		}
		if arg.Type == "bool" {
			flags.Bool(name, arg.Default == "true", about)
		} else {
			flags.String(name, arg.Default, about+" [`"+cmp.Or(arg.Type, "text")+"`]")
		}
	}
}

func (a *app) listActions(recipe *dsl.Recipe) error {
	var actions []map[string]any
	rows := [][]string{{"ACTION", "ARGUMENTS", "DOES"}}
	for _, name := range slices.Sorted(maps.Keys(recipe.Actions)) {
		action := recipe.Actions[name]
		args := slices.Sorted(maps.Keys(action.Args))
		actions = append(actions, map[string]any{"name": name, "about": action.About, "publishes": action.Publishes, "args": nonNil(args)})
		rows = append(rows, []string{name, strings.Join(args, ", "), action.About})
	}
	return a.success(map[string]any{"provider": recipe.ID, "actions": actions}, func(w io.Writer) {
		table(w, rows)
		fmt.Fprintf(w, "\nawa run %s ACTION --help describes one.\n", recipe.ID)
	})
}

func (a *app) act(ctx context.Context, req engine.ActionRequest) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	line := a.progress()
	req.OnProgress = line.update
	result, err := client.Run(ctx, req)
	line.stop()
	if e, ok := errors.AsType[*engine.Error](err); ok {
		r := ways.Failed(req.Site, e)
		r.Meta.Artifacts, _ = e.Details["artifacts"].(string)
		if plan, ok := e.Details["plan"].(*engine.ActionPlan); ok && !a.asJSON() {
			_ = a.print(nil, func(w io.Writer) { writeFields(w, plan.Args) }) // the error follows
		}
		return a.printResult(r)
	}
	return a.success(result, func(w io.Writer) {
		if result.Plan != nil {
			fmt.Fprintln(w, "It would:", result.Plan.About)
			writeFields(w, result.Plan.Args)
		}
		for i, row := range result.Rows {
			if i > 0 {
				fmt.Fprintln(w)
			}
			writeFields(w, row)
		}
	})
}

// writeFields writes values whole, unlike a table, and leaves out the empty.
func writeFields(w io.Writer, values map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if value := values[name]; value != "" && value != false {
			fmt.Fprintf(w, "%s: %s\n", name, strings.ReplaceAll(fmt.Sprint(value), "\n", "\n  "))
		}
	}
}
