package browser

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

// Stop shuts the profile's browser down so that its cookies are saved, and
// returns when it has ended; nil too if none ran. Unless Options.Force is set
// it first waits up to Options.Wait for everyone attached, the caller's own
// Browsers included, and then fails with lock_timeout. It refuses to stop a
// browser that awa did not start.
func Stop(ctx context.Context, o Options) error {
	p, err := newProfile(o)
	if err != nil {
		return err
	}
	r, err := p.load()
	if err != nil {
		return err
	}
	if r == nil && p.guess() == nil {
		if p.Port != 0 {
			if _, err := probe(ctx, p.Port); err == nil {
				return notOurs(p.Port, "stop")
			}
		}
		return nil
	}
	lock, err := p.lockStart(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	if p.Force {
		return p.shutDown(ctx)
	}
	if p.Pinned = nil; p.Collect != nil {
		p.Collect(ctx)
	}
	alone, err := p.vacate(ctx)
	alone.Release()
	return err
}

// vacate waits until nobody uses the browser and shuts it down. It needs the
// start lock, and returns the use lock, held alone.
func (p *profile) vacate(ctx context.Context) (*store.Lock, error) {
	const busy = "the browser has to quit, but an ask or another command is still using it"
	const fix = "let that finish (awa jobs lists asks, awa jobs cancel ID ends one), or allow more time with --wait"
	began, retried := time.Now(), false
	for {
		alone, err := store.Acquire(ctx, p.file(useLock), 0)
		if err == nil && !p.pinned(ctx) {
			if err := p.shutDown(ctx); err != nil {
				alone.Release()
				return nil, err
			}
			return alone, nil
		}
		alone.Release() // whoever collects a pinned window needs to attach
		if err != nil && !fault.Is(err, fault.LockTimeout) {
			return nil, err
		}
		if err == nil && p.Collect != nil && p.Collect(ctx) && !retried {
			retried = true
			continue
		}
		if r, _ := p.load(); err != nil && r != nil && p.dead(ctx, r) {
			p.forget() // its users have nothing left to lose
			return nil, nil
		}
		// Others hold the lock for a moment just to look.
		if time.Since(began) >= max(p.Wait, 500*time.Millisecond) {
			return nil, fault.New(fault.LockTimeout, busy).WithFix(fix).At("browser")
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(5 * pollInterval):
		}
	}
}

// dead reports whether the record's browser has ended altogether.
func (p *profile) dead(ctx context.Context, r *record) bool {
	b, err := p.reach(ctx, r)
	if err == nil {
		b.Close()
	}
	return errors.Is(err, ErrNotRunning) && !p.lives(r)
}

func (p *profile) pinned(ctx context.Context) bool {
	r, _ := p.load()
	if p.Pinned == nil || r == nil {
		return false
	}
	b, err := p.reach(ctx, r)
	if err != nil {
		return false
	}
	defer b.Close()
	windows, err := b.Windows(ctx)
	return err == nil && p.Pinned(windows)
}

// shutDown ends the browser that awa started, if there is one.
func (p *profile) shutDown(ctx context.Context) error {
	r, err := p.load()
	if err != nil {
		return err
	}
	if r == nil {
		if r = p.guess(); r == nil {
			return nil
		}
	}
	if r.Endpoint == "" {
		r.Endpoint = p.announced()
	}
	b, err := p.reach(ctx, r)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	limit := min(stopTimeout, p.patience)
	ended := func() bool { return !p.lives(r) }
	if err == nil {
		defer b.Close()
		// The browser lets go of the profile before its last write.
		ended = func() bool { return b.conn.ctx.Err() != nil && !p.lives(r) && !alive(r.PID) }
		_, _ = b.conn.Call(NoWait(ctx, "Browser.close"), "", proto.BrowserClose{}.ProtoReq(), nil)
	} else if pid := p.provenID(r); pid != 0 {
		askToQuit(pid)
	} else if errors.Is(err, ErrNotRunning) {
		p.forget() // whatever holds the profile now is not the recorded browser
		return nil
	}
	if !until(ctx, limit, ended) && ctx.Err() == nil {
		if pid := p.provenID(r); pid != 0 {
			p.Log.Warn("the browser did not quit; killing it", "pid", pid)
			kill(pid)
		}
		if !until(ctx, probeTimeout, func() bool { return !p.lives(r) }) && ctx.Err() == nil {
			return unavailable("the browser does not quit").WithFix("end its process, %d, yourself", r.PID)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	p.forget()
	return nil
}

// provenID returns the recorded browser's process id if that process is
// certainly still the browser, and otherwise 0.
func (p *profile) provenID(r *record) int {
	pid, held := holder(r.ProfileDir)
	if pid == r.PID || held && runtime.GOOS == "windows" && alive(r.PID) {
		return r.PID
	}
	return 0
}
