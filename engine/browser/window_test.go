//go:build linux

package browser_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"go.uber.org/goleak"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/browser/browsertest"
)

const threeFrames = `(async () => { for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)
	return [document.hasFocus(), document.visibilityState, innerWidth >= 1200].join() })()`

func TestWindowOutlivesItsConnection(t *testing.T) {
	first := browsertest.Open(t)
	w := newWindow(t, first)
	if got := eval(t, w, "window.kept = 7; "+threeFrames); got != "true,visible,true" {
		t.Errorf("focus, visibility, width: %s", got)
	}
	first.Close()
	if _, err := evaluate(t.Context(), w, "1"); !errors.Is(err, browser.ErrDisconnected) {
		t.Errorf("after Close: %v", err)
	}

	b := browsertest.Open(t)
	w, err := b.Window(t.Context(), w.ID)
	check(t, err)
	if got := eval(t, w, "kept"); got != "7" {
		t.Errorf("kept = %s", got)
	}
	closeAll(t, b)
	if _, err := b.Window(t.Context(), w.ID); !errors.Is(err, browser.ErrGone) {
		t.Errorf("attaching to a closed window: %v", err)
	}
	check(t, w.Close(t.Context()))
	eval(t, newWindow(t, b), "1")
}

func TestClosingAWindowFailsItsCalls(t *testing.T) {
	w := newWindow(t, browsertest.Open(t))
	failed := make(chan error)
	go func() {
		_, err := evaluate(t.Context(), w, "window.waiting = new Promise(() => {})")
		failed <- err
	}()
	eventually(t, "the call waits", func() bool { return eval(t, w, "!!window.waiting") == "true" })
	check(t, browsertest.Open(t).CloseWindow(t.Context(), w.ID))
	if err := <-failed; err == nil || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("pending call: %v", err)
	}
	<-w.Page.GetContext().Done()
	if _, err := evaluate(t.Context(), w, "1"); !errors.Is(err, browser.ErrGone) {
		t.Errorf("later call: %v", err)
	}
}

func TestFrozenWindowHoldsNothingUp(t *testing.T) {
	first := browsertest.Open(t)
	frozen := newWindow(t, first)
	short, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	if _, err := evaluate(short, frozen, "for (;;);"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("endless script: %v", err)
	}
	b := browsertest.Open(t)
	frozen, err := b.Window(t.Context(), frozen.ID)
	check(t, err)
	eval(t, newWindow(t, b), "1")
	closeAll(t, b)
	<-frozen.Page.GetContext().Done()
}

func TestCrashedPageFailsItsCalls(t *testing.T) {
	site, _ := cookieSite(t)
	w := visit(t, browsertest.Open(t), site)
	if err := (proto.PageCrash{}).Call(w.Page.Context(t.Context())); !errors.Is(err, browser.ErrCrashed) {
		t.Errorf("pending call: %v", err)
	}
	w, err := browsertest.Open(t).Window(t.Context(), w.ID)
	check(t, err)
	eventually(t, "the crash is known", func() bool {
		_, err := evaluate(t.Context(), w, "1")
		return errors.Is(err, browser.ErrCrashed)
	})
	_, err = proto.PageNavigate{URL: site}.Call(w.Page.Context(t.Context()))
	check(t, err)
	eval(t, w, "1")
	check(t, w.Close(t.Context()))
}

func TestClientsKeepTheirOwnAnswers(t *testing.T) {
	for i := range 3 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			w := newWindow(t, browsertest.Open(t))
			defer func() { check(t, w.Close(t.Context())) }()
			for n := range 20 {
				if got, want := eval(t, w, fmt.Sprintf(`"%d-%d"`, i, n)), fmt.Sprintf("%d-%d", i, n); got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
			big := strings.Repeat(fmt.Sprintf(`%d é ,"sessionId":"A"}`, i), 100_000)
			if got := eval(t, w, "`"+big+"`"); got != big {
				t.Errorf("got %d bytes back, want %d", len(got), len(big))
			}
		})
	}
}

func TestCloseLeavesNothingBehind(t *testing.T) {
	watcher := browsertest.Open(t)
	id := newWindow(t, watcher).ID
	before := goleak.IgnoreCurrent()
	own := newWindow(t, watcher)
	check(t, own.Close(t.Context()))
	for range 20 {
		b := browsertest.Open(t)
		w, err := b.Window(t.Context(), id)
		check(t, err)
		w.Page.Event()
		b.Close()
		<-b.Done()
	}
	<-own.Page.GetContext().Done()
	goleak.VerifyNone(t, before)

	first := browsertest.Open(t)
	id = newWindow(t, first).ID
	first.Close()
	eventually(t, "the relay has detached the client's window", func() bool {
		res, err := proto.TargetGetTargetInfo{TargetID: proto.TargetTargetID(id)}.Call(watcher.Rod())
		return err == nil && !res.TargetInfo.Attached
	})
	closeAll(t, watcher)
}

func TestVisibleWindowsStayBehind(t *testing.T) {
	desktop(t)
	onTop := func() string { return xdotool("mousemove", "700", "500", "getmouselocation") }
	bare := onTop()
	site, _ := cookieSite(t)
	o := own(t)
	o.Headless = nil
	b := open(t, o)
	if info := b.Info(); info.Headless || !info.Display {
		t.Fatalf("with a display: %+v", info)
	}
	// Another browser's window stands for the program in which the user types.
	other := own(t)
	other.Headless = nil
	users := newWindow(t, open(t, other))
	eval(t, users, `document.title = "typing here"`)
	check(t, users.Show(t.Context()))
	focused := func() string { return xdotool("getactivewindow", "getwindowname") }
	eventually(t, "Show has raised the window", func() bool { return strings.HasPrefix(focused(), "typing here") })

	// A window has the focus before the window manager has finished drawing it.
	var before string
	eventually(t, "the user's window is on top", func() bool {
		before = onTop()
		return before != bare
	})

	w := visit(t, b, site)
	eval(t, w, `document.title = "asking"`)
	for _, kind := range []proto.InputDispatchMouseEventType{proto.InputDispatchMouseEventTypeMousePressed, proto.InputDispatchMouseEventTypeMouseReleased} {
		check(t, proto.InputDispatchMouseEvent{Type: kind, X: 50, Y: 50, Button: proto.InputMouseButtonLeft, ClickCount: 1}.Call(w.Page))
	}
	if got := eval(t, w, threeFrames); got != "true,visible,true" {
		t.Errorf("focus, visibility, width: %s", got)
	}
	if got := focused(); !strings.HasPrefix(got, "typing here") {
		t.Errorf("the focus moved to %q", got)
	}
	// The minimising of a new window is animated.
	eventually(t, "the user's window is still on top", func() bool { return onTop() == before })

	visit(t, b, site+"/login")
	closeAll(t, b)
	b.Close()
	again := open(t, o)
	if again.Info().Instance != b.Info().Instance {
		t.Error("closing the last window ended the browser")
	}
	wantCookies(t, again, site)
}

func BenchmarkOpen(b *testing.B) {
	browsertest.Open(b)
	for b.Loop() {
		c, err := browser.Open(b.Context(), browsertest.Options())
		check(b, err)
		c.Close()
	}
}

func BenchmarkWindow(b *testing.B) {
	c := browsertest.Open(b)
	for b.Loop() {
		w := newWindow(b, c)
		eval(b, w, "1")
		check(b, w.Close(b.Context()))
	}
}
