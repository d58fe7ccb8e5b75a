package page

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

var (
	//go:embed sight.js
	sightJS string
	//go:embed names.js
	namesJS string
	//go:embed snapshot.js
	snapshotJS string
	//go:embed target.js
	targetJS string
	//go:embed choosing.js
	choosingJS string
	//go:embed typing.js
	typingJS string
	//go:embed read.js
	readJS string

	scripts = dom.With(sightJS, namesJS, snapshotJS, targetJS, choosingJS, typingJS, readJS)
)

// A tab is a page that a verb is attached to.
type tab struct {
	*session
	entry  entry
	window *browser.Window
	world  *dom.World
	frames map[dom.Ref]*dom.World
	meta   Meta
	// silent finishes the attaching, and says whether the page may not have answered it.
	silent func() (bool, error)
	// roused, in an eager verb, waits until the page answers, and says whether it had to be woken.
	roused func() (bool, error)
	// told, in an eager verb, is eventsTell as the verb began.
	told func() bool
	// driving is set once the verb has begun to do things to the page.
	driving atomic.Bool

	// clearing is held while tabs are moved to shake off a dialog, and moved back.
	clearing sync.Mutex

	mu     sync.Mutex
	events events
	// changed is signalled after each event.
	changed chan struct{}
}

// A place is where a page is; see whereabouts in read.js.
type place struct {
	URL, Title, State, Type, Document string
	Status                            int
	Unfinished                        bool
}

// look runs a verb that only reads the tab.
func (v Verbs) look(ctx context.Context, verb func(context.Context, *tab) (any, error)) (*Result, error) {
	return v.connect(ctx, false, func(ctx context.Context, s *session) (*Result, error) {
		e, err := s.current(ctx)
		if err != nil {
			return nil, err
		}
		return s.on(ctx, e, nil, func(ctx context.Context, t *tab) (any, error) {
			t.world.Resume(e.World)
			roused := sync.OnceValues(func() (bool, error) { return t.rouse(ctx) })
			if v.eager {
				t.roused, t.told = roused, sync.OnceValue(func() bool { return t.eventsTell(ctx) })
				go t.told()
				go roused() //nolint:errcheck // onTarget takes the result
			} else if _, err := roused(); err != nil {
				return nil, err
			}
			return verb(ctx, t)
		})
	})
}

// act runs a verb that gives the tab input, one at a time for a profile, and
// then waits for what the input has set off.
func (v Verbs) act(ctx context.Context, verb func(context.Context, *tab) (any, error)) (*Result, error) {
	v.overtime = overtime
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) {
		lock, err := store.Acquire(ctx, t.file(".input.lock"), left(ctx, t.timeout()))
		if fault.Is(err, fault.LockTimeout) {
			return nil, fault.New(fault.LockTimeout, "another command is still giving input to a page").WithFix("let it finish, or allow more time with --timeout")
		}
		if err != nil {
			return nil, err
		}
		defer lock.Release()
		t.drive()
		value, err := verb(ctx, t)
		if err == nil {
			err = t.settle(ctx)
		}
		switch {
		case errors.Is(err, browser.ErrGone) && !errors.Is(err, browser.ErrCrashed):
			t.note("The tab closed itself.")
			return value, nil
		case errors.Is(err, context.DeadlineExceeded):
			return nil, tookInput(fault.New(fault.Timeout, "the page did not answer within %s, and may have taken the input", t.timeout()))
		}
		return value, err
	})
}

// current returns the tab that a verb is to act on.
func (s *session) current(ctx context.Context) (entry, error) {
	st, err := s.load()
	if err != nil {
		return entry{}, err
	}
	e, err := choose(st, s.Tab)
	if err != nil || e.Own {
		return e, err
	}
	// The person may have taken the tab elsewhere, or an ask may have claimed it.
	return e, s.update(ctx, func(st *state) error {
		tabs, err := s.survey(ctx, st, true)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(tabs, func(t Tab) bool { return t.ID == e.ID })
		if i < 0 {
			return browser.ErrGone
		}
		if s.Tab == "" { // switching to it was the permission
			return nil
		}
		return s.checkForeign(tabs[i])
	})
}

// on runs a verb while it answers the tab's dialogs. w is nil unless the
// window is attached already.
func (s *session) on(ctx context.Context, e entry, w *browser.Window, verb func(context.Context, *tab) (any, error)) (*Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream := s.browser.Rod().Context(ctx).Event()
	heard := s.browser.Heard()
	silent := func() (bool, error) { return false, nil }
	if w == nil {
		var err error
		if w, err = s.browser.Borrow(ctx, e.Window); err != nil {
			return nil, err
		}
		silent = sync.OnceValues(func() (bool, error) {
			began := time.Now()
			err := w.SetUp(ctx)
			return time.Since(began) > silence, err
		})
	}
	if !s.eager {
		if _, err := silent(); err != nil {
			return nil, err
		}
	}
	t := &tab{
		session: s, entry: e, window: w, meta: Meta{Tab: e.ID}, changed: make(chan struct{}, 1), frames: map[dom.Ref]*dom.World{},
		silent: silent,
		world:  dom.New(w.Page, scripts),
		events: events{heard: heard},
	}
	go t.watch(ctx, stream)

	value, err := verb(ctx, t)
	t.bookmark(ctx)
	t.clearing.Lock()
	defer t.clearing.Unlock()
	t.mu.Lock()
	t.meta.Dialogs, t.meta.Downloads = slices.Clone(t.events.dialogs), slices.Clone(t.events.downloads)
	if t.events.declined {
		t.note("To accept the dialog, repeat the command with --dialog accept or --dialog-text TEXT.")
	}
	t.mu.Unlock()
	if err == nil {
		return &Result{value, t.meta}, nil
	}
	failure := s.failure(err)
	if len(t.meta.Dialogs) > 0 {
		failure = failure.With("dialogs", t.meta.Dialogs)
	}
	return nil, failure
}

// bookmark saves the next verb the search for awa's scripts in the page.
func (t *tab) bookmark(ctx context.Context) {
	mark := t.world.Bookmark()
	if mark == "" || mark == t.entry.World || t.entry.ID == "" || t.browser.Info().Transport != browser.TransportPipe {
		return
	}
	_ = t.updateWithin(ctx, 0, func(st *state) error { // without it the next verb is only slower
		if i := slices.IndexFunc(st.Tabs, func(e entry) bool { return e.ID == t.entry.ID }); i >= 0 {
			st.Tabs[i].World = mark
		}
		return nil
	})
}

// call runs an in-page function that is safe to repeat, again if the page navigates under it.
func (t *tab) call(ctx context.Context, out any, function string, args ...any) error {
	for {
		if err := t.world.Call(ctx, out, function, args...); !errors.Is(err, dom.ErrNavigated) {
			return err
		}
	}
}

func (t *tab) at(p place) {
	t.meta.URL, t.meta.Title = p.URL, p.Title
	t.meta.Loading = p.State == "loading" || p.Unfinished
}

func (t *tab) note(note string) {
	if !slices.Contains(t.meta.Notes, note) {
		t.meta.Notes = append(t.meta.Notes, note)
	}
}
