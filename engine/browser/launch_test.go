//go:build linux

package browser_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
)

func listen(t *testing.T) (net.Listener, int) {
	l, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	t.Cleanup(func() { _ = l.Close() })
	address, _ := l.Addr().(*net.TCPAddr)
	return l, address.Port
}

func freePort(t *testing.T) int {
	l, port := listen(t)
	check(t, l.Close())
	return port
}

func TestFailedStarts(t *testing.T) {
	const note = `echo $! > "$0.pid"`
	for _, c := range []struct{ name, body, words string }{
		{"exits", `printf 'libnss3.so: cannot open\033[31m\n' >&2; exit 127`, "(exit status 127): libnss3.so: cannot open[31m"},
		{"hangs", "echo thinking; sleep 60 & " + note + "; wait", "did not answer within 1s: thinking"},
		{"forks and exits", "sleep 60 & " + note, "did not answer"},
		{"is a snap", "# /snap/bin/chromium\nexit 1", "is a snap"},
		{"refuses its default profile", "echo DevTools remote debugging requires a non-default data directory; exit 1", "browser.profile_dir"},
	} {
		for _, transport := range []string{"pipe", "port"} {
			t.Run(c.name+" on a "+transport, func(t *testing.T) {
				t.Parallel()
				o := browser.Impatient(own(t), time.Second)
				if o.Path = script(t, "fake", c.body); transport == "port" {
					o.Port = freePort(t)
				}
				_, err := browser.Open(t.Context(), o)
				refusal(t, err, fault.BrowserUnavailable, c.words)
				noted, _ := os.ReadFile(o.Path + ".pid")
				pid, _ := strconv.Atoi(strings.TrimSpace(string(noted)))
				eventually(t, "nothing is left running", func() bool { return !running(pid) && relayOf(o) == 0 })
			})
		}
	}
}

func TestRefusalsBeforeAnyStart(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	_, silent := listen(t)
	for words, c := range map[string]struct {
		change func(*browser.Options)
		code   fault.Code
	}{
		"AWA_CHROME_PATH":       {func(o *browser.Options) { o.Path = "/no/such/browser" }, fault.BrowserUnavailable},
		"--headless":            {func(o *browser.Options) { o.Headless = new(false) }, fault.BrowserUnavailable},
		"something listens":     {func(o *browser.Options) { o.Port = silent }, fault.BrowserUnavailable},
		"cannot name a profile": {func(o *browser.Options) { o.Profile = "../other" }, fault.InvalidInput},
		"chrome, edge":          {func(o *browser.Options) { o.Path, o.Preferred = "", "firefox" }, fault.InvalidInput},
	} {
		o := own(t)
		c.change(&o)
		_, err := browser.Open(t.Context(), o)
		refusal(t, err, c.code, words)
	}
	refusal(t, browser.Login(t.Context(), own(t), "http://127.0.0.1/", nil), fault.BrowserUnavailable, "needs a display")
	refusal(t, browser.Login(t.Context(), own(t), "--renderer-cmd-prefix=x", nil), fault.InvalidInput, "https")
	if _, err := browser.Attach(t.Context(), own(t)); !errors.Is(err, browser.ErrNotRunning) {
		t.Errorf("Attach: %v", err)
	}
}

func TestColdStartsShareOneBrowser(t *testing.T) {
	o := own(t)
	o.StateDir = filepath.Join(o.StateDir, strings.Repeat("too long for a socket ", 6))
	o.Path = script(t, "launcher", `echo started >> "$0.log"; "$BROWSER" --lang=de "$@" &`)
	stopAtEnd(t, o)
	instances := make([]string, 8)
	var all sync.WaitGroup
	for i := range instances {
		all.Go(func() {
			b, err := browser.Open(t.Context(), o)
			if err != nil {
				t.Error(err)
				return
			}
			instances[i] = b.Info().Instance
			b.Close()
		})
	}
	all.Wait()
	if log, _ := os.ReadFile(o.Path + ".log"); string(log) != "started\n" || len(slices.Compact(instances)) != 1 {
		t.Errorf("launches %q, instances %q", log, instances)
	}
}

