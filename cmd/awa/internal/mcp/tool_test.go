package mcp

import (
	"context"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/engine/page"
)

func TestMaxOfZeroMeansNoCap(t *testing.T) {
	var got page.Cap
	read := newTool(spec{}, func(_ context.Context, _ *call, a capArgs) (*sdk.CallToolResult, error) {
		got = a.cap()
		return reply(nil), nil
	})
	for arguments, want := range map[string]page.Cap{
		`{}`:            {Bytes: page.DefaultMax},
		`{"max": null}`: {Bytes: page.DefaultMax},
		`{"max": 0}`:    {},
		`{"max": 5}`:    {Max: 5},
	} {
		if _, err := read.run(t.Context(), &call{Server: &Server{}, arguments: []byte(arguments)}); err != nil || got != want {
			t.Errorf("%s: got %+v, %v; want %+v", arguments, got, err, want)
		}
	}
}
