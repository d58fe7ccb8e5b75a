package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// inputFlags say where a command's text comes from, besides its arguments.
type inputFlags struct {
	files          []string
	stdin, noStdin bool
}

func (in *inputFlags) add(cmd *cobra.Command, what string) {
	cmd.Flags().StringArrayVarP(&in.files, "file", "f", nil, "read "+what+" from `FILE`; - is standard input")
	cmd.Flags().BoolVar(&in.stdin, "stdin", false, "read "+what+" from standard input, however long it takes")
	cmd.Flags().BoolVar(&in.noStdin, "no-stdin", false, "ignore standard input")
	cmd.MarkFlagsMutuallyExclusive("stdin", "no-stdin")
}

// readPrompt returns the arguments, then each file, then standard input,
// with a blank line between them.
func (a *app) readPrompt(ctx context.Context, args []string, in inputFlags) (string, error) {
	if len(args) > 0 && args[len(args)-1] == "-" {
		args, in.stdin = args[:len(args)-1], true
	}
	instruction, err := text.Decode("the argument", []byte(strings.Join(args, " ")))
	if err != nil {
		return "", err
	}
	parts := []string{instruction}
	for _, path := range in.files {
		if isStdin(path) {
			in.stdin = true
			continue
		}
		content, err := readFile(ctx, path, engine.MaxPromptBytes)
		if err != nil {
			return "", suggestAttach(a.command, path, err)
		}
		if strings.TrimSpace(content) == "" {
			return "", invalid("%s is empty", path).WithFix("name a file that holds text, or leave --file out")
		}
		parts = append(parts, content)
	}
	if !in.noStdin || in.stdin {
		piped, err := a.readStdin(ctx, in.stdin, len(args)+len(in.files) > 0, engine.MaxPromptBytes)
		if err != nil {
			return "", err
		}
		parts = append(parts, piped)
	}
	var kept []string
	for _, part := range parts {
		if part = trimBlankLines(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n"), nil
}

// suggestAttach adds to the complaint about a file that exists, but is too
// large or is no text, where the command could upload it instead.
func suggestAttach(cmd *cobra.Command, path string, err error) error {
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || !fault.Is(err, fault.InvalidInput) || cmd.Flag("attach") == nil {
		return err
	}
	e := fault.From(err)
	return e.WithFix("%s, or upload it with --attach %s", e.Fix, path)
}

// trimBlankLines is strings.TrimSpace that keeps the first line's indentation.
func trimBlankLines(s string) string {
	trimmed := strings.TrimSpace(s)
	if trimmed == "" {
		return ""
	}
	start := strings.Index(s, trimmed)
	return s[strings.LastIndexByte(s[:start], '\n')+1 : start+len(trimmed)]
}

// isStdin reports whether a path, such as - or /dev/stdin, is standard input.
func isStdin(path string) bool { return path == "-" || path == "/dev/stdin" }

// readFile reads a text file, which may be a named pipe that never ends.
func readFile(ctx context.Context, path string, limit int64) (string, error) {
	return ways.UnlessCancelled(ctx, func() (string, error) { return text.ReadFile(path, limit) })
}

// maxListBytes bounds a file of prompts or tasks, one a line.
const maxListBytes = 64 << 20

// readList reads the one file, or standard input, that holds an item a line.
// The path is empty for standard input.
func (a *app) readList(ctx context.Context, in inputFlags) (path, content string, err error) {
	switch {
	case len(in.files) > 1 || len(in.files) == 1 && in.stdin && !isStdin(in.files[0]):
		return "", "", invalid("%s reads one list at a time", a.command.CommandPath()).WithFix("give one --file, or --stdin")
	case len(in.files) == 1 && !isStdin(in.files[0]):
		content, err = readFile(ctx, in.files[0], maxListBytes)
		return in.files[0], content, err
	case in.noStdin:
		return "", "", nil
	}
	content, err = a.readStdin(ctx, in.stdin || len(in.files) == 1, false, maxListBytes)
	return "", content, err
}

// checkStrayFiles refuses a file's name that would pass for words of the
// prompt. Beside other files, a shell has probably spread it from a pattern.
// Otherwise it must look like a path: a common word may name a file by chance.
func checkStrayFiles(args []string, besideFiles bool) error {
	for _, arg := range args {
		if isPath := strings.ContainsAny(arg, `./\`) && len(strings.Fields(arg)) == 1; !isPath && !besideFiles {
			continue
		}
		if info, err := os.Stat(arg); err != nil || !info.Mode().IsRegular() {
			continue
		}
		err := invalid("%s is a file, but stands where the text goes", arg)
		if besideFiles {
			return err.WithFix("quote the prompt and any pattern, as in --attach '*.go', or repeat the option for each file")
		}
		return err.WithFix("put --file before it to use what it holds, or quote the whole sentence that mentions it")
	}
	return nil
}
