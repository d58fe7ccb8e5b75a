package page

import (
	"context"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/text"
)

// events is what a page has done since a verb attached.
type events struct {
	heard     int64 // as Browser.Heard counts
	answering int   // dialogs whose answer is on its way
	dialogs   []Dialog
	declined  bool // a dialog was dismissed for want of an answer
	downloads []string
	opened    []string // addresses of new windows
	// requested is set while the page wants a navigation that has not begun.
	requested bool
	// navigating is set from the start of a navigation to its end.
	navigating bool
	// navigated and hopped are set by a new document, and by a move within one.
	navigated, hopped bool
	requests          map[proto.NetworkRequestID]bool
	chooser           *proto.PageFileChooserOpened
}

func (t *tab) watch(ctx context.Context, stream <-chan *rod.Message) {
	var guard sync.Once
	// deferred holds, by session, the dialogs that are left to another verb for now.
	deferred := map[proto.TargetSessionID]*proto.PageJavascriptDialogOpening{}
	var overdue <-chan time.Time
	for {
		var dialog proto.PageJavascriptDialogOpening
		select {
		case <-overdue:
			for session, d := range deferred {
				t.answer(ctx, session, d)
			}
			clear(deferred)
		case message, open := <-stream:
			switch {
			case !open:
				return
			case message.Load(&proto.PageJavascriptDialogClosed{}):
				delete(deferred, message.SessionID)
			case !message.Load(&dialog):
				if message.Load(&proto.PageWindowOpen{}) {
					guard.Do(func() { go t.keepAwake(ctx) })
				}
				t.record(func(e *events) { e.take(message, t.window.Page) })
			case t.driving.Load():
				t.answer(ctx, message.SessionID, &dialog)
			default:
				deferred[message.SessionID], overdue = &dialog, time.After(deference)
			}
			t.record(func(e *events) { e.heard++ })
		}
	}
}

func (t *tab) record(change func(*events)) {
	t.mu.Lock()
	change(&t.events)
	t.mu.Unlock()
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// frameStartedNavigating is newer than rod. The browser also sends it for a
// navigation that was under way before the verb attached.
type frameStartedNavigating struct{ FrameID proto.PageFrameID }

func (frameStartedNavigating) ProtoEvent() string { return "Page.frameStartedNavigating" }

func (e *events) take(message *rod.Message, page *rod.Page) {
	var (
		requested proto.PageFrameRequestedNavigation
		started   proto.PageFrameStartedLoading
		pending   frameStartedNavigating
		navigated proto.PageFrameNavigated
		hopped    proto.PageNavigatedWithinDocument
		stopped   proto.PageFrameStoppedLoading
		opened    proto.PageWindowOpen
		download  proto.PageDownloadWillBegin
		chooser   proto.PageFileChooserOpened
		sent      proto.NetworkRequestWillBeSent
		finished  proto.NetworkLoadingFinished
		failed    proto.NetworkLoadingFailed
	)
	switch {
	case message.Load(&requested) && requested.FrameID == page.FrameID:
		e.requested = requested.Disposition == proto.PageClientNavigationDispositionCurrentTab
	case message.Load(&started) && started.FrameID == page.FrameID, message.Load(&pending) && pending.FrameID == page.FrameID:
		e.requested, e.navigating = false, true
	case message.Load(&navigated) && navigated.Frame.ID == page.FrameID,
		// A page that had crashed when the verb attached tells nothing of its frames.
		message.Load(&proto.InspectorTargetReloadedAfterCrash{}) && message.SessionID == page.SessionID:
		e.requested, e.navigating, e.navigated = false, false, true
	case message.Load(&hopped) && hopped.FrameID == page.FrameID:
		e.requested, e.navigating, e.hopped = false, false, true
	case message.Load(&stopped) && stopped.FrameID == page.FrameID:
		e.requested, e.navigating = false, false
	case message.Load(&opened):
		e.opened = append(e.opened, opened.URL)
	case message.Load(&download):
		e.downloads = append(e.downloads, text.Clip(download.SuggestedFilename, 200))
	case message.Load(&chooser):
		e.chooser = &chooser
	case message.Load(&sent) && e.requests != nil:
		switch sent.Type {
		case proto.NetworkResourceTypeXHR, proto.NetworkResourceTypeFetch, proto.NetworkResourceTypeScript:
			e.requests[sent.RequestID] = true
		}
	case message.Load(&finished):
		delete(e.requests, finished.RequestID)
	case message.Load(&failed):
		delete(e.requests, failed.RequestID)
	}
}

func (t *tab) seen(test func(*events) bool) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return test(&t.events)
}

// catchUp waits for the events that the page sent before its last reply.
func (t *tab) catchUp(ctx context.Context) {
	heard := t.browser.Heard()
	t.await(ctx, silence, func(e *events) bool { return e.heard >= heard })
}

// await waits up to limit for the events to pass a test, and reports whether they do.
func (t *tab) await(ctx context.Context, limit time.Duration, test func(*events) bool) bool {
	over := time.After(left(ctx, limit))
	for !t.seen(test) {
		select {
		case <-t.changed:
		case <-over:
			return false
		case <-ctx.Done():
			return false
		}
	}
	return true
}
