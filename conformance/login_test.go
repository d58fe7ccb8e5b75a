//go:build linux

package conformance

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/engine/browser/browsertest"
)

func TestLoginClearsAChallengeForItsProfileAlone(t *testing.T) {
	t.Parallel()
	visible := []string{"DISPLAY=" + browsertest.Display(t), "WAYLAND_DISPLAY=", "AWA_HEADLESS=false"}
	r := rig.New(t, rig.Set("guard.breaker", "30m"))
	site := r.Site("example")
	site.Stage(standin.Page{Gate: standin.Challenge})
	for _, code := range []string{"captcha_required", "rate_limited_locally"} {
		if out := wantRefusal(t, r, site, code, "--profile", "work"); !strings.Contains(out.Fix, "awa login --site example --profile work") {
			t.Errorf("the fix does not lead to this profile: %s", out)
		}
	}

	// Only the first page to load, the login window's, is given the cookie.
	var first, seen sync.Once
	signedIn := make(chan struct{})
	r.Server.Handle("chat.example.com/account", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		first.Do(func() { w.Header().Set("Set-Cookie", "who=worker; Max-Age=3600") })
		cookie := req.Header.Get("Cookie")
		if cookie != "" {
			seen.Do(func() { close(signedIn) })
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = fmt.Fprintf(w, "<p>Cookies: %s.</p>", cookie)
	}))
	site.Stage(standin.Page{Sidebar: `<img src="/account" onerror="fetch('/account')">`})
	command := r.Command("login", "--site", "example", "--profile", "work").Setenv(visible...)
	keyboard, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	login := command.Start()
	select {
	case <-signedIn:
	case <-login.Done():
		t.Fatalf("the login ended early: %s", login.Wait())
	}
	for _, arguments := range processesOf(r) {
		if !strings.Contains(arguments, "--type=") && (strings.Contains(arguments, "--remote-debugging") || strings.Contains(arguments, "--headless")) {
			t.Errorf("a driven browser runs during the login: %q", arguments)
		}
	}
	_, _ = io.WriteString(keyboard, "\n")
	login.Wait().WantSuccess()

	site.Reset()
	r.Asking(site, "Hello", "--profile", "work").Setenv(visible...).Run().WantAnswer(standin.DefaultAnswer("Hello"))
	if out := r.Run("browser", "--profile", "work"); out.Get("running") != true || out.Get("headless") == true {
		t.Errorf("the ask was not visible: %s", out)
	}
	for profile, want := range map[string]bool{"work": true, "default": false} {
		fetch := r.Command("page", "fetch", "https://chat.example.com/account", "--profile", profile)
		if want {
			fetch.Setenv(visible...)
		}
		if out := fetch.Run().WantSuccess(); strings.Contains(out.Stdout, "who=worker") != want {
			t.Errorf("the cookie in profile %s: %s", profile, out)
		}
	}
}

func TestAskNeedsNothingOfItsEnvironment(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("browser.headless", nil))
	site := r.Site("example")
	ask := r.Asking(site, "Hello")
	ask.Env = []string{"AWA_HOME=" + r.Home, "AWA_CHROME_PATH=" + os.Getenv("AWA_CHROME_PATH")}
	ask.Run().WantAnswer(standin.DefaultAnswer("Hello"))

	homeless := r.Command("ask", "--site", "demo", "--dry-run", "Hello")
	homeless.Env = []string{}
	if out := homeless.Run().WantError("invalid_input", "no"); !strings.Contains(out.Fix, "AWA_HOME") {
		t.Errorf("the fix names no setting: %s", out)
	}
}

func TestReadOnlyHomeIsNamed(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("example")
	binary, err := os.ReadFile(rig.Binary(t))
	if err != nil {
		t.Fatal(err)
	}
	syscall.ForkLock.RLock()              // a fork would inherit the open file, and make it busy
	own := r.Write("awa", string(binary)) // where another account can run it
	syscall.ForkLock.RUnlock()
	chmod := func(mode os.FileMode) {
		_ = filepath.WalkDir(r.Home, func(path string, _ os.DirEntry, _ error) error { return os.Chmod(path, mode) })
	}
	chmod(0o555)
	t.Cleanup(func() { chmod(0o700) })
	for _, flags := range [][]string{nil, {"--detach"}} {
		ask := r.Asking(site, "Hello", flags...)
		if ask.Path = own; os.Geteuid() == 0 { // no mode stops root
			ask.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		if out := ask.Run().WantError("invalid_input", "no"); !strings.Contains(out.Fix, "AWA_HOME") {
			t.Errorf("the fix names no setting: %s", out)
		}
	}
}
