package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine/page"
)

const maxTypedBytes = 8 << 20

func nthFlag(cmd *cobra.Command, target *page.Target) {
	cmd.Flags().IntVar(&target.Nth, "nth", 0, "of several matches take number `N`, counting from 1")
}

// targetVerb is verb for a command whose first argument is a target. run gets the others.
func (a *app) targetVerb(cmd *cobra.Command, run func(context.Context, page.Verbs, page.Target, []string) (*page.Result, error)) *cobra.Command {
	var target page.Target
	nthFlag(cmd, &target)
	return a.verb(cmd, "tab dialog", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		target.Query = args[0]
		return run(ctx, v, target, args[1:])
	})
}

// textArgument defines --stdin, and returns a reader of the text that is
// either there or in the one argument.
func (a *app) textArgument(cmd *cobra.Command, name string) func(context.Context, []string) (string, error) {
	stdin := cmd.Flags().Bool("stdin", false, "read "+name+" from standard input, which other programs cannot see")
	return func(ctx context.Context, args []string) (string, error) {
		if *stdin == (len(args) > 0) {
			return "", invalid("%s takes %s as an argument or from --stdin", cmd.CommandPath(), name).WithFix("give exactly one of them")
		}
		if !*stdin {
			return args[0], nil
		}
		content, err := a.readStdin(ctx, true, false, maxTypedBytes)
		return strings.TrimSuffix(content, "\n"), err
	}
}

func (a *app) clickCommand() *cobra.Command {
	return a.targetVerb(&cobra.Command{
		Use:   "click TARGET",
		Short: "Click an element",
		Long: `Scroll to an element and click it with the mouse, then wait for any page that
this opens. It fails, and clicks nothing, if the element is covered or disabled
or if several match. See awa page --help for targets.`,
		Example: `  awa page click @e3
  awa page click 'text=Delete' --nth 2 --dialog accept`,
		Args: needArgs("TARGET"),
	}, func(ctx context.Context, v page.Verbs, target page.Target, _ []string) (*page.Result, error) {
		return v.Click(ctx, target)
	})
}

func (a *app) hoverCommand() *cobra.Command {
	return a.targetVerb(&cobra.Command{
		Use: "hover TARGET", Short: "Move the mouse over an element", Example: "  awa page hover 'text=Products'", Args: needArgs("TARGET"),
	}, func(ctx context.Context, v page.Verbs, target page.Target, _ []string) (*page.Result, error) {
		return v.Hover(ctx, target)
	})
}

func (a *app) typeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "type TARGET [TEXT]",
		Aliases: []string{"fill"},
		Short:   "Replace the text in a field",
		Long: `Replace the text in a field or editor, and check that it took the text. If the
page removes the field as it takes the text, a note says so.`,
		Example: `  awa page type @e2 "blue shoes" --enter
  awa page type 'text=Password' --stdin < password.txt
  awa page type '#birthday' 1990-12-31`,
		Args: argsBetween(1, 2),
	}
	var how page.Typing
	cmd.Flags().BoolVar(&how.Enter, "enter", false, "press Enter afterwards")
	cmd.Flags().BoolVar(&how.Keys, "keys", false, "press a key for each character, for pages that listen to keys")
	read := a.textArgument(cmd, "TEXT")
	return a.targetVerb(cmd, func(ctx context.Context, v page.Verbs, target page.Target, args []string) (*page.Result, error) {
		words, err := read(ctx, args)
		if err != nil {
			return nil, err
		}
		return v.Type(ctx, target, words, how)
	})
}

func (a *app) pressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "press KEY...",
		Short: "Press keys where the focus is",
		Example: `  awa page press Enter
  awa page press Control+a Backspace --selector @e2`,
		Args: argsBetween(1, -1),
	}
	var target page.Target
	cmd.Flags().StringVarP(&target.Query, "selector", "s", "", "focus this `TARGET` first")
	nthFlag(cmd, &target)
	return a.verb(cmd, "tab dialog", func(ctx context.Context, v page.Verbs, args []string) (*page.Result, error) {
		return v.Press(ctx, target, args...)
	})
}

func (a *app) selectCommand() *cobra.Command {
	return a.targetVerb(&cobra.Command{
		Use: "select TARGET OPTION...", Short: "Choose options of a list, by label or value", Example: "  awa page select @e4 Portugal", Args: argsBetween(2, -1),
	}, func(ctx context.Context, v page.Verbs, target page.Target, args []string) (*page.Result, error) {
		return v.Select(ctx, target, args...)
	})
}

func (a *app) uploadCommand() *cobra.Command {
	return a.targetVerb(&cobra.Command{
		Use:     "upload TARGET FILE...",
		Short:   "Give files to a file input, or to a button that asks for them",
		Example: "  awa page upload 'input[type=file]' report.pdf",
		Args:    argsBetween(2, -1),
	}, func(ctx context.Context, v page.Verbs, target page.Target, args []string) (*page.Result, error) {
		return v.Upload(ctx, target, args...)
	})
}

func (a *app) scrollCommand() *cobra.Command {
	return a.targetVerb(&cobra.Command{
		Use:   "scroll [TARGET] [up|down|top|bottom]",
		Short: "Scroll the page or a list, or bring an element into view",
		Example: `  awa page scroll bottom
  awa page scroll '#inbox' down`,
		Args: argsBetween(1, 2),
	}, func(ctx context.Context, v page.Verbs, target page.Target, args []string) (*page.Result, error) {
		if len(args) == 0 && page.IsDirection(target.Query) {
			return v.Scroll(ctx, page.Target{}, target.Query)
		}
		return v.Scroll(ctx, target, optional(args, 0))
	})
}
