package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/state"
)

// held stages a reply that stops after its first paragraph until release is called.
func held(site *standin.Site, then ...standin.Beat) (release func()) {
	gate := make(chan struct{})
	site.Answer(append([]standin.Beat{standin.Say("The first part.\n\n"), standin.Hold(gate)}, then...)...)
	return func() { close(gate) }
}

const bothParts = "The first part.\n\nThe second part."

// attached connects to the rig's browser, as another of awa's processes would.
func attached(t testing.TB, r *rig.Rig) *browser.Browser {
	t.Helper()
	b, err := browser.Attach(context.Background(), browser.Options{StateDir: r.Home})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func openPages(t testing.TB, r *rig.Rig) []browser.WindowInfo {
	t.Helper()
	b := attached(t, r)
	defer b.Close()
	windows, err := b.Windows(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return windows
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited a minute for " + what)
		}
	}
}

func wantNoPages(t *testing.T, r *rig.Rig) {
	t.Helper()
	eventually(t, "every window to close", func() bool { return len(openPages(t, r)) == 0 })
}

// awaitSent waits until the one running job knows that its prompt has gone, and returns its id.
func awaitSent(t *testing.T, r *rig.Rig) (job string) {
	t.Helper()
	eventually(t, "a sent job", func() bool {
		out := r.Run("jobs")
		job, _ = out.Get("jobs.0.id").(string)
		return out.Get("jobs.0.sent") == "yes" && out.Get("jobs.0.state") == "running"
	})
	return job
}

func awaitRunning(t *testing.T, r *rig.Rig, n int) {
	t.Helper()
	eventually(t, fmt.Sprint(n, " running jobs"), func() bool { return strings.Count(r.Run("jobs").Stdout, `"running"`) == n })
}

