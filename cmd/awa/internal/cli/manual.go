package cli

import (
	_ "embed"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/awa-cli/awa/internal/fault"
)

//go:embed manual.md
var manualPreface string

// Tree returns the commands, for programs that document them.
func Tree() *cobra.Command { return newApp(os.Stdin, os.Stdout, os.Stderr).root() }

// addManual gives the root command its --llms flag.
func (a *app) addManual(root *cobra.Command) {
	wanted := root.Flags().Bool("llms", false, "print a compact manual for language models")
	root.RunE = func(*cobra.Command, []string) error {
		if !*wanted {
			return root.Help()
		}
		return a.printDocument("manual", manual(root))
	}
}

// printDocument prints text unless JSON is asked for, as help does.
func (a *app) printDocument(key, document string) error {
	a.wantText = !a.wantJSON
	return a.success(map[string]string{key: document}, func(w io.Writer) { fmt.Fprint(w, document) })
}

// manual describes every command in as few tokens as will do.
func manual(root *cobra.Command) string {
	var b strings.Builder
	b.WriteString(manualPreface)
	byStatus := make([][]string, 256)
	for _, code := range fault.Codes() {
		byStatus[code.Exit()] = append(byStatus[code.Exit()], string(code))
	}
	for status, codes := range byStatus {
		if codes != nil {
			fmt.Fprintf(&b, "- %d: %s\n", status, strings.Join(codes, ", "))
		}
	}

	// An option that several commands share is explained only the first time.
	explained := map[string]bool{}
	options := func(flags *pflag.FlagSet) {
		var again []string
		flags.VisitAll(func(f *pflag.Flag) {
			if f.Hidden || f.Name == "help" {
				return
			}
			value, usage := pflag.UnquoteUsage(f)
			name := strings.TrimSpace("--" + f.Name + " " + value)
			if explained[name+usage] {
				again = append(again, name)
				return
			}
			explained[name+usage] = true
			if !slices.Contains([]string{"", "false", "0", "0s", "[]"}, f.DefValue) {
				usage += " (default " + f.DefValue + ")"
			}
			fmt.Fprintf(&b, "  %s: %s\n", name, usage)
		})
		if again != nil {
			fmt.Fprintf(&b, "  as above: %s\n", strings.Join(again, ", "))
		}
	}
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		if cmd.Hidden {
			return
		}
		fmt.Fprintf(&b, "- `%s %s`: %s\n", cmd.Parent().CommandPath(), cmd.Use, cmd.Short)
		options(cmd.LocalFlags())
		for _, sub := range cmd.Commands() {
			describe(sub)
		}
	}
	b.WriteString("\n## Options of every command\n")
	options(root.PersistentFlags())
	for _, group := range root.Groups() {
		fmt.Fprintf(&b, "\n## %s\n", group.ID)
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				describe(cmd)
			}
		}
	}
	return b.String()
}
