//go:build linux

package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/engine/browser"
)

func TestManyProcessesShareOneBrowserAndOneQuota(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("guard.daily", 10))
	site := r.Site("example")
	asks := map[string]*rig.Process{}
	for range 32 {
		prompt := rig.Prompt()
		asks[prompt] = r.Asking(site, prompt).Start()
	}
	answered := 0
	for prompt, ask := range asks {
		if out := ask.Wait(); out.Exit == 0 {
			out.WantAnswer(standin.DefaultAnswer(prompt))
			answered++
		} else if out.WantError("rate_limited_locally", "no"); out.Details["retryAfterMs"] == nil {
			t.Errorf("the refusal does not say when it ends: %s", out)
		}
	}
	if answered != 10 || len(site.Prompts()) != 10 {
		t.Errorf("%d answers to %d prompts, want 10 of each", answered, len(site.Prompts()))
	}
}

func TestHungProcessDoesNotBlockACancel(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("duckai")
	held(site)
	ask := r.Asking(site, rig.Prompt()).Start()
	job := awaitSent(t, r)
	ask.Signal(syscall.SIGSTOP)
	r.Run("jobs", "cancel", job).WantSuccess()
	r.Run("jobs", "wait", job).WantError("cancelled", "yes")
	ask.Signal(syscall.SIGKILL)
	wantNoPages(t, r)
}

// breakable passes connections on to a port, until drop ends those that are open.
func breakable(t *testing.T, port int) (front int, drop func()) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var conns []net.Conn
	drop = func() {
		mu.Lock()
		defer mu.Unlock()
		for _, conn := range conns {
			_ = conn.Close()
		}
		conns = nil
	}
	t.Cleanup(func() { _ = listener.Close(); drop() })
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(t.Context(), "tcp", fmt.Sprint("127.0.0.1:", port))
			if err != nil {
				_ = near.Close()
				continue
			}
			mu.Lock()
			conns = append(conns, near, far)
			mu.Unlock()
			go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
			go func() { _, _ = io.Copy(near, far); _ = near.Close() }()
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port, drop
}

func TestDroppedConnectionCostsNothing(t *testing.T) {
	t.Parallel()
	unused, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := unused.Addr().(*net.TCPAddr).Port
	_ = unused.Close()
	r := rig.New(t, rig.Set("browser.port", port))
	site := r.Site("duckai")
	r.Run("browser", "start").WantSuccess()
	front, drop := breakable(t, port)

	gate := make(chan struct{})
	site.Answer(standin.Say("One.\n\nTwo."), standin.Hold(gate), standin.Type("\n\nThree.", 3, 300*time.Millisecond))
	ask := r.Asking(site, rig.Prompt(), "--stream").Setenv(fmt.Sprint("AWA_BROWSER_PORT=", front)).Start()
	ask.Line()
	drop()
	close(gate)
	const whole = "One.\n\nTwo.\n\nThree."
	if out := ask.Wait().WantAnswer(whole); out.Meta.Revised || piecesOf(t, out) != whole {
		t.Errorf("the pieces do not add up: %s", out)
	}
	site.Only(t)
}

func TestGuardCountsOnlyActualSends(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("guard.daily", 2), rig.Set("guard.interval", "3s"))
	site := r.Site("duckai")
	wantRefusal(t, r, site, "model_unavailable", "--model", "None")
	_, first := askAndCheck(t, r, site)
	_, second := askAndCheck(t, r, site)
	// The guard times the click, and the server the request that follows it.
	if gap := second.Received.Sub(first.Received); gap < 2*time.Second {
		t.Errorf("the sends were %s apart", gap)
	}
	wantRefusal(t, r, site, "rate_limited_locally")
}

func TestPromptStaysOutOfLogsArgumentsAndLooseFiles(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("duckai")
	const marker = "heliotrope4417"
	gate := make(chan struct{})
	site.Answer(standin.Say("Of "+marker+"\x1b]0;title\a"), standin.Hold(gate), standin.Cut())
	detached := r.Ask(site, "About "+marker, "--detach", "--log-level", "debug")
	site.AwaitPrompt(t, 1)
	for pid, arguments := range processesOf(r) {
		if strings.Contains(arguments, marker) {
			t.Errorf("process %d has the prompt in its arguments", pid)
		}
	}
	close(gate)
	out := r.Run("jobs", "wait", detached.Job, "--text", "--log-level", "debug")
	if strings.Contains(detached.Stderr, marker) || strings.ContainsAny(out.Stdout+out.Stderr, "\x1b\a") {
		t.Errorf("a log holds the prompt, or the page reached the terminal:\n%s\n%s", detached, out)
	}
	walkState(t, r, func(path string, info fs.FileInfo) {
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %s", path, info.Mode())
		}
	})
}

func TestPromptIsNotTypedOnAnotherOrigin(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("example")
	r.Server.HandleHTML("moved.example.net/", `<script>location.replace("https://chat.example.com/")</script>`)
	r.Write("sites/moved.yaml", strings.NewReplacer("id: example", "id: moved", "chat.example.com", "moved.example.net").Replace(rig.ExampleRecipe))
	out := r.Run("ask", "--site", "moved", "Private").WantError("site_error", "no")
	if !strings.Contains(out.Error, "https://chat.example.com") || len(site.Prompts()) > 0 {
		t.Errorf("%s\nthe other origin received %+v", out, site.Prompts())
	}
}

