package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
)

// addCompletion adds the commands completion and help in place of cobra's,
// which take a mistake for success.
func (a *app) addCompletion(root *cobra.Command, group string) {
	root.CompletionOptions.DisableDefaultCmd = true
	writers := map[string]func(io.Writer) error{
		"bash":       func(w io.Writer) error { return root.GenBashCompletionV2(w, true) },
		"zsh":        root.GenZshCompletion,
		"fish":       func(w io.Writer) error { return root.GenFishCompletion(w, true) },
		"powershell": root.GenPowerShellCompletionWithDesc,
	}
	root.AddCommand(&cobra.Command{
		Use:     "completion SHELL",
		GroupID: group,
		Short:   "Print the completion script for bash, zsh, fish or powershell",
		Example: `  source <(awa completion bash)
  awa completion zsh > "${fpath[1]}/_awa"
  awa completion fish > ~/.config/fish/completions/awa.fish
  awa completion powershell | Out-String | Invoke-Expression`,
		Args:      needArgs("SHELL"),
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			write, ok := writers[args[0]]
			if !ok {
				return invalid("awa has no completion for that shell").WithFix("name one of %s", strings.Join(cmd.ValidArgs, ", "))
			}
			return write(a.stdout)
		},
	})
	root.SetHelpCommandGroupID(group)
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Short, help.Long, help.Example = "Show a command's help", "", "  awa help jobs wait"
	help.Args, help.Run = cobra.ArbitraryArgs, nil
	help.RunE = func(_ *cobra.Command, args []string) error {
		cmd, rest, _ := root.Find(args)
		if err := noArgs(cmd, rest); err != nil {
			return err
		}
		cmd.InitDefaultHelpFlag()
		return cmd.Help()
	}
}

// completeFlags gives the flags that many commands share their completions.
func (a *app) completeFlags(cmd *cobra.Command) {
	levels := cobra.FixedCompletions([]string{"debug", "info", "warn", "error"}, cobra.ShellCompDirectiveNoFileComp)
	for name, complete := range map[string]cobra.CompletionFunc{"site": a.completeSites, "provider": a.completeSites, "log-level": levels} {
		if cmd.Flags().Lookup(name) != nil || cmd.PersistentFlags().Lookup(name) != nil {
			_ = cmd.RegisterFlagCompletionFunc(name, complete) // fails if the command has its own
		}
	}
}

// completeSites completes a site's id, also after a comma.
func (a *app) completeSites(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	s, err := settings.Load(cmd.Root().Flags(), io.Discard)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	ids, before := s.Engine.Catalog().IDs(), typed[:strings.LastIndexByte(typed, ',')+1]
	if before == "" && (cmd.Name() == "ask" || cmd.Name() == "batch") {
		ids = append(ids, "auto")
	}
	var matches []string
	for _, id := range ids {
		if strings.HasPrefix(before+id, typed) {
			matches = append(matches, before+id)
		}
	}
	return matches, cobra.ShellCompDirectiveNoFileComp
}

// firstArg limits a completion to a command's first argument.
func firstArg(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}