func TestJobs(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("cache.ttl", "0s"))
	site := r.Site("duckai")
	run := func(name string, test func(*testing.T, *rig.Rig, string)) {
		t.Run(name, func(t *testing.T) {
			site.Reset()
			test(t, r.With(t), rig.Prompt())
			site.Only(t)
			wantNoPages(t, r.With(t))
		})
	}

	run("a detached ask outlives its caller", func(t *testing.T, r *rig.Rig, prompt string) {
		release := held(site, standin.Say("The second part."))
		job := r.Ask(site, prompt, "--detach").WantSuccess().Job
		if awaitSent(t, r) != job {
			t.Fatalf("job %s is not listed", job)
		}
		if out := r.Run("jobs", "wait", job, "--timeout", "300ms").WantSuccess(); out.Status != "pending" || out.Job != job {
			t.Fatalf("want pending: %s", out)
		}
		release()
		for range 2 {
			r.Run("jobs", "wait", job).WantAnswer(bothParts)
		}
	})

	run("a timeout names a job to collect", func(t *testing.T, r *rig.Rig, prompt string) {
		gate := make(chan struct{})
		site.Answer(standin.Status("Researching"), standin.Hold(gate), standin.Say("It said: Researching"))
		out := r.Ask(site, prompt, "--timeout", "6").WantError("timeout", "yes")
		if !strings.Contains(out.Fix, "awa jobs wait "+out.Job) || r.Run("jobs").Get("jobs.0.state") != "collectable" {
			t.Fatalf("no job to collect: %s", out)
		}
		time.AfterFunc(500*time.Millisecond, func() { close(gate) })
		r.Run("jobs", "wait", out.Job).WantAnswer("It said: Researching")
	})

	for _, signal := range []os.Signal{syscall.SIGKILL, syscall.SIGTERM} {
		run(fmt.Sprintf("an identical ask collects after its twin is %s", signal), func(t *testing.T, r *rig.Rig, prompt string) {
			release := held(site, standin.Say("The second part."))
			first := r.Asking(site, prompt).Start()
			awaitSent(t, r)
			first.Signal(signal)
			first.Wait()
			release()
			site.AwaitPainted(t, 1)
			if out := r.Ask(site, prompt).WantAnswer(bothParts); !out.Meta.Collected {
				t.Errorf("not marked as collected: %s", out)
			}
		})
	}

	for name, wait := range map[string]bool{"while nobody watched": true, "after awa came back": false} {
		run("a stream that broke "+name+" is no answer", func(t *testing.T, r *rig.Rig, prompt string) {
			release := held(site, standin.Cut())
			first := r.Asking(site, prompt).Start()
			job := awaitSent(t, r)
			first.Signal(syscall.SIGKILL)
			first.Wait()
			if wait {
				release()
				site.AwaitPainted(t, 1)
			} else {
				time.AfterFunc(time.Second, release)
			}
			if out := r.Run("jobs", "wait", job).WantError("answer_interrupted", "yes"); out.Details["partial"] != "The first part." {
				t.Errorf("the partial text is missing: %s", out)
			}
		})
	}

	run("an interrupt cleans up", func(t *testing.T, r *rig.Rig, prompt string) {
		held(site)
		ask := r.Asking(site, prompt).Start()
		awaitSent(t, r)
		ask.Signal(os.Interrupt)
		ask.Wait().WantError("cancelled", "yes")
	})

	run("a job is cancelled", func(t *testing.T, r *rig.Rig, prompt string) {
		held(site)
		job := r.Ask(site, prompt, "--detach").Job
		awaitSent(t, r)
		r.Run("jobs", "cancel", job).WantSuccess()
		r.Run("jobs", "wait", job).WantError("cancelled", "yes")
	})

	run("an ordinary ask can be waited for", func(t *testing.T, r *rig.Rig, prompt string) {
		release := held(site, standin.Say("The second part."))
		ask := r.Asking(site, prompt).Start()
		job := awaitSent(t, r)
		r.Run("jobs", "wait", job, "--timeout", "50ms").WantSuccess()
		release()
		ask.Wait().WantAnswer(bothParts)
		r.Run("jobs", "wait", job).WantAnswer(bothParts)
	})

	run("an interrupt spares the twin", func(t *testing.T, r *rig.Rig, prompt string) {
		release := held(site, standin.Say("The second part."))
		first := r.Asking(site, prompt).Start()
		awaitSent(t, r)
		twin := r.Asking(site, prompt).Start()
		awaitRunning(t, r, 2)
		first.Signal(os.Interrupt)
		first.Wait().WantError("cancelled", "yes")
		release()
		twin.Wait().WantAnswer(bothParts)
	})

	run("identical asks in flight share one request", func(t *testing.T, r *rig.Rig, prompt string) {
		release := held(site, standin.Say("The second part."))
		asks := []*rig.Process{r.Asking(site, prompt).Start(), r.Asking(site, prompt).Start(), r.Asking(site, prompt).Start()}
		awaitRunning(t, r, 3)
		release()
		for _, ask := range asks {
			ask.Wait().WantAnswer(bothParts)
		}
	})

	run("a twin keeps to its own timeout", func(t *testing.T, r *rig.Rig, prompt string) {
		release := held(site, standin.Say("The second part."))
		first := r.Asking(site, prompt).Start()
		awaitSent(t, r)
		job := r.Ask(site, prompt, "--timeout", "500ms").WantError("timeout", "yes").Job
		release()
		first.Wait().WantAnswer(bothParts)
		r.Run("jobs", "wait", job).WantAnswer(bothParts)
		if out := r.Run("jobs"); strings.Contains(out.Stdout, "collectable") {
			t.Errorf("the twin has left a job of its own: %s", out)
		}
	})

	run("a closed window is noticed", func(t *testing.T, r *rig.Rig, prompt string) {
		held(site)
		ask := r.Asking(site, prompt, "--stream").Start()
		awaitSent(t, r)
		time.Sleep(1200 * time.Millisecond) // awa hears of new text at least once a second
		b := attached(t, r)
		defer b.Close()
		if err := b.CloseWindow(t.Context(), openPages(t, r)[0].ID); err != nil {
			t.Fatal(err)
		}
		if out := ask.Wait().WantError("answer_interrupted", "yes"); out.Details["partial"] != "The first part." {
			t.Errorf("the partial text is missing: %s", out)
		}
	})

	run("streamed pieces add up to the answer", func(t *testing.T, r *rig.Rig, prompt string) {
		gate := make(chan struct{})
		const rest = "\n\n````md\n```\n\nx\n```\n````\n\n- a\n- b"
		site.Answer(standin.Say("One.\n\nTwo."), standin.Hold(gate), standin.Type(rest, 12, 100*time.Millisecond))
		ask := r.Asking(site, prompt, "--stream").Start()
		if line := ask.Line(); !strings.Contains(line, `"One."`) {
			t.Fatalf("the first event, while the reply is unfinished, is %s", line)
		}
		close(gate)
		if joined := piecesOf(t, ask.Wait().WantAnswer("One.\n\nTwo."+rest)); joined != "One.\n\nTwo."+rest {
			t.Errorf("the pieces add up to %q", joined)
		}
	})
}

func TestDeadBrowserIsNoticedAndReplaced(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("duckai")
	held(site)
	ask := r.Asking(site, rig.Prompt()).Start()
	awaitSent(t, r)
	killBrowser(t, r)
	ask.Wait().WantError("browser_unavailable", "yes")
	site.Reset()
	askAndCheck(t, r, site)
}

func piecesOf(t *testing.T, out *rig.Output) (joined string) {
	t.Helper()
	for line := range strings.Lines(out.Stdout) {
		var event struct{ Text string }
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		joined += event.Text
	}
	return joined
}

