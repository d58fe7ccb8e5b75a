package engine

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/state"
)

// Sweep clears away what has expired, and what killed processes left behind,
// in every profile. It starts no browser, and is quick when nothing is due.
// An ask that reaches the browser sweeps by itself, but nothing does between
// asks: call Sweep before a program ends.
func (c *Client) Sweep(ctx context.Context) {
	ctx, cancel := tidying(ctx, 5*time.Second)
	defer cancel()
	c.cache.Tidy()
	chats := filepath.Join(c.cfg.StateDir, "chats")
	profiles, _ := os.ReadDir(chats)
	for _, profile := range profiles {
		windows := state.Windows{Dir: filepath.Join(chats, profile.Name(), "windows")}
		for _, w := range windows.List("", "") {
			if time.Now().After(w.Expires) {
				c.ifRunning(ctx, w.Browser, func(b *browser.Browser) {
					if windows.Take(w.ID) && b != nil {
						_ = b.CloseWindow(ctx, w.ID) // it may be gone already
					}
				})
			}
		}
	}
	for _, live := range c.jobs.Live() {
		// The lock of a job that waits to be collected is left to those who come for it.
		if j, _ := c.jobs.Load(live.ID); j == nil || j.Point == nil || time.Now().After(j.Expires) {
			c.tidy(ctx, live)
		}
	}
	if state.Due(c.jobs.Dir, min(10*time.Minute, c.cfg.JobTTL/10)) {
		_, _ = c.allJobs(ctx) // reading them deletes the expired
		c.pruneBundles()
	}
}

// sweepBeside sweeps while the caller does its own work, and returns a function that waits for it.
func (c *Client) sweepBeside(ctx context.Context) func() {
	var sweeping sync.WaitGroup
	sweeping.Go(func() { c.Sweep(ctx) })
	return sweeping.Wait
}

// allJobs returns the jobs that have not expired, and deletes the rest.
func (c *Client) allJobs(ctx context.Context) ([]*state.Job, error) {
	jobs, litter, err := c.jobs.All(c.cfg.JobTTL)
	for _, path := range litter {
		_ = os.Remove(path)
	}
	return slices.DeleteFunc(jobs, func(j *state.Job) bool {
		// One that only follows another is nothing without its process.
		return (time.Now().After(j.Expires) || j.Follows != "" && j.Result == nil && !j.Named) && c.tidy(ctx, *j)
	}), err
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
