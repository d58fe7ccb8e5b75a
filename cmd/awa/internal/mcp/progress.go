package mcp

import (
	"context"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/engine"
)

// heartbeat is how often a long wait is reported again: some clients restart
// their own timeout on each notice.
const heartbeat = 5 * time.Second

// reportProgress returns a function that passes progress to the client, if
// that asked for it. No notice is sent once stop has returned.
func reportProgress(ctx context.Context, req *sdk.CallToolRequest) (report func(engine.Progress), stop func()) {
	token := req.Params.GetProgressToken()
	if token == nil {
		return func(engine.Progress) {}, func() {}
	}
	messages, done := make(chan string, 16), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		notice := sdk.ProgressNotificationParams{ProgressToken: token, Message: "working"}
		for {
			select {
			case notice.Message = <-messages:
			case <-time.After(heartbeat):
			case <-done:
				return
			}
			notice.Progress++
			_ = req.Session.NotifyProgress(ctx, new(notice))
		}
	})
	report = func(p engine.Progress) {
		// The result follows at once, and a client that reads both together logs an error.
		if p.Stage == "extract" {
			return
		}
		select {
		case messages <- p.Site + ": " + p.Message:
		default:
		}
	}
	return report, func() {
		close(done)
		running.Wait()
	}
}
