package browser

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/fault"
)

// Login shows address in a plain window of the profile, with no debugging,
// until the person quits it, done fires or ctx ends. The browser has saved
// its cookies and ended when Login returns. A running browser is stopped
// first, as for a restart. A browser on Options.Port that awa did not start
// holds the logins itself, and gets a new window instead.
func Login(ctx context.Context, o Options, address string, done <-chan struct{}) error {
	p, err := newProfile(o)
	if err != nil {
		return err
	}
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return fault.New(fault.InvalidInput, "a login needs an http or https address").WithFix("awa login https://example.com")
	}
	if p.Port != 0 {
		if b, err := p.attach(ctx); err == nil {
			if b.rec.External {
				defer b.Close()
				return b.host(ctx, address, done)
			}
			b.Close()
		}
	}
	exe, err := p.find()
	if err != nil {
		return err
	}
	if !hasDisplay() {
		return noDisplay("signing in").WithFix("run %s in a terminal on the desktop, or over ssh -X", p.command("login"))
	}
	lock, err := p.lockStart(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	alone, err := p.vacate(ctx)
	if err != nil {
		return err
	}
	defer alone.Release()

	dir := p.dataDir(exe.Name)
	if err := p.prepare(ctx, dir); err != nil {
		return err
	}
	args := slices.Concat(plainFlags(dir), visibleFlags(), slices.DeleteFunc(slices.Clone(p.Args), drives), []string{address})
	c, err := p.execute(exe, args, nil)
	if err != nil {
		return err
	}
	if err := p.attend(ctx, c, dir, done); err != nil {
		return err
	}
	if !c.asked && c.ended() && c.err != nil {
		return p.startFailure(exe, c.ending())
	}
	return p.remember(exe.Name)
}

// drives reports whether an argument would make a login window anything but plain.
func drives(arg string) bool {
	name := strings.TrimLeft(arg, "-")
	return strings.HasPrefix(name, "remote-debugging") || strings.HasPrefix(name, "headless") || name == "enable-automation"
}

// attend waits for the end of a login window's browser, and brings it about
// when done fires or ctx ends.
func (p *profile) attend(ctx context.Context, c *child, dir string, done <-chan struct{}) error {
	var pid int
	var seen bool
	over := func() bool {
		id, held := holder(dir)
		pid, seen = cmp.Or(id, pid), seen || held
		if seen {
			return !held && !alive(pid) && (pid != 0 || c.ended())
		}
		return c.gaveUp(dir)
	}
	for tick := time.Tick(10 * pollInterval); ctx.Err() == nil; {
		if over() {
			return nil
		}
		select {
		case <-tick:
			continue
		case <-done:
		case <-ctx.Done():
		}
		break
	}
	// Cancelled or not, the cookies have to be saved.
	patient := context.WithoutCancel(ctx)
	if until(patient, handOverTimeout, func() bool { return over() || pid != 0 }) && over() {
		return ctx.Err()
	}
	askToQuit(cmp.Or(pid, c.pid))
	if !until(patient, min(stopTimeout, p.patience), over) {
		p.Log.Warn("the login window did not close; killing its browser")
		kill(cmp.Or(pid, c.pid))
		until(patient, probeTimeout, over)
	}
	c.asked = true
	return ctx.Err()
}

// host shows a login in a window of a browser that keeps running.
func (b *Browser) host(ctx context.Context, address string, done <-chan struct{}) error {
	if b.rec.Headless {
		return notOurs(b.rec.Port, "restart").WithFix("start that browser with a window, or remove browser.port and AWA_BROWSER_PORT")
	}
	w, err := b.NewWindow(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = w.Close(context.WithoutCancel(ctx)) }()
	if err := w.Show(ctx); err != nil {
		return err
	}
	if _, err := (proto.PageNavigate{URL: address}).Call(w.Page.Context(ctx)); err != nil && !errors.Is(err, ErrGone) {
		return err
	}
	select {
	case <-w.Page.GetContext().Done():
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err()
}
