package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/engine/browser"
)

func (a *app) browserCommand() *cobra.Command {
	withClient := func(step func(context.Context, *engine.Client, []string) error) func(*cobra.Command, []string) error {
		return func(cmd *cobra.Command, args []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			return step(cmd.Context(), client, args)
		}
	}
	cmd := &cobra.Command{
		Use:   "browser",
		Short: "Show, start, stop or choose the browser",
		Long: `Show which browser awa uses, and whether it is running. It starts by itself when
it is needed, and stays alive between commands.`,
		Example: `  awa browser
  awa browser use edge
  awa browser stop`,
		RunE: withClient(a.showBrowser),
	}
	start := &cobra.Command{
		Use:     "start",
		Short:   "Start the browser ahead of the first ask",
		Example: "  awa browser start --headless",
		RunE:    withClient(a.startBrowser),
	}
	settings.AddFlags(start.Flags(), "wait", "headed", "headless")
	stop := &cobra.Command{
		Use:   "stop",
		Short: "Shut the browser down, once its asks have finished",
		Example: `  awa browser stop
  awa browser stop --force`,
		RunE: withClient(a.stopBrowser),
	}
	settings.AddFlags(stop.Flags(), "wait")
	stop.Flags().Bool("force", false, "do not wait for running asks; their answers are lost")
	cmd.AddCommand(start, stop, &cobra.Command{
		Use:       "use NAME",
		Short:     "Choose chrome, edge, chromium or brave; each has its own logins",
		Example:   "  awa browser use edge",
		Args:      needArgs("NAME"),
		ValidArgs: []string{"chrome", "edge", "chromium", "brave"},
		RunE:      withClient(a.useBrowser),
	})
	return cmd
}

func (a *app) showBrowser(ctx context.Context, client *engine.Client, _ []string) error {
	info, err := client.BrowserInfo(ctx)
	if err != nil {
		return err
	}
	return a.printBrowser(info)
}

func (a *app) startBrowser(ctx context.Context, client *engine.Client, _ []string) error {
	info, err := client.StartBrowser(ctx)
	if err != nil {
		return err
	}
	return a.printBrowser(info)
}

func (a *app) stopBrowser(ctx context.Context, client *engine.Client, _ []string) error {
	force, _ := a.command.Flags().GetBool("force")
	line := a.progress()
	line.begin("waiting for the browser's asks to finish")
	err := client.StopBrowser(ctx, force)
	line.stop()
	if err != nil {
		return err
	}
	return a.success(map[string]bool{"running": false}, func(w io.Writer) { fmt.Fprintln(w, "The browser is not running.") })
}

func (a *app) useBrowser(_ context.Context, client *engine.Client, args []string) error {
	if err := client.UseBrowser(args[0]); err != nil {
		return err
	}
	return a.success(map[string]string{"name": args[0]}, func(w io.Writer) {
		fmt.Fprintf(w, "awa will start %s from now on. If another browser is running, end it with: awa browser stop\n", args[0])
	})
}

func (a *app) printBrowser(info browser.Info) error {
	return a.success(info, func(w io.Writer) {
		var installed []string
		for _, b := range info.Found {
			installed = append(installed, b.Name)
		}
		fields(w,
			"Browser", describeBrowser(info),
			"Path", info.Path,
			"Profile", info.Profile+" in "+info.ProfileDir,
			"Transport", info.Transport,
			"Installed", strings.Join(installed, ", "),
		)
	})
}

func describeBrowser(info browser.Info) string {
	state := "not running"
	if info.Running && info.Headless {
		state = "running headless"
	} else if info.Running {
		state = "running"
	}
	return strings.TrimSpace(info.Name+" "+info.Version) + ", " + state
}
