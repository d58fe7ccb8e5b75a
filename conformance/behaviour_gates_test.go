package conformance

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/engine/browser"
)

const gateWords = "Please log in or sign up. Verify you are human: solve the CAPTCHA, as bots use DuckDuckGo too. " +
	"You've reached your limit, too many requests. Something went wrong. Grok was unable to reply. " +
	"Oops! There was an issue connecting to Qwen. Messages too frequent. Your quota is used up. Sign up and repeat your request."

// namesItsStream leaves out the example, whose recipe names no stream, and sockets, which have no status.
func namesItsStream(m *standin.Markup) bool {
	return m.Name != "example" && m.Stream.Transport != "socket"
}

var gateBehaviours = []behaviour{
	{name: "signed out at load", core: true, fits: having(standin.Login), run: func(c *trial) {
		c.page.Gate = standin.Login
		out := c.wantError("login_required", "no")
		c.wantPromptly(out)
		if !strings.Contains(out.Fix, "awa login --site "+c.site.Recipe) {
			c.Errorf("want the login command as the fix\n%s", out)
		}
	}},
	{name: "signed out once the prompt is typed", fits: having(standin.Login), run: func(c *trial) {
		c.page = standin.Page{Gate: standin.Login, GateOn: standin.OnInput, SendDelay: time.Minute}
		c.wantPromptly(c.wantError("login_required", "no"))
	}},
	{name: "session expires while answering", fits: having(standin.Login), run: func(c *trial) {
		c.reply(standin.Say(firstHalf), standin.Drawn(), standin.Show(standin.Login), standin.Hold(nil))
		c.wantPromptly(c.wantError("login_required", "yes"))
	}},
	{name: "guest meets a wall after sending", core: true, fits: having(standin.Wall), run: func(c *trial) {
		c.page.Guest = true
		c.reply(standin.Show(standin.Wall))
		c.wantPromptly(c.wantError("login_required", "yes"))
	}},
	{name: "guest may ask beside a login button", core: true, fits: named("chatgpt-classic", "gemini", "qwen", "zai"), run: func(c *trial) {
		c.page.Guest = true
		if out := c.wantRoundTrip(); out.Meta.Conversation != "new" {
			c.Errorf("a guest has no temporary chat\n%s", out)
		}
	}},
	{name: "gate words and hidden gates on a healthy page", core: true, run: func(c *trial) {
		c.prompt += " " + gateWords
		c.page.Sidebar = `<nav><a href="/c/1">Login problems</a><a href="/c/2">Verify you are human</a><a href="/c/3">You've reached your limit</a></nav>`
		c.page.HiddenGates = slices.Collect(maps.Keys(c.site.Gates))
		c.reply(standin.Say(gateWords), standin.Pause(300*time.Millisecond))
		c.wantAnswer(gateWords)
	}},
	{name: "shell stays empty for a while", atLoad: true, run: func(c *trial) {
		c.page = standin.Page{NetworkDelay: time.Second, BlankFor: time.Second}
		c.wantRoundTrip()
	}},
	{name: "challenge at load", core: true, atLoad: true, fits: having(standin.Challenge), run: func(c *trial) {
		c.page.Gate = standin.Challenge
		c.wantPromptly(c.wantError("captcha_required", "no"))
	}},
	{name: "challenge holds the request back", fits: having(standin.Challenge), run: func(c *trial) {
		c.page = standin.Page{Gate: standin.Challenge, GateOn: standin.OnSend}
		c.wantPromptly(c.wantError("captcha_required", "no|unknown"))
	}},
	{name: "challenge answers the request", fits: having(standin.Challenge), run: func(c *trial) {
		c.reply(standin.Refuse(http.StatusTeapot), standin.Show(standin.Challenge))
		c.wantPromptly(c.wantError("captcha_required", "yes"))
	}},
	{name: "usage limit", core: true, fits: having(standin.Limit), run: func(c *trial) {
		c.reply(standin.Show(standin.Limit))
		out := c.wantError("access_blocked", "yes")
		c.wantPromptly(out)
		words := c.site.Gates[standin.Limit].Words
		if !strings.Contains(out.Error, words) {
			c.Errorf("want the site's words, %q\n%s", words, out)
		}
		if _, timed := out.Details["retryAfterMs"]; strings.Contains(words, " hours") && !timed {
			c.Errorf("want the reset time in %q\n%s", words, out)
		}
	}},
	{name: "status 429 with a toast that fades", fits: namesItsStream, run: func(c *trial) {
		c.reply(standin.Refuse(http.StatusTooManyRequests), standin.Flash(standin.Toast, 2*time.Second))
		c.wantPromptly(c.wantError("access_blocked", "yes"))
	}},
	{name: "status 503 with nothing on the page", fits: namesItsStream, run: func(c *trial) {
		c.reply(standin.Refuse(http.StatusServiceUnavailable))
		c.wantError("site_error", "yes")
	}},
	{name: "known dialog at load", core: true, atLoad: true, fits: having(standin.Consent), run: func(c *trial) {
		c.page.Gate = standin.Consent
		c.wantRoundTrip()
	}},
	{name: "known dialog between fill and send", fits: having(standin.Consent), run: func(c *trial) {
		c.page = standin.Page{Gate: standin.Consent, GateOn: standin.OnInput}
		c.wantRoundTrip()
	}},
	{name: "unknown dialog is named and left alone", run: func(c *trial) {
		c.page = standin.Page{Gate: standin.Tour, GateOn: standin.OnInput}
		out := c.wantError("selectors_stale|site_error", "no")
		if words := c.site.Gates[standin.Tour].Words; !strings.Contains(out.Error, words) {
			c.Errorf("want the dialog named by its words, %q\n%s", words, out)
		}
		if touches := c.site.Record().Find(standin.Touched, ""); len(touches) > 0 {
			c.Errorf("the dialog received input: %v", touches)
		}
	}},
}

