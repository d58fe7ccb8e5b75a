package conformance

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

const (
	firstHalf  = "The tide rises twice a day, be"
	secondHalf = "cause the moon pulls on the sea. OMEGA"
	bothHalves = firstHalf + secondHalf
)

// wantPartial fails unless the text that came before a failure is kept apart from the answer.
func wantPartial(t testing.TB, out *rig.Output) {
	t.Helper()
	if partial, _ := out.Details["partial"].(string); !strings.Contains(partial, firstHalf) {
		t.Errorf("details.partial = %q, want %q", partial, firstHalf)
	}
}

var finishingBehaviours = []behaviour{
	{name: "stream pauses in mid-word", run: func(c *trial) {
		c.reply(standin.Say(firstHalf), standin.Pause(6*time.Second), standin.Say(secondHalf))
		c.wantAnswer(bothHalves)
	}},
	{name: "toolbar flashes between preamble and answer", core: true, run: func(c *trial) {
		c.reply(
			standin.Say("I'll look into it."), standin.StopControl(false), standin.Pause(500*time.Millisecond),
			standin.Toolbar(true), standin.Pause(400*time.Millisecond), standin.Toolbar(false),
			standin.Pause(200*time.Millisecond), standin.StopControl(true), standin.NewBlock(), standin.Say(bothHalves),
		)
		c.wantAnswer("I'll look into it.\n\n" + bothHalves)
	}},
	{name: "status line ticks before an answer that quotes it", run: func(c *trial) {
		for i := range 8 {
			c.beats = append(c.beats, standin.Status(fmt.Sprintf("Thinking for %ds", i)), standin.Pause(300*time.Millisecond))
		}
		c.beats = append(c.beats, standin.Say("Thinking for 7s"))
		c.wantAnswer("Thinking for 7s")
	}},
	{name: "thinking outlasts the timeout", run: func(c *trial) {
		release := make(chan struct{})
		c.reply(standin.Status("Researching"), standin.Hold(release), standin.Say(bothHalves))
		out := c.ask("--timeout", "3")
		// On a busy machine the time can run out before the prompt has gone.
		for seconds := 6; out.Code == "timeout" && out.Sent == "no" && seconds < 60; seconds *= 2 {
			out = c.ask("--timeout", fmt.Sprint(seconds))
		}
		out.WantError("timeout", "yes|unknown")
		close(release)
		c.rig.Run("jobs", "wait", out.Job).WantAnswer(bothHalves)
		c.wantSentOnce()
	}},
	{name: "instant answer equals the last one", run: func(c *trial) {
		c.reply(standin.Type("4", 1, 0))
		c.ask("--keep").WantAnswer("4")
		c.ask("--reuse").WantAnswer("4")
		c.reply(standin.Pause(500*time.Millisecond), standin.Say("5"))
		c.ask("--reuse").WantAnswer("5")
		if prompts := c.site.Prompts(); len(prompts) != 3 || prompts[2].Earlier != 2 {
			c.Errorf("want three prompts in one chat, got %+v", prompts)
		}
	}},
	{name: "signals outside this reply", run: func(c *trial) {
		c.page.History = []standin.Exchange{{Prompt: "Earlier", Answer: "An old answer.", HTML: `<button aria-label="Stop" x-on="decoy">Stop</button>`}}
		c.page.Sidebar = `<div role="progressbar" aria-busy="true" class="loading">Loading chats</div><button aria-label="Stop reading aloud" x-on="decoy">Stop</button>`
		c.reply(standin.Pause(400*time.Millisecond), standin.Say(firstHalf), standin.Pause(400*time.Millisecond), standin.Say(secondHalf))
		c.wantAnswer(bothHalves)
	}},
	{name: "stream breaks and the toolbar shows", everywhere: true, run: func(c *trial) {
		c.reply(standin.Say(firstHalf), standin.Cut())
		wantPartial(c, c.wantError("answer_interrupted", "yes"))
	}},
	{
		name: "stream closes without its last frame", core: true,
		// For the other sites, no such frame is on record.
		fits: named("chatgpt", "chatgpt-classic", "deepseek", "doubao", "duckai", "grok", "zai"),
		run: func(c *trial) {
			c.reply(standin.Say(firstHalf), standin.HangUp())
			wantPartial(c, c.wantError("answer_interrupted", "yes"))
		},
	},
	{
		name: "error frame inside a successful response", core: true,
		fits: func(m *standin.Markup) bool { return m.Stream.Error != "" },
		run: func(c *trial) {
			c.reply(standin.Say(firstHalf), standin.Drawn(), standin.ErrorFrame())
			wantPartial(c, c.wantError("answer_interrupted|site_error", "yes"))
		},
	},
	{name: "error message follows part of the reply", core: true, fits: having(standin.Failure), run: func(c *trial) {
		c.reply(standin.Say(firstHalf), standin.Drawn(), standin.Show(standin.Failure))
		c.wantPromptly(c.wantError("site_error|answer_interrupted", "yes"))
	}},
	{name: "continue button", core: true, fits: using(`x-on="continue"`), run: func(c *trial) {
		c.reply(standin.Say(firstHalf), standin.Continue(), standin.Say(secondHalf))
		c.wantAnswer(bothHalves)
	}},
	{name: "continue button does nothing", core: true, fits: using(`x-on="continue"`), run: func(c *trial) {
		c.rewrite = strings.NewReplacer(`x-on="continue"`, "").Replace
		c.reply(standin.Say(firstHalf), standin.Continue(), standin.Say(secondHalf))
		wantPartial(c, c.wantError("answer_interrupted", "yes"))
	}},
	{name: "second stream takes over", run: func(c *trial) {
		c.reply(standin.Say(firstHalf), standin.Handover(), standin.Pause(time.Second), standin.Say(secondHalf))
		c.wantAnswer(bothHalves)
	}},
	{name: "page types on after the stream closed", run: func(c *trial) {
		c.reply(standin.Lag(400*time.Millisecond), standin.Say(bothHalves))
		c.wantAnswer(bothHalves)
	}},
	{
		name: "toolbar shows while the drawing stalls",
		// That page's frames are markup, which says nothing of what is drawn.
		fits: func(m *standin.Markup) bool { return m.Name != "chatgpt-guest" },
		run: func(c *trial) {
			c.reply(
				standin.Say(firstHalf), standin.Drawn(), standin.StopControl(false), standin.Toolbar(true),
				standin.Lag(2*time.Second), standin.Type(secondHalf, 1, 0),
			)
			c.wantAnswer(bothHalves)
		},
	},
	{name: "answer is taken back for a shorter one", run: func(c *trial) {
		c.reply(standin.Say(bothHalves), standin.Drawn(), standin.Replace("I cannot say."))
		c.wantAnswer("I cannot say.")
	}},
	{name: "page paints only in animation frames", run: func(c *trial) {
		c.page.PaintInFrames = true
		c.reply(standin.Type(bothHalves, 20, 10*time.Millisecond))
		c.wantAnswer(bothHalves)
	}},
}
