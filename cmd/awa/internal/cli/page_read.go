package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine/page"
)

func (a *app) fetchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fetch URL",
		Short: "Give a page's main content as Markdown",
		Long: `Give a page's main content as Markdown, with absolute links. The page opens in
a window of its own, so the tabs stay as they are. An HTTP error is an error.
A file of text, such as CSV, is given as it is; one that the browser would save
may have up to 4 MB.`,
		Example: `  awa page fetch https://go.dev/doc/effective_go
  awa page fetch https://go.dev/doc/effective_go --offset 8000
  awa page fetch example.com --full --max 0`,
		Args: needArgs("URL"),
	}
	reading := readingFlags(cmd, page.ModeMarkdown)
	whole := cmd.Flags().Bool("full", false, "give the whole page, not only its main content")
	return a.verb(cmd, "scheme start", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		r, err := reading()
		if err != nil {
			return nil, err
		}
		return v.Fetch(ctx, args[0], *whole, r)
	})
}

func readingFlags(cmd *cobra.Command, usual string) func() (page.Reading, error) {
	var r page.Reading
	cmd.Flags().StringVar(&r.Mode, "mode", "", "the `FORM`: text, md or html (default "+usual+")")
	cmd.Flags().StringVarP(&r.Selector, "selector", "s", "", "read only what matches this `TARGET`")
	limits := capFlags(cmd.Flags())
	return func() (_ page.Reading, err error) {
		r.Cap, err = limits()
		return r, err
	}
}

func (a *app) gotoCommand() *cobra.Command {
	return a.verb(&cobra.Command{
		Use:     "goto URL",
		Aliases: []string{"open"},
		Short:   "Open an address in the active tab",
		Long: `Open an address in the active tab, or in a new one if none is active, and wait
for the page. The words back, forward and reload work in place of an address.`,
		Example: `  awa page goto https://example.com/
  awa page goto file:///tmp/report.html --allow-scheme file`,
		Args: needArgs("URL"),
	}, "tab dialog scheme start", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		return v.Goto(ctx, args[0])
	})
}

func (a *app) historyCommand(name, short string, move func(page.Verbs, context.Context) (*page.Result, error)) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Example: "  awa page " + name}
	return a.verb(cmd, "tab dialog", func(ctx context.Context, v page.Verbs, _ []string) (*page.Result, error) { return move(v, ctx) })
}

func (a *app) readCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "read [TARGET]",
		Short: "Give the page as text, Markdown or HTML",
		Long: `Give the page, or every match of a target, as text, Markdown or HTML. Text and
Markdown hold only what a person can see. Passwords are masked in every form.
For the browser's own text, which is quicker on a long page but keeps
transparent and off-screen words, run awa page eval document.body.innerText.`,
		Example: `  awa page read
  awa page read --mode md --selector article
  awa page read --mode html --max 0`,
		Args: argsBetween(0, 1),
	}
	reading := readingFlags(cmd, page.ModeText)
	main := cmd.Flags().Bool("main", false, "give only the main content, as Markdown")
	return a.verb(cmd, "tab", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		r, err := reading()
		if err == nil {
			r.Selector, err = oneTarget(r.Selector, args)
		}
		if err != nil {
			return nil, err
		}
		r.Main = *main
		return v.Read(ctx, r)
	})
}

// oneTarget returns the target given by --selector or as the argument.
func oneTarget(flag string, args []string) (string, error) {
	if flag != "" && len(args) > 0 {
		return "", invalid("a target is given twice").WithFix("leave out the argument or --selector")
	}
	return cmp.Or(flag, optional(args, 0)), nil
}

