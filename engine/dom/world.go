// Package dom is awa's hands and eyes in a page: an isolated world, selector
// queries, real input, exact filling and serialisation. Recipes, page verbs
// and doctor all go through it.
package dom

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
)

var (
	//go:embed query.js
	queryJS string
	//go:embed input.js
	inputJS string
	//go:embed editor.js
	editorJS string
	//go:embed serialize.js
	serializeJS string
)

var (
	// ErrNavigated reports that the page left its document during a call.
	ErrNavigated = errors.New("the page navigated")
	// ErrStale reports that a Ref's element has left the page.
	ErrStale = errors.New("the element is gone")
)

// A Ref names one element for as long as it stays in its document. In-page
// code makes one with hold and resolves it with held.
type Ref string

// A World runs awa's scripts in a page, out of sight of the page's own. It
// follows the page through navigations, and is safe for concurrent use.
//
// The scripts share one scope with this package's, and publish functions
// with expose. Their variables last as long as the document, also from one
// process to the next.
type World struct {
	page    *rod.Page
	scripts Scripts
	// resumed says that the page has probably run the scripts already.
	resumed bool
	// parent and host are the world and the element that show a frame.
	parent *World
	host   Ref

	mu  sync.Mutex
	api proto.RuntimeRemoteObjectID
}

// New returns a world with the scripts. It does not touch the page.
func New(page *rod.Page, scripts Scripts) *World { return &World{page: page, scripts: scripts} }

// Scripts are what a world runs. They are put together on first use.
type Scripts func() bundle

// A bundle is scripts as one, and the global under which a page keeps them.
type bundle struct{ name, body string }

// With returns this package's scripts with further ones.
func With(further ...string) Scripts {
	return sync.OnceValue(func() bundle {
		body := strings.Join(append([]string{queryJS, inputJS, editorJS, serializeJS}, further...), "\n")
		sum := sha256.Sum256([]byte(body))
		return bundle{"awa" + hex.EncodeToString(sum[:8]), body}
	})
}

// Prepare puts the scripts together ahead of their use.
func (s Scripts) Prepare() { s() }

// Bookmark returns what Resume takes, or "" before the first call.
func (w *World) Bookmark() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.api == "" {
		return ""
	}
	return w.bookmarkPrefix() + string(w.api)
}

// Resume, before the first call, says that an earlier process has probably
// run the scripts in the page. If it left a bookmark and had the same session
// and scripts, they need not be looked for.
func (w *World) Resume(bookmark string) {
	w.resumed = true
	if api, ok := strings.CutPrefix(bookmark, w.bookmarkPrefix()); ok {
		w.api = proto.RuntimeRemoteObjectID(api)
	}
}

// A handle means something only to its own session.
func (w *World) bookmarkPrefix() string {
	return string(w.page.SessionID) + " " + w.scripts().name + " "
}

// Frame returns the world of a frame that this one's scripts cannot enter,
// because it is of another origin. host is its iframe element.
func (w *World) Frame(ctx context.Context, host Ref) (*World, error) {
	object, err := w.Handle(ctx, "held", host)
	if err != nil {
		return nil, err
	}
	described, err := proto.DOMDescribeNode{ObjectID: object}.Call(w.Page(ctx))
	if err != nil {
		return nil, err
	}
	page := w.Page(ctx)
	if described.Node.ContentDocument == nil { // it runs in another process
		if page, err = attachFrame(w.page.Browser().Context(ctx), described.Node.FrameID); err != nil {
			return nil, err
		}
	}
	page.FrameID = described.Node.FrameID
	return &World{resumed: w.resumed, page: page, scripts: w.scripts, parent: w, host: host}, nil
}