func TestAskThatLostItsProcessIsRespected(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("chatgpt-classic")
	orphan := func(flags ...string) (job string, release func()) {
		release = held(site, standin.Say("The second part."))
		ask := r.Asking(site, rig.Prompt(), flags...).Start()
		job = awaitSent(t, r)
		ask.Signal(syscall.SIGKILL)
		ask.Wait()
		return job, release
	}

	askAndCheck(t, r, site, "--keep", "--name", "travel")
	if out := r.Run("ask", "--resume", "travle", "More").WantError("conversation_mismatch", "no"); !strings.Contains(out.Fix, `"travel"`) {
		t.Errorf("the nearest name is missing: %s", out)
	}
	job, release := orphan("--reuse")
	wantRefusal(t, r, site, "lock_timeout", "--reuse", "--wait", "1")
	release()
	site.Answer(standin.Say("The next."))
	r.Ask(site, rig.Prompt(), "--reuse").WantAnswer("The next.")
	r.Run("jobs", "wait", job).WantAnswer(bothParts)

	job, release = orphan()
	release()
	site.AwaitPainted(t, 4)
	r.Run("browser", "stop").WantSuccess()
	r.Run("jobs", "wait", job).WantAnswer(bothParts)
}

// killBrowser ends the browser that the rig's awa started.
func killBrowser(t testing.TB, r *rig.Rig) {
	t.Helper()
	b, err := browser.Attach(context.Background(), browser.Options{StateDir: r.Home})
	if err != nil {
		return
	}
	defer b.Close()
	if process, err := os.FindProcess(b.Info().PID); err == nil && b.Info().PID > 0 {
		_ = process.Kill()
	}
}

func TestOldJobsAndTheirWindowsExpire(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("jobs.ttl", "3s"))
	site := r.Site("duckai")
	held(site)
	ask := r.Asking(site, rig.Prompt()).Start()
	job := awaitSent(t, r)
	ask.Signal(syscall.SIGKILL)
	eventually(t, "the job to expire", func() bool { return r.Run("jobs").Get("jobs.0") == nil })
	wantNoPages(t, r)
	r.Run("jobs", "wait", job).WantError("invalid_input", "no")
}

func TestAnyCommandSweeps(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("browser.spare", "1s"), rig.Set("cache.ttl", "1s"))
	askAndCheck(t, r, r.Site("duckai"))
	walled := r.Site("deepseek")
	walled.Stage(standin.Page{Gate: standin.Login})
	wantRefusal(t, r, walled, "login_required")
	gates := 0
	records, _ := filepath.Glob(filepath.Join(r.Home, "chats", "*", "windows"))
	for _, dir := range records {
		windows := state.Windows{Dir: dir}
		for _, w := range windows.List(state.Gate, "") {
			if w.Expires = time.Now(); windows.Put(w) == nil {
				gates++
			}
		}
	}
	if gates != 1 || len(openPages(t, r)) == 0 {
		t.Fatalf("%d windows were left for the person", gates)
	}
	eventually(t, "windows and answers to be swept", func() bool {
		r.Run("limits").WantSuccess()
		answers, _ := filepath.Glob(filepath.Join(r.Home, "cache", "*.json"))
		return len(answers)+len(openPages(t, r)) == 0
	})
}

func TestSeveralSites(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("auto", []string{"deepseek", "duckai", "example"}), rig.Set("cache.ttl", "0s"))
	walled, first, second := r.Site("deepseek"), r.Site("duckai"), r.Site("example")
	walled.Stage(standin.Page{Gate: standin.Login})

	out := r.Run("ask", "--site", "deepseek,duckai,example", "All")
	if len(out.Results) != 3 || out.Results[0].Code != "login_required" || out.Results[1].Answer != standin.DefaultAnswer("All") || out.Results[2].Answer != standin.DefaultAnswer("All") {
		t.Errorf("side by side: %s", out)
	}
	// An identical ask of the first site must not follow auto on to the next.
	walled.StageOnce(standin.Page{Gate: standin.Login, NetworkDelay: 2 * time.Second})
	anywhere := r.Command("ask", "--site", "auto", "Any").Start()
	awaitRunning(t, r, 1)
	r.Ask(walled, "Any").WantError("login_required", "no")
	if out := anywhere.Wait().WantAnswer(standin.DefaultAnswer("Any")); out.Provider != "duckai" {
		t.Errorf("auto: %s", out)
	}
	first.Answer(standin.Say("Half"), standin.Cut())
	r.Run("ask", "--site", "auto", "Once").WantError("answer_interrupted", "yes")
	if len(second.Prompts()) != 1 {
		t.Errorf("auto moved on after sending: %+v", second.Prompts())
	}
}
