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
	"unicode/utf8"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// maxFile is the size of the largest file that is shown in place of being
// saved. The browser lays out every line of it.
const maxFile = 4 << 20

// maxShownFile bounds a file that the browser would show, but in a legacy encoding.
const maxShownFile = 64 << 20

// showFiles has the window show the files of text that it would save or garble,
// until ctx ends. exceeded is set to the limit for which one is refused.
func (t *tab) showFiles(ctx context.Context) (exceeded *atomic.Int64, err error) {
	exceeded = new(atomic.Int64)
	page, stream := t.world.Page(ctx), t.browser.Rod().Context(ctx).Event()
	go func() {
		for message := range stream {
			var paused proto.FetchRequestPaused
			if message.SessionID != page.SessionID || !message.Load(&paused) {
				continue
			}
			// An answer fails only if the request has gone.
			id := paused.RequestID
			limit, charset := textFile(paused.ResponseHeaders)
			if limit == 0 || paused.FrameID != page.FrameID || paused.ResponseStatusCode == nil {
				_ = proto.FetchContinueRequest{RequestID: id}.Call(page)
				continue
			}
			// New headers alone leave the browser with the type that it first saw.
			body, err := bodyOf(page, id, limit)
			if int64(len(body)) > limit {
				exceeded.Store(limit)
			}
			if err != nil || exceeded.Load() > 0 {
				_ = proto.FetchFailRequest{RequestID: id, ErrorReason: proto.NetworkErrorReasonFailed}.Call(page)
				continue
			}
			_ = proto.FetchFulfillRequest{RequestID: id, ResponseCode: *paused.ResponseStatusCode, ResponseHeaders: asPlainText(body, charset), Body: body}.Call(page)
		}
	}()
	pattern := proto.FetchRequestPattern{ResourceType: proto.NetworkResourceTypeDocument, RequestStage: proto.FetchRequestStageResponse}
	return exceeded, proto.FetchEnable{Patterns: []*proto.FetchRequestPattern{&pattern}}.Call(page)
}

func bodyOf(page *rod.Page, id proto.FetchRequestID, limit int64) ([]byte, error) {
	taken, err := proto.FetchTakeResponseBodyAsStream{RequestID: id}.Call(page)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(rod.NewStreamReader(page, taken.Stream), limit+1))
}

// textFile returns the size up to which a response is to be shown as plain
// text, or 0 if it is left to the browser, and the charset that it declares.
func textFile(headers []*proto.FetchHeaderEntry) (limit int64, charset string) {
	h := http.Header{}
	for _, header := range headers {
		h.Add(header.Name, header.Value)
	}
	kind, params, _ := mime.ParseMediaType(h.Get("Content-Type"))
	charset = params["charset"]
	markup := slices.Contains([]string{"text/html", "application/xhtml+xml", "image/svg+xml", "text/xml", "application/xml"}, kind)
	json := strings.HasSuffix(kind, "/json") || strings.HasSuffix(kind, "+json")
	plain := kind == "text/plain" || kind == "application/rss+xml" || kind == "application/atom+xml"
	switch {
	case !isTextual(kind) || h.Get("Location") != "":
		return 0, ""
	case strings.HasPrefix(strings.ToLower(h.Get("Content-Disposition")), "attachment"), !markup && !json && !plain:
		return maxFile, charset
	case plain && charset == "":
		return maxShownFile, ""
	}
	return 0, ""
}

// asPlainText returns the headers with which a browser shows a file and runs nothing in it.
func asPlainText(body []byte, charset string) []*proto.FetchHeaderEntry {
	kind := "text/plain"
	if charset != "" || utf8.Valid(body) {
		kind += "; charset=" + cmp.Or(charset, "utf-8")
	}
	return []*proto.FetchHeaderEntry{{Name: "Content-Type", Value: kind}, {Name: "X-Content-Type-Options", Value: "nosniff"}}
}

func isTextual(kind string) bool {
	return strings.HasPrefix(kind, "text/") || slices.ContainsFunc([]string{"/xml", "+xml", "json", "javascript", "yaml", "toml"}, func(end string) bool {
		return strings.HasSuffix(kind, end)
	})
}
