package page

import (
	"context"
	"strings"
	"sync"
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
	silence = 500 * time.Millisecond
	// deference is how long a verb that only watches leaves a dialog to one that may have caused it.
	deference = 400 * time.Millisecond
)

// A Dialog is an alert, confirm, prompt or beforeunload that awa has answered.
type Dialog struct {
	// Type is "earlier" for one that opened between two verbs: the browser
	// tells neither its kind nor its words.
	Type     string `json:"type"`
	Message  string `json:"message,omitempty"`
	Accepted bool   `json:"accepted"`
}

// drive makes the page's dialogs this verb's to answer, ahead of others on the tab.
func (t *tab) drive() { t.driving.Store(true) }

// answer closes a dialog. Only a connection that saw it open can.
func (t *tab) answer(ctx context.Context, session proto.TargetSessionID, d *proto.PageJavascriptDialogOpening) {
	harmless := d.Type == proto.PageDialogTypeAlert || d.Type == proto.PageDialogTypeBeforeunload
	reply := proto.PageHandleJavaScriptDialog{
		Accept:     t.Dialog == Accept || t.Dialog == "" && (harmless || t.DialogText != nil),
		PromptText: d.DefaultPrompt,
	}
	if t.DialogText != nil {
		reply.PromptText = *t.DialogText
	}
	if !reply.Accept && t.Dialog == "" {
		t.record(func(e *events) { e.declined = true })
	}
	t.record(func(e *events) { e.answering++ })
	defer t.record(func(e *events) { e.answering-- })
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

// rouse finishes the attaching, and reports whether the page had to be woken.
func (t *tab) rouse(ctx context.Context) (bool, error) {
	silent, err := t.silent()
	if silent && err == nil {
		err = t.wake(ctx)
		t.catchUp(ctx)
		t.record(func(e *events) { e.hopped, e.navigated = false, false })
	}
	return silent, err
}

// wake returns once the page answers. A dialog that opened while no verb was
// attached keeps it silent, as does one in a tab that shares its thread.
func (t *tab) wake(ctx context.Context) error {
	awake := make(chan error, 1)
	go func() { awake <- proto.PageEnable{}.Call(t.world.Page(ctx)) }()
	for pause := silence; ; pause *= 2 {
		select {
		case err := <-awake:
			return err
		case <-time.After(pause):
		}
		// A pending navigation holds calls back too, and must not be cancelled.
		if t.seen(func(e *events) bool { return e.navigating }) || !blocked(t.world.Page(ctx)) {
			continue
		}
		if len(awake) == 0 {
			t.clearDialogs(ctx)
		}
	}
}

// keepAwake wakes the page again and again. A window that it has just opened
// may show a dialog, on the same thread, before anyone can listen to it.
func (t *tab) keepAwake(ctx context.Context) {
	for t.wake(ctx) == nil && sleep(ctx, silence) == nil {
	}
}

// clearDialogs dismisses an unseen dialog. The browser does not say which of
// the tabs on a thread shows it, and none of them can answer until it is gone.
func (t *tab) clearDialogs(ctx context.Context) {
	t.clearing.Lock()
	defer t.clearing.Unlock()
	windows, _ := t.browser.Windows(ctx)
	suspects := []string{t.window.ID}
	for _, w := range windows {
		if w.OpenerID == t.window.ID {
			suspects = append(suspects, w.ID)
		} else if w.ID == t.window.ID && w.OpenerID != "" {
			suspects = append(suspects, w.OpenerID)
		}
	}
	var all sync.WaitGroup
	for _, id := range suspects {
		all.Go(func() {
			w := t.window
			if id != w.ID {
				var err error
				if w, err = t.browser.Borrow(ctx, id); err != nil || w.SetUp(ctx) != nil {
					return
				}
			}
			if t.dismissUnseen(ctx, w.Page) {
				t.report(Dialog{Type: "earlier"})
			}
		})
	}
	all.Wait()
}

// blocked tells a silent page that shows a dialog from one that is busy: the
// browser drops input for the first at once, and queues it for the second.
// The input is the release of no key.
func blocked(page *rod.Page) bool {
	ctx, cancel := context.WithTimeout(page.GetContext(), silence)
	defer cancel()
	return proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyUp}.Call(page.Context(ctx)) == nil
}

// dismissUnseen reports whether it closed a dialog. The protocol has no call
// for one that it did not see open, but the browser closes dialogs when a
// navigation starts, and one to a fragment keeps the document as it is.
func (t *tab) dismissUnseen(ctx context.Context, page *rod.Page) bool {
	ctx, cancel := context.WithTimeout(ctx, 10*silence)
	defer cancel()
	page = page.Context(ctx)
	history, err := proto.PageGetNavigationHistory{}.Call(page)
	if err != nil || history.CurrentIndex < 0 || history.CurrentIndex >= len(history.Entries) {
		return false
	}
	here := history.Entries[history.CurrentIndex]
	// The usual kinds of transition would make this a reload.
	hop := proto.PageNavigate{URL: here.URL, TransitionType: proto.PageTransitionTypeAutoBookmark}
	if !strings.Contains(here.URL, "#") {
		hop.URL += "#"
	}
	stream := t.browser.Rod().Context(ctx).Event()
	if _, err := hop.Call(page); err != nil {
		return false
	}
	closed := false
	for message := range stream {
		var hopped proto.PageNavigatedWithinDocument
		switch {
		case message.SessionID != page.SessionID:
		case message.Load(&proto.PageJavascriptDialogClosed{}):
			closed = true
		case message.Load(&hopped) && hopped.URL == here.URL:
			return closed
		case message.Load(&hopped) && hopped.URL == hop.URL:
			// In a new blank window the hop has replaced the only entry.
			if (proto.PageNavigateToHistoryEntry{EntryID: here.ID}).Call(page) != nil {
				return closed
			}
		}
	}
	return closed
}