// attachFrame attaches to a frame in another process. The browser makes a
// target of such a frame only when somebody asks for the list of targets.
func attachFrame(b *rod.Browser, frame proto.PageFrameID) (*rod.Page, error) {
	page, err := b.PageFromTarget(proto.TargetTargetID(frame))
	if !says(err, "No target") {
		return page, err
	}
	if _, err := (proto.TargetGetTargets{}).Call(b); err != nil {
		return nil, err
	}
	return b.PageFromTarget(proto.TargetTargetID(frame))
}

// Page returns the page, bound to ctx.
func (w *World) Page(ctx context.Context) *rod.Page { return w.page.Context(ctx) }

// Call runs an exposed function on JSON arguments, awaits its result, and
// decodes it into out, which may be nil.
func (w *World) Call(ctx context.Context, out any, function string, args ...any) error {
	_, err := w.call(ctx, cmp.Or[any](out, new(json.RawMessage)), function, args)
	return err
}

// Handle is Call for a function that returns an object of the page.
func (w *World) Handle(ctx context.Context, function string, args ...any) (proto.RuntimeRemoteObjectID, error) {
	return w.call(ctx, nil, function, args)
}

// SetFiles gives files to a file input, as the person's choice would.
func (w *World) SetFiles(ctx context.Context, input Ref, paths []string) error {
	object, err := w.Handle(ctx, "held", input)
	if err != nil {
		return err
	}
	return proto.DOMSetFileInputFiles{Files: paths, ObjectID: object}.Call(w.Page(ctx))
}

// HTML returns the whole document as the serialiser writes it.
func (w *World) HTML(ctx context.Context) (string, error) {
	var html string
	err := w.Call(ctx, &html, "documentHTML")
	return html, err
}

// call decodes a function's result into out or, if that is nil, returns a handle to it.
func (w *World) call(ctx context.Context, out any, function string, args []any) (proto.RuntimeRemoteObjectID, error) {
	// A handle from an earlier document fails before anything runs, so that
	// one failure is safe to repeat.
	for try := 0; ; try++ {
		api, err := w.install(ctx)
		var result proto.RuntimeRemoteObjectID
		if err == nil {
			result, err = w.runtime(ctx, out, "Runtime.callFunctionOn", map[string]any{
				"objectId":            api,
				"functionDeclaration": "function (name, args) { return this[name](...args ?? []) }",
				"arguments":           []map[string]any{{"value": function}, {"value": args}},
				"returnByValue":       out != nil,
				"awaitPromise":        true,
				"objectGroup":         browser.ObjectGroup,
			})
		}
		unrun := says(err, "Cannot find context", "Could not find object", "No frame for given id")
		if !unrun && !says(err, "context was destroyed", "navigated or closed", "Promise was collected", "Not attached to an active page") {
			return result, err
		}
		w.forget(api)
		if (!unrun && api != "") || try == 2 {
			return result, ErrNavigated
		}
	}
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

func (w *World) forget(api proto.RuntimeRemoteObjectID) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.api == api {
		w.api = ""
	}
}

func (w *World) install(ctx context.Context) (proto.RuntimeRemoteObjectID, error) {
	w.mu.Lock()
	api := w.api
	w.mu.Unlock()
	if api != "" {
		return api, nil
	}
	world, err := proto.PageCreateIsolatedWorld{FrameID: w.page.FrameID, WorldName: "awa"}.Call(w.Page(ctx))
	if err != nil {
		return "", err
	}
	name := "globalThis." + w.scripts().name
	evaluate := func(expression string) (proto.RuntimeRemoteObjectID, error) {
		return w.runtime(ctx, nil, "Runtime.evaluate", map[string]any{"expression": expression, "contextId": world.ExecutionContextID})
	}
	// An earlier process may have left the scripts there, and their name is
	// much quicker to send.
	if w.resumed {
		api, err = evaluate(name)
	}
	if err == nil && api == "" {
		api, err = evaluate(name + " ??= (() => {'use strict';\n" + w.scripts().body + "\nreturn exposed;})()")
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.api = api
	return api, err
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
