package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/agents"
	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/cmd/awa/internal/mcp"
	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/internal/text"
)

func (a *app) mcpCommand() *cobra.Command {
	var (
		tools    []string
		patience string
		groups   strings.Builder
	)
	for _, g := range mcp.Groups() {
		fmt.Fprintf(&groups, "\n  %-8s %s", g.Name, g.About)
	}
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve agents over MCP, on standard input and output",
		Long: `Serve an agent over the Model Context Protocol, on standard input and output.
The agent's client starts this command; awa mcp add sets that up.

Tools that reach beyond asking are off until --tools, or the setting mcp.tools,
names their group (or all):
` + groups.String(),
		Example: `  awa mcp
  awa mcp --tools files`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.serveMCP(cmd.Context(), tools, patience); err != nil {
				// Standard output belongs to the protocol, and clients show their users the other.
				result := ways.Failed("", err)
				a.explain(result)
				return statusOf(result)
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&tools, "tools", nil, "turn on these `GROUPS` of tools, in place of mcp.tools")
	cmd.Flags().StringVar(&patience, "patience", text.Duration(mcp.DefaultPatience), "return pending when a call has taken this `TIME`")
	settings.AddFlags(cmd.Flags(), "site", "timeout", "wait", "headed", "headless")
	cmd.AddCommand(a.mcpAddCommand())
	return cmd
}

func (a *app) serveMCP(ctx context.Context, tools []string, patience string) error {
	s, err := a.settings()
	if err != nil {
		return err
	}
	server := mcp.Server{Site: s.Engine.Site, Version: buildVersion(), Groups: s.MCPTools, Log: s.Engine.Log}
	if a.command.Flags().Changed("tools") {
		server.Groups = tools
	}
	if slices.ContainsFunc(s.Values, func(v settings.Value) bool { return v.Key == "timeout" && v.Source != "default" }) {
		server.Timeout = s.Engine.Timeout
	}
	var ok bool
	if server.Patience, ok = settings.ParseDuration(patience); !ok || server.Patience == 0 {
		return invalid("--patience must be above zero: %s", settings.WantDuration).WithFix("correct --patience, or leave it out")
	}
	if server.Client, err = a.client(); err != nil {
		return err
	}
	if isTerminal(a.stdin) {
		a.notef("awa mcp is waiting for an MCP client; Ctrl-C ends it. To set a client up, see awa mcp add --help.")
	}
	return server.Run(ctx, a.stdin, a.stdout)
}

type mcpAddOptions struct {
	tools          []string
	file           string
	project, print bool
}

func (a *app) mcpAddCommand() *cobra.Command {
	var o mcpAddOptions
	cmd := &cobra.Command{
		Use:   "add CLIENT",
		Short: "Add awa to an MCP client: " + strings.Join(agents.ClientIDs(), ", "),
		Long: `Add awa to the settings of an MCP client, which is one of:
` + strings.Join(agents.ClientIDs(), ", ") + `.

The file's other entries and its comments stay as they are, and a second run
changes nothing.`,
		Example: `  awa mcp add claude-code
  awa mcp add cursor --project --tools files
  awa mcp add codex --print`,
		Args:      needArgs("CLIENT"),
		ValidArgs: agents.ClientIDs(),
		RunE:      func(_ *cobra.Command, args []string) error { return a.addMCP(args[0], o) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.tools, "tools", nil, "turn on these `GROUPS` of tools; see awa mcp --help")
	flags.BoolVar(&o.project, "project", false, "add it for the project in this folder only")
	flags.StringVar(&o.file, "file", "", "edit this `FILE`, in place of the client's usual one")
	flags.BoolVar(&o.print, "print", false, "show the entry, and change nothing")
	return cmd
}

func (a *app) addMCP(name string, o mcpAddOptions) error {
	client, err := agents.FindClient(name)
	if err = cmp.Or(err, mcp.CheckGroups(o.tools)); err != nil {
		return err
	}
	launch, err := agents.Self(o.project)
	if err != nil {
		return err
	}
	if len(o.tools) > 0 {
		launch.Options = append(launch.Options, "--tools", strings.Join(o.tools, ","))
	}
	for _, name := range []string{"profile", "log-level"} {
		if flag := a.command.Flag(name); flag.Changed {
			launch.Options = append(launch.Options, "--"+name, flag.Value.String())
		}
	}
	file, err := filepath.Abs(o.file)
	if o.file == "" {
		file, err = client.File(o.project)
	}
	if err != nil {
		return err
	}
	result := map[string]any{"client": client.ID, "file": file, "changed": false}
	if o.print {
		snippet, err := client.Snippet(launch)
		if err != nil {
			return err
		}
		result["config"] = snippet
		return a.success(result, func(w io.Writer) {
			a.notef("This belongs in %s:", file)
			fmt.Fprint(w, snippet)
		})
	}
	changed, err := client.Add(file, launch)
	if err != nil {
		return err
	}
	result["changed"] = changed
	return a.success(result, func(w io.Writer) {
		if changed {
			fmt.Fprintf(w, "Added awa to %s. Restart %s to use it.\n", file, client.Name)
		} else {
			fmt.Fprintf(w, "awa is already in %s.\n", file)
		}
	})
}
