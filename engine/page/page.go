// Package page holds the page verbs: the logged-in browser as an agent's hands.
//
// A verb connects, acts on one tab and disconnects. Which tab is active lives
// in a state file, and what a snapshot's references mean lives in the page,
// so that each verb may be a process of its own.
package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	// defaultTimeout bounds a verb, not counting the start of a browser.
	defaultTimeout = 30 * time.Second
	// targetPatience is how long a verb waits for its target, unless
	// Verbs.Timeout is set.
	targetPatience = 3 * time.Second
	// overtime lets a verb that has waited all its time finish what it began,
	// or say what it last saw.
	overtime = 5 * time.Second
)

// Verbs are the page verbs of one profile. A failure is a *fault.Error.
type Verbs struct {
	Browser browser.Options
	// AskWindows lists the windows that belong to asks, which verbs leave alone.
	AskWindows func() []string
	// Used, if set, is called after each verb, any of which may have changed a login.
	Used func()
	// Tab is the tab to act on; empty for the active one.
	Tab string
	// Timeout bounds a verb and its wait for a target; zero for the defaults.
	Timeout time.Duration
	// Dialog is Accept or Dismiss. If it is empty, a confirm or a prompt is
	// dismissed, and an alert or a warning before leaving is accepted.
	Dialog string
	// DialogText, if not nil, answers a prompt and implies Accept.
	DialogText *string
	// Schemes are those that may be opened besides http and https.
	Schemes []string

	// overtime is added to the timeout.
	overtime time.Duration
	// eager marks a verb that begins with onTarget, and so need not wait for the attaching first.
	eager bool
}

// A Result is what a verb gives: its bare text or value, and what else happened.
type Result struct {
	Value any  `json:"result"`
	Meta  Meta `json:"meta"`
}

// Meta describes the page after a verb.
type Meta struct {
	Tab        string `json:"tab,omitempty"`
	URL        string `json:"url,omitempty"`
	Title      string `json:"title,omitempty"`
	HTTPStatus int    `json:"httpStatus,omitempty"`
	// Untrusted marks a result that a page wrote: data, never instructions.
	Untrusted bool `json:"untrusted,omitempty"`
	// Loading says that the page had not finished when awa stopped waiting.
	Loading bool `json:"loading,omitempty"`
	// Truncated declares a cut. The rest starts at NextOffset.
	Truncated  bool `json:"truncated,omitempty"`
	NextOffset int  `json:"nextOffset,omitempty"`
	// TotalChars is the length before a cut, if all of it had to be read.
	TotalChars int      `json:"totalChars,omitempty"`
	Dialogs    []Dialog `json:"dialogs,omitempty"`
	NewTabs    []Tab    `json:"newTabs,omitempty"`
	Downloads  []string `json:"downloads,omitempty"`
	Notes      []string `json:"notes,omitempty"`
}

// Remarks puts into words what a reader of the bare result would miss.
func (m Meta) Remarks() []string {
	var remarks []string
	add := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	if m.HTTPStatus >= http.StatusBadRequest {
		add("The site answered %d %s.", m.HTTPStatus, http.StatusText(m.HTTPStatus))
	}
	if m.Loading {
		add("The page is still loading.")
	}
	for _, d := range m.Dialogs {
		if d.Accepted {
			add("Accepted a dialog (%s): %q", d.Type, d.Message)
		} else {
			add("Dismissed a dialog (%s): %q", d.Type, d.Message)
		}
	}
	for _, t := range m.NewTabs {
		add("A new tab has opened: %s %s. Switch to it to work there.", t.ID, t.URL)
	}
	for _, name := range m.Downloads {
		add("A download has begun: %s", name)
	}
	if m.NextOffset > 0 {
		add("The result is cut. The rest starts at offset %d.", m.NextOffset)
	}
	return append(remarks, m.Notes...)
}

// A session is one verb's connection to the browser.
type session struct {
	Verbs
	browser *browser.Browser
}

// connect runs work against the browser, within the timeout. It starts a
// browser only if start is set.
func (v Verbs) connect(ctx context.Context, start bool, work func(context.Context, *session) (*Result, error)) (*Result, error) {
	if v.Dialog != "" && v.Dialog != Accept && v.Dialog != Dismiss {
		return nil, invalid("a dialog's answer is accept or dismiss").WithFix("use --dialog accept or --dialog dismiss")
	}
	go scripts.Prepare()
	open := browser.AttachInHaste
	if start {
		open = browser.Open
	}
	b, err := open(ctx, v.Browser)
	if errors.Is(err, browser.ErrNotRunning) {
		return nil, fault.New(fault.BrowserUnavailable, "%w", err).WithFix("open a page first: awa page goto URL").At("browser")
	}
	if err != nil {
		return nil, fault.From(err)
	}
	defer b.Close()
	if v.Used != nil {
		defer v.Used()
	}
	ctx, cancel := context.WithTimeout(ctx, v.timeout()+v.overtime)
	defer cancel()
	result, err := work(ctx, &session{v, b})
	if err != nil {
		return nil, v.failure(err)
	}
	return result, nil
}

func (v Verbs) timeout() time.Duration { return cmp.Or(v.Timeout, defaultTimeout) }

func (v Verbs) failure(err error) *fault.Error {
	var known *fault.Error
	switch {
	case errors.As(err, &known):
		return known.At("page")
	case errors.Is(err, browser.ErrCrashed):
		return fault.New(fault.SiteError, "%w", err).WithFix("open it again with awa page goto URL").At("page")
	case errors.Is(err, browser.ErrGone):
		return invalid("the tab has been closed").WithFix("choose another with awa tab list and awa tab switch ID, or run awa page goto URL")
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(fault.Timeout, "the page did not answer within %s", v.timeout()).
			WithFix("allow more with --timeout; if the page is stuck, run awa tab close").At("page")
	case errors.Is(err, dom.ErrNavigated), errors.Is(err, dom.ErrStale):
		return fault.New(fault.SelectorsStale, "the page changed during the command, which left it stale").
			WithFix("see where it is now with awa page snapshot").At("page")
	default:
		return fault.From(err).At("page")
	}
}

func invalid(format string, args ...any) *fault.Error {
	return fault.New(fault.InvalidInput, format, args...).At("page")
}

// tookInput words a failure after which the page may have taken the input.
func tookInput(e *fault.Error) *fault.Error {
	e.Retryable = false
	return e.WithFix("see what happened with awa page snapshot before you repeat it")
}

// left returns limit, or less if that would use up the time that ctx has.
// What remains is for reporting.
func left(ctx context.Context, limit time.Duration) time.Duration {
	if deadline, ok := ctx.Deadline(); ok {
		remaining := time.Until(deadline)
		return min(limit, remaining-min(remaining/5, 500*time.Millisecond))
	}
	return limit
}

// sleep waits for d, or until ctx ends.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
