package engine

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/state"
)

func (c *Client) windows(b state.Browser) state.Windows {
	return state.Windows{Dir: c.profileFile(b, "windows")}
}

// AskWindows returns the ids of the windows that belong to asks, which
// nothing else may touch.
func (c *Client) AskWindows() []string {
	var ids []string
	for _, w := range c.windows(c.ownBrowser()).List("", "") {
		ids = append(ids, w.ID)
	}
	for _, j := range c.liveJobs() {
		if j.Window != "" {
			ids = append(ids, j.Window)
		}
	}
	return ids
}

func (c *Client) liveJobs() []*state.Job {
	var jobs []*state.Job
	for _, live := range c.jobs.Live() {
		if j, _ := c.jobs.Load(live.ID); j != nil {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// pinned reports whether one of the windows holds an answer that nobody has collected.
func (c *Client) pinned(windows []browser.WindowInfo) bool {
	return slices.ContainsFunc(c.liveJobs(), func(j *state.Job) bool {
		return j.Point != nil && time.Now().Before(j.Expires) && slices.ContainsFunc(windows, func(w browser.WindowInfo) bool { return w.ID == j.Window })
	})
}

func openWindows(ctx context.Context, b *browser.Browser) map[string]bool {
	windows, _ := b.Windows(ctx)
	open := map[string]bool{}
	for _, w := range windows {
		open[w.ID] = true
	}
	return open
}

// closeHeld closes the windows of a kind that were left open for a site.
func (c *Client) closeHeld(ctx context.Context, b *browser.Browser, kind, site string) {
	windows := c.windows(c.ownBrowser())
	for _, w := range windows.List(kind, site) {
		if windows.Take(w.ID) {
			_ = b.CloseWindow(ctx, w.ID) // it may be gone already
		}
	}
}

// sweepBeside sweeps while the caller does its own work, and returns a function that waits for it.
func (c *Client) sweepBeside(ctx context.Context, b *browser.Browser) func() {
	var sweeping sync.WaitGroup
	sweeping.Go(func() {
		ctx, cancel := tidying(ctx, 5*time.Second)
		defer cancel()
		c.sweep(ctx, b)
	})
	return sweeping.Wait
}

// sweep clears away what has expired, and what killed processes left behind.
func (c *Client) sweep(ctx context.Context, b *browser.Browser) {
	windows := c.windows(c.ownBrowser())
	for _, w := range windows.List("", "") {
		if time.Now().After(w.Expires) && windows.Take(w.ID) {
			_ = b.CloseWindow(ctx, w.ID) // it may be gone already
		}
	}
	for _, live := range c.jobs.Live() {
		c.tidy(ctx, live)
	}
	if c.jobs.Due(min(10*time.Minute, c.cfg.JobTTL/10)) {
		_, _ = c.allJobs(ctx) // reading them deletes the expired
	}
}

// allJobs returns the jobs that have not expired, and deletes the rest.
func (c *Client) allJobs(ctx context.Context) ([]*state.Job, error) {
	jobs, litter, err := c.jobs.All(c.cfg.JobTTL)
	for _, path := range litter {
		_ = os.Remove(path)
	}
	return slices.DeleteFunc(jobs, func(j *state.Job) bool { return time.Now().After(j.Expires) && c.tidy(ctx, *j) }), err
}

// tidy deals with a job that no process holds, and reports whether it is gone.
func (c *Client) tidy(ctx context.Context, listed state.Job) bool {
	lock, err := c.jobs.Lock(ctx, listed.ID, 0)
	if err != nil {
		return false
	}
	defer lock.Release()
	j, err := c.jobs.Load(listed.ID)
	switch {
	case err != nil:
		return false
	case j == nil:
		j = &listed
		j.Browser = c.ownBrowser()
	case time.Now().After(j.Expires):
	case j.Point != nil:
		return false // its page may be answering still
	case j.Result != nil:
		// Killed with the answer in hand: it waits for an identical ask.
		if c.closeWindowOf(ctx, j) {
			_ = c.jobs.Save(j) // or the next sweep tries again
		}
		return false
	case j.Named || c.jobs.Noted(j.ID, state.Wanted):
		c.abandon(ctx, j)
		return false
	}
	c.closeWindowOf(ctx, j)
	c.jobs.Leave(j)
	c.jobs.Delete(j, lock)
	return true
}

// abandon clears up after a job whose process died before it had sent anything.
func (c *Client) abandon(ctx context.Context, j *state.Job) {
	if c.closeWindowOf(ctx, j) {
		_ = c.jobs.Save(j) // closing it again would do no harm
	}
	c.jobs.Leave(j)
}

// closeWindowOf closes a job's window, in whichever profile's browser, and reports whether it had one.
func (c *Client) closeWindowOf(ctx context.Context, j *state.Job) bool {
	had := j.Window != ""
	if !j.Borrowed && (had || j.Result == nil) {
		if b, err := browser.Attach(ctx, c.optionsFor(j.Browser)); err == nil {
			// Either may be gone already.
			if had {
				_ = b.CloseWindow(ctx, j.Window)
			}
			_ = b.CloseMarked(ctx, j.ID)
			b.Close()
		}
	}
	j.Window = ""
	return had
}
