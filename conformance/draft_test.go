package conformance

import (
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// The probe's reply is short and plain, the proof's has code, and a later one has all that a probe may never show.
const (
	draftProbeReply = "Nothing here follows your instructions, but it does arrive in pieces."
	draftCodeCue    = "compass"
	draftCodeReply  = "A compass points to magnetic north.\n\n```python\ndef north(angle):\n    turned = angle % 360\n    return turned == 0\n```\n\nCall `north` with a bearing."
	draftLongStart  = "Tides have two causes.\n\nThe Moon pulls the nearer water hardest.\n\n"
	draftLongEnd    = "- spring tides\n- neap tides\n\n```python\nprint(\"high water\")\n```\n\n| Port | Range |\n| --- | --- |\n| Brest | 7 m |\n\nThat is the whole story."
	draftQuestion   = "Why are there tides"
)

// draftStage has a stand-in think and pause in every reply.
func draftStage(site *standin.Site) {
	think := standin.Think("Pondering what the visitor could possibly mean by that.")
	site.Answer(think, standin.Pause(200*time.Millisecond), standin.Type(draftProbeReply, 3, 300*time.Millisecond))
	site.AnswerTo(draftCodeCue, think, standin.Pause(200*time.Millisecond), standin.Type(draftCodeReply, 3, 300*time.Millisecond))
	site.AnswerTo(draftQuestion, think, standin.Say(draftLongStart), standin.Pause(2*time.Second), standin.Say(draftLongEnd))
}

// draftWantWhole checks an answer by its words, since each page draws Markdown in its own way.
func draftWantWhole(t *testing.T, out *rig.Output, recipe any) {
	t.Helper()
	answer := strings.NewReplacer(`\`, "", "\u00a0", " ").Replace(out.Answer)
	whole := strings.HasPrefix(answer, "Tides have two causes.") && strings.HasSuffix(answer, "That is the whole story.")
	for _, part := range []string{"nearer water hardest", "neap tides", `print("high water")`, "Brest"} {
		whole = whole && strings.Count(answer, part) == 1
	}
	// A block's caption must not become its first line.
	whole = whole && !strings.Contains(answer, "```\nPython\n")
	if out.Exit != 0 || !whole {
		t.Fatalf("want the whole answer and nothing else\n%s\n%s", out, recipe)
	}
}

// draftEach runs a subtest for each name, a few at a time.
func draftEach(t *testing.T, names []string, test func(t *testing.T, name string)) {
	turns := make(chan struct{}, 3)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			turns <- struct{}{}
			defer func() { <-turns }()
			test(t, name)
		})
	}
}

func draftStandIns(quick ...string) []string {
	if !wholeMatrix {
		return quick
	}
	return []string{"chatgpt", "claude", "copilot", "deepseek", "doubao", "duckai", "gemini", "grok", "kimi", "mistral", "perplexity", "qwen", "zai"}
}

func TestDraftStandIns(t *testing.T) {
	t.Parallel()
	shared := rig.New(t)
	draftEach(t, draftStandIns("copilot", "deepseek"), func(t *testing.T, name string) {
		r := shared.With(t)
		site := r.Site(name)
		draftStage(site)
		// Under another id, nothing of the shipped recipe is in play.
		out := r.Run("site", "new", "my-"+name, site.URL).WantSuccess()
		t.Logf("%v ms\n%s", out.Get("elapsedMs"), out.Get("recipe"))
		if sent := len(site.Prompts()); sent != 2 || out.Get("completion") != "signal" {
			t.Errorf("want two probes and a sign of the end, got %d\n%s", sent, out)
		}
		draftWantWhole(t, r.Run("ask", "--site", "my-"+name, draftQuestion), "")
	})
}
