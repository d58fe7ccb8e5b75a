package browser

import (
	"context"
	"encoding/json"
	"errors"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// A Window is an attached page. Make calls on Page.Context(ctx); once the
// window has closed they fail with ErrGone, and Page.GetContext() is done.
type Window struct {
	ID   string
	Page *rod.Page

	browser *Browser
	// forget drops what rod keeps of the page.
	forget func()
}

// WindowInfo describes a page without attaching to it.
type WindowInfo struct {
	ID       string `json:"id"`
	URL      string `json:"url"`
	Title    string `json:"title"`
	OpenerID string `json:"openerId,omitempty"`
}

// NewWindow opens a blank page of desktop size, out of the user's way. It
// runs as if it were in front and had the focus.
func (b *Browser) NewWindow(ctx context.Context) (*Window, error) { return b.NewMarkedWindow(ctx, "") }

// NewMarkedWindow is NewWindow for a window that CloseMarked can find while
// it is blank, should its opener be killed before it has noted the id.
func (b *Browser) NewMarkedWindow(ctx context.Context, mark string) (*Window, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A call abandoned halfway would leave a window that nobody knows of.
	patient, cancel := context.WithTimeout(context.WithoutCancel(ctx), startTimeout)
	defer cancel()
	id, err := b.create(patient, blank(mark))
	if err != nil {
		return nil, err
	}
	w, err := b.readyWindow(ctx, id, startTimeout)
	if err != nil {
		_ = b.CloseWindow(patient, id)
	}
	return w, err
}

func blank(mark string) string { return strings.TrimSuffix("about:blank#"+mark, "#") }

// CloseMarked closes the blank windows that were opened with the mark.
func (b *Browser) CloseMarked(ctx context.Context, mark string) error {
	windows, err := b.Windows(ctx)
	for _, w := range windows {
		if w.URL == blank(mark) {
			err = errors.Join(err, b.CloseWindow(ctx, w.ID))
		}
	}
	return err
}

// frontTab is the address of the blank tab that stays in front of awa's own.
const frontTab = "about:blank#awa"

// create opens a page. Where it can be seen, that is a tab behind another: a
// click in a window's front tab raises the window and takes the user's keyboard.
func (b *Browser) create(ctx context.Context, address string) (id string, err error) {
	if b.rec.Headless {
		return b.createWindow(ctx, address)
	}
	pages, err := b.pages(ctx)
	if err == nil && len(pages) == 0 {
		_, err = b.createWindow(ctx, frontTab)
	}
	if err != nil {
		return "", err
	}
	res, err := proto.TargetCreateTarget{URL: address, Background: true}.Call(b.rod.Context(ctx))
	if err != nil {
		return "", err
	}
	return string(res.TargetID), nil
}

func (b *Browser) createWindow(ctx context.Context, address string) (id string, err error) {
	call := struct {
		proto.TargetCreateTarget
		State proto.BrowserWindowState `json:"windowState,omitempty"`
	}{TargetCreateTarget: proto.TargetCreateTarget{
		URL: address, NewWindow: true, Background: true, Width: new(windowWidth), Height: new(windowHeight),
	}}
	// Some window managers stack even an unfocused new window on top.
	if runtime.GOOS == "linux" && !b.rec.Headless {
		call.State = proto.BrowserWindowStateMinimized
	}
	raw, err := b.conn.Call(ctx, "", call.ProtoReq(), call)
	if err != nil {
		return "", err
	}
	var res proto.TargetCreateTargetResult
	err = json.Unmarshal(raw, &res)
	return string(res.TargetID), err
}

// Window attaches to a page, or returns ErrGone. It succeeds also if the
// page is frozen, has crashed or shows a dialog, after a second at most.
func (b *Browser) Window(ctx context.Context, id string) (*Window, error) {
	return b.readyWindow(ctx, id, pagePatience)
}

// Borrow is Window for a page that short-lived connections come to one after
// another. They may share a session, in which only the Page domain and the
// handles in ObjectGroup are reset, so they must leave no other state in it.
// The caller finishes the attaching with SetUp, and may read the page meanwhile.
func (b *Browser) Borrow(ctx context.Context, id string) (*Window, error) {
	return b.attachWindow(ctx, id, true)
}

// SetUp finishes the attaching of a borrowed window, and waits as Window does.
func (w *Window) SetUp(ctx context.Context) error {
	return gone(w.browser.setUp(ctx, w.Page, pagePatience))
}

// pagePatience is how long a page that may be stuck has to answer the attaching.
const pagePatience = time.Second

func (b *Browser) readyWindow(ctx context.Context, id string, patience time.Duration) (*Window, error) {
	w, err := b.attachWindow(ctx, id, false)
	if err != nil {
		return nil, err
	}
	if err := b.setUp(ctx, w.Page, patience); err != nil {
		w.forget()
		return nil, gone(err)
	}
	return w, nil
}

func (b *Browser) attachWindow(ctx context.Context, id string, borrow bool) (*Window, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	target := proto.TargetTargetID(id)
	// The page keeps the context that it is attached with, so that one has to
	// last; ctx may end it only during the attaching.
	session, cancel := context.WithCancel(NoWait(b.conn.ctx, proto.PageEnable{}.ProtoReq()))
	if borrow {
		session = instead(session, borrowing{proto.TargetAttachToTarget{TargetID: target, Flatten: true}, true})
	}
	stop := context.AfterFunc(ctx, cancel)
	page, err := b.rod.Context(session).PageFromTarget(target)
	if !stop() {
		err = ctx.Err()
	}
	if err == nil && page.GetContext().Err() != nil { // from rod's cache, and closed since
		err = ErrGone
	}
	forget := func() {
		cancel()
		b.rod.RemoveState(target)
	}
	if err != nil {
		forget()
		return nil, gone(err)
	}
	context.AfterFunc(page.GetContext(), cancel)
	return &Window{ID: id, Page: page, browser: b, forget: forget}, nil
}

// setUp emulates the focus and waits for the page to confirm it: a renderer
// can crash if it is made to navigate while the first calls are unanswered.
func (b *Browser) setUp(ctx context.Context, page *rod.Page, patience time.Duration) error {
	report := proto.InspectorEnable{} // tells of an earlier crash
	if err := report.Call(page.Context(NoWait(ctx, report.ProtoReq()))); err != nil && !errors.Is(err, ErrCrashed) {
		return err
	}
	bounded, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := proto.EmulationSetFocusEmulationEnabled{Enabled: true}.Call(page.Context(bounded))
	if err == nil && !b.rec.Headless {
		// A page out of sight draws a few frames a second, unless it is being
		// captured. This capture is two pixels wide and all but never sent.
		capture := proto.PageStartScreencast{MaxWidth: new(2), MaxHeight: new(2), EveryNthFrame: new(1 << 30)}
		_ = capture.Call(page.Context(bounded)) // without it the page is only slower
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, ErrCrashed) {
		return ctx.Err()
	}
	return err
}

// gone turns the browser's complaint about an unknown target into ErrGone.
func gone(err error) error {
	var e *cdp.Error
	if errors.As(err, &e) && strings.HasPrefix(e.Message, "No target") {
		return ErrGone
	}
	return err
}

// Windows lists the open pages.
func (b *Browser) Windows(ctx context.Context) ([]WindowInfo, error) {
	pages, err := b.pages(ctx)
	return slices.DeleteFunc(pages, func(w WindowInfo) bool { return w.URL == frontTab }), err
}

func (b *Browser) pages(ctx context.Context) ([]WindowInfo, error) {
	res, err := proto.TargetGetTargets{}.Call(b.rod.Context(ctx))
	if err != nil {
		return nil, err
	}
	var windows []WindowInfo
	for _, t := range res.TargetInfos {
		// A subtype marks a page that is only being rendered ahead.
		if t.Type == proto.TargetTargetInfoTypePage && t.Subtype == "" && !strings.HasPrefix(t.URL, "devtools://") {
			windows = append(windows, WindowInfo{string(t.TargetID), t.URL, t.Title, string(t.OpenerID)})
		}
	}
	return windows, nil
}

// CloseWindow closes a page without asking it, and does not wait until it has
// gone. Closing one that is already gone is no error, and closing the last
// does not quit the browser.
func (b *Browser) CloseWindow(ctx context.Context, id string) error {
	if b.rec.External { // it was not started so as to outlive its windows
		windows, err := b.pages(ctx)
		if err == nil && len(windows) == 1 && windows[0].ID == id {
			_, err = proto.TargetCreateTarget{URL: "about:blank", Background: true}.Call(b.rod.Context(ctx))
		}
		if err != nil {
			return err
		}
	}
	b.rod.RemoveState(proto.TargetTargetID(id))
	_, err := proto.TargetCloseTarget{TargetID: proto.TargetTargetID(id)}.Call(b.rod.Context(ctx))
	if errors.Is(gone(err), ErrGone) {
		return nil
	}
	return err
}

// Close is CloseWindow for this window.
func (w *Window) Close(ctx context.Context) error { return w.browser.CloseWindow(ctx, w.ID) }

// Show brings the window to the front, for a gate that needs the person.
func (w *Window) Show(ctx context.Context) error {
	return gone(proto.TargetActivateTarget{TargetID: proto.TargetTargetID(w.ID)}.Call(w.browser.rod.Context(ctx)))
}