func (a *app) snapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Outline the page, with references to its controls",
		Long: `Outline the page: roles, names and states, through shadow roots and frames.
Other commands take its references, such as @e3, as targets. A reference is
never given to another element, so the numbers grow from page to page, and one
whose element has gone fails as stale.`,
		Example: `  awa page snapshot -i
  awa page snapshot --selector form --token-limit 500`,
	}
	var o page.Outline
	cmd.Flags().BoolVarP(&o.Interactive, "interactive", "i", false, "list only controls, headings, dialogs and frames")
	cmd.Flags().BoolVar(&o.URLs, "urls", false, "add where links lead")
	cmd.Flags().StringVarP(&o.Selector, "selector", "s", "", "outline only this `TARGET`")
	limits := capFlags(cmd.Flags())
	return a.verb(cmd, "tab", func(ctx context.Context, v page.Verbs, _ []string) (_ *page.Result, err error) {
		if o.Cap, err = limits(); err != nil {
			return nil, err
		}
		return v.Snapshot(ctx, o)
	})
}

func (a *app) pageWaitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wait [TARGET]",
		Short: "Wait for an element, text, an address, the load or a time",
		Long: `Wait until all that is given holds, which may be at once. With nothing given,
wait for the page to load.`,
		Example: `  awa page wait --selector .results
  awa page wait --for-text "Order placed"
  awa page wait .spinner --gone
  awa page wait --url /dashboard --timeout 60`,
		Args: argsBetween(0, 1),
	}
	var c page.Condition
	flags := cmd.Flags()
	flags.StringVarP(&c.Target, "selector", "s", "", "until this `TARGET` is visible")
	flags.StringVar(&c.Text, "for-text", "", "until the page shows these `WORDS`")
	flags.BoolVar(&c.Gone, "gone", false, "until the target or text is not there")
	flags.StringVar(&c.URL, "url", "", "until the address holds this `PART`, or matches it whole if it has a *")
	flags.BoolVar(&c.Load, "load", false, "until the page and its pictures have loaded")
	ms := flags.Uint32("ms", 0, "wait `N` milliseconds first")
	return a.verb(cmd, "tab dialog", func(ctx context.Context, v page.Verbs, args []string) (_ *page.Result, err error) {
		if c.Target, err = oneTarget(c.Target, args); err != nil {
			return nil, err
		}
		c.Pause = time.Duration(*ms) * time.Millisecond
		return v.Wait(ctx, c)
	})
}

func (a *app) evalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [SCRIPT]",
		Short: "Run JavaScript in the page, and give its value as JSON",
		Long: `Run JavaScript in the page, as its console would, and give the value as JSON.
A promise is awaited and a function is called. Nothing is masked.`,
		Example: `  awa page eval document.title
  awa page eval 'fetch("/api/me").then(r => r.json())'
  awa page eval --stdin < script.js`,
		Args: argsBetween(0, 1),
	}
	limits := capFlags(cmd.Flags())
	script := a.textArgument(cmd, "SCRIPT")
	return a.verb(cmd, "tab dialog", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		c, err := limits()
		if err != nil {
			return nil, err
		}
		source, err := script(ctx, args)
		if err != nil {
			return nil, err
		}
		return v.Eval(ctx, source, c)
	})
}

func (a *app) screenshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "screenshot [FILE]",
		Short: "Save a picture of the window, the whole page or an element",
		Long: `Save a picture of the window, the whole page or an element, and give its path.
FILE ends in .png, .jpg or .webp. Without it the picture goes to awa's state
folder, which keeps the last 50.`,
		Example: `  awa page screenshot
  awa page screenshot page.png --full
  awa page screenshot chart.png --selector '#chart'`,
		Args: argsBetween(0, 1),
	}
	var shot page.Shot
	cmd.Flags().BoolVar(&shot.Full, "full", false, "take the whole page")
	cmd.Flags().StringVarP(&shot.Target.Query, "selector", "s", "", "take only this `TARGET`")
	nthFlag(cmd, &shot.Target)
	return a.verb(cmd, "tab", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		shot.Path = optional(args, 0)
		return v.Screenshot(ctx, shot)
	})
}