func TestRecoveryFromCrashes(t *testing.T) {
	o := own(t)
	b := open(t, o)
	w := newWindow(t, b)
	failed := make(chan error)
	go func() {
		_, err := evaluate(t.Context(), w, "window.waiting = new Promise(() => {})")
		failed <- err
	}()
	eventually(t, "the call waits", func() bool { return eval(t, w, "!!window.waiting") == "true" })
	check(t, syscall.Kill(b.Info().PID, syscall.SIGKILL))
	if err := <-failed; !errors.Is(err, browser.ErrDisconnected) {
		t.Errorf("pending call: %v", err)
	}
	<-b.Done()
	eventually(t, "the relay has ended", func() bool { return relayOf(o) == 0 })

	// As after a container's restart: another host name, and a reused id.
	lock := filepath.Join(b.Info().ProfileDir, "SingletonLock")
	check(t, os.Remove(lock))
	check(t, os.Symlink(fmt.Sprintf("elsewhere-%d", os.Getpid()), lock))
	second := open(t, o) // while the first is not yet closed
	if second.Info().Instance == b.Info().Instance {
		t.Error("the instance did not change")
	}

	check(t, os.Truncate(filepath.Join(o.StateDir, "run", "default", "browser.json"), 9))
	if got := open(t, o).Info(); got.PID != second.Info().PID {
		t.Errorf("a damaged record lost the browser: %+v", got)
	}

	// With its relay the browser ends, and the next command waits for that.
	check(t, syscall.Kill(relayOf(o), syscall.SIGKILL))
	<-second.Done()
	third := open(t, o)
	eventually(t, "the browser has ended", func() bool { return !running(second.Info().PID) })

	check(t, syscall.Kill(third.Info().PID, syscall.SIGSTOP))
	o = browser.Impatient(o, 500*time.Millisecond)
	_, err := browser.Open(t.Context(), o)
	refusal(t, err, fault.BrowserUnavailable, "awa browser stop")
	hasty, err := browser.AttachInHaste(t.Context(), o)
	check(t, err)
	_, err = hasty.Windows(t.Context())
	refusal(t, err, fault.BrowserUnavailable, "awa browser stop")
	hasty.Close()
	o.Force = true
	check(t, browser.Stop(t.Context(), o))
	eventually(t, "the hung browser has ended", func() bool { return !running(third.Info().PID) })
}

func TestStopSavesCookies(t *testing.T) {
	site, _ := cookieSite(t)
	o := own(t)
	b := open(t, o)
	visit(t, b, site+"/login")
	refusal(t, browser.Stop(t.Context(), o), fault.LockTimeout, "still using it")
	b.Close()
	check(t, browser.Stop(t.Context(), o))
	if info, err := browser.Inspect(t.Context(), o); err != nil || info.Running || info.Version != b.Info().Version || running(b.Info().PID) {
		t.Errorf("after Stop: %+v, %v", info, err)
	}
	wantCookies(t, open(t, o), site)
}

func TestUserPort(t *testing.T) {
	o := own(t)
	o.Port = freePort(t)
	o.Path = script(t, "quiet", `exec "$BROWSER" "$@" 2>/dev/null`)
	b := open(t, o)
	if info := b.Info(); info.External || info.Port != o.Port || info.Transport != browser.TransportUserPort {
		t.Errorf("started on the port: %+v", info)
	}
	work := o
	work.Profile = "work"
	_, err := browser.Open(t.Context(), work)
	refusal(t, err, fault.BrowserUnavailable, "other logins")

	// To another state folder, this is a browser that the user started.
	guest := own(t)
	guest.Port, guest.Headless = o.Port, new(false)
	visitor := open(t, guest)
	if !visitor.Info().External {
		t.Errorf("attached on the port: %+v", visitor.Info())
	}
	w := newWindow(t, visitor)
	if got := eval(t, w, `"x".repeat(3e6)`); len(got) != 3e6 {
		t.Errorf("got %d bytes", len(got))
	}
	visitor.Close()
	refusal(t, browser.Stop(t.Context(), guest), fault.BrowserUnavailable, "did not start")
	eval(t, newWindow(t, b), "1")
	b.Close()
	check(t, browser.Stop(t.Context(), o))
	<-b.Done()
}

