package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/awa-cli/awa/engine"
)

// repair runs awa doctor --site ID --repair.
func (a *app) repair(ctx context.Context, saved bool) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	site := a.config().Site
	progress := a.progress()
	mended, err := client.Repair(ctx, site, engine.MendOptions{Saved: saved, OnProgress: progress.update})
	progress.stop()
	if err != nil {
		return err
	}
	return a.success(mended, func(w io.Writer) {
		for _, change := range mended.Changes {
			fmt.Fprintln(w, change.Key)
			for _, was := range change.Was {
				fmt.Fprintln(w, "  was", was)
			}
			for _, now := range change.Now {
				fmt.Fprintln(w, "  new", now)
			}
		}
		if mended.File == "" {
			fmt.Fprintf(w, "%s gave a whole answer. Nothing is stale, so nothing was written.\n", site)
		} else {
			fmt.Fprintf(w, "With these changes %s gave a whole answer. They are saved in %s.\n", site, mended.File)
		}
		printNotes(w, mended)
	})
}
