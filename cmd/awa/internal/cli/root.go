package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
)

// root builds the command tree, for a command line with these arguments.
func (a *app) root(args ...string) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "awa",
		Short: "Ask web AIs through your own browser and logins",
		Long: `awa asks web AIs through your own browser and logins, and returns the whole
answer as Markdown, or an error that says what to do next.

Standard output is the result alone: text on a terminal, JSON anywhere else.`,
		Example: `  awa ask --site demo "Hello"          # practice, with no network or quota
  awa ask "What is a monad?"
  cat notes.md | awa ask "Summarise"
  awa login --site chatgpt`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	flags := root.PersistentFlags()
	flags.BoolVar(&a.wantJSON, "json", false, "print JSON, also on a terminal")
	flags.BoolVar(&a.wantText, "text", false, "print text, also into a pipe or file")
	flags.BoolVar(&a.wantVersion, "version", false, "print awa's version")
	settings.AddFlags(flags, "profile", "log-level")
	root.MarkFlagsMutuallyExclusive("json", "text")

	// The commands that agents run in loops spare themselves building the others.
	often := map[string]func() *cobra.Command{"ask": a.askCommand, "route": a.routeCommand, "page": a.pageCommand}
	if only := often[optional(args, 0)]; only != nil {
		root.AddCommand(only())
	} else {
		a.addCommands(root)
	}
	a.prepare(root)
	return root
}

// addCommands adds every command. Help lists them in this order.
func (a *app) addCommands(root *cobra.Command) {
	addGroup(root, "Asking",
		a.askCommand(),
		a.batchCommand(),
		a.jobsCommand(),
		a.conversationsCommand(),
		a.routeCommand(),
	)
	addGroup(root, "Sites",
		a.sitesCommand(),
		a.loginCommand(),
		a.siteCommand(),
		a.doctorCommand(),
		a.runCommand(),
	)
	addGroup(root, "Pages",
		a.pageCommand(),
		a.tabCommand(),
	)
	addGroup(root, "Agents",
		a.mcpCommand(),
		a.skillsCommand(),
		a.serveCommand(),
	)
	addGroup(root, "This machine",
		a.statusCommand(),
		a.limitsCommand(),
		a.cacheCommand(),
		a.browserCommand(),
		a.configCommand(),
	)
	a.addManual(root)
	a.addCompletion(root, "This machine")
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

var errVersion = errors.New("--version was given")

// prepare gives a command and those below it what all have in common. One
// without Args takes none, and one without RunE prints its help.
func (a *app) prepare(cmd *cobra.Command) {
	check, run := cmd.Args, cmd.RunE
	if check == nil {
		check = noArgs
	}
	if run == nil {
		run = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if a.wantVersion {
			return errVersion
		}
		return check(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a.command = cmd
		return run(cmd, args)
	}
	a.completeFlags(cmd)
	for _, sub := range cmd.Commands() {
		a.prepare(sub)
	}
}
