package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
)

func (a *app) loginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "login [SITE | URL]",
		Short: "Open a plain window in which to sign in",
		Long: `Open a plain window of awa's browser profile, in which you sign in or clear a
challenge. awa does not control that window. Close it, or press Enter here, when
you are done; awa then saves the login and checks it.

A running browser is restarted for this, once its asks have finished.`,
		Example: `  awa login --site chatgpt
  awa login --site chatgpt --profile work
  awa login https://example.com/`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: firstArg(a.completeSites),
		RunE:              func(cmd *cobra.Command, args []string) error { return a.login(cmd.Context(), args) },
	}
	settings.AddFlags(cmd.Flags(), "site", "wait")
	return cmd
}

func (a *app) login(ctx context.Context, args []string) error {
	if len(args) > 1 || len(args) == 1 && a.siteGiven() {
		return invalid("awa login takes one site or address").WithFix("run awa login --site ID, or awa login URL")
	}
	client, err := a.client()
	if err != nil {
		return err
	}
	target := a.config().Site
	if len(args) == 1 {
		target = args[0]
	}
	// The end of input is no sign: an agent's standard input is often empty.
	done := make(chan struct{})
	go func() {
		if _, err := bufio.NewReader(a.stdin).ReadSlice('\n'); err == nil {
			close(done)
		}
	}()
	// A login that is refused at once needs no instructions.
	hint := time.AfterFunc(redraw, func() { a.notef("Sign in in the browser window, then close it or press Enter here.") })
	result, err := client.Login(ctx, target, done)
	hint.Stop()
	if err != nil {
		return err
	}
	return a.success(result, func(w io.Writer) {
		switch result.Login {
		case "signed_in":
			fmt.Fprintf(w, "Signed in to %s.\n", result.Site)
		case "signed_out":
			fmt.Fprintf(w, "Not signed in to %s, which also serves guests.\n", result.Site)
		default:
			fmt.Fprintln(w, "The session is saved. awa cannot tell from the page whether you are signed in.")
		}
	})
}
