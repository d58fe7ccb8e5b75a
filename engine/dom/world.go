// Package dom is awa's hands and eyes in a page: an isolated world, selector
// queries, real input, exact filling and serialisation. Recipes, page verbs
// and doctor all go through it.
package dom

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"errors"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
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

	// api is the handle of what the scripts expose, once it is known.
	api atomic.Pointer[proto.RuntimeRemoteObjectID]
	// ahead came with the last call, if the page has not been touched since.
	ahead atomic.Pointer[sequel]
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
	api := w.api.Load()
	if api == nil {
		return ""
	}
	return w.bookmarkPrefix() + string(*api)
}

// Resume, before the first call, says that an earlier process has probably
// run the scripts in the page. If it left a bookmark and had the same session
// and scripts, they need not be looked for.
func (w *World) Resume(bookmark string) {
	w.resumed = true
	if api, ok := strings.CutPrefix(bookmark, w.bookmarkPrefix()); ok {
		w.api.Store(new(proto.RuntimeRemoteObjectID(api)))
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

// Page returns the page, bound to ctx. Its caller may change the page, so what
// was read ahead is dropped.
func (w *World) Page(ctx context.Context) *rod.Page {
	w.ahead.Store(nil)
	return w.page.Context(ctx)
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
