package conformance

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// wantBatch checks that a batch printed these outcomes in order: for each
// line, the prompt that its answer is to, or its error's code.
func wantBatch(t *testing.T, out *rig.Output, exit int, want ...string) {
	t.Helper()
	lines := slices.Collect(strings.Lines(out.Stdout))
	if out.Exit != exit || len(lines) != len(want) {
		t.Fatalf("want exit status %d and %q, got %s", exit, want, out)
	}
	for i, line := range lines {
		var r rig.Result
		if err := json.Unmarshal([]byte(line), &r); err != nil || r.Code != want[i] && r.Answer != standin.DefaultAnswer(want[i]) {
			t.Fatalf("result %d is not for %q: %s", i+1, want[i], line)
		}
	}
}

// wantBatchSent checks every prompt that the site has received, and clears its record.
func wantBatchSent(t *testing.T, site *standin.Site, want ...string) {
	t.Helper()
	var got []string
	for _, prompt := range site.Prompts() {
		got = append(got, prompt.Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the site received %q, want %q", got, want)
	}
	site.ClearRecord()
}

func TestBatch(t *testing.T) {
	t.Parallel()
	home := rig.New(t, rig.Set("cache.ttl", "0s"))
	site := home.Site("example")
	// The cases take turns, since they share one browser and its settings.
	run := func(name string, test func(t *testing.T, r *rig.Rig, batch func(lines ...string) *rig.Command)) {
		t.Run(name, func(t *testing.T) {
			site.Reset()
			r := home.With(t)
			test(t, r, func(lines ...string) *rig.Command {
				return r.Command("batch", "--site", "example", "--file", r.Write(name+".txt", strings.Join(lines, "\r\n")))
			})
		})
	}

	for name, signal := range map[string]os.Signal{"interrupted": os.Interrupt, "killed": os.Kill} {
		run(name, func(t *testing.T, _ *rig.Rig, batch func(...string) *rig.Command) {
			release := make(chan struct{})
			site.AnswerTo("two", standin.Hold(release), standin.Say(standin.DefaultAnswer("two")))
			first := batch("one", "two", "three").Start()
			site.AwaitPrompt(t, 2)
			first.Signal(signal)
			if out := first.Wait(); signal == os.Interrupt {
				wantBatch(t, out, 130, "one", "cancelled")
			}
			close(release)
			wantBatch(t, batch("new", "one", "", `{"prompt": "two"}`, "edited").Run(), 0, "new", "one", "two", "edited")
			wantBatchSent(t, site, "one", "two", "new", "edited")
		})
	}

	run("stops for a person only", func(t *testing.T, _ *rig.Rig, batch func(...string) *rig.Command) {
		site.AnswerTo("cut", standin.Say("Half"), standin.Cut())
		site.StageOnce(standin.Page{})
		site.StageOnce(standin.Page{Gate: standin.Login})
		wantBatch(t, batch("cut", "gated", "last").Run(), 2, "answer_interrupted", "login_required")
		wantBatch(t, batch("cut", "gated", "last").Run(), 1, "answer_interrupted", "gated", "last")
		wantBatchSent(t, site, "cut", "gated", "last")
	})

	run("cooldown and quota", func(t *testing.T, r *rig.Rig, batch func(...string) *rig.Command) {
		used := int(r.Run("limits", "--site", "example").Get("sites.0.used").(float64))
		const cooldown = 1500 * time.Millisecond
		r.Configure(rig.Set("wait", "0s"), rig.Set("guard.cooldown_every", 1), rig.Set("guard.cooldown", cooldown.String()), rig.Set("guard.daily", used+2))
		out := batch("a1", "a2", "a3", "a4").Run()
		wantBatch(t, out, 7, "a1", "a2", "rate_limited_locally")
		if !strings.Contains(out.Stderr, "example has 2 asks left, and 4 are needed") {
			t.Errorf("no word of the quota: %s", out)
		}
		wantBatchSent(t, site, "a1", "a2")
	})
}
