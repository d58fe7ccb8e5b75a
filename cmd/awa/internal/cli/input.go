package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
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
			return "", err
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

// checkStrayFiles catches --attach *.go, whose later files the shell has
// turned into arguments that would pass for words of the prompt.
func checkStrayFiles(args []string) error {
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			return invalid("%s is a file, but stands where the prompt goes", arg).
				WithFix("quote the prompt and any pattern, as in --attach '*.go', or repeat the option for each file")
		}
	}
	return nil
}
