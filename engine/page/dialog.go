package page

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/text"
)

// The answers to a dialog.
const (
	Accept  = "accept"
	Dismiss = "dismiss"
)

const (
	// maxDialogs is how many are reported: a page can open them in a loop.
	maxDialogs = 10
	// silence is how long a page may say nothing before a dialog is suspected.
	silence = 700 * time.Millisecond
)

// A Dialog is an alert, confirm, prompt or beforeunload that awa has answered.
type Dialog struct {
	// Type is "earlier" for one that opened between two verbs: the browser
	// tells neither its kind nor its words.
	Type     string `json:"type"`
	Message  string `json:"message,omitempty"`
	Accepted bool   `json:"accepted"`
}

// answer closes a dialog at once. Only the connection that saw it open can.
func (t *tab) answer(ctx context.Context, session proto.TargetSessionID, d *proto.PageJavascriptDialogOpening) {
	harmless := d.Type == proto.PageDialogTypeAlert || d.Type == proto.PageDialogTypeBeforeunload
	reply := proto.PageHandleJavaScriptDialog{
		Accept:     t.Dialog == Accept || t.Dialog == "" && (harmless || t.DialogText != nil),
		PromptText: d.DefaultPrompt,
	}
	if t.DialogText != nil {
		reply.PromptText = *t.DialogText
	}
	t.report(Dialog{Type: string(d.Type), Message: text.Clip(d.Message, 500), Accepted: reply.Accept})
	_, _ = t.window.Page.Call(ctx, string(session), reply.ProtoReq(), reply)
}

func (t *tab) report(d Dialog) {
	t.record(func(e *events) {
		e.requested = e.requested && d.Accepted
		if len(e.dialogs) < maxDialogs {
			e.dialogs = append(e.dialogs, d)
		}
	})
}

// unblock frees the tab, for as long as ctx lasts, from dialogs that opened
// while no verb was attached: its own, and those of tabs that share its thread.
func (t *tab) unblock(ctx context.Context) {
	for sleep(ctx, silence/2) == nil {
		if t.seen(func(e *events) bool { return e.navigating }) || !stuck(ctx, t.window.Page) {
			continue
		}
		windows, _ := t.browser.Windows(ctx)
		suspects := []string{t.window.ID}
		for _, w := range windows {
			if w.OpenerID == t.window.ID {
				suspects = append(suspects, w.ID)
			} else if w.ID == t.window.ID && w.OpenerID != "" {
				suspects = append(suspects, w.OpenerID)
			}
		}
		for i, id := range suspects {
			if t.seen(func(e *events) bool { return e.navigating }) || i > 0 && !stuck(ctx, t.window.Page) {
				break
			}
			if w, err := t.browser.Window(ctx, id); err == nil && t.dismissUnseen(ctx, w.Page) {
				t.report(Dialog{Type: "earlier"})
			}
		}
		// A page that is only slow is disturbed no more than once in a while.
		_ = sleep(ctx, 4*silence)
	}
}

// stuck reports whether a page is silent, though it is not running a script:
// this call interrupts those.
func stuck(ctx context.Context, page *rod.Page) bool {
	probe, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	_, err := proto.PerformanceGetMetrics{}.Call(page.Context(probe))
	return errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
}

// dismissUnseen reports whether it closed a dialog. The protocol has no call
// for one that it did not see open, but the browser closes dialogs when a
// navigation starts, and one to a fragment keeps the document as it is.
func (t *tab) dismissUnseen(ctx context.Context, page *rod.Page) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*silence)
	defer cancel()
	page = page.Context(ctx)
	history, err := proto.PageGetNavigationHistory{}.Call(page)
	if err != nil || history.CurrentIndex < 0 || history.CurrentIndex >= len(history.Entries) {
		return false
	}
	here := history.Entries[history.CurrentIndex]
	stream := t.browser.Rod().Context(ctx).Event()
	go func() {
		// The usual kinds of transition would make this a reload.
		hop := proto.PageNavigate{URL: here.URL, TransitionType: proto.PageTransitionTypeAutoBookmark}
		if strings.Contains(here.URL, "#") {
			_, _ = hop.Call(page.Context(context.WithoutCancel(ctx)))
			return
		}
		hop.URL += "#"
		if _, err := hop.Call(page.Context(context.WithoutCancel(ctx))); err == nil {
			_ = proto.PageNavigateToHistoryEntry{EntryID: here.ID}.Call(page.Context(context.WithoutCancel(ctx)))
		}
	}()
	for message := range stream {
		if message.SessionID == page.SessionID && message.Load(&proto.PageJavascriptDialogClosed{}) {
			return true
		}
	}
	return false
}
