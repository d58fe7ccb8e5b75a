package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine"
)

func (a *app) cacheCommand() *cobra.Command {
	var empty bool
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show or clear the cache of answers",
		Long: `Show or clear the cache of answers. An identical ask within cache.ttl is answered
from it, with no browser or quota; --no-cache passes it by.`,
		Example: `  awa cache
  awa cache --clear`,
		RunE: func(*cobra.Command, []string) error { return a.cache(empty) },
	}
	cmd.Flags().BoolVar(&empty, "clear", false, "delete every cached answer")
	return cmd
}

func (a *app) cache(empty bool) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	if empty {
		n, err := client.ClearCache()
		if err != nil {
			return err
		}
		return a.success(map[string]int{"cleared": n}, func(w io.Writer) { fmt.Fprintf(w, "Deleted %s.\n", count(n, "answer")) })
	}
	stats, err := client.CacheStats()
	if err != nil {
		return err
	}
	return a.success(stats, func(w io.Writer) { fields(w, "Cache", describeCache(stats), "Folder", stats.Dir) })
}

func describeCache(stats engine.CacheStats) string {
	if stats.TTLMs == 0 {
		return "off"
	}
	return fmt.Sprintf("%s in %d KiB, each kept for %s", count(stats.Entries, "answer"), (stats.Bytes+1023)/1024, roughly(time.Duration(stats.TTLMs)*time.Millisecond))
}
