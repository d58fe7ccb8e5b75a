package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

func TestMCPToolListSuitsEveryClient(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	list := func(flags ...string) (names []string, text string) {
		listed, err := connectMCP(t, r, flags...).ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, tool := range listed.Tools {
			names = append(names, tool.Name)
			schema := tool.InputSchema.(map[string]any)
			if schema["additionalProperties"] != false || tool.Description == "" || tool.Annotations == nil {
				t.Errorf("%s is open to unknown arguments, or not described", tool.Name)
			}
			for name, property := range schema["properties"].(map[string]any) {
				property := property.(map[string]any)
				if kind, _ := property["type"].(string); kind == "" || kind == "object" || property["description"] == "" {
					t.Errorf("%s.%s is not flat, typed and described: %v", tool.Name, name, property)
				}
			}
		}
		data, _ := json.Marshal(listed)
		return names, string(data)
	}

	names, text := list()
	if got := strings.Join(names, " "); got != "ask_web_ai list_sites route_task wait_for_answer" || strings.Contains(text, `"attach"`) {
		t.Errorf("by default the tools are %s", text)
	}
	r.Configure(rig.Set("mcp.tools", []string{"all"}))
	if _, text = list(); len(text) > 16_000 || !strings.Contains(text, `"attach"`) {
		t.Errorf("with every group, the list has %d bytes, or no attach", len(text))
	}
	for _, word := range []string{`"$ref"`, `"anyOf"`, `"oneOf"`, `"allOf"`, `"type":[`, "allow_secrets"} {
		if strings.Contains(text, word) {
			t.Errorf("the list holds %s", word)
		}
	}
	if _, text = list("--tools", "ask"); strings.Contains(text, `"attach"`) {
		t.Error("--tools does not replace the setting")
	}
	if out := r.Run("mcp", "--tools", "fils"); out.Exit != 1 || out.Stdout != "" || !strings.Contains(out.Stderr, "files") {
		t.Errorf("an unknown group\n%s", out)
	}
}

func TestMCPRefusesWrongArguments(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	agent, file := connectMCP(t, r, "--site", "example"), r.Write("a.txt", "text")
	for _, tc := range []struct {
		name  string
		value any
		hint  string
	}{
		{"provder", "example", "did you mean provider"},
		{"site", "example", "did you mean provider"},
		{"Prompt", "Hello", "did you mean prompt"},
		{"allow_secrets", true, "has no argument"},
		{"prompt", nil, "needs the argument prompt"},
		{"think", "yes", "true or false"},
		{"timeout_ms", -1, "whole number"},
		{"timeout_ms", 1.5, "whole number"},
		{"attach", []string{file}, "--tools files"},
	} {
		got, texts := agent.call("ask_web_ai", map[string]any{"prompt": "Hello", tc.name: tc.value})
		if got.Code != "invalid_input" || got.Sent != "no" || !strings.Contains(texts[0], tc.hint) {
			t.Errorf("%s = %v: %q", tc.name, tc.value, texts)
		}
	}
	if got, texts := agent.call("wait_for_answer", map[string]any{"job": "../config"}); got.Code != "invalid_input" {
		t.Errorf("an unknown job: %q", texts)
	}
	if loads := r.Site("example").Record().Loads; loads != nil {
		t.Errorf("the site was opened: %v", loads)
	}
}

func TestMCPWaitOfZeroDoesNotQueue(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("guard.interval", "1h"), rig.Set("wait", "2h"))
	agent := connectMCP(t, r, "--site", "example")
	if got, texts := agent.call("ask_web_ai", map[string]any{"prompt": "One"}); got.Status != "success" {
		t.Fatalf("%q", texts)
	}
	if got, texts := agent.call("ask_web_ai", map[string]any{"prompt": "Two", "wait_ms": 0}); got.Code != "rate_limited_locally" {
		t.Errorf("%q", texts)
	}
}

func TestMCPAttachesAndAsksSeveral(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "example")
	agent, dir := connectMCP(t, r, "--tools", "files"), t.TempDir()
	writeTestFile(t, filepath.Join(dir, "notes.txt"), "the attached words")

	got, texts := agent.call("ask_web_ai", map[string]any{
		"prompt": rig.Prompt(), "provider": "example, nowhere", "attach": []string{filepath.Join(dir, "*.txt")}, "model": nil,
	})
	if got.Status != "partial" || len(got.Results) != 2 || got.Results[1].Code != "unknown_provider" {
		t.Fatalf("%+v", got)
	}
	if sent := site.Only(t).Text; !strings.Contains(sent, "the attached words") || !strings.Contains(texts[0], standin.DefaultAnswer(sent)) {
		t.Errorf("sent %q, and got %q", sent, texts)
	}
}

