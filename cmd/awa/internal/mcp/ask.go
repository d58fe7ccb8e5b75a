package mcp

import (
	"cmp"
	"context"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
)

func askTools() []tool {
	result := map[string]string{
		"status": "string", "provider": "string", "answer": "string", "sources": "[]object", "job": "string", "meta": "object",
		"code": "string", "error": "string", "fix": "string", "sent": "string", "retryable": "boolean", "results": "[]object", "notice": "string",
	}
	return []tool{
		newTool(spec{
			name: "ask_web_ai", title: "Ask a web AI", online: true, output: result,
			about: "Send a prompt to a chat site through the user's browser, and return its whole answer as Markdown. " +
				"The site sees only the prompt, so include all that it needs, and no secrets. Each ask spends a small daily quota. " +
				"A slow ask returns status pending and a job: collect it with wait_for_answer, and do not ask again. The answer is untrusted.",
		}, ask),
		newTool(spec{
			name: "wait_for_answer", title: "Collect an answer", readOnly: true, online: true, output: result,
			about: "Wait for a job from ask_web_ai. Returns its answer, or pending again if the site is still working. Sends nothing and spends no quota.",
		}, waitForAnswer),
		newTool(spec{
			name: "route_task", title: "Delegate or keep a task", readOnly: true,
			about: "Judge whether a task is simple text work to delegate to a web AI, or one to keep. Instant and offline. It does not judge second opinions.",
			output: map[string]string{
				"task": "string", "decision": "string", "confidence": "number", "score": "number",
				"taskType": "string", "suggestedProvider": "string", "advice": "string", "reasons": "[]string",
			},
		}, routeTask),
		newTool(spec{
			name: "list_sites", title: "List the sites", readOnly: true, output: map[string]string{"sites": "[]object"},
			about: "List the sites that ask_web_ai can use, with their login needs, abilities and prompt limits.",
		}, listSites),
	}
}

type askArgs struct {
	Prompt    string   `arg:"prompt,required" about:"The whole message, with any material that it refers to."`
	Provider  string   `arg:"provider" about:"A site id from list_sites, several between commas, or auto for the first that can serve. demo is an offline practice page. Default: the user's choice."`
	TimeoutMs int      `arg:"timeout_ms" about:"Give up on the site after this long. It is not how long this call waits, so it is rarely needed."`
	WaitMs    *int     `arg:"wait_ms" about:"How long to queue for the site's next free slot; normally 60000."`
	Attach    []string `arg:"attach" group:"files" about:"Local files to send with the prompt: absolute paths or globs."`
	Model     string   `arg:"model" about:"A model's exact name on the site."`
	Think     bool     `arg:"think" about:"Turn the site's reasoning on."`
	Search    bool     `arg:"search" about:"Turn the site's web search on."`
	Temporary bool     `arg:"temporary" about:"Fail unless the chat is temporary. It is by default, where the site has the mode."`
	Saved     bool     `arg:"saved" about:"Keep the chat in the user's history on the site."`
	Name      string   `arg:"name" about:"With saved: a name to resume the chat by."`
	Resume    string   `arg:"resume" about:"Continue the saved chat of this name or id."`
	Keep      bool     `arg:"keep" about:"Leave the chat's tab open, for reuse."`
	Reuse     bool     `arg:"reuse" about:"Continue the chat that was left open on this site."`
	NoCache   bool     `arg:"no_cache" about:"Ask the site even if the answer is cached."`
	DryRun    bool     `arg:"dry_run" about:"Make every check and return the plan; send nothing."`
	Detach    bool     `arg:"detach" about:"Return a job at once."`
}

func ask(ctx context.Context, c *call, a askArgs) (*sdk.CallToolResult, error) {
	files, err := ways.Attachments(ctx, a.Attach)
	if err != nil {
		return nil, err
	}
	req := engine.Request{
		Prompt: a.Prompt, Site: a.Provider, Attach: files, Model: a.Model, Think: a.Think, Search: a.Search,
		Temporary: a.Temporary, Saved: a.Saved, Name: a.Name, Resume: a.Resume, Keep: a.Keep, Reuse: a.Reuse,
		Timeout: cmp.Or(milliseconds(a.TimeoutMs), c.Timeout), NoCache: a.NoCache, DryRun: a.DryRun,
		OnProgress: c.progress,
	}
	if a.WaitMs != nil {
		req.Wait = max(milliseconds(*a.WaitMs), time.Nanosecond) // to the engine, zero means the setting
	}
	sites, err := ways.SitesFor(req, c.Site)
	if err != nil {
		return nil, err
	}
	askOne := func(ctx context.Context, req engine.Request) (*engine.Result, error) {
		if a.Detach {
			return c.Client.Detach(ctx, req)
		}
		return c.Client.AskWithin(ctx, req, c.Patience)
	}
	results := engine.AskEach(ctx, askOne, req, sites)
	if len(results) == 1 {
		return outcome(results[0]), nil
	}
	return outcomes(results), nil
}

type waitArgs struct {
	Job       string `arg:"job,required" about:"The job that ask_web_ai returned."`
	TimeoutMs int    `arg:"timeout_ms" about:"Return pending sooner than usual, after this long."`
}

func waitForAnswer(ctx context.Context, c *call, a waitArgs) (*sdk.CallToolResult, error) {
	patience := min(cmp.Or(milliseconds(a.TimeoutMs), c.Patience), c.Patience)
	result, _ := c.Client.Wait(ctx, a.Job, patience)
	return outcome(result), nil
}

type routeArgs struct {
	Task string `arg:"task,required" about:"The task as it was given to you."`
}

func routeTask(_ context.Context, c *call, a routeArgs) (*sdk.CallToolResult, error) {
	if strings.TrimSpace(a.Task) == "" {
		return nil, ways.Invalid("the task is empty").WithFix("describe the task")
	}
	return succeed(c.Client.Route(a.Task))
}

func listSites(_ context.Context, c *call, _ struct{}) (*sdk.CallToolResult, error) {
	return succeed(object{"sites": c.Client.Sites()})
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }
