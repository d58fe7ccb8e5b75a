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
		value   *pflag.InvalidValueError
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
		} else if strings.Contains(cmd.Use, " ") {
			help = "the form is " + cmd.Parent().CommandPath() + " " + cmd.Use + "; " + help
		}
	case errors.As(err, &value):
		return invalid("--%s cannot take that value", value.GetFlag().Name).WithFix("%s", help)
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

// noArgs refuses arguments, and guesses what the first was meant to be.
func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	path, word := cmd.CommandPath(), args[0]
	var names, listed []string
	for _, sub := range cmd.Commands() {
		names, listed = append(append(names, sub.Name()), sub.Aliases...), append(listed, sub.Name())
	}
	var err *fault.Error
	switch {
	case names == nil:
		err = invalid("%s takes no arguments", path)
	case isWord(word):
		err = invalid("%s has no command %q", path, word)
	case !cmd.HasParent():
		return invalid("the first argument must be a command").WithFix(`to ask a question, run awa ask "PROMPT"`)
	default:
		err = invalid("%s needs one of its commands", path)
	}
	if meant := meantBy(cmd, word, names); meant != "" {
		return err.WithFix("did you mean %s? Otherwise see %s --help", meant, path)
	}
	if names != nil && cmd.HasParent() {
		return err.WithFix("choose from %s; see %s --help", strings.Join(listed, ", "), path)
	}
	return err.WithFix("see %s --help", path)
}

// meantBy returns the command line that a stray word suggests, or "": an
// option without its dashes, a command without its parent, or a slip.
func meantBy(cmd *cobra.Command, word string, subcommands []string) string {
	if !isWord(word) {
		return ""
	}
	path := cmd.CommandPath()
	if cmd.Flags().Lookup(word) != nil {
		return path + " --" + word
	}
	for _, sub := range cmd.Commands() {
		if found, _, _ := sub.Find([]string{word}); found != sub {
			return found.CommandPath()
		}
	}
	if near := text.Nearest(word, subcommands); near != "" {
		return path + " " + near
	}
	if subcommands == nil && cmd.Flags().Lookup("site") != nil {
		return path + " --site " + word
	}
	return ""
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
