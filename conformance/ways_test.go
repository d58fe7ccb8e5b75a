package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/conformance/bench"
	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/engine"
)

// An mcpClient is connected to its own awa mcp.
type mcpClient struct {
	*mcp.ClientSession
	t testing.TB
}

func connectMCP(t testing.TB, r *rig.Rig, flags ...string) mcpClient {
	t.Helper()
	return connectTo(t, r.Command(append([]string{"mcp"}, flags...)...).Cmd)
}

func connectTo(t testing.TB, server *exec.Cmd) mcpClient {
	t.Helper()
	transport := &mcp.CommandTransport{Command: server}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "conformance"}, nil).Connect(context.Background(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return mcpClient{session, t}
}

// call returns a tool's structured result, and its content as text.
func (c mcpClient) call(tool string, arguments map[string]any) (result rig.Result, texts []string) {
	c.t.Helper()
	got, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatal(err)
	}
	if result = asResult(c.t, got.StructuredContent); got.IsError != (result.Status == "error") {
		c.t.Fatalf("isError is %v for %+v", got.IsError, result)
	}
	for _, item := range got.Content {
		if text, ok := item.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return result, texts
}

func asResult(t testing.TB, v any) (result rig.Result) {
	t.Helper()
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// An endpoint is a running awa serve.
type endpoint struct {
	URL, Token string
	process    *rig.Process
}

func serveHTTP(t testing.TB, r *rig.Rig, flags ...string) endpoint {
	t.Helper()
	e := endpoint{process: r.Command(append([]string{"serve", "--port", "0"}, flags...)...).Start()}
	if line := e.process.Line(); json.Unmarshal([]byte(line), &e) != nil || !strings.HasPrefix(e.URL, "http://127.0.0.1:") {
		t.Fatalf("awa serve printed %s", line)
	}
	return e
}

// complete asks as a client that knows nothing of OpenAI's headers would.
func (e endpoint) complete(ctx context.Context, site, prompt string) (result rig.Result, response *http.Response, err error) {
	quoted, _ := json.Marshal(prompt)
	body := fmt.Sprintf(`{"model": %q, "messages": [{"role": "user", "content": %s}]}`, site, quoted)
	req, _ := http.NewRequestWithContext(ctx, http.MethodPost, e.URL+"/chat/completions", strings.NewReader(body))
	req.Header.Set("Authorization", "Bearer "+e.Token)
	if response, err = http.DefaultClient.Do(req); err != nil {
		return result, nil, err
	}
	defer response.Body.Close()
	var reply struct {
		Choices [1]struct{ Message struct{ Content string } }
		Awa     rig.Result
		Error   *rig.Result
	}
	data, err := io.ReadAll(response.Body)
	if err == nil {
		err = json.Unmarshal(data, &reply)
	}
	if reply.Error != nil {
		reply.Error.Status = "error"
		return *reply.Error, response, err
	}
	reply.Awa.Status, reply.Awa.Answer = "success", reply.Choices[0].Message.Content
	return reply.Awa, response, err
}

// A way is one way in, asking the site "example".
type way struct {
	name string
	ask  func(prompt string) rig.Result
}

// everyWay opens all four on one home, whose daily quota is given.
func everyWay(t testing.TB, daily int) (*standin.Site, []way) {
	t.Helper()
	r := rig.New(t, rig.Set("guard.daily", daily))
	site, agent, server := r.Site("example"), connectMCP(t, r), serveHTTP(t, r)

	config := engine.DefaultConfig()
	config.ConfigDir, config.StateDir, config.Guard = r.Home, r.Home, engine.GuardConfig{Daily: daily}
	config.Browser = engine.BrowserConfig{Args: r.Server.BrowserArgs(), Headless: new(true)}
	library, err := engine.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(library.Close)

	return site, []way{
		{"cli", func(prompt string) rig.Result { return r.Ask(site, prompt).Result }},
		{"library", func(prompt string) rig.Result {
			result, _ := library.Ask(t.Context(), engine.Request{Site: "example", Prompt: prompt})
			return asResult(t, result)
		}},
		{"mcp", func(prompt string) rig.Result {
			result, texts := agent.call("ask_web_ai", map[string]any{"provider": "example", "prompt": prompt})
			if result.Status == "success" && (texts[0] != result.Answer || !strings.Contains(texts[1], "untrusted")) {
				t.Errorf("the content is %q", texts)
			}
			return result
		}},
		{"http", func(prompt string) rig.Result {
			result, response, err := server.complete(t.Context(), "example", prompt)
			if err != nil {
				t.Fatal(err)
			}
			if result.Code == "rate_limited_locally" && (response.StatusCode != http.StatusTooManyRequests || response.Header.Get("Retry-After") == "") {
				t.Errorf("a refusal has status %d and %v", response.StatusCode, response.Header)
			}
			return result
		}},
	}
}

const markedUpAnswer = "## Plan 计划 🙂\n\nUse `a < b` and **care**.\n\n```go\nfmt.Println(\"x\\n\")\n```\n\nThe end."

func TestEveryWayInIsTheSame(t *testing.T) {
	t.Parallel()
	site, ways := everyWay(t, 4)
	site.Answer(standin.Say(markedUpAnswer))
	prompt := func(w way) string { return "Two lines, 二行 <b>\n\tasked by " + w.name }

	for i, w := range ways {
		got := w.ask(prompt(w))
		if got.Answer != markedUpAnswer || got.Provider != "example" || got.Meta.Cached || got.Meta.Completion != "signal" {
			t.Fatalf("%s: %+v", w.name, got)
		}
		if sent := site.AwaitPrompt(t, i+1).Text; sent != prompt(w) {
			t.Errorf("%s sent %q", w.name, sent)
		}
	}
	for i, w := range ways {
		if got := w.ask(prompt(ways[(i+1)%len(ways)])); got.Answer != markedUpAnswer || !got.Meta.Cached {
			t.Errorf("%s does not share the cache: %+v", w.name, got)
		}
		if got := w.ask("One too many"); got.Code != "rate_limited_locally" || got.Sent != "no" || got.Details["retryAfterMs"] == nil {
			t.Errorf("%s does not share the quota: %+v", w.name, got)
		}
		const password = "k9Xq2vLm8Tz4"
		got := w.ask("Why does postgres://app:" + password + "@db.internal/app fail?")
		if got.Code != "secret_detected" || got.Sent != "no" || got.Fix == "" || strings.Contains(fmt.Sprint(got), password) {
			t.Errorf("%s and a secret: %+v", w.name, got)
		}
	}
	if n := len(site.Prompts()); n != len(ways) {
		t.Errorf("the site received %d prompts", n)
	}
}

// BenchmarkWaysIn gives the time that a short ask adds, and that of a cache
// hit of two sizes, where a way's own cost is not lost in the browser's noise.
func BenchmarkWaysIn(b *testing.B) {
	site, ways := everyWay(b, 1_000_000)
	ways[0], ways[1] = ways[1], ways[0] // the library, which the rest are compared with
	compare := func(name string, copies, rounds int, cached bool) {
		answer := strings.TrimSpace(strings.Repeat(markedUpAnswer+"\n\n", copies))
		b.Run(name, func(b *testing.B) {
			site.Answer(standin.Say(answer))
			ways[1].ask(name)
			var library bench.Figures
			for _, w := range ways {
				b.Run(w.name, func(b *testing.B) {
					row := bench.Measure(b, rounds, func() bench.Figures {
						prompt := name
						if !cached {
							prompt = rig.Prompt()
							time.Sleep(bench.Pause)
						}
						started := time.Now()
						got := w.ask(prompt)
						ended := time.Now()
						if got.Answer != answer || got.Meta.Cached != cached {
							b.Fatalf("%+v", got)
						}
						if cached {
							return bench.Took(ended.Sub(started))
						}
						return bench.Added(b, site, started, ended)
					})
					bench.Excess(b, "ms-over-library", row, library)
					if w.name == "library" {
						library = row
					}
				})
			}
		})
	}
	compare("ask", 1, 3, false)
	compare("cached-4KB", 50, 51, true)
	compare("cached-40KB", 500, 51, true)
}
