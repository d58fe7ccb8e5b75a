package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// asJSON reports whether results are printed as JSON.
func (a *app) asJSON() bool { return a.wantJSON || !a.wantText && !isTerminal(a.stdout) }

// success is print for a struct or map that has no status of its own: its
// JSON gains "status": "success".
func (a *app) success(v any, render func(w io.Writer)) error {
	return a.print(ways.Succeeded(v), render)
}

// print writes a result: v as one line of JSON, or what render writes, made
// safe for a terminal.
func (a *app) print(v any, render func(w io.Writer)) error {
	if a.asJSON() {
		return a.printJSON(v)
	}
	var b strings.Builder
	render(&b)
	_, err := io.WriteString(a.stdout, text.Printable(b.String()))
	return err
}

// printJSON writes v as one line, whatever the format.
func (a *app) printJSON(v any) error {
	line, err := ways.JSONLine(v)
	if err == nil {
		_, err = a.stdout.Write(line)
	}
	return err
}

// notef tells the person something, on a line of standard error.
func (a *app) notef(format string, args ...any) {
	fmt.Fprintln(a.stderr, text.Printable(fmt.Sprintf(format, args...)))
}

// An exitStatus ends a command that has already printed its failure.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// exit prints a command's error, and returns the status to exit with.
func (a *app) exit(err error) int {
	var status exitStatus
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status):
		return int(status)
	}
	result := ways.Failed("", err)
	if !a.asJSON() || a.printJSON(result) != nil {
		a.explain(result)
	}
	return result.Code.Exit()
}

// explain tells a person about a failure, on standard error.
func (a *app) explain(r *engine.Result) {
	a.notef("awa: %s (%s)", r.Message, r.Code)
	if r.Fix != "" {
		a.notef("  fix: %s", r.Fix)
	}
	if wait := r.RetryAfter(); wait > 0 {
		a.notef("  try again in: %s", roughly(wait))
	}
	if r.Sent != fault.SentNo {
		a.notef("  prompt sent: %s", r.Sent)
	}
	if r.Job != "" {
		a.notef("  job: %s", r.Job)
	}
	if r.Meta.Artifacts != "" {
		a.notef("  page saved in: %s", r.Meta.Artifacts)
	}
	if partial, _ := r.Details["partial"].(string); partial != "" {
		a.notef("  incomplete text that arrived first:\n\n%s", partial)
	}
}

// nonNil makes an empty list print as [] and not as null.
func nonNil[T any](list []T) []T { return append([]T{}, list...) }
