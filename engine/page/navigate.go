package page

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

const (
	blank = "about:blank"
	// maxHops is how many redirects by script are followed.
	maxHops = 10
	// parsePatience, loadPatience and drawPatience bound the waits for a
	// document, for its pictures and frames, and for content that scripts add.
	// Any of them may never end.
	parsePatience = 10 * time.Second
	loadPatience  = 2 * time.Second
	drawPatience  = 3 * time.Second
	// fetchQuiet is how long a fetched page with scripts must not change.
	fetchQuiet = 300 * time.Millisecond
)

// Goto opens an address in the tab, or in a new one if none is active, and
// waits for the page. Its result is the address that the page ends at. The
// words back, forward and reload stand for those verbs.
func (v Verbs) Goto(ctx context.Context, address string) (*Result, error) {
	if steps, ok := map[string]int{"back": -1, "reload": 0, "forward": 1}[address]; ok {
		return v.travel(ctx, steps)
	}
	return v.visit(ctx, address, false)
}

func (v Verbs) visit(ctx context.Context, address string, fresh bool) (*Result, error) {
	address, err := v.address(address)
	if err != nil {
		return nil, err
	}
	verb := func(ctx context.Context, t *tab) (any, error) {
		if err := t.navigate(ctx, address); err != nil {
			return nil, err
		}
		return t.arrive(ctx)
	}
	return v.connect(ctx, true, func(ctx context.Context, s *session) (*Result, error) {
		if !fresh {
			e, err := s.current(ctx)
			absent := errors.Is(err, browser.ErrGone) || fault.Is(err, fault.InvalidInput)
			var result *Result
			if err == nil {
				result, err = s.on(ctx, e, nil, verb)
				absent = errors.Is(err, browser.ErrGone) && !errors.Is(err, browser.ErrCrashed)
			}
			if !absent || s.Tab != "" {
				return result, err
			}
		}
		w, err := s.browser.NewWindow(ctx)
		if err != nil {
			return nil, err
		}
		var e entry
		var before string
		err = s.update(ctx, func(st *state) error {
			e = st.add(entry{Window: w.ID, Own: true})
			before, st.Active = st.Active, e.ID
			return nil
		})
		var result *Result
		if err == nil {
			result, err = s.on(ctx, e, w, verb)
		}
		if err != nil { // nobody has been told of the tab
			_ = s.closeWindow(ctx, w.ID)
			_ = s.update(context.WithoutCancel(ctx), func(st *state) error {
				if st.remove(w.ID); st.Active == e.ID {
					st.Active = before
				}
				return nil
			})
		}
		return result, err
	})
}

func (t *tab) navigate(ctx context.Context, address string) error {
	// Calls that the old document has not answered are sent again to the new
	// one before it is ready, which crashes it. A stuck page is left anyway.
	if silent, _ := t.silent(); silent {
		waking, cancel := context.WithTimeout(ctx, left(ctx, drawPatience))
		_ = t.wake(waking)
		cancel()
	}
	t.drive()
	res, err := proto.PageNavigate{URL: address}.Call(t.world.Page(ctx))
	shown := text.Clip(address, 200)
	if u, err := url.Parse(address); err == nil {
		shown = text.Clip(u.Redacted(), 200)
	}
	switch {
	case ctx.Err() != nil:
		// A tab with a navigation pending answers no later verb.
		stop, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = proto.PageStopLoading{}.Call(t.world.Page(stop))
		if errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
		return fault.New(fault.Timeout, "%s did not answer within %s", shown, t.timeout()).WithFix("check the address, or allow more with --timeout")
	case err != nil && strings.Contains(err.Error(), "invalid URL"):
		return invalid("%q is not a web address", shown).WithFix("give one such as https://example.com/")
	case err != nil:
		return err
	case res.ErrorText == "":
		return nil
	case t.stayed():
		return errStayed()
	case res.ErrorText == "net::ERR_ABORTED":
		noPage := fault.New(fault.SiteError, "%s is not a page: it is a download, or has no content", shown).
			WithFix("look in the browser's downloads folder, or open the page that links to it")
		noPage.Retryable = false
		return noPage
	case res.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE": // an error with no body, for which the browser shows a page of its own
		if p, _ := t.loaded(ctx, false); p.Status >= http.StatusBadRequest {
			return refusal(p.Status)
		}
	}
	return fault.New(fault.SiteError, "cannot open %s: %s", shown, res.ErrorText).WithFix("check the address and the network")
}

