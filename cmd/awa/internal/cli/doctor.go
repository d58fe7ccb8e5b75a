package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/engine/doctor"
	"github.com/awa-cli/awa/internal/fault"
)

type doctorOptions struct {
	all, send     bool
	repair, saved bool
	page          string
}

func (a *app) doctorCommand() *cobra.Command {
	var o doctorOptions
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check this machine, or a recipe against its site",
		Long: `Alone, check this machine and every recipe, and make a round trip on the demo site.

With --site or --all, open the live page and show the login state, any gate, and
which fallback of each selector matches. A word is typed and removed, and nothing
is sent unless --send is given. A page without a challenge lifts the pause that
one caused. The outcome appears in awa sites, and the exit status is an ask's.

--repair sends a harmless probe, finds anew the stale selectors, code rules and
temporary-chat marks, and writes them to your override only after a second probe
has come back whole.`,
		Example: `  awa doctor
  awa doctor --site duckai
  awa doctor --site duckai --send
  awa doctor --site duckai --repair
  awa doctor --all --json
  awa doctor --site chatgpt --page saved.html`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.doctor(cmd.Context(), o) },
	}
	flags := cmd.Flags()
	settings.AddFlags(flags, "site", "timeout", "wait", "headed", "headless")
	flags.BoolVar(&o.all, "all", false, "check every enabled site")
	flags.BoolVar(&o.send, "send", false, "also make one real round trip, which uses quota")
	flags.StringVar(&o.page, "page", "", "check a saved page, or a failure's bundle, at `PATH`; no script runs and no request is made")
	flags.BoolVar(&o.repair, "repair", false, "mend the site's stale selectors, which sends two probes")
	flags.BoolVar(&o.saved, "saved", false, "with --repair, let the probes into the site's history")
	cmd.MarkFlagsMutuallyExclusive("repair", "all")
	cmd.MarkFlagsMutuallyExclusive("repair", "page")
	cmd.MarkFlagsMutuallyExclusive("all", "site")
	cmd.MarkFlagsMutuallyExclusive("all", "page")
	cmd.MarkFlagsMutuallyExclusive("send", "page")
	return cmd
}

func (a *app) doctor(ctx context.Context, o doctorOptions) error {
	if o.repair {
		return a.repair(ctx, o.saved)
	}
	if o.saved {
		return invalid("--saved belongs to --repair").WithFix("add --repair, or leave --saved out")
	}
	client, err := a.client()
	if o == (doctorOptions{}) && !a.siteGiven() {
		findings := []doctor.Finding{doctor.Found("settings", "valid", err)}
		if err == nil {
			findings = append(findings, client.CheckMachine(ctx)...)
		}
		return a.printFindings(findings)
	}
	if err != nil {
		return err
	}
	if o.page != "" {
		return a.checkPage(ctx, client, o.page)
	}
	ids, err := a.configuredSites()
	if err != nil {
		return err
	}
	if o.all {
		ids = nil
		for _, site := range client.Sites() {
			if site.Enabled {
				ids = append(ids, site.ID)
			}
		}
	}
	line := a.progress()
	var reports []*doctor.Report
	for _, id := range ids {
		line.begin("checking")
		if reports = append(reports, client.CheckSite(ctx, id, o.send, line.update)); ctx.Err() != nil {
			break
		}
	}
	line.stop()
	return a.printReports(reports, len(ids) != 1 || o.all)
}

func (a *app) checkPage(ctx context.Context, client *engine.Client, path string) error {
	page, site, err := doctor.ReadSaved(path)
	if err != nil {
		return err
	}
	if a.siteGiven() {
		site = a.config().Site
	} else if site == "" {
		return invalid("awa cannot tell which site that page is from").WithFix("name it with --site")
	}
	return a.printReports([]*doctor.Report{client.CheckPage(ctx, site, page)}, false)
}

// A verdict heads a list of outcomes with the first failure among them.
type verdict struct {
	Status string `json:"status"`
	*fault.Error
	Checks  []doctor.Finding `json:"checks,omitempty"`
	Results []*doctor.Report `json:"results,omitempty"`
}

func (v *verdict) add(e *fault.Error) {
	v.Status, v.Error = engine.StatusSuccess, cmp.Or(v.Error, e)
	if v.Error != nil {
		v.Status = engine.StatusError
	}
}

func (v *verdict) exit(printErr error) error {
	if printErr != nil || v.Error == nil {
		return printErr
	}
	return exitStatus(v.Code.Exit())
}

func (a *app) printFindings(findings []doctor.Finding) error {
	v := verdict{Checks: findings}
	for _, f := range findings {
		v.add(f.Error)
	}
	return v.exit(a.print(v, func(w io.Writer) {
		recipes := 0
		for _, f := range findings {
			switch {
			case f.Error != nil:
				fmt.Fprintf(w, "FAIL  %-11s %s\n      fix: %s\n", f.Name, f.Message, f.Fix)
			case strings.HasPrefix(f.Name, "recipe "):
				recipes++
			default:
				fmt.Fprintf(w, "ok    %-11s %s\n", f.Name, f.Detail)
			}
		}
		if recipes > 0 {
			fmt.Fprintf(w, "ok    %-11s %d load; awa doctor --site ID tries one on its site\n", "recipes", recipes)
		}
	}))
}

func (a *app) printReports(reports []*doctor.Report, several bool) error {
	v := verdict{Results: reports}
	for _, r := range reports {
		v.add(r.Error)
	}
	var result any = v
	if !several {
		result = reports[0]
	}
	return v.exit(a.print(result, func(w io.Writer) {
		for i, r := range reports {
			if i > 0 {
				fmt.Fprintln(w)
			}
			writeReport(w, r)
		}
	}))
}

func writeReport(w io.Writer, r *doctor.Report) {
	outcome, fix, artifacts := "ok", "", ""
	if r.Error != nil {
		outcome, fix = fmt.Sprintf("%s (%s)", r.Message, r.Code), r.Fix
		artifacts, _ = r.Details["artifacts"].(string)
	}
	var timings []string
	for _, stage := range slices.Sorted(maps.Keys(r.TimingsMs)) {
		timings = append(timings, fmt.Sprintf("%s %d ms", stage, r.TimingsMs[stage]))
	}
	fields(w, "Site", r.Provider, "Outcome", outcome, "Fix", fix, "Page saved in", artifacts, "Address", r.URL, "Front end", r.Frontend,
		"Login", strings.ReplaceAll(r.Login, "_", " "), "Time", strings.Join(timings, ", "), "Note", strings.Join(r.Notes, "; "))
	var rows [][]string
	var absent []string
	for _, s := range r.Selectors {
		state := map[string]string{doctor.Stale: "STALE", doctor.NeedsReply: "only a reply can prove it (--send)"}[s.State]
		if s.State == doctor.Absent {
			absent = append(absent, string(s.Name))
			continue
		}
		rows = append(rows, []string{"  " + string(s.Name), cmp.Or(state, fmt.Sprintf("fallback %d of %d", s.Fallback, s.Of)), string(s.CSS)})
	}
	if len(r.Selectors) > 0 {
		fmt.Fprintln(w)
		table(w, rows)
	}
	if len(absent) > 0 {
		fmt.Fprintln(w, "Not on show:", strings.Join(absent, ", "))
	}
	if r.Answer != "" {
		fmt.Fprintf(w, "\n%s\n", r.Answer)
	}
}
