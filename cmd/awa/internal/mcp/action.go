package mcp

import (
	"context"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/engine"
)

type actionArgs struct {
	Provider string   `arg:"provider,required" about:"A site id."`
	Action   string   `arg:"action,required" about:"One of its actions in list_sites."`
	Args     []string `arg:"args" about:"Each as name=value."`
	Yes      bool     `arg:"yes" group:"publish" about:"Publish; only on the user's word."`
}

func actionTools() []tool {
	return []tool{newTool(spec{
		name: "run_action", title: "Run an action", online: true, destructive: true,
		about: "Run a site's named action as the user. Never repeat one that publishes.",
	}, runAction)}
}

func runAction(ctx context.Context, c *call, a actionArgs) (*sdk.CallToolResult, error) {
	req := engine.ActionRequest{Site: a.Provider, Action: a.Action, Yes: a.Yes, Args: map[string]string{}, NoFiles: !c.on("files"), OnProgress: c.progress}
	for _, arg := range a.Args {
		name, value, _ := strings.Cut(arg, "=")
		req.Args[name] = value
	}
	ctx, cancel := context.WithTimeout(ctx, c.Patience)
	defer cancel()
	result, err := c.Client.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	return succeed(struct {
		*engine.ActionResult
		Notice string `json:"notice"`
	}{result, untrusted})
}
