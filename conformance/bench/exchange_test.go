package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

const kb, mb = 1000, 1000 * 1000

// An exchange gives the least sizes of a prompt and its answer, in bytes.
type exchange struct {
	name           string
	prompt, answer int
	// prose leaves out the code blocks, which a page may make awa copy one by one.
	prose bool
}

var (
	short = exchange{name: "short"}
	// usual are the exchanges that awa and oracle are compared on.
	usual = []exchange{short, {name: "100KB-answer", answer: 100 * kb}, {name: "50KB-prompt", prompt: 50 * kb}}
)

func sizeName(bytes int) string {
	if bytes >= mb {
		return fmt.Sprint(bytes/mb, "MB")
	}
	return fmt.Sprint(bytes/kb, "KB")
}

// roundsFor keeps the run short: the largest inputs take seconds, and vary least.
func roundsFor(bytes int) int {
	if bytes >= mb {
		return 1
	}
	return 3
}

// padded follows head with pieces, each numbered at %[1]d, up to the size.
func padded(head, piece string, size int) string {
	var text strings.Builder
	text.WriteString(head)
	for n := 1; text.Len() < size; n++ {
		fmt.Fprintf(&text, piece, n)
	}
	return text.String()
}

const (
	promptPiece = "\nLine %[1]d of the notes says that the parser keeps its state between two calls."
	answerPiece = "\n\n## Step %[1]d\n\n" +
		"The parser keeps its **state** between calls, so a second call to `Next` goes on where the first one stopped. " +
		"That costs a little memory and saves reading the input again, which matters once a file outgrows the cache. " +
		"See [the guide](https://docs.example.org/guide/%[1]d) for the cases in which it must be reset.\n\n" +
		"- Read one token at a time\n- Keep the offset of each\n- Stop at the first error\n\n" +
		"Nothing else changes in this step."
	codePiece = "\n\n```go\nfor p.Next() {\n    total += p.Size(%[1]d)\n}\n```"
)

// stage returns a prompt that was never asked, and the answer that the site will stream for it.
func (e exchange) stage(site *standin.Site) (prompt, answer string) {
	question, piece := rig.Prompt(), answerPiece
	if !e.prose {
		piece += codePiece
	}
	answer = padded(standin.DefaultAnswer(question), piece, e.answer)
	site.Answer(standin.Pause(100*time.Millisecond), standin.Type(answer, 5, 50*time.Millisecond))
	return padded(question, promptPiece, e.prompt), answer
}

// ask pauses, asks through the command line and returns the time added.
func (e exchange) ask(b *testing.B, r *rig.Rig, site *standin.Site) Figures {
	b.Helper()
	prompt, answer := e.stage(site)
	time.Sleep(Pause)
	out := r.With(b).Ask(site, prompt).WantAnswer(answer)
	if got := lastPrompt(b, site); got != prompt {
		b.Fatalf("wrong prompt: %s", rig.Difference(got, prompt))
	}
	return Added(b, site, out.Started, out.Ended)
}

func lastPrompt(b *testing.B, site *standin.Site) string {
	b.Helper()
	return site.AwaitPrompt(b, max(1, len(site.Prompts()))).Text
}

// warm asks a site once, untimed, so that the browser runs and has its scripts.
func warm(r *rig.Rig, name string) *standin.Site {
	site := r.Site(name)
	prompt, answer := short.stage(site)
	r.Ask(site, prompt).WantAnswer(answer)
	return site
}

func wholeProcess(out *rig.Output) Figures { return Took(out.Ended.Sub(out.Started)) }
