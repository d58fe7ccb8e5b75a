package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/store"
)

// A Browser is a connection to a running browser. It is safe for concurrent use.
type Browser struct {
	conn *conn
	rod  *rod.Browser
	rec  *record
	use  *store.Lock
}

// Close disconnects. The browser and its windows stay.
func (b *Browser) Close() {
	b.conn.close()
	b.use.Release()
}

// Rod returns the connection as rod sees it. Its Close method would quit the
// browser, and Pages would attach to every tab.
func (b *Browser) Rod() *rod.Browser { return b.rod }

// Heard counts the events so far. They pass through rod's queue, and so reach
// a listener later than a reply that came after them.
func (b *Browser) Heard() int64 { return b.conn.heard.Load() }

// Info describes the browser.
func (b *Browser) Info() Info {
	info := b.rec.Info
	info.Display = hasDisplay()
	return info
}

// Done is closed when the connection has dropped or been closed.
func (b *Browser) Done() <-chan struct{} { return b.conn.ctx.Done() }

// Open attaches to the profile's browser. It first starts one if none runs,
// or replaces one that is not what the options ask for. ctx bounds only the
// opening. Until Close, others can neither restart nor stop the browser.
func Open(ctx context.Context, o Options) (*Browser, error) {
	p, err := newProfile(o)
	if err != nil {
		return nil, err
	}
	b, err := p.using(ctx, p.attach)
	if err == nil && p.suits(b.rec) {
		return b, nil
	}
	if err == nil {
		b.Close()
	} else if !errors.Is(err, ErrNotRunning) {
		return nil, err
	}

	lock, err := p.lockStart(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Release()
	if b, err = p.using(ctx, p.adopt); err == nil {
		if p.suits(b.rec) {
			return b, nil
		}
		b.Close()
	} else if !errors.Is(err, ErrNotRunning) {
		return nil, err
	}
	// Whatever would prevent a start must not cost the running browser.
	exe, err := p.find()
	if err != nil {
		return nil, err
	}
	if !p.headless() && !hasDisplay() {
		return nil, noDisplay("a visible browser").WithFix("pass DISPLAY on to awa, or use --headless (browser.headless, AWA_HEADLESS)")
	}
	if old, _ := p.load(); old != nil {
		alone, err := p.vacate(ctx)
		if err != nil {
			return nil, err
		}
		alone.Release()
	}
	return p.using(ctx, func(ctx context.Context) (*Browser, error) { return p.launch(ctx, exe) })
}

// Attach is Open for a browser that already runs, in whichever mode. It
// returns ErrNotRunning if there is none.
func Attach(ctx context.Context, o Options) (*Browser, error) { return attach(ctx, o, false) }

// AttachInHaste is Attach without waiting for a first answer. If the browser
// has hung, it is the calls that fail.
func AttachInHaste(ctx context.Context, o Options) (*Browser, error) { return attach(ctx, o, true) }

func attach(ctx context.Context, o Options, hasty bool) (*Browser, error) {
	p, err := newProfile(o)
	if err != nil {
		return nil, err
	}
	p.hasty = hasty
	if r, err := p.load(); err != nil {
		return nil, err
	} else if r == nil && p.Port == 0 {
		return nil, ErrNotRunning
	}
	return p.using(ctx, p.attach)
}

// suits reports whether a running browser is the one that the options ask for.
func (p *profile) suits(r *record) bool {
	if r.External {
		return true
	}
	name := p.chosen()
	return (name == "" || name == r.Name) && (p.Headless == nil || *p.Headless == r.AskedHeadless)
}

// using calls open with the use lock shared, and leaves the lock to the result.
func (p *profile) using(ctx context.Context, open func(context.Context) (*Browser, error)) (*Browser, error) {
	use, err := store.AcquireShared(ctx, p.file(useLock), p.Wait)
	if err != nil {
		return nil, inUse(err, "the profile is taken by a login window or a restart of the browser",
			"finish the login and close its window, or allow more time with --wait")
	}
	b, err := open(ctx)
	if err != nil {
		use.Release()
		return nil, err
	}
	b.use = use
	return b, nil
}

// lockStart outwaits another process's start, however short Options.Wait is.
func (p *profile) lockStart(ctx context.Context) (*store.Lock, error) {
	lock, err := store.Acquire(ctx, p.file(startLock), max(p.Wait, p.patience+5*time.Second))
	return lock, inUse(err, "another awa process is still starting the browser or showing a login window",
		"let it finish or end it, or allow more time with --wait")
}

// attach connects to the browser that the record or Options.Port leads to.
func (p *profile) attach(ctx context.Context) (*Browser, error) {
	r, err := p.load()
	if err != nil {
		return nil, err
	}
	if p.Port != 0 && (r == nil || r.Running || r.Port != p.Port) {
		if r, err = p.onUserPort(ctx); err != nil {
			return nil, err
		}
	}
	if r == nil || !r.Running {
		return nil, ErrNotRunning
	}
	return p.reach(ctx, r)
}

// reach connects to a browser that has answered before.
func (p *profile) reach(ctx context.Context, r *record) (*Browser, error) {
	// Once the browser has ended, anyone may listen on its port.
	if r.Transport == TransportPort && !p.lives(r) {
		return nil, ErrNotRunning
	}
	bounded, cancel := context.WithTimeout(ctx, min(replyTimeout, p.patience))
	defer cancel()
	b, err := p.connect(bounded, r)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, p.silent()
	}
	return b, err
}

// connect returns ErrNotRunning if the browser is not, or no longer, there.
func (p *profile) connect(ctx context.Context, r *record) (*Browser, error) {
	var w wire
	var err error
	if r.Transport == TransportPipe {
		w, err = dialRelay(ctx, p.file(socketFile))
	} else {
		w, err = dialEndpoint(ctx, r.Endpoint)
	}
	if err != nil {
		return nil, err
	}
	c := newConn(w)
	// rod would ask for news of every page.
	quiet := without(c.ctx, proto.TargetSetDiscoverTargets{}.ProtoReq())
	b := &Browser{conn: c, rec: r, rod: rod.New().Context(quiet).ControlURL("").Client(c).NoDefaultDevice()}
	if err = b.rod.Connect(); err == nil && p.hasty {
		go p.confirmLater(b)
	} else if err == nil {
		err = b.ping(ctx)
	}
	if err != nil {
		c.close()
		return nil, cmp.Or(ctx.Err(), ErrNotRunning)
	}
	return b, nil
}

func (b *Browser) ping(ctx context.Context) error {
	_, err := proto.BrowserGetVersion{}.Call(b.rod.Context(ctx))
	return err
}

// confirmLater fails a connection that has lasted, if the browser does not answer.
func (p *profile) confirmLater(b *Browser) {
	select {
	case <-b.Done():
	case <-time.After(time.Second):
		ctx, cancel := context.WithTimeout(context.Background(), min(replyTimeout, p.patience))
		defer cancel()
		if errors.Is(b.ping(ctx), context.DeadlineExceeded) {
			b.conn.fail(p.silent())
		}
	}
}
