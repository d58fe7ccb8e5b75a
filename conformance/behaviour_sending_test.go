package conformance

import (
	"fmt"
	"strings"
	"time"

	"github.com/awa-cli/awa/conformance/standin"
)

// awkwardText holds what editors like to drop, join, convert or reformat.
const awkwardText = "\n\n\n" +
	"func main() {\n\tif x {\n\t\treturn\t// tabs\n\t}\n}\n\n" +
	"    four spaces,  two spaces and two at the end  \n \n" +
	"日本語と中文, 한국어\n" +
	"👩‍👩‍👧‍👦 🇧🇷 👍🏽 e\u0301\n" +
	"مرحبا بالعالم and שלום עולם\n" +
	"<b>bold?</b> <script>alert(1)</script> &amp; &nbsp; <br> <!-- note -->\n" +
	"# Heading\n- item\n1. first\n> quote\n```go\n**stars** _low_ `ticks` [link](https://example.org/)\n```\n" +
	`"quotes" 'single' \n \\ ${x} {{y}} -- ... /slash @name`

func numberedLines(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "\n%sline %04d of the material, which goes on and on", strings.Repeat("  ", i%3), i)
		if i%7 == 3 && i < count-1 {
			text.WriteString("\n")
		}
	}
	return text.String()
}

var sendingBehaviours = []behaviour{
	{name: "prompt arrives byte for byte", everywhere: true, atLoad: true, run: func(c *trial) {
		c.prompt += awkwardText
		out := c.wantRoundTrip()
		if out.Meta.Completion != "signal" || out.Provider != c.site.Recipe {
			c.Errorf("want completion by signal, from %s\n%s", c.site.Recipe, out)
		}
		if temporary := c.site.Only(c).Temporary; temporary != (out.Meta.Conversation == "temporary") {
			c.Errorf("the site's temporary mode was %v\n%s", temporary, out)
		}
	}},
	{name: "long prompt arrives whole", run: func(c *trial) {
		c.prompt += numberedLines(300)
		c.wantRoundTrip()
	}},
	{name: "composer drawn before its script", atLoad: true, run: func(c *trial) {
		c.page.DeadFor = 1200 * time.Millisecond
		c.wantRoundTrip()
	}},
	{name: "composer replaced after filling", run: func(c *trial) {
		c.page = standin.Page{SwapOnInput: true, SendDelay: 200 * time.Millisecond}
		c.wantRoundTrip()
	}},
	{name: "draft restored at load", atLoad: true, run: func(c *trial) {
		c.page.Draft = "An earlier prompt,\n\nnever sent."
		c.wantRoundTrip()
	}},
	{name: "draft restored after filling", run: func(c *trial) {
		c.page = standin.Page{Draft: "An earlier prompt. ", LateDraft: true, SendDelay: 200 * time.Millisecond}
		c.wantRoundTrip()
	}},
	{name: "editor cuts a long prompt", run: func(c *trial) {
		c.prompt += numberedLines(40)
		c.page.CutAt = 1000
		c.wantError("prompt_too_long", "no")
	}},
	{name: "send stays off for a long prompt", run: func(c *trial) {
		c.prompt += numberedLines(40)
		c.page.RefuseOver = 1000
		c.wantError("prompt_too_long", "no")
	}},
	{name: "long prompt turns into a file", run: func(c *trial) {
		c.prompt += numberedLines(40)
		c.page.ChipOver = 1000
		c.wantError("prompt_too_long", "no")
	}},
	{
		name: "prompt over the known limit", core: true,
		fits: func(m *standin.Markup) bool { return m.Quirks.CutAt+m.Quirks.RefuseOver > 0 },
		run: func(c *trial) {
			c.prompt = strings.Repeat("x", c.site.Quirks.CutAt+c.site.Quirks.RefuseOver+1)
			out := c.wantError("prompt_too_long", "no")
			if loads := c.site.Record().Loads; len(loads) > 0 || !strings.Contains(out.Fix+out.Error, "deepseek") {
				c.Errorf("want no page load (%q), and a site named that would take it\n%s", loads, out)
			}
		},
	},
	{name: "send comes on late and needs real input", run: func(c *trial) {
		c.page = standin.Page{SendDelay: 500 * time.Millisecond, TrustedOnly: true}
		c.wantRoundTrip()
	}},
	{name: "send does nothing", fits: named("example"), run: func(c *trial) {
		c.page.DeafSend = true
		if out := c.ask("--timeout", "6"); out.Status != "error" || out.Sent == "yes" {
			c.Errorf("want an error that does not claim a send\n%s", out)
		}
		c.wantNothingSent()
	}},
	{name: "own turn shows late and reformatted", run: func(c *trial) {
		c.prompt += "\n\n# Title\n\n```go\nx := 1\n```\n\n**Thanks**"
		c.page = standin.Page{TurnDelay: 3 * time.Second, TurnAsMarkdown: true}
		c.wantRoundTrip()
	}},
}