func TestLogin(t *testing.T) {
	desktop(t)
	site, signedIn := cookieSite(t)
	o := own(t)
	o.Path = script(t, "recorder", `printf '%s\n' "$@" > "$0.args"; "$BROWSER" "$@" &`)
	o.Args = append(o.Args, "--headless=new")
	b := open(t, o)
	driven, _ := os.ReadFile(o.Path + ".args")
	refusal(t, browser.Login(t.Context(), o, site, nil), fault.LockTimeout, "still using it")
	b.Close()
	pinned := o
	pinned.Pinned = func([]browser.WindowInfo) bool { return true }
	refusal(t, browser.Login(t.Context(), pinned, site, nil), fault.LockTimeout, "still using it")

	done, ended := make(chan struct{}), make(chan error, 1)
	go func() { ended <- browser.Login(t.Context(), o, site+"/login", done) }()
	select {
	case <-signedIn:
	case err := <-ended:
		t.Fatalf("the login ended early: %v", err)
	}
	_, err := browser.Open(t.Context(), o)
	refusal(t, err, fault.LockTimeout, "login window")
	close(done)
	check(t, <-ended)

	plain, _ := os.ReadFile(o.Path + ".args")
	for _, word := range []string{"debugging", "headless", "automation"} {
		if strings.Contains(string(plain), word) {
			t.Errorf("the login window's arguments have %q:\n%s", word, plain)
		}
	}
	if store := "--password-store=basic"; !strings.Contains(string(plain), store) || !strings.Contains(string(driven), store) {
		t.Errorf("the cookie stores differ:\n%s\n%s", plain, driven)
	}
	b = open(t, o)
	wantCookies(t, b, site)
	b.Close()

	go func() { ended <- browser.Login(t.Context(), o, site+"/login", nil) }()
	<-signedIn
	eventually(t, "closing the window has ended the login", func() bool {
		xdotool("key", "ctrl+shift+w")
		return len(ended) > 0
	})
	check(t, <-ended)
}

func TestRestartAndPlainHolder(t *testing.T) {
	desktop(t)
	site, signedIn := cookieSite(t)
	o := own(t)
	b := open(t, o)
	visible := o
	visible.Headless = new(false)
	_, err := browser.Open(t.Context(), visible)
	refusal(t, err, fault.LockTimeout, "--wait")
	visible.Wait = time.Minute
	time.AfterFunc(100*time.Millisecond, b.Close)
	second := open(t, visible)
	if info := second.Info(); info.Headless || running(b.Info().PID) {
		t.Errorf("after the restart: %+v", info)
	}
	second.Close()
	check(t, browser.Stop(t.Context(), o))

	info := second.Info()
	plain := exec.Command(info.Path, append(o.Args, "--user-data-dir="+info.ProfileDir, "--no-first-run", "--password-store=basic", site+"/login")...)
	if os.Geteuid() == 0 {
		plain.Args = append(plain.Args, "--no-sandbox")
	}
	// Its child processes outlive it for a moment, and go on writing to the profile.
	t.Cleanup(func() {
		eventually(t, "the profile stays removed", func() bool {
			_ = os.RemoveAll(info.ProfileDir)
			time.Sleep(time.Second)
			_, err := os.Stat(info.ProfileDir)
			return err != nil
		})
	})
	background(t, plain)
	<-signedIn
	_, err = browser.Open(t.Context(), o)
	refusal(t, err, fault.BrowserUnavailable, "is in use")
	check(t, browser.Stop(t.Context(), o))
	if _, err := os.Readlink(filepath.Join(info.ProfileDir, "SingletonLock")); err != nil || !running(plain.Process.Pid) {
		t.Errorf("the plain window or its lock did not survive: %v", err)
	}
}

func TestDeadDisplayMeansHeadless(t *testing.T) {
	t.Setenv("DISPLAY", filepath.Join(t.TempDir(), "none:0"))
	o := own(t)
	o.Headless = nil
	if info := open(t, o).Info(); !info.Headless {
		t.Errorf("%+v", info)
	}
}

func TestChoiceIsRemembered(t *testing.T) {
	o := own(t)
	o.Path = ""
	edge := script(t, "microsoft-edge-stable", `exec "$BROWSER" "$@"`)
	chrome := script(t, "google-chrome-stable", "exit 1")
	t.Setenv("PATH", filepath.Dir(edge)+":"+os.Getenv("PATH"))
	first := open(t, o).Info()
	t.Setenv("PATH", filepath.Dir(chrome)+":"+os.Getenv("PATH"))
	o.Profile = "work"
	for i, want := range []string{first.Name, "chrome", "edge"} {
		if i > 0 {
			check(t, browser.Use(o, want))
		}
		info, err := browser.Inspect(t.Context(), o)
		if err != nil || info.Running || info.ProfileDir != filepath.Join(o.StateDir, "profiles", want, "work") {
			t.Errorf("want %s: %+v, %v", want, info, err)
		}
	}
	o.Preferred = "chrome"
	refusal(t, browser.Use(o, "edge"), fault.InvalidInput, "browser.preferred")
}
