package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/engine"
)

func (a *app) limitsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "limits",
		Short: "Show each site's use against the guard's caps",
		Long: `Show each site's use against the guard's caps: sends in the last 24 hours, what
is left, and when the next ask could go out. These are awa's own limits; see the
guard's keys in awa config.`,
		Example: `  awa limits
  awa limits --site duckai`,
		RunE: func(*cobra.Command, []string) error { return a.showLimits() },
	}
	settings.AddFlags(cmd.Flags(), "site")
	cmd.Flag("site").Usage = "show only the site with this `ID`"
	return cmd
}

func (a *app) showLimits() error {
	client, err := a.client()
	if err != nil {
		return err
	}
	ids := a.config().Catalog().IDs()
	if a.siteGiven() {
		if ids, err = a.configuredSites(); err != nil {
			return err
		}
	}
	usages, err := usagesOf(client, ids)
	if err != nil {
		return err
	}
	g := a.config().Guard
	caps := map[string]int64{
		"intervalMs": g.Interval.Milliseconds(), "jitterMs": g.Jitter.Milliseconds(),
		"cooldownEvery": int64(g.CooldownEvery), "cooldownMs": g.Cooldown.Milliseconds(),
		"daily": int64(g.Daily), "breakerMs": g.Breaker.Milliseconds(),
	}
	return a.success(map[string]any{"limits": caps, "sites": usages}, func(w io.Writer) { writeUsages(w, usages) })
}

func usagesOf(client *engine.Client, ids []string) ([]engine.Usage, error) {
	usages := make([]engine.Usage, len(ids))
	for i, id := range ids {
		var err error
		if usages[i], err = client.Usage(id); err != nil {
			return nil, err
		}
	}
	return usages, nil
}

func writeUsages(w io.Writer, usages []engine.Usage) {
	rows := [][]string{{"SITE", "USED", "LEFT", "NEXT ASK"}}
	for _, u := range usages {
		left, next := fmt.Sprint(u.Remaining, " of ", u.Daily), "now"
		if u.Daily == 0 {
			left = "no cap"
		}
		if why := u.Reason; u.NextSlotMs > 0 {
			if u.Breaker != nil {
				why = "paused after " + string(u.Breaker.Code)
			}
			next = fmt.Sprintf("in %s (%s)", roughly(time.Duration(u.NextSlotMs)*time.Millisecond), why)
		}
		rows = append(rows, []string{u.Site, fmt.Sprint(u.Used), left, next})
	}
	table(w, rows)
}
