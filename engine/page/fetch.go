package page

import (
	"context"
	"net/http"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// Fetch reads an address in a window of its own, and leaves the tabs alone.
// Unless whole is set, Markdown holds the main content only.
func (v Verbs) Fetch(ctx context.Context, address string, whole bool, r Reading) (*Result, error) {
	address, err := v.address(address)
	if err == nil {
		err = r.check(ModeMarkdown)
	}
	if err != nil {
		return nil, err
	}
	r.Main = !whole && r.Selector == ""
	return v.connect(ctx, true, func(ctx context.Context, s *session) (*Result, error) {
		w, err := s.browser.NewWindow(ctx)
		if err != nil {
			return nil, err
		}
		defer func() { _ = s.browser.CloseWindow(context.WithoutCancel(ctx), w.ID) }()
		// On record, the window stays out of the list, and is closed by a
		// later verb should this process die.
		e := entry{Window: w.ID, Expires: time.Now().Add(s.timeout())}
		err = s.update(ctx, func(st *state) error {
			st.Tabs = append(st.Tabs, e)
			_, err := s.survey(ctx, st, false)
			return err
		})
		if err != nil {
			return nil, err
		}
		return s.on(ctx, e, w, func(ctx context.Context, t *tab) (any, error) { return t.fetch(ctx, address, r) })
	})
}

func (t *tab) fetch(ctx context.Context, address string, r Reading) (any, error) {
	t.record(func(e *events) { e.requests = map[proto.NetworkRequestID]bool{} })
	if err := (proto.NetworkEnable{}).Call(t.world.Page(ctx)); err != nil {
		return nil, err
	}
	exceeded, err := t.showFiles(ctx)
	if err != nil {
		return nil, err
	}
	if err := t.navigate(ctx, address); err != nil {
		if limit := exceeded.Load(); limit > 0 {
			return nil, fault.New(fault.ExtractionFailed, "the file is over the limit of %d MB", limit>>20).WithFix("save it with awa page goto")
		}
		return nil, err
	}
	p, err := t.loaded(ctx, true)
	switch {
	case err != nil:
		return nil, err
	case p.State == "loading":
		return nil, fault.New(fault.Timeout, "the page was still arriving after %s", t.timeout()).
			WithFix("allow more with --timeout, or read what there is with awa page goto and awa page read")
	case p.Status >= http.StatusBadRequest:
		failure := refusal(p.Status).With("url", p.URL)
		if words, err := t.read(ctx, Reading{Mode: ModeText, Cap: Cap{Max: 500}}); err == nil {
			failure = failure.With("partial", words)
		}
		return nil, failure
	case !isTextual(p.Type):
		return nil, fault.New(fault.ExtractionFailed, "the address holds %s, which has no text to read", text.Clip(p.Type, 60)).
			WithFix("look at it with awa page goto and awa page screenshot")
	}
	value, err := t.read(ctx, r)
	t.meta.HTTPStatus, t.meta.Loading = p.Status, p.Unfinished
	return value, err
}

func refusal(status int) *fault.Error {
	code, fix := fault.SiteError, "check the address"
	switch status {
	case http.StatusUnauthorized:
		code, fix = fault.LoginRequired, "sign in with awa login URL"
	case http.StatusForbidden, http.StatusTooManyRequests:
		code, fix = fault.AccessBlocked, "try later, or sign in with awa login URL"
	}
	if status >= http.StatusInternalServerError {
		fix = "try again later"
	}
	failure := fault.New(code, "the site answered %d %s", status, http.StatusText(status)).WithFix("%s", fix).With("httpStatus", status)
	failure.Retryable = status >= http.StatusInternalServerError
	return failure
}
