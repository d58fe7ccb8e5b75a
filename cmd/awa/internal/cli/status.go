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

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "status",
		Short:   "Show the browser, the jobs, the cache and the sites in use",
		Example: "  awa status",
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.status(cmd.Context()) },
	}
}

type status struct {
	Version  string       `json:"version"`
	Site     string       `json:"site"`
	Profile  string       `json:"profile"`
	StateDir string       `json:"stateDir"`
	Browser  browser.Info `json:"browser"`
	// BrowserProblem does not fail the command: the rest is still true.
	BrowserProblem *fault.Error      `json:"browserProblem,omitempty"`
	Jobs           map[string]int    `json:"jobs"` // counted by state
	Cache          engine.CacheStats `json:"cache"`
	// Usage holds the sites that were used in the last day, or are paused.
	Usage []engine.Usage `json:"usage"`
}

func (a *app) status(ctx context.Context) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	config := a.config()
	s := status{Version: buildVersion(), Site: config.Site, Profile: config.Profile, StateDir: config.StateDir, Jobs: map[string]int{}}
	s.Browser, err = client.BrowserInfo(ctx)
	s.BrowserProblem = fault.From(err)
	jobs, err := a.jobs(ctx)
	if err != nil {
		return err
	}
	for _, job := range jobs {
		s.Jobs[job.State]++
	}
	if s.Cache, err = client.CacheStats(); err != nil {
		return err
	}
	if s.Usage, err = usagesOf(client, config.Catalog().IDs()); err != nil {
		return err
	}
	s.Usage = slices.DeleteFunc(s.Usage, func(u engine.Usage) bool { return u.Used+u.Queued == 0 && u.Breaker == nil })
	return a.success(s, s.write)
}

func (s status) write(w io.Writer) {
	running := describeBrowser(s.Browser)
	if p := s.BrowserProblem; p != nil {
		running = p.Message + "; " + p.Fix
	}
	var jobs []string
	for _, state := range slices.Sorted(maps.Keys(s.Jobs)) {
		jobs = append(jobs, fmt.Sprint(s.Jobs[state], " ", state))
	}
	fields(w,
		"Version", s.Version,
		"Site", s.Site,
		"Profile", s.Profile,
		"State", s.StateDir,
		"Browser", running,
		"Jobs", cmp.Or(strings.Join(jobs, ", "), "none"),
		"Cache", describeCache(s.Cache),
	)
	if len(s.Usage) > 0 {
		fmt.Fprintln(w)
		writeUsages(w, s.Usage)
	}
}
