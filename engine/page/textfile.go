package page

import (
	"cmp"
	"context"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// maxFile is the size of the largest file that is shown in place of being
// saved. The browser lays out every line of it.
const maxFile = 4 << 20

// showFiles has the window show the files of text that it would save, until
// ctx ends. tooLong is set when one is refused for its size.
func (t *tab) showFiles(ctx context.Context) (tooLong *atomic.Bool, err error) {
	tooLong = new(atomic.Bool)
	page, stream := t.world.Page(ctx), t.browser.Rod().Context(ctx).Event()
	go func() {
		for message := range stream {
			var paused proto.FetchRequestPaused
			if message.SessionID != page.SessionID || !message.Load(&paused) {
				continue
			}
			// An answer fails only if the request has gone.
			id, headers := paused.RequestID, asPlainText(paused.ResponseHeaders)
			if headers == nil || paused.FrameID != page.FrameID || paused.ResponseStatusCode == nil {
				_ = proto.FetchContinueRequest{RequestID: id}.Call(page)
				continue
			}
			// New headers alone leave the browser with the type that it first saw.
			body, err := bodyOf(page, id)
			if tooLong.Store(len(body) > maxFile); err != nil || tooLong.Load() {
				_ = proto.FetchFailRequest{RequestID: id, ErrorReason: proto.NetworkErrorReasonFailed}.Call(page)
				continue
			}
			_ = proto.FetchFulfillRequest{RequestID: id, ResponseCode: *paused.ResponseStatusCode, ResponseHeaders: headers, Body: body}.Call(page)
		}
	}()
	pattern := proto.FetchRequestPattern{ResourceType: proto.NetworkResourceTypeDocument, RequestStage: proto.FetchRequestStageResponse}
	return tooLong, proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{&pattern}}.Call(page)
}

func bodyOf(page *rod.Page, id proto.FetchRequestID) ([]byte, error) {
	taken, err := proto.FetchTakeResponseBodyAsStream{RequestID: id}.Call(page)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(rod.NewStreamReader(page, taken.Stream), maxFile+1))
}

// asPlainText returns the headers with which a browser shows a file of text
// and runs nothing in it, or nil if it needs none.
func asPlainText(headers []*proto.FetchHeaderEntry) []*proto.FetchHeaderEntry {
	h := http.Header{}
	for _, header := range headers {
		h.Add(header.Name, header.Value)
	}
	kind, params, _ := mime.ParseMediaType(h.Get("Content-Type"))
	attached := strings.HasPrefix(strings.ToLower(h.Get("Content-Disposition")), "attachment")
	shown := kind == "text/html" || kind == "text/plain" || strings.HasSuffix(kind, "xml") || strings.HasSuffix(kind, "json")
	if !isTextual(kind) || shown && !attached || h.Get("Location") != "" {
		return nil
	}
	return []*proto.FetchHeaderEntry{
		{Name: "Content-Type", Value: "text/plain; charset=" + cmp.Or(params["charset"], "utf-8")},
		{Name: "X-Content-Type-Options", Value: "nosniff"},
	}
}

func isTextual(kind string) bool {
	return strings.HasPrefix(kind, "text/") || slices.ContainsFunc([]string{"/xml", "+xml", "json", "javascript", "yaml", "toml"}, func(end string) bool {
		return strings.HasSuffix(kind, end)
	})
}
