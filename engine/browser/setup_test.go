//go:build linux

package browser_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/browser/browsertest"
	"github.com/awa-cli/awa/internal/fault"
)

func TestMain(m *testing.M) {
	if job := os.Getenv(jobVariable); job != "" {
		if err := runJob(job, os.Getenv(stateVariable)); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	browsertest.Main(m)
}

// own returns options for a browser of the test's own, stopped at its end.
func own(t *testing.T) browser.Options {
	o := browsertest.Options()
	o.StateDir, o.Wait = t.TempDir(), 0
	stopAtEnd(t, o)
	return o
}

func stopAtEnd(t *testing.T, o browser.Options) {
	o.Force = true
	t.Cleanup(func() { check(t, browser.Stop(context.Background(), o)) })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, o browser.Options) *browser.Browser {
	t.Helper()
	b, err := browser.Open(t.Context(), o)
	check(t, err)
	t.Cleanup(b.Close)
	return b
}

// refusal checks an error's code, and that its message or fix has the words.
func refusal(t *testing.T, err error, code fault.Code, words ...string) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Fatalf("got %v, want %s", err, code)
	}
	e := fault.From(err)
	for _, w := range words {
		if e.Fix == "" || !strings.Contains(e.Message+e.Fix, w) {
			t.Errorf("no %q in %q, fix %q", w, e.Message, e.Fix)
		}
	}
}

func eventually(t testing.TB, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !ok(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

func evaluate(ctx context.Context, w *browser.Window, js string) (string, error) {
	res, err := proto.RuntimeEvaluate{Expression: js, AwaitPromise: true, ReturnByValue: true}.Call(w.Page.Context(ctx))
	if err != nil {
		return "", err
	}
	return res.Result.Value.String(), nil
}

func eval(t testing.TB, w *browser.Window, js string) string {
	t.Helper()
	s, err := evaluate(t.Context(), w, js)
	check(t, err)
	return s
}

func newWindow(t testing.TB, b *browser.Browser) *browser.Window {
	t.Helper()
	w, err := b.NewWindow(t.Context())
	check(t, err)
	return w
}

func visit(t *testing.T, b *browser.Browser, address string) *browser.Window {
	t.Helper()
	w := newWindow(t, b)
	res, err := proto.PageNavigate{URL: address}.Call(w.Page.Context(t.Context()))
	if err != nil || res.ErrorText != "" {
		t.Fatalf("navigating: %+v, %v", res, err)
	}
	eventually(t, "the page has loaded", func() bool {
		s, _ := evaluate(t.Context(), w, `location.protocol + document.readyState`)
		return s == "http:complete"
	})
	return w
}

func closeAll(t *testing.T, b *browser.Browser) {
	t.Helper()
	windows, err := b.Windows(t.Context())
	check(t, err)
	for _, w := range windows {
		check(t, b.CloseWindow(t.Context(), w.ID))
	}
	eventually(t, "no window is left", func() bool {
		windows, err := b.Windows(t.Context())
		return err == nil && len(windows) == 0
	})
}

// cookieSite sets a lasting and a session cookie at /login, whose page then
// reports on signedIn.
func cookieSite(t *testing.T) (address string, signedIn <-chan struct{}) {
	seen := make(chan struct{}, 8)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/login":
			w.Header().Add("Set-Cookie", "lasting=1; Max-Age=3600")
			w.Header().Add("Set-Cookie", "session=1")
			_, _ = io.WriteString(w, `<script>fetch("/seen")</script>`)
		case "/seen":
			seen <- struct{}{}
		default:
			_, _ = io.WriteString(w, "<p>home")
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, seen
}

func wantCookies(t *testing.T, b *browser.Browser, site string) {
	t.Helper()
	if got := eval(t, visit(t, b, site), `document.cookie.split("; ").sort().join()`); got != "lasting=1,session=1" {
		t.Errorf("cookies: %q", got)
	}
	if windows, err := b.Windows(t.Context()); err != nil || len(windows) != 1 {
		t.Errorf("earlier tabs came back: %v, %v", windows, err)
	}
}

// script writes a shell script in which $BROWSER is the real browser.
func script(t *testing.T, name, body string) string {
	t.Helper()
	info, err := browser.Inspect(t.Context(), browsertest.Options())
	check(t, err)
	path := filepath.Join(t.TempDir(), name)
	syscall.ForkLock.RLock() // a fork would inherit the open file, and make it busy
	defer syscall.ForkLock.RUnlock()
	check(t, os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\nBROWSER='%s'\n%s\n", info.Path, body), 0o700))
	return path
}

// background runs a program until the test ends.
func background(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	check(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

// desktop points DISPLAY at a new X server with a window manager.
func desktop(t *testing.T) {
	t.Helper()
	t.Setenv("DISPLAY", browsertest.Display(t))
	t.Setenv("WAYLAND_DISPLAY", "")
	background(t, exec.Command("openbox"))
	eventually(t, "the window manager runs", func() bool { return xdotool("get_num_desktops") != "" })
}

func xdotool(args ...string) string {
	out, _ := exec.Command("xdotool", args...).Output()
	return strings.TrimSpace(string(out))
}

func running(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

// relayOf returns the id of the relay that works under the state folder, or 0.
func relayOf(o browser.Options) (pid int) {
	all, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range all {
		cwd, _ := os.Readlink(dir + "/cwd")
		if args, _ := os.ReadFile(dir + "/cmdline"); strings.HasPrefix(cwd, o.StateDir+"/") && strings.Contains(string(args), "awa-relay") {
			_, _ = fmt.Sscanf(dir, "/proc/%d", &pid)
		}
	}
	return pid
}