func TestChallengeKeepsItsWindowAndPausesTheSite(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("guard.breaker", "30m"))
	site := r.Site("duckai")
	site.Stage(standin.Page{Gate: standin.Challenge})
	r.Ask(site, rig.Prompt()).WantError("captcha_required", "no")

	site.Stage(standin.Page{})
	if out := r.Ask(site, rig.Prompt()).WantError("rate_limited_locally", "no"); out.Details["retryAfterMs"] == nil {
		t.Errorf("want the end of the pause\n%s", out)
	}
	if loads := site.Record().Loads; len(loads) != 1 {
		t.Errorf("the site was loaded again during the pause: %q", loads)
	}
	if open := openPages(t, r); !slices.ContainsFunc(open, func(w browser.WindowInfo) bool { return w.URL == site.URL }) {
		t.Errorf("want the challenge's window still open, got %v", open)
	}
}

// BenchmarkGateReported measures from a gate appearing on the page until awa has exited.
func BenchmarkGateReported(b *testing.B) {
	r := rig.New(b)
	site := r.Site("duckai")
	r.Ask(site, rig.Prompt()).WantSuccess()
	for gate, code := range map[standin.Gate]string{standin.Challenge: "captcha_required", standin.Limit: "access_blocked", standin.Failure: "site_error"} {
		b.Run(string(gate), func(b *testing.B) {
			site.Answer(standin.Show(gate), standin.Hold(nil))
			var late time.Duration
			for b.Loop() {
				site.ClearRecord()
				out := r.With(b).Ask(site, rig.Prompt()).WantError(code, "yes")
				record := site.Await(b, "the gate", func(r standin.Record) bool { return len(r.Find(standin.Shown, "")) > 0 })
				late += out.Ended.Sub(record.Find(standin.Shown, "")[0].At)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(late.Milliseconds())/float64(b.N), "ms-late/op")
		})
	}
}
