package conformance

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// otherProgram prepares a program other than awa, in the rig's environment and folder.
func otherProgram(t testing.TB, r *rig.Rig, name string, args ...string) *rig.Command {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v; make test installs what the tests need", err)
	}
	cmd := r.Command(args...)
	cmd.Path, cmd.Args[0] = path, name
	return cmd
}

func clientScript(name string) string { return filepath.Join(standin.Dir(), "clients", name) }

func TestOfficialMCPClientGetsAWholeAnswer(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "example")
	site.Answer(standin.Say(markedUpAnswer))
	prompt := rig.Prompt()

	out := otherProgram(t, r, "node", clientScript("mcp.mjs"), rig.Binary(t), prompt).Run().WantSuccess()
	if out.Get("result.content.0.text") != markedUpAnswer || out.Get("result.structuredContent.answer") != markedUpAnswer {
		t.Errorf("wrong answer\n%s", out)
	}
	if out.Get("refused.structuredContent.code") != "invalid_input" || out.Get("notices") == 0.0 {
		t.Errorf("want an error's code, and progress\n%s", out)
	}
	if out.Get("errors.0") != nil || !strings.Contains(out.Stderr, "level=DEBUG") || strings.Contains(out.Stderr, prompt) {
		t.Errorf("want debug logs on standard error alone, without the prompt\n%s", out)
	}
	site.Only(t)
}

func TestOpenAIClientGetsAWholeAnswer(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "duckai")
	site.Answer(standin.Type(markedUpAnswer, 8, 50*time.Millisecond))
	site.AnswerTo("dropped", standin.Type(markedUpAnswer, 20, 100*time.Millisecond))
	site.AnswerTo("broken", standin.Type("One.\n\nTwo.\n\nThr", 4, 100*time.Millisecond), standin.Cut())
	server := serveHTTP(t, r)

	var got struct {
		Models                                         []string
		Whole, Streamed, Retried, Broken, BrokenStream string
	}
	otherProgram(t, r, "node", clientScript("openai.mjs")).
		Setenv("OPENAI_BASE_URL="+server.URL, "OPENAI_API_KEY="+server.Token).Run().WantSuccess().Decode(&got)
	if got.Whole != markedUpAnswer || got.Streamed != markedUpAnswer || got.Retried != markedUpAnswer {
		t.Errorf("wrong answers: %+v", got)
	}
	if got.Broken != "InternalServerError answer_interrupted" || !strings.HasSuffix(got.BrokenStream, " answer_interrupted") {
		t.Errorf("wrong errors: %+v", got)
	}
	if !slices.Contains(got.Models, "duckai") || slices.Contains(got.Models, "x") {
		t.Errorf("the models are %v", got.Models)
	}
	var sent []string
	for _, p := range site.Prompts() {
		sent = append(sent, p.Text)
	}
	if want := []string{"whole", "streamed", "dropped", "broken", "broken stream"}; !slices.Equal(sent, want) {
		t.Errorf("the site received %q", sent)
	}
}
