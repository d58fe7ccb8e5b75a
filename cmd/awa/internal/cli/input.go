package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// idlePipe is how long a pipe beside another prompt may stay silent. Agents'
// shells often leave one open and never write to it.
const idlePipe = 3 * time.Second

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
	return unlessCancelled(ctx, func() (string, error) { return text.ReadFile(path, limit) })
}

// unlessCancelled abandons work that cannot be interrupted once ctx ends.
func unlessCancelled[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := work()
		done <- outcome{value, err}
	}()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}

// readStdin reads standard input to its end, if it is wanted. Unless it was
// asked for, it is not read from a terminal or socket beside other input,
// and a silence ends the wait with an error: text is never dropped.
func (a *app) readStdin(ctx context.Context, asked, beside bool, limit int64) (string, error) {
	info, err := a.stdin.Stat()
	if err != nil && !asked {
		return "", nil // closed, or a process without a console
	}
	if !asked && beside && info.Mode()&(fs.ModeSocket|fs.ModeCharDevice) != 0 {
		return "", nil
	}
	read := func(r io.Reader) func() (string, error) {
		return func() (string, error) { return text.Read("standard input", r, limit) }
	}
	if isTerminal(a.stdin) {
		end := "Ctrl-D"
		if runtime.GOOS == "windows" {
			end = "Ctrl-Z and Enter"
		}
		a.notef("Type the text, then press %s on an empty line.", end)
		asked = true
	}
	if asked {
		return unlessCancelled(ctx, read(a.stdin))
	}

	s, err := a.settings()
	if err != nil {
		return "", err
	}
	// Once a writer has begun, it may pause for as long as an ask may take.
	watched := &watchedReader{file: a.stdin, pause: max(s.Engine.Timeout, idlePipe)}
	if s.Engine.Timeout == 0 {
		watched.pause = engine.DefaultConfig().Timeout
	}
	first := watched.pause
	if beside {
		first = idlePipe
	}
	reading, giveUp := context.WithCancel(ctx)
	defer giveUp()
	watched.silence = time.AfterFunc(first, giveUp)
	defer watched.silence.Stop()
	content, err := unlessCancelled(reading, read(watched))
	if err != nil && reading.Err() != nil && ctx.Err() == nil {
		return "", invalid("standard input is still open, but has gone silent").
			WithFix("add --stdin to wait for its end, or --no-stdin to ignore it")
	}
	return content, err
}

// A watchedReader puts off a timer each time that it reads something.
type watchedReader struct {
	file    *os.File
	silence *time.Timer
	pause   time.Duration
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.file.Read(p)
	if n > 0 {
		w.silence.Reset(w.pause)
	}
	return n, err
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
