package conformance

import (
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// richAnswer is written the way awa writes Markdown, so it must come back unchanged.
var richAnswer = strings.ReplaceAll(`## Tides

Plain, **bold**, *italic*, ~~struck~~ and 'inline_code()' text, with snake_case, [1] and a [link](https://example.org/tides).

- one
- two
  - nested
  - again

1. first
2. second

> A quotation.

'''python
def tide(hour):
    if hour < 6 and hour > 0:

        return "low  <b>&amp;</b>"
    return "high"
'''

''''markdown
'''sh
ls
'''
''''

| Port | Range |
|---|---|
| Brest | **7** m |
| a \| b | 'x' |

日本語 🌊 end.`, "'", "`")

var extractingBehaviours = []behaviour{
	{name: "rich answer gives the same Markdown", everywhere: true, run: func(c *trial) {
		c.reply(standin.Say(richAnswer))
		c.wantAnswer(richAnswer)
	}},
	{name: "reasoning is dropped and blocks are joined", core: true, run: func(c *trial) {
		c.reply(
			standin.Think("Thought for 2s. The user wants three parts."),
			standin.Say("Thought for 2s"), standin.NewBlock(), standin.Say("Copy"), standin.NewBlock(), standin.Say("The user wants three parts."),
		)
		c.wantAnswer("Thought for 2s\n\nCopy\n\nThe user wants three parts.")
	}},
	{name: "math comes once and citations become sources", core: true, run: func(c *trial) {
		formulas := `Since $E = mc^2$ holds:` + "\n\n$$\n" + `\frac{a_1}{b}` + "\n$$"
		c.reply(standin.Say(formulas + "\n\n" + `Tides follow the moon.[Almanac](https://almanac.example.org/moon "cite")`))
		out := c.ask().WantSuccess()
		// Some pages hold no TeX, or no address, for anyone to read.
		parts := c.site.Markdown
		if strings.Contains(parts["math"]+parts["katex"], "{{tex}}") {
			if !strings.HasPrefix(out.Answer, formulas+"\n\n") {
				c.Errorf("formulas: %s", rig.Difference(out.Answer, formulas))
			}
		} else if strings.Count(out.Answer, "mc2") != 1 || len(out.Meta.Notes) == 0 {
			c.Errorf("want the formula's glyphs once, and a note that its TeX is missing\n%s", out)
		}
		cited := slices.ContainsFunc(out.Sources, func(s struct{ Title, URL string }) bool {
			return strings.HasPrefix(s.URL, "https://almanac.example.org/moon")
		})
		if parts["cite"] == standin.Lookup("example").Markdown["cite"] { // only a link marks it
			cited = strings.Contains(out.Answer, "[Almanac](https://almanac.example.org/moon)")
		}
		if !strings.Contains(out.Answer, "Tides follow the moon.") || cited != strings.Contains(parts["cite"], "{{url}}") {
			c.Errorf("want the sentence, and its source if the page has the address\n%s", out)
		}
	}},
	{
		name: "code block is only partly drawn", core: true,
		fits: func(m *standin.Markup) bool { return m.Quirks.DrawnLines > 0 },
		run: func(c *trial) {
			answer := "Here:\n\n```python\nif x:\n\tpass" + numberedLines(2*c.site.Quirks.DrawnLines) + "\n```"
			c.reply(standin.Say(answer))
			c.wantAnswer(answer)
		},
	},
	{name: "history loads after the prompt was sent", run: func(c *trial) {
		c.page.History = []standin.Exchange{{Prompt: "First", Answer: "An old answer."}, {Prompt: "Second", Answer: "Another old answer."}}
		c.page.HistoryDelay = time.Second
		c.reply(standin.Pause(1500*time.Millisecond), standin.Say(bothHalves))
		c.wantAnswer(bothHalves)
	}},
	{name: "earlier turns leave the page", run: func(c *trial) {
		c.page.History = []standin.Exchange{{Prompt: c.prompt, Answer: "An old answer."}, {Prompt: c.prompt, Answer: "Another old answer."}}
		c.page.KeepTurns = 2
		c.reply(standin.Pause(400*time.Millisecond), standin.Say(bothHalves))
		c.wantAnswer(bothHalves)
	}},
	{name: "two candidates side by side", core: true, fits: using("rival"), run: func(c *trial) {
		c.reply(standin.Rival("The other candidate."), standin.Say(bothHalves))
		c.wantAnswer(bothHalves)
	}},
	{name: "reply is only an image", run: func(c *trial) {
		const address = "https://pictures.example.org/wave.png"
		c.reply(standin.HTML(`<img src="` + address + `" alt="A wave" width="300" height="300">`))
		if out := c.ask().WantSuccess(); !strings.Contains(out.Answer, address) {
			c.Errorf("want a link to the image\n%s", out)
		}
	}},
	{name: "report is in a frame from another origin", run: func(c *trial) {
		const address = "https://reports.example.org/1"
		// The second frame is out of sight, so it still holds the blank page that a frame starts with.
		frames := `<iframe src="` + address + `"></iframe><iframe src="` + address + `/annex" loading="lazy" style="position:fixed;top:20000px"></iframe>`
		c.reply(standin.Say("Your report:"), standin.HTML(frames))
		if out := c.ask().WantSuccess(); strings.Count(out.Answer, "("+address) != 2 {
			c.Errorf("want a link to each frame\n%s", out)
		}
	}},
}