// stayed reports whether a warning before leaving the page was dismissed.
func (t *tab) stayed() bool {
	return t.seen(func(e *events) bool {
		return slices.ContainsFunc(e.dialogs, func(d Dialog) bool { return d.Type == "beforeunload" && !d.Accepted })
	})
}

func errStayed() error {
	return invalid("the page asked whether to leave it, and the dialog was dismissed").WithFix("to leave anyway, use --dialog accept")
}

// arrive waits for the page that a navigation has led to, and returns its address.
func (t *tab) arrive(ctx context.Context) (any, error) {
	p, err := t.loaded(ctx, false)
	if err != nil {
		return nil, err
	}
	t.meta.HTTPStatus = p.Status
	return p.URL, t.reportTabs(ctx)
}

// loaded waits for the document and its late content, following redirects by
// script. A thorough wait also lets requests end and the page go quiet.
func (t *tab) loaded(ctx context.Context, thorough bool) (place, error) {
	ms := func(limit time.Duration) int64 { return left(ctx, limit).Milliseconds() }
	parse, draw := parsePatience, drawPatience
	if thorough {
		parse, draw = t.timeout(), 0
	}
	for hops := 0; ; hops++ {
		var p place
		err := t.call(ctx, &p, "arrived", map[string]int64{"parse": ms(parse), "load": ms(loadPatience), "draw": ms(draw), "total": ms(t.timeout())})
		document := p.Document
		if err == nil && thorough && p.State != "loading" {
			t.await(ctx, drawPatience, func(e *events) bool { return len(e.requests) == 0 })
			err = t.call(ctx, &p, "drawn", fetchQuiet.Milliseconds(), ms(2*drawPatience))
		}
		if err != nil {
			return p, err
		}
		if moving := t.leaving(ctx); !moving && p.Document == document || hops == maxHops {
			t.at(p)
			return p, nil
		}
	}
}

// leaving reports whether the page has begun a navigation. It may also ask
// for one that never starts, as with a mailto link.
func (t *tab) leaving(ctx context.Context) bool {
	t.catchUp(ctx)
	if !t.await(ctx, 500*time.Millisecond, func(e *events) bool { return !e.requested }) {
		t.record(func(e *events) { e.requested = false })
	}
	return t.seen(func(e *events) bool { return e.navigating })
}

// Back goes to the tab's previous page, and waits as Goto does.
func (v Verbs) Back(ctx context.Context) (*Result, error) { return v.travel(ctx, -1) }

// Forward is the opposite of Back.
func (v Verbs) Forward(ctx context.Context) (*Result, error) { return v.travel(ctx, 1) }

// Reload loads the tab's page again.
func (v Verbs) Reload(ctx context.Context) (*Result, error) { return v.travel(ctx, 0) }

func (v Verbs) travel(ctx context.Context, steps int) (*Result, error) {
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) {
		t.drive()
		if err := move(t.world.Page(ctx), steps); err != nil {
			return nil, err
		}
		ended := t.await(ctx, t.timeout(), func(e *events) bool {
			// Leaving before the answer has landed would leave the dialog open.
			return e.navigated || e.hopped || e.answering == 0 && slices.ContainsFunc(e.dialogs, func(d Dialog) bool { return !d.Accepted })
		})
		if t.stayed() {
			return nil, errStayed()
		}
		if !ended {
			return nil, context.DeadlineExceeded
		}
		return t.arrive(ctx)
	})
}

// move begins a move through the history, or a reload for no steps.
func move(page *rod.Page, steps int) error {
	if steps == 0 { // a page that has crashed takes no other call
		return proto.PageReload{}.Call(page)
	}
	history, err := proto.PageGetNavigationHistory{}.Call(page)
	if err != nil {
		return err
	}
	to := history.CurrentIndex + steps
	if to < 0 || to >= len(history.Entries) || to == 0 && history.Entries[0].URL == blank {
		return invalid("the tab's history has no page in that direction").WithFix("open one with awa page goto URL")
	}
	return proto.PageNavigateToHistoryEntry{EntryID: history.Entries[to].ID}.Call(page)
}