// processesOf returns the arguments of the processes that run with the rig's home.
func processesOf(r *rig.Rig) map[int]string {
	found := map[int]string{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		environment, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
		arguments, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
		if bytes.Contains(environment, []byte("AWA_HOME="+r.Home+"\x00")) || bytes.Contains(arguments, []byte(r.Home+"/")) {
			found[pid] = string(arguments)
		}
	}
	return found
}

// walkState visits what awa has written, apart from the inside of the browser's own profile.
func walkState(t *testing.T, r *rig.Rig, visit func(path string, info fs.FileInfo)) {
	t.Helper()
	_ = filepath.Walk(r.Home, func(path string, info fs.FileInfo, err error) error {
		name, _ := filepath.Rel(r.Home, path)
		if err != nil || name == "." || name == "config.yaml" || strings.HasPrefix(name, "sites") {
			return nil //nolint:nilerr // a temporary file has gone
		}
		visit(name, info)
		if name == "profiles" {
			return filepath.SkipDir
		}
		return nil
	})
}

// memoryOf sums the proportional memory of the rig's processes, in MB.
func memoryOf(r *rig.Rig) int {
	total := 0
	for pid := range processesOf(r) {
		rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		var kB int
		if _, rest, ok := strings.Cut(string(rollup), "\nPss_Anon:"); ok {
			_, _ = fmt.Sscan(rest, &kB)
		}
		total += kB
	}
	return total / 1024
}

// TestSoak kills awa, the tab and the browser at seeded moments. AWA_SOAK sets the number of asks.
func TestSoak(t *testing.T) {
	t.Parallel()
	asks := 16
	if n, err := strconv.Atoi(os.Getenv("AWA_SOAK")); err == nil {
		asks = n
	}
	r := rig.New(t, rig.Spare())
	site := r.Site("duckai")
	answerTo := func(prompt string) string { return "Start of the reply to " + prompt + ", and its end." }
	site.AnswerWith(func(p standin.Prompt) []standin.Beat {
		return []standin.Beat{standin.Type(answerTo(p.Text), 5, 40*time.Millisecond)}
	})
	measure := func() (usual time.Duration, windows, processes, memory int) {
		for range 3 {
			out := r.Ask(site, rig.Prompt()).WantSuccess()
			usual = out.Ended.Sub(out.Started)
		}
		return usual, len(openPages(t, r)), len(processesOf(r)), memoryOf(r)
	}
	usual, windows, processes, memory := measure()

	random := rand.New(rand.NewPCG(1, uint64(asks)))
	outcomes := map[string]int{}
	for range asks {
		prompt, harm := rig.Prompt(), random.IntN(12)
		ask := r.Asking(site, prompt).Start()
		var harming sync.WaitGroup
		moment := time.Duration(random.Float64() * float64(usual))
		harming.Go(func() {
			time.Sleep(moment)
			switch {
			case harm < 4:
				ask.Signal(syscall.SIGKILL)
			case harm < 6:
				closeEveryPage(r)
			case harm < 7:
				killBrowser(t, r)
			}
		})
		out := ask.Wait()
		harming.Wait()
		// A careful caller asks again only when it was told nothing, or that nothing was sent.
		if out.Status == "" || out.Sent == "no" {
			if out.Sent == "no" && sends(site, prompt) > 0 {
				t.Errorf("the site has a prompt that was reported as not sent: %s", out)
			}
			out = r.Ask(site, prompt)
		}
		outcomes[out.Status+" "+out.Code]++
		if out.Exit == 0 || harm >= 7 {
			out.WantAnswer(answerTo(prompt))
		}
		if sends(site, prompt) > 1 || out.Code == "internal_error" {
			t.Errorf("harm %d at %s: sent %d times: %s", harm, moment, sends(site, prompt), out)
		}
	}

	_, windowsAfter, processesAfter, memoryAfter := measure()
	t.Logf("%v; windows %d to %d, processes %d to %d, memory %d to %d MB", outcomes, windows, windowsAfter, processes, processesAfter, memory, memoryAfter)
	eventually(t, "windows and processes to be as at the start", func() bool {
		return len(openPages(t, r)) <= windows && len(processesOf(r)) <= processes+1 // the browser keeps a renderer in hand
	})
	walkState(t, r, func(path string, info fs.FileInfo) {
		if data, err := os.ReadFile(filepath.Join(r.Home, path)); err == nil && strings.HasSuffix(path, ".json") && !json.Valid(data) {
			t.Errorf("%s is damaged", path)
		}
	})
}

func sends(site *standin.Site, prompt string) (n int) {
	for _, p := range site.Prompts() {
		if p.Text == prompt {
			n++
		}
	}
	return n
}

func closeEveryPage(r *rig.Rig) {
	ctx := context.Background()
	b, err := browser.Attach(ctx, browser.Options{StateDir: r.Home})
	if err != nil {
		return
	}
	defer b.Close()
	windows, _ := b.Windows(ctx)
	for _, w := range windows {
		_ = b.CloseWindow(ctx, w.ID)
	}
}
