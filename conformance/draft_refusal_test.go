package conformance

import (
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

func TestDraftRefusesBadInput(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const address = "https://chat.example.com/"
	for _, args := range [][]string{
		{"example", address}, {"duckai", address, "--force"}, {"../up", address}, {"auto", address},
		{"mine", "chat.example.com"}, {"mine", "file:///page.html"}, {"mine", "https://me:secret@chat.example.com/"},
	} {
		r.Run(append([]string{"site", "new"}, args...)...).WantError("invalid_input", "no")
	}
	r.Run("doctor", "--site", "x", "--repair").WantError("invalid_input", "no")
	if draftOverride(r, "example") != rig.ExampleRecipe || r.Site("example").Record().Prompts != nil {
		t.Error("a refused draft changed a file, or sent something")
	}
}

func TestDraftStopsAtGates(t *testing.T) {
	t.Parallel()
	shared := rig.New(t)
	cases := map[string]struct {
		page       standin.Page
		beats      []standin.Beat
		code, sent string
	}{
		"example":  {page: standin.Page{Gate: standin.Challenge}, code: "captcha_required", sent: "no"},
		"deepseek": {page: standin.Page{Gate: standin.Login}, code: "login_required", sent: "no"},
		"qwen":     {beats: []standin.Beat{standin.Refuse(429)}, code: "access_blocked", sent: "yes"},
		"zai":      {beats: []standin.Beat{standin.Say("Half of an"), standin.Cut()}, code: "answer_interrupted", sent: "yes"},
	}
	draftEach(t, []string{"example", "deepseek", "qwen", "zai"}, func(t *testing.T, name string) {
		r, c := shared.With(t), cases[name]
		site := r.Site(name)
		site.Stage(c.page)
		site.Answer(c.beats...)
		out := r.Run("site", "new", "my-"+name, site.URL).WantError(c.code, c.sent)
		if c.sent == "no" && (!strings.Contains(out.Fix, "awa login "+site.URL) || len(site.Prompts()) > 0) || len(site.Prompts()) > 1 {
			t.Errorf("want the gate handed to the person; %d prompts were sent\n%s", len(site.Prompts()), out)
		}
		if draftOverride(r, "my-"+name) != "" {
			t.Error("a recipe was saved")
		}
	})
}

func TestDraftKeepsTheGuardsPace(t *testing.T) {
	t.Parallel()
	const interval = 6 * time.Second
	r := rig.New(t, rig.Set("guard.interval", interval.String()))
	site := r.Site("example")
	r.Run("site", "new", "example", site.URL, "--force", "--wait", "1s").WantSuccess()
	prompts := site.Prompts()
	// The guard times the sending, and the server sees it a little later.
	if len(prompts) != 2 || prompts[1].Received.Sub(prompts[0].Received) < interval*2/3 {
		t.Fatalf("want two prompts, %s apart, got %v", interval, prompts)
	}
	if draftOverride(r, "example") == rig.ExampleRecipe {
		t.Error("--force did not replace the recipe")
	}
}

func TestRepairChangesOnlyWhatIsStale(t *testing.T) {
	t.Parallel()
	shared := rig.New(t)
	const own = "# My own notes.\nid: claude\nmax_prompt: 9000 # it chokes on more\nselectors:\n  # From last spring.\n  user_turn: '.older' # keep\n"
	shared.Write("sites/claude.yaml", own)
	draftEach(t, []string{"claude", "grok", "kimi"}, func(t *testing.T, name string) {
		r := shared.With(t)
		site := r.Site(name)
		draftStage(site)
		switch name {
		case "claude":
			site.Rewrite(strings.NewReplacer(`"user-message"`, `"said"`, `"human"`, `"person"`).Replace)
			out := r.Run("doctor", "--site", name, "--repair").WantSuccess()
			if out.Get("changes.0.key") != "selectors.user_turn" || out.Get("changes.1") != nil {
				t.Errorf("want one change, to user_turn\n%s", out)
			}
			for _, kept := range []string{"# My own notes.", "max_prompt: 9000 # it chokes on more", "# From last spring.", "'.older' # keep"} {
				if !strings.Contains(draftOverride(r, name), kept) {
					t.Errorf("the override lost %q:\n%s", kept, draftOverride(r, name))
				}
			}
			for _, p := range site.Prompts() {
				if !p.Temporary {
					t.Error("a probe went into the history")
				}
			}
		case "grok":
			if out := r.Run("doctor", "--site", name, "--repair").WantSuccess(); draftOverride(r, name) != "" || out.Get("changes") != nil {
				t.Errorf("nothing was stale, yet something was written\n%s", out)
			}
		case "kimi":
			site.Rewrite(standin.RenameClasses(1))
			site.AnswerTo(draftCodeCue, standin.Say("Half of an"), standin.Cut())
			r.Run("doctor", "--site", name, "--repair").WantError("answer_interrupted", "yes")
			if draftOverride(r, name) != "" {
				t.Error("an override was saved without a whole answer")
			}
		}
	})
}
