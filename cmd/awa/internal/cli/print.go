package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// asJSON reports whether results are printed as JSON.
func (a *app) asJSON() bool { return a.wantJSON || !a.wantText && !isTerminal(a.stdout) }

// success is print for a struct or map that has no status of its own: its
// JSON gains "status": "success".
func (a *app) success(v any, render func(w io.Writer)) error {
	return a.print(succeeded{v}, render)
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
	line, err := marshal(v)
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
	result := failed("", err)
	if !a.asJSON() || a.printJSON(result) != nil {
		a.explain(result)
	}
	return result.Code.Exit()
}

func failed(site string, err error) *engine.Result {
	return &engine.Result{Status: engine.StatusError, Provider: site, Error: fault.From(err).At("command")}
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

// marshal returns v as a line of JSON that cannot control a terminal:
// encoding/json escapes only the controls below the space.
func marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	line := make([]byte, 0, b.Len())
	for rest := b.Bytes(); ; {
		i := bytes.IndexFunc(rest, func(r rune) bool { return r > ' ' && unicode.IsControl(r) })
		if i < 0 {
			return append(line, rest...), nil
		}
		r, size := utf8.DecodeRune(rest[i:])
		line = fmt.Appendf(append(line, rest[:i]...), `\u%04x`, r)
		rest = rest[i+size:]
	}
}

type succeeded struct{ fields any }

func (s succeeded) MarshalJSON() ([]byte, error) {
	object, err := marshal(s.fields)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(object, []byte(`{"`)) {
		return []byte(`{"status":"success"}`), nil
	}
	return append([]byte(`{"status":"success",`), object[1:]...), nil
}

// table writes rows in aligned columns.
func table(w io.Writer, rows [][]string) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = text.Clip(cell, math.MaxInt) // on one line, but whole
		}
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	_ = columns.Flush()
}

// count returns a phrase such as "1 job" or "3 jobs".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// roughly rounds a duration up to what a person wants to read.
func roughly(d time.Duration) string {
	unit := time.Second
	if d > 10*time.Minute {
		unit = time.Minute
	}
	return settings.FormatDuration((max(d, 0) + unit - 1).Truncate(unit))
}

// fields writes pairs of a label and a value, leaving out empty values.
func fields(w io.Writer, pairs ...string) {
	var rows [][]string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			rows = append(rows, []string{pair[0] + ":", pair[1]})
		}
	}
	table(w, rows)
}

// ago says how long ago something happened.
func ago(t time.Time) string {
	if days := int(time.Since(t).Hours() / 24); days >= 2 {
		return count(days, "day") + " ago"
	}
	return roughly(time.Since(t)) + " ago"
}

// nonNil makes an empty list print as [] and not as null.
func nonNil[T any](list []T) []T { return append([]T{}, list...) }
