package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// A run is a task's time on a page.
type run struct {
	*task
	recipe  *dsl.Recipe
	browser *browser.Browser
	window  *browser.Window
	session *interp.Session
	stage   string
	mode    string // the kind of chat that was asked for
	timeout time.Duration
}

func (r *run) close() {
	if r.session != nil {
		r.session.Close()
	}
	if r.browser != nil {
		r.browser.Close()
	}
}

func (r *run) connected() bool {
	if r.browser == nil {
		return false
	}
	select {
	case <-r.browser.Done():
		return false
	default:
		return true
	}
}

func (r *run) hooks(ask interp.Ask) interp.Ask {
	ask.OnStage = func(stage, message string) {
		if stage != r.stage {
			r.stage = stage
			r.progress(stage, message, time.Time{})
		}
	}
	ask.OnCheckpoint = func(point interp.Checkpoint) {
		r.job.Point = &point
		r.warn(r.save())
	}
	// After a reconnection the pieces would start over, so the rest comes with the result.
	if r.onText != nil && r.streamed.Len() == 0 {
		ask.OnText = func(piece string) {
			r.streamed.WriteString(piece)
			r.onText(piece)
		}
	}
	return ask
}

// perform runs the recipe in the kept window, the spare one or a new one.
func (r *run) perform(ctx context.Context, o *order, ask interp.Ask, kept *state.Window) (*interp.Answer, error) {
	if err := o.unchanged(); err != nil {
		return nil, err
	}
	if kept != nil {
		r.job.Borrowed, ask.Loaded, ask.Conversation = true, true, kept.Conversation
		if err := r.enter(ctx, kept.ID); errors.Is(err, browser.ErrGone) {
			r.c.windows(r.job.Browser).Take(kept.ID)
			return nil, noOpenChat(r.recipe)
		} else if err != nil {
			return nil, err
		}
		return r.session.Ask(ctx, ask)
	}
	if o.trial == nil && r.enterSpare(ctx, ask.StartURL(r.recipe)) {
		loaded := ask
		loaded.Loaded = true
		answer, err := r.session.Ask(ctx, loaded)
		// What an old page objects to may have passed since; only a new one can tell.
		if e, ok := errors.AsType[*fault.Error](err); !ok || r.job.Point != nil || !slices.Contains(passing, e.Code) {
			return answer, err
		}
	}
	if err := r.enter(ctx, r.job.Window); err != nil {
		return nil, err
	}
	return r.session.Ask(ctx, ask)
}

// passing lists the failures that a new load of the page may not repeat.
var passing = []fault.Code{fault.LoginRequired, fault.CaptchaRequired, fault.AccessBlocked, fault.SiteError, fault.SessionModeUnknown}

// enter starts a new session in the window with the id, or in a new window for "".
func (r *run) enter(ctx context.Context, id string) (err error) {
	if r.session != nil {
		r.session.Close()
		r.session = nil
	}
	switch {
	case id == "":
		// Not cut short by a cancel: a window must have its record, or nobody would close it.
		opening, cancel := tidying(ctx, 30*time.Second)
		r.window, err = r.browser.NewMarkedWindow(opening, r.job.ID)
		cancel()
	case r.window == nil || r.window.ID != id:
		r.window, err = r.browser.Window(ctx, id)
	}
	if err != nil {
		return err
	}
	r.job.Window = r.window.ID
	if err := r.save(); err != nil {
		return err
	}
	r.session, err = interp.New(ctx, r.window.Page, r.recipe)
	return err
}
