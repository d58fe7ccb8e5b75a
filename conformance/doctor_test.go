package conformance

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// selectorStates returns the state of each selector in a doctor's report.
func selectorStates(out *rig.Output) map[string]string {
	var report struct {
		Selectors []struct{ Name, State string }
	}
	out.Decode(&report)
	states := map[string]string{}
	for _, s := range report.Selectors {
		states[s.Name] = s.State
	}
	return states
}

func TestDoctorChecksTheMachine(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	failing := func(out *rig.Output) (passed, failed []string) {
		var report struct {
			Checks []struct {
				Name, Fix string
				OK        bool
			}
		}
		out.Decode(&report)
		for _, check := range report.Checks {
			if check.OK {
				passed = append(passed, check.Name)
			} else if check.Fix != "" {
				failed = append(failed, check.Name)
			}
		}
		return passed, failed
	}
	r.Write("sites/broken.yaml", "recipe: 1\nid: broken\n")
	passed, failed := failing(r.Run("doctor").WantError("invalid_recipe", "no"))
	for _, name := range []string{"settings", "browser", "display", "profile", "transport", "recipe duckai", "round trip"} {
		if !slices.Contains(passed, name) || !slices.Equal(failed, []string{"recipe broken"}) {
			t.Fatalf("want %q among the passed %q, and one failure among %q", name, passed, failed)
		}
	}
	r.Write("config.yaml", "timout: 3s\n")
	if _, failed := failing(r.Run("doctor").WantError("invalid_input", "no")); !slices.Equal(failed, []string{"settings"}) {
		t.Errorf("failed: %q", failed)
	}
	r.Configure()
}

func TestDoctorChecksALiveSite(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("guard.breaker", "30m"))
	site := r.Site("duckai")
	lastCheck := func() string {
		checked, _ := siteListing(t, r, "duckai")["checked"].(map[string]any)
		return checked["kind"].(string) + " " + checked["outcome"].(string)
	}

	site.Stage(standin.Page{Gate: standin.Challenge})
	if out := r.Run("doctor", "--site", "duckai").WantError("captcha_required", "no"); out.Get("gate") != "captcha_required" || lastCheck() != "page captcha_required" {
		t.Errorf("the gate is not shown: %s", out)
	}
	wantRefusal(t, r, site, "rate_limited_locally")

	site.Reset()
	site.Rewrite(strings.NewReplacer(`name="user-prompt"`, `name="question"`).Replace)
	states := selectorStates(r.Run("doctor", "--site", "duckai").WantSuccess())
	if states["composer"] != "fallback" || states["send"] != "matched" || states["finished"] != "needs_reply" || len(site.Prompts()) > 0 {
		t.Errorf("states %v, and the site received %+v", states, site.Prompts())
	}

	// The clean page has lifted the breaker, and the cache does not stand in for the site.
	for range 2 {
		out := r.Run("doctor", "--site", "duckai", "--send").WantSuccess()
		if selectorStates(out)["finished"] != "matched" || out.Get("timingsMs.total") == nil || lastCheck() != "send ok" {
			t.Errorf("after a round trip: %s", out)
		}
	}
	if len(site.Prompts()) != 2 {
		t.Errorf("the site received %+v", site.Prompts())
	}
}

func TestFailureBundleReplaysAndHoldsNoTokens(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "duckai")
	site.Stage(standin.Page{Sidebar: `<a href="/out?access_token=planted-one">Out</a><input type="hidden" value="planted-two"><p data-csrf-token="planted-three"></p>`})
	site.Answer(standin.Say("Half **of** it"), standin.Cut())
	bundle := r.Ask(site, rig.Prompt()).WantError("answer_interrupted", "yes").Meta.Artifacts
	for name, holds := range map[string]string{"screenshot.png": "PNG", "page.html": "Half", "summary.json": `"fallback"`} {
		data, err := os.ReadFile(filepath.Join(bundle, name))
		if err != nil || !strings.Contains(string(data), holds) || strings.Contains(string(data), "planted-") {
			t.Errorf("%s (error %v) lacks %q, or holds a token", name, err, holds)
		}
	}
	if out := r.Run("doctor", "--page", bundle).WantSuccess(); out.Answer != "Half **of** it" {
		t.Errorf("replayed: %s", out)
	}
}

func TestSavedPageRunsNothingAndFetchesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var requests atomic.Int32
	r.Server.Handle("spy.example.org/", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	page := r.Write("saved.html", `<meta http-equiv="refresh" content="0;url=https://spy.example.org/a"><link rel="stylesheet" href="https://spy.example.org/b">
		<div class="turn user">Q</div><div class="turn assistant"><div class="markdown"><p>As <a href="/saved">saved</a></p></div></div>
		<img src="https://spy.example.org/c" onerror="document.querySelector('p').remove()"><iframe src="https://spy.example.org/d"></iframe>
		<script>document.querySelector('p').textContent = 'Changed'</script>`)
	out := r.Run("doctor", "--site", "example", "--page", page).WantSuccess()
	if out.Answer != "As [saved](https://chat.example.com/saved)" || requests.Load() > 0 {
		t.Errorf("%d requests: %s", requests.Load(), out)
	}
}

// TestCaptures reads real pages that others saved. They are not part of the project.
func TestCaptures(t *testing.T) {
	t.Parallel()
	expectations, _ := filepath.Glob(filepath.Join(standin.Dir(), "..", "..", "shared", "captures", "*", "*.expect.json"))
	if len(expectations) == 0 {
		t.Skip("no captures in ../shared/captures, beside the checkout")
	}
	r := rig.New(t)
	for _, path := range expectations {
		var expect struct {
			Site      string
			Has       []string
			LastReply struct{ Contains, Lacks []string } `json:"last_reply"`
		}
		if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &expect) != nil {
			t.Fatalf("cannot read %s: %v", path, err)
		}
		page := strings.TrimSuffix(path, ".expect.json") + ".html"
		t.Run(expect.Site+"/"+filepath.Base(page), func(t *testing.T) {
			out := r.With(t).Run("doctor", "--site", expect.Site, "--page", page).WantSuccess()
			for _, text := range expect.LastReply.Contains {
				if !strings.Contains(out.Answer, text) {
					t.Errorf("the answer lacks %q", text)
				}
			}
			for _, text := range expect.LastReply.Lacks {
				if strings.Contains(out.Answer, text) {
					t.Errorf("the answer holds %q", text)
				}
			}
			states := selectorStates(out)
			for _, name := range []string{"composer", "reply"} {
				if slices.Contains(expect.Has, name) && states[name] != "matched" && states[name] != "fallback" {
					t.Errorf("selector %s is %s", name, states[name])
				}
			}
		})
	}
}
