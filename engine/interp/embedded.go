package interp

import (
	"context"
	"net/http"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/sites"
)

// intercept makes the browser ask this process for a site whose page is built into awa.
func (s *Session) intercept(ctx context.Context) error {
	if !sites.Embedded(s.recipe) {
		return nil
	}
	return proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{{URLPattern: sites.EmbeddedOrigin + "/*"}}}.Call(s.world.Page(ctx))
}

func (s *Session) serve(page *rod.Page, request requestPaused) {
	reply := proto.FetchFulfillRequest{RequestID: proto.FetchRequestID(request.RequestID), ResponseCode: http.StatusNotFound}
	if request.ResourceType == "Document" {
		reply.ResponseCode, reply.Body = http.StatusOK, sites.EmbeddedPage()
		reply.ResponseHeaders = []*proto.FetchHeaderEntry{{Name: "Content-Type", Value: "text/html; charset=utf-8"}}
	}
	_ = reply.Call(page) // a page that has gone is noticed by whoever waits on it
}
