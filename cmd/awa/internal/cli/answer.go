package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// printResult prints the outcome of an ask. A failed one ends the command
// with its exit status.
func (a *app) printResult(r *engine.Result) error {
	if err := a.print(r, func(w io.Writer) { writeResult(w, r) }); err != nil {
		return err
	}
	a.remark(r)
	return statusOf(r)
}

// printResults prints the outcomes of several sites. Their status is partial
// if only some failed, and the exit status is the first failure's.
func (a *app) printResults(results engine.Results) error {
	err := a.print(ways.Combine(results), func(w io.Writer) {
		for _, r := range results {
			writeSection(w, r.Provider, r)
		}
	})
	for _, r := range results {
		a.remark(r)
		err = cmp.Or(err, statusOf(r))
	}
	return err
}

func statusOf(r *engine.Result) error {
	if r.Error == nil {
		return nil
	}
	return exitStatus(r.Code.Exit())
}

// remark puts on standard error what a result's text leaves out.
func (a *app) remark(r *engine.Result) {
	if a.asJSON() {
		return
	}
	if r.Error != nil {
		a.explain(r)
	}
	for _, note := range ways.Notes(r) {
		a.notef("note: %s", note)
	}
}

// writeSection writes one of several results, under a heading.
func writeSection(w io.Writer, heading string, r *engine.Result) {
	fmt.Fprintf(w, "==> %s <==\n", heading)
	if r.Error != nil {
		fmt.Fprintf(w, "(failed: %s)\n", r.Code)
	}
	writeResult(w, r)
	fmt.Fprintln(w)
}

func writeResult(w io.Writer, r *engine.Result) {
	switch {
	case r.Error != nil:
	case r.Status == engine.StatusPending:
		fmt.Fprintf(w, "Job %s is running. Collect its answer with: awa jobs wait %[1]s\n", r.Job)
	case r.Plan != nil:
		writePlan(w, r.Provider, r.Plan)
	default:
		fmt.Fprintln(w, r.Answer)
		writeSources(w, r.Sources)
	}
}

func writeSources(w io.Writer, sources []engine.Source) {
	if len(sources) > 0 {
		fmt.Fprint(w, "\nSources:\n")
	}
	for i, source := range sources {
		if title := text.Clip(source.Title, 120); title != "" && title != source.URL {
			fmt.Fprintf(w, "%d. %s: %s\n", i+1, title, source.URL)
		} else {
			fmt.Fprintf(w, "%d. %s\n", i+1, source.URL)
		}
	}
}

func writePlan(w io.Writer, site string, plan *engine.Plan) {
	start := "at once"
	if plan.Cached {
		start = "not needed: the answer is cached"
	} else if plan.WaitMs > 0 {
		start = "in " + roughly(time.Duration(plan.WaitMs)*time.Millisecond)
	}
	fmt.Fprintln(w, "Dry run: every check passed, and nothing was sent.")
	fields(w,
		"Site", site+" at "+plan.URL,
		"Prompt", count(plan.PromptChars, "character"),
		"Conversation", plan.Conversation,
		"Uploads", strings.Join(plan.Uploads, ", "),
		"In the prompt", strings.Join(plan.Inlined, ", "),
		"Slot", start,
		"Steps", strings.Join(plan.Steps, ", "),
	)
}

// askStreaming prints an answer piece by piece, and then the normal result;
// as text, only what the pieces did not already say.
func (a *app) askStreaming(ctx context.Context, client *engine.Client, req engine.Request, line *progressLine) error {
	var shown strings.Builder
	req.OnText = func(piece string) {
		line.stop()
		shown.WriteString(piece)
		// A failed write fails again below, where it is reported.
		_ = a.print(map[string]string{"status": "streaming", "text": piece}, func(w io.Writer) { fmt.Fprint(w, piece) })
	}
	r, _ := client.Ask(ctx, req)
	line.stop()
	if a.asJSON() || shown.Len() == 0 {
		return a.printResult(r)
	}
	rest := *r
	var continues bool
	if rest.Answer, continues = strings.CutPrefix(r.Answer, shown.String()); !continues {
		fmt.Fprintln(a.stdout)
		if r.Error == nil {
			a.notef("note: the site rewrote what it had shown; its final answer follows\n")
		} else {
			delete(r.Details, "partial") // it has just been shown
		}
	}
	return a.printResult(&rest)
}
