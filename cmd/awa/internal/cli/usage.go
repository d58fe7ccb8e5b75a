package cli

import (
	"errors"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// invalid is short for ways.Invalid.
func invalid(format string, args ...any) *fault.Error {
	return ways.Invalid(format, args...)
}

// usageError turns a complaint about the command line into invalid_input.
// It quotes an argument only if that is a single word, and so not a prompt.
func usageError(cmd *cobra.Command, err error) error {
	var (
		known   *fault.Error
		unknown *pflag.NotExistError
		syntax  *pflag.InvalidSyntaxError
	)
	help := "see " + cmd.CommandPath() + " --help"
	switch {
	case errors.As(err, &known):
		return known
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() == "" && isWord(unknown.GetSpecifiedName()):
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := text.Nearest(unknown.GetSpecifiedName(), names); near != "" {
			help = "did you mean --" + near + "? Otherwise " + help
		}
	case errors.As(err, &syntax), unknown != nil && !isWord(unknown.GetSpecifiedShortnames()):
		return invalid("an argument begins with a dash, but is not an option").
			WithFix("put -- before text that begins with a dash: %s -- TEXT", cmd.CommandPath())
	case strings.Contains(err.Error(), "none of the others can be"):
		// cobra has no type for this error, and words it for programmers.
		_, names, _ := strings.Cut(err.Error(), "; [")
		names, _, _ = strings.Cut(names, "]")
		return invalid("--%s cannot be used together", strings.ReplaceAll(names, " ", " and --")).WithFix("give only one of them")
	}
	return invalid("%w", err).WithFix("%s", help)
}

func isWord(s string) bool {
	return s != "" && len(s) <= 24 && !strings.ContainsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && r != '-' && r != '_'
	})
}

// noArgs refuses arguments, taking the first for a misspelt subcommand.
func noArgs(cmd *cobra.Command, args []string) error {
	path := cmd.CommandPath()
	switch {
	case len(args) == 0:
		return nil
	case !cmd.HasSubCommands():
		return invalid("%s takes no arguments", path).WithFix("see %s --help", path)
	case !isWord(args[0]) && !cmd.HasParent():
		return invalid("the first argument must be a command").WithFix(`to ask a question, run awa ask "PROMPT"`)
	case !isWord(args[0]):
		return invalid("%s needs one of its commands", path).WithFix("see %s --help", path)
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(append(names, sub.Name()), sub.Aliases...)
	}
	err := invalid("%s has no command %q", path, args[0])
	if near := text.Nearest(args[0], names); near != "" {
		return err.WithFix("did you mean %s %s? Otherwise see %[1]s --help", path, near)
	}
	return err.WithFix("see %s --help", path)
}

// needArgs demands exactly the arguments named.
func needArgs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == len(names) {
			return nil
		}
		want := strings.Join(names, " ")
		return invalid("%s takes %s, and got %s", cmd.CommandPath(), want, count(len(args), "argument")).
			WithFix("run %s %s", cmd.CommandPath(), want)
	}
}

// findFormat honours --json and --text where parsing stopped before them.
func (a *app) findFormat(args []string) {
	for _, arg := range args {
		switch arg {
		case "--":
			return
		case "--json":
			a.wantJSON = true
		case "--text":
			a.wantText = true
		}
	}
}
