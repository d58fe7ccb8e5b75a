package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine"
)

func (a *app) conversationsCommand() *cobra.Command {
	list := func(*cobra.Command, []string) error { return a.listConversations() }
	cmd := &cobra.Command{
		Use:   "conversations",
		Short: "List and forget saved conversations",
		Example: `  awa ask --site gemini --saved --name trip "Plan a week in Peru"
  awa conversations
  awa conversations forget trip`,
		RunE: list,
	}
	cmd.AddCommand(
		&cobra.Command{Use: "list", Short: "List the saved conversations", Example: "  awa conversations list", RunE: list},
		&cobra.Command{
			Use:               "forget NAME",
			Short:             "Forget a conversation; the site keeps its own copy",
			Example:           "  awa conversations forget trip",
			Args:              needArgs("NAME"),
			ValidArgsFunction: firstArg(a.completeConversations),
			RunE:              func(_ *cobra.Command, args []string) error { return a.forgetConversation(args[0]) },
		},
	)
	return cmd
}

func (a *app) conversations() ([]engine.Conversation, error) {
	client, err := a.client()
	if err != nil {
		return nil, err
	}
	return client.Conversations()
}

func (a *app) listConversations() error {
	saved, err := a.conversations()
	if err != nil {
		return err
	}
	return a.success(map[string]any{"conversations": nonNil(saved)}, func(w io.Writer) {
		if len(saved) == 0 {
			fmt.Fprintln(w, "No saved conversations. awa ask --saved --name TOPIC starts one.")
			return
		}
		rows := [][]string{{"NAME", "SITE", "LAST USED", "ADDRESS"}}
		for _, c := range saved {
			rows = append(rows, []string{c.Name, c.Site, ago(c.Updated), c.URL})
		}
		table(w, rows)
	})
}

func (a *app) forgetConversation(name string) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	if err := client.Forget(name); err != nil {
		return err
	}
	return a.success(map[string]string{"forgotten": name}, func(w io.Writer) {
		fmt.Fprintf(w, "Forgot %s. The site keeps its own copy.\n", name)
	})
}

func (a *app) completeConversations(cmd *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	a.command = cmd
	saved, _ := a.conversations()
	for _, c := range saved {
		if c.Name != "" {
			names = append(names, cobra.CompletionWithDesc(c.Name, c.Site))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
