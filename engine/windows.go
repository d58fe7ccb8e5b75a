package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// gateWindowTTL is how long a window that shows a gate waits for the person.
const gateWindowTTL = time.Hour

func (c *Client) windows(b state.Browser) state.Windows {
	return state.Windows{Dir: c.profileFile(b, "windows")}
}

// askWindows returns the ids of the windows that belong to asks, which
// nothing else may touch.
func (c *Client) askWindows() []string {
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

// closeWindowOf closes a job's window, in whichever profile's browser, and reports whether it had one.
func (c *Client) closeWindowOf(ctx context.Context, j *state.Job) bool {
	had := j.Window != ""
	if !j.Borrowed && (had || j.Result == nil && j.Follows == "") {
		c.ifRunning(ctx, j.Browser, func(b *browser.Browser) {
			if b == nil {
				return
			}
			// Either may be gone already.
			if had {
				_ = b.CloseWindow(ctx, j.Window)
			}
			_ = b.CloseMarked(ctx, j.ID)
		})
	}
	j.Window = ""
	return had
}

// leaveWindow keeps a finished chat's window, loads the next page in it, or closes it.
func (r *run) leaveWindow(ctx context.Context, a *interp.Answer, spare bool) {
	ctx, cancel := tidying(ctx, 3*time.Second)
	defer cancel()
	switch {
	case r.job.After.Keep:
		r.hold(state.Window{Kind: state.Kept, Conversation: a.Conversation}, r.c.cfg.JobTTL)
	case spare && r.leaveSpare(ctx):
	default:
		r.closeWindow(ctx)
	}
}

// leaveGate keeps the window for the person, in place of the site's earlier one.
func (r *run) leaveGate(ctx context.Context, e *fault.Error) {
	r.c.closeHeld(ctx, r.browser, state.Gate, r.job.Site)
	r.hold(state.Window{Kind: state.Gate}, gateWindowTTL)
	if e.Code == fault.CaptchaRequired && !r.browser.Info().Headless && r.window.Show(ctx) == nil {
		e.Fix = "complete the check in the open window, then run awa doctor --site " + r.job.Site
	}
}

func (r *run) hold(w state.Window, ttl time.Duration) {
	w.ID, w.Site, w.Browser, w.Opened, w.Expires = r.job.Window, r.job.Site, r.job.Browser, time.Now(), time.Now().Add(ttl)
	// The job lets go first: once the window is listed, another ask may take it.
	r.job.Window = ""
	r.warn(errors.Join(r.save(), r.c.windows(r.job.Browser).Put(w)))
}

func (r *run) closeWindow(ctx context.Context) {
	if r.job.Window != "" && !r.job.Borrowed && (!r.connected() || r.browser.CloseWindow(ctx, r.job.Window) != nil) {
		r.c.closeWindowOf(ctx, r.job) // over a new connection
	}
	r.job.Window = ""
}

func (r *run) windowGone(ctx context.Context) bool {
	return r.browser != nil && r.job.Window != "" && !openWindows(ctx, r.browser)[r.job.Window]
}
