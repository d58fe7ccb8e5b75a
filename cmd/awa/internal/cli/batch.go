package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/batch"
	"github.com/awa-cli/awa/cmd/awa/internal/sitelist"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

type batchOptions struct {
	request engine.Request
	input   inputFlags
	batch.Options
}

func (a *app) batchCommand() *cobra.Command {
	var o batchOptions
	cmd := &cobra.Command{
		Use:   "batch --file FILE",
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
		RunE: func(cmd *cobra.Command, _ []string) error { return a.batch(cmd.Context(), o) },
	}
	addRequestFlags(cmd, &o.request)
	o.input.add(cmd, "the prompts")
	cmd.Flag("wait").Usage = "wait this `TIME` for each slot (default: long enough for a cooldown)"
	cmd.Flags().BoolVar(&o.Restart, "restart", false, "forget earlier runs of this file, and ask every line again")
	cmd.Flags().BoolVar(&o.RetryFailed, "retry-failed", false, "send again the prompts that failed after they were sent")
	return cmd
}

func (a *app) batch(ctx context.Context, o batchOptions) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	o.Config, o.request.Site = a.config(), a.config().Site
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

// readBatch reads the items, checks their sites and attachments, and sets o.Source.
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
	if o.request.Attach, err = expandAttachments(ctx, o.request.Attach); err != nil {
		return nil, err
	}
	items, err := batch.Parse(name, content, o.request)
	if err != nil {
		return nil, err
	}
	known := map[string]bool{engine.AutoSite: true}
	for i := range items {
		item, r := &items[i], &items[i].Request
		if sites, _ := sitelist.Split(r.Site); len(sites) > 1 {
			err = invalid("a batch asks one site for each line").WithFix(`name one site, or repeat the line with another "site"`)
		} else if !known[r.Site] {
			_, err = a.config().Catalog().Load(r.Site)
			known[r.Site] = true
		}
		if err == nil && len(item.Attach) > 0 {
			r.Attach, err = expandAttachments(ctx, slices.Concat(r.Attach, item.Attach))
		}
		if err != nil {
			e := fault.From(err)
			e.Message = fmt.Sprintf("%s:%d: %s", name, item.Line, e.Message)
			return nil, e.With("line", item.Line)
		}
	}
	return items, nil
}

// warnOfQuota says so if a site's quota will run out before the requests do.
func (a *app) warnOfQuota(ctx context.Context, client *engine.Client, requests []engine.Request) {
	bySite := map[string][]engine.Request{}
	for _, r := range requests {
		bySite[r.Site] = append(bySite[r.Site], r)
	}
	for _, site := range slices.Sorted(maps.Keys(bySite)) {
		left, capped := a.quotaLeft(client, site)
		need := len(bySite[site])
		if !capped || need <= left {
			continue
		}
		for _, r := range bySite[site] {
			r.DryRun, r.OnProgress = true, nil
			if result, _ := client.Ask(ctx, r); result.Plan != nil && result.Plan.Cached {
				need--
			}
		}
		if need > left {
			a.notef("awa: the daily quota cannot cover this batch: %s has %s left, and %d are needed. "+
				"It will stop when the quota is spent; run it again later to resume.", site, count(left, "ask"), need)
		}
	}
}

// quotaLeft returns how many asks a site, or all that auto tries, will take today.
func (a *app) quotaLeft(client *engine.Client, site string) (left int, capped bool) {
	ids := []string{site}
	if site == engine.AutoSite {
		ids = a.config().Auto
	}
	for _, id := range ids {
		usage, err := client.Usage(id)
		if err != nil || usage.Daily == 0 || a.unguarded(id) {
			return 0, false
		}
		if !slices.Contains(a.config().Disabled, id) {
			left += usage.Remaining
		}
	}
	return left, true
}

// unguarded reports whether a site is built in, and so has no quota or pace.
func (a *app) unguarded(site string) bool {
	recipe, err := a.config().Catalog().Load(site)
	return err == nil && sites.Embedded(recipe)
}

// A pace estimates how long prompts take: as the guard spaces them, or as
// they have gone so far if that is slower.
type pace struct {
	guard   engine.GuardConfig
	start   time.Time
	initial int
}

func (p *pace) left(unsent int) time.Duration {
	p.initial = max(p.initial, unsent)
	estimate := time.Duration(unsent) * (p.guard.Interval + p.guard.Jitter/2)
	if every := p.guard.CooldownEvery; every > 0 {
		estimate += time.Duration(unsent/every) * p.guard.Cooldown
	}
	if done := p.initial - unsent; done > 0 {
		estimate = max(estimate, time.Since(p.start)/time.Duration(done)*time.Duration(unsent))
	}
	return estimate
}
