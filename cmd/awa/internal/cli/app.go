// Package cli is awa's command line: it reads arguments and settings, calls
// the engine, and prints results.
//
// A command is a method of app that returns a *cobra.Command, listed in
// root. It prints with app.success and fails by returning an error.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/awa-cli/awa/cmd/awa/internal/batch"
	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
)

// An app is one run of the program: what every command shares.
type app struct {
	stdin          *os.File
	stdout, stderr io.Writer

	// command is the command that is running; nil while arguments are checked.
	command *cobra.Command
	// wantJSON, wantText and wantVersion are the flags of those names.
	wantJSON, wantText, wantVersion bool

	// settings reads the flags, environment and file on first use.
	settings func() (*settings.Settings, error)
	// engine is nil until client is called.
	engine *engine.Client
}

// Main runs the command line of this process and returns its exit status.
func Main() int {
	ctx, stop := watchSignals(context.Background())
	defer stop()
	return newApp(os.Stdin, os.Stdout, os.Stderr).run(ctx, os.Args[1:])
}

func newApp(stdin *os.File, stdout, stderr io.Writer) *app {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	a.settings = sync.OnceValues(func() (*settings.Settings, error) { return settings.Load(a.command.Flags(), stderr) })
	return a
}

func (a *app) run(ctx context.Context, args []string) (status int) {
	defer func() {
		// Left alone, a panic exits with 2, which means login_required.
		if p := recover(); p != nil {
			_, _ = a.stderr.Write(debug.Stack())
			status = a.exit(ways.Crashed(p, "the trace on standard error"))
		}
	}()
	root := a.root(args...)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra reads os.Args
	cmd, err := root.ExecuteContextC(ctx)
	if a.engine != nil {
		a.engine.Close()
		defer a.sweep(ctx) // after an error is printed
	}
	switch {
	case errors.Is(err, errVersion):
		err = a.printVersion()
	case err != nil && a.command == nil:
		a.findFormat(args)
		err = usageError(cmd, err)
	}
	return a.exit(err)
}

// sweep clears away what has expired. awa has no service that would.
func (a *app) sweep(ctx context.Context) {
	if ctx.Err() == nil {
		a.engine.Sweep(ctx)
		batch.Tidy(a.config().StateDir)
	}
}

// isTerminal reports whether a stream is a terminal.
func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}
