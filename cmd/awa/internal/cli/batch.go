package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/batch"
	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
)

type batchOptions struct {
	request engine.Request
	input   inputFlags
	batch.Options
}

func (a *app) batchCommand() *cobra.Command {
	var o batchOptions
	cmd := &cobra.Command{
		Use:   "batch [--file] FILE",
		Short: "Ask every prompt in a file, and resume where it stopped",
		Long: `Ask every prompt in a file, in order and at the guard's pace, and print one
JSON result a line, each with the number of its "line".

A line is a prompt, or a JSON object with "prompt" and any of: id (repeated in
the result), site, model, think, search, attach, temporary, saved, name, resume,
keep, reuse, no_cache, timeout, timeout_ms. The options below are the defaults
for every line.

Run the same command again to resume: it prints every result and sends no prompt
twice, also after a kill or an edit to other lines. An unfinished batch is
remembered for 7 days after its last run, and a finished one for jobs.ttl.

A batch goes on past a failure of one line. It stops at one that would hit the
rest too, such as a login, a challenge or a spent quota. The exit status is that
failure's, or else the first one's.`,
		Example: `  awa batch --file prompts.txt > answers.jsonl
  awa batch --file tasks.jsonl --site gemini --dry-run
  awa batch --file prompts.txt --retry-failed`,
		Args: noPrompts,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.input.files = append(o.input.files, args...)
			return a.batch(cmd.Context(), o)
		},
	}
	addRequestFlags(cmd, &o.request)
	o.input.add(cmd, "the prompts")
	cmd.Flag("wait").Usage = "wait this `TIME` for each slot (default: long enough for a cooldown)"
	cmd.Flags().BoolVar(&o.Restart, "restart", false, "forget earlier runs of this file, and ask every line again")
	cmd.Flags().BoolVar(&o.RetryFailed, "retry-failed", false, "send again the prompts that failed after they were sent")
	return cmd
}

// noPrompts refuses a sentence in place of a file, which a complaint about
// the missing file would repeat.
func noPrompts(_ *cobra.Command, args []string) error {
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && len(strings.Fields(arg)) > 1 {
			return invalid("awa batch takes a file, and there is none of that name").WithFix(`name a file of prompts, or ask one with awa ask "PROMPT"`)
		}
	}
	return nil
}

func (a *app) batch(ctx context.Context, o batchOptions) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	o.Config, o.request.Site = a.config(), a.givenSite()
	if g := o.Config.Guard; !a.command.Flag("wait").Changed {
		o.request.Wait = o.Config.Wait + g.Interval + g.Jitter + g.Cooldown
	}
	a.wantJSON = !a.wantText

	var line *progressLine // started below, after the last note
	o.request.OnProgress = func(p engine.Progress) { line.update(p) }
	items, err := a.readBatch(ctx, &o)
	if err != nil {
		return err
	}
	b, err := batch.Open(ctx, client, items, o.Options)
	if err != nil {
		return err
	}
	a.warnOfQuota(ctx, client, b.Unsent())

	line = a.progress()
	defer line.stop()
	var status error
	printed, pace := 0, pace{start: time.Now()}
	if !a.unguarded(items[0].Request.Site) {
		pace.guard = o.Config.Guard
	}
	stoppedAt, err := b.Run(ctx, batch.Watcher{
		Start: func(done, unsent int) {
			heading := fmt.Sprintf("%d of %d", done+1, len(items))
			if left := pace.left(unsent); left > 0 {
				heading += ", about " + roughly(left) + " left"
			}
			line.begin(heading)
		},
		Result: func(outcome batch.Outcome) error {
			if printed++; status == nil {
				status = statusOf(outcome.Result)
			}
			return line.aside(func() error {
				defer a.remark(outcome.Result)
				return a.print(outcome, func(w io.Writer) { writeSection(w, fmt.Sprint("line ", outcome.Line), outcome.Result) })
			})
		},
	})
	line.stop()
	if err != nil {
		return err
	}
	if stoppedAt != nil {
		a.notef("awa: stopped at line %d (%s), with %s after it. Run the same command to resume.",
			stoppedAt.Line, stoppedAt.Code, count(len(items)-printed, "prompt"))
		return statusOf(stoppedAt.Result)
	}
	return status
}

// readBatch returns the items, ready to ask, and sets o.Source.
func (a *app) readBatch(ctx context.Context, o *batchOptions) ([]batch.Item, error) {
	path, content, err := a.readList(ctx, o.input)
	if err != nil {
		return nil, err
	}
	name := "standard input"
	if path != "" {
		name = path
		if o.Source, err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	if o.request.Attach, err = ways.Attachments(ctx, o.request.Attach); err != nil {
		return nil, err
	}
	items, err := batch.Parse(name, content, o.request)
	if err != nil {
		return nil, err
	}
	return items, batch.Resolve(ctx, name, items, o.Config)
}
