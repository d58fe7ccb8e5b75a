package dom

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
)

// A sequel is a call that the page ran unasked; see sequels in query.js.
type sequel struct {
	Call  []any
	Value json.RawMessage
}

func (s *sequel) is(function string, args []any) bool {
	return s != nil && slices.EqualFunc(s.Call, append([]any{function}, args...), func(a, b any) bool { return fmt.Sprint(a) == fmt.Sprint(b) })
}

// Call runs an exposed function on JSON arguments, awaits its result, and
// decodes it into out, which may be nil.
func (w *World) Call(ctx context.Context, out any, function string, args ...any) error {
	out = cmp.Or[any](out, new(json.RawMessage))
	if s := w.ahead.Swap(nil); s.is(function, args) {
		return json.Unmarshal(s.Value, out)
	}
	reply := struct {
		Value  any
		Sequel *sequel
	}{Value: out}
	_, err := w.call(ctx, &reply, "runExposed", []any{function, append([]any{}, args...)})
	w.ahead.Store(reply.Sequel)
	return err
}

// Handle is Call for a function that returns an object of the page.
func (w *World) Handle(ctx context.Context, function string, args ...any) (proto.RuntimeRemoteObjectID, error) {
	w.ahead.Store(nil)
	return w.call(ctx, nil, function, args)
}

// call decodes a function's result into out or, if that is nil, returns a handle to it.
func (w *World) call(ctx context.Context, out any, function string, args []any) (proto.RuntimeRemoteObjectID, error) {
	for try := 0; ; try++ {
		var result proto.RuntimeRemoteObjectID
		sent := false
		err := w.inScripts(ctx, func(scripts string, params map[string]any) (err error) {
			maps.Copy(params, map[string]any{
				"functionDeclaration": "function (name, args) { return " + scripts + "[name](...args ?? []) }",
				"arguments":           []map[string]any{{"value": function}, {"value": args}},
				"returnByValue":       out != nil,
				"awaitPromise":        true,
				"objectGroup":         browser.ObjectGroup,
			})
			sent = true
			result, err = w.runtime(ctx, out, "Runtime.callFunctionOn", params)
			return err
		})
		if w.removed(err) {
			return result, ErrNavigated
		}
		unrun, left := departure(err)
		if !left {
			return result, err
		}
		if sent && !unrun || try == 2 {
			return result, ErrNavigated
		}
	}
}

// removed reports whether err means that this world's frame, in a process of
// its own, has left the page. The tab may well be there still.
func (w *World) removed(err error) bool {
	return w.parent != nil && errors.Is(err, browser.ErrGone) && !errors.Is(err, browser.ErrCrashed)
}

// departure tells whether err means that the page has left its document, and
// whether it did so before anything ran, which makes a call safe to repeat.
func departure(err error) (unrun, left bool) {
	unrun = says(err, "Cannot find context", "Could not find object", "No frame for given id")
	return unrun, unrun || says(err, "context was destroyed", "navigated or closed", "Promise was collected", "Not attached to an active page")
}

func says(err error, phrases ...string) bool {
	var e *cdp.Error
	if !errors.As(err, &e) {
		return false
	}
	for _, p := range phrases {
		if strings.Contains(e.Message, p) {
			return true
		}
	}
	return false
}

// inScripts sees to it that the page has run the scripts. It gives run an
// expression for them, and the parameters that say where it holds.
func (w *World) inScripts(ctx context.Context, run func(scripts string, where map[string]any) error) error {
	if api := w.api.Load(); api != nil {
		err := run("this", map[string]any{"objectId": api})
		if _, left := departure(err); left {
			w.api.CompareAndSwap(api, nil)
		}
		return err
	}
	world, err := proto.PageCreateIsolatedWorld{FrameID: w.page.FrameID, WorldName: "awa"}.Call(w.Page(ctx))
	if err != nil {
		return err
	}
	name := "globalThis." + w.scripts().name
	evaluate := func(ctx context.Context, expression string) (proto.RuntimeRemoteObjectID, error) {
		return w.runtime(ctx, nil, "Runtime.evaluate", map[string]any{"expression": expression, "contextId": world.ExecutionContextID})
	}
	find := func() bool {
		api, _ := evaluate(ctx, name) // the call that follows fails likewise
		if api != "" {
			w.api.Store(&api)
		}
		return api != ""
	}
	// An earlier process may have left the scripts there, and their name is
	// much quicker to send.
	if !w.resumed || !find() {
		// In a block, two functions of one name are an error.
		install := name + " ??= (() => {'use strict'; {\n" + w.scripts().body + "\nreturn exposed;}})()"
		// Sent together, the three calls get ahead of the first drawing of a new page.
		if _, err := evaluate(browser.NoWait(ctx, "Runtime.evaluate"), install); err != nil {
			return err
		}
		var finding sync.WaitGroup
		finding.Go(func() { find() })
		defer finding.Wait()
	}
	return run(name, map[string]any{"executionContextId": world.ExecutionContextID})
}

// runtime goes round rod's typed calls, which would decode a large result
// twice. A value goes into out, if that is not nil, and a handle is returned.
func (w *World) runtime(ctx context.Context, out any, method string, params any) (proto.RuntimeRemoteObjectID, error) {
	raw, err := w.page.Call(ctx, string(w.page.SessionID), method, params)
	if err != nil {
		return "", err
	}
	var reply struct {
		Result struct {
			Value    any                         `json:"value"`
			ObjectID proto.RuntimeRemoteObjectID `json:"objectId"`
		} `json:"result"`
		Exception *struct {
			Text      string `json:"text"`
			Exception struct {
				Description string `json:"description"`
			} `json:"exception"`
		} `json:"exceptionDetails"`
	}
	reply.Result.Value = out
	err = json.Unmarshal(raw, &reply)
	if e := reply.Exception; e != nil {
		message, _, _ := strings.Cut(e.Exception.Description, "\n")
		if message == "Error: stale" {
			return "", ErrStale
		}
		return "", fmt.Errorf("in-page script: %s %s", e.Text, message)
	}
	return reply.Result.ObjectID, err
}