func TestMCPSlowAnswerIsNeverLost(t *testing.T) {
	t.Parallel()
	slowly := func(t *testing.T) (r *rig.Rig, site *standin.Site, ask map[string]any, release chan struct{}) {
		t.Parallel()
		r, site = rig.Shared(t, "example")
		release = make(chan struct{})
		site.Answer(standin.Say("Slow "), standin.Hold(release), standin.Say("but whole."))
		return r, site, map[string]any{"provider": "example", "prompt": rig.Prompt()}, release
	}
	wantWhole := func(t *testing.T, site *standin.Site, got rig.Result) {
		t.Helper()
		if site.Only(t); got.Answer != "Slow but whole." {
			t.Errorf("%+v", got)
		}
	}

	t.Run("pending, then collected", func(t *testing.T) {
		r, site, ask, release := slowly(t)
		agent := connectMCP(t, r, "--patience", "300ms")
		got, texts := agent.call("ask_web_ai", ask)
		if got.Status != "pending" || !strings.Contains(texts[0], got.Job) {
			t.Fatalf("%+v", got)
		}
		site.AwaitPrompt(t, 1)
		job := map[string]any{"job": got.Job}
		if got, _ = agent.call("wait_for_answer", job); got.Status != "pending" {
			t.Fatalf("%+v", got)
		}
		close(release)
		for got.Status == "pending" {
			got, _ = agent.call("wait_for_answer", job)
		}
		wantWhole(t, site, got)
	})

	t.Run("the client exits", func(t *testing.T) {
		r, site, ask, release := slowly(t)
		agent := connectMCP(t, r, "--patience", "300ms")
		pending, _ := agent.call("ask_web_ai", ask)
		site.AwaitPrompt(t, 1)
		if err := agent.Close(); err != nil {
			t.Errorf("awa mcp did not end with its input: %v", err)
		}
		close(release)
		got, _ := connectMCP(t, r).call("wait_for_answer", map[string]any{"job": pending.Job})
		wantWhole(t, site, got)
	})

	t.Run("the client times out and asks again", func(t *testing.T) {
		r, site, ask, release := slowly(t)
		agent := connectMCP(t, r)
		agent.abandon(site, ask, context.DeadlineExceeded)
		close(release)
		got, _ := agent.call("ask_web_ai", ask)
		wantWhole(t, site, got)
	})
}

func TestMCPCancellationEndsTheAsk(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("example")
	site.Answer(standin.Say("Never "), standin.Hold(nil))
	connectMCP(t, r).abandon(site, map[string]any{"provider": "example", "prompt": "Hello"}, context.Canceled)
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		out := r.Run("jobs").WantSuccess()
		if state := out.Get("jobs.0.state"); state == nil || state == "cancelled" {
			return
		} else if state != "running" || time.Now().After(deadline) {
			t.Fatalf("the ask has not ended\n%s", out)
		}
	}
}

// abandon starts an ask, and gives it up for the reason once the site has the prompt.
func (c mcpClient) abandon(site *standin.Site, ask map[string]any, reason error) {
	c.t.Helper()
	ctx, cancel := context.WithCancel(c.t.Context())
	defer cancel()
	failed := make(chan error)
	go func() {
		_, err := c.CallTool(endedBy{ctx, reason}, &mcp.CallToolParams{Name: "ask_web_ai", Arguments: ask})
		failed <- err
	}()
	site.AwaitPrompt(c.t, 1)
	cancel()
	if err := <-failed; !errors.Is(err, reason) {
		c.t.Fatalf("the call ended with %v", err)
	}
}

// endedBy reports its own reason once it is done, as a deadline would.
type endedBy struct {
	context.Context
	reason error
}

func (c endedBy) Err() error {
	if c.Context.Err() == nil {
		return nil
	}
	return c.reason
}

func TestAnAgentsSandboxIsNamed(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	// Nobody can write below a file, not even root.
	unwritable := "AWA_HOME=" + filepath.Join(r.Write("file", ""), "awa")
	ask := []string{"ask", "--site", "demo", "Hello"}
	for _, env := range [][]string{{"NOTHING="}, {unwritable, "PATH=" + os.Getenv("PATH")}} {
		cmd := r.Command(ask...)
		cmd.Env = env
		if out := cmd.Run().WantError("invalid_input", "no"); !strings.Contains(out.Fix, "AWA_HOME") {
			t.Errorf("with %s\n%s", env[0], out)
		}
	}

	homeless := r.Command("mcp")
	homeless.Env = []string{"NOTHING="}
	if out := homeless.Run(); out.Exit != 1 || out.Stdout != "" || !strings.Contains(out.Stderr, "AWA_HOME") {
		t.Errorf("with no home\n%s", out)
	}
	agent := connectTo(t, r.Command("mcp").Setenv(unwritable).Cmd)
	if got, texts := agent.call("ask_web_ai", map[string]any{"provider": "demo", "prompt": "Hello"}); got.Sent != "no" || !strings.Contains(texts[0], "AWA_HOME") {
		t.Errorf("with a home that cannot be written: %q", texts)
	}
}
