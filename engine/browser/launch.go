package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/text"
)

// launch starts a browser and connects to it. It needs the start lock.
func (p *profile) launch(ctx context.Context, exe Installed) (*Browser, error) {
	b, err := p.launchAs(ctx, exe, p.headless())
	if err != nil && p.Headless == nil && !p.headless() && lacksDisplay(p.output()) {
		p.Log.Info("the display does not work; starting the browser headless")
		return p.launchAs(ctx, exe, true)
	}
	return b, err
}

func (p *profile) plan(exe Installed, headless bool) *record {
	return &record{AskedHeadless: headless, Info: Info{
		Name: exe.Name, Path: exe.Path, Headless: headless, Transport: p.transport(headless), Port: p.Port,
		Profile: p.Profile, ProfileDir: p.dataDir(exe.Name),
	}}
}

func (p *profile) launchAs(ctx context.Context, exe Installed, headless bool) (b *Browser, err error) {
	began := time.Now()
	r := p.plan(exe, headless)
	r.Instance = rand.Text()
	if err := p.prepare(ctx, r.ProfileDir); err != nil {
		return nil, err
	}
	p.forget()
	defer func() {
		if err != nil {
			p.forget()
		}
	}()
	var pipe []*os.File
	switch r.Transport {
	case TransportPipe:
		pipe, err = p.startRelay()
	case TransportPort:
		r.Port, err = freePort(ctx)
	}
	if err == nil {
		err = p.save(r) // so that the browser is found even if this process dies now
	}
	var c *child
	if err == nil {
		c, err = p.execute(exe, append(drivenFlags(r), p.Args...), pipe)
	}
	closeAll(pipe...)
	if err != nil {
		return nil, err
	}
	r.Child = c.pid
	if b, err = p.await(ctx, r, func() bool { return c.gaveUp(r.ProfileDir) }); err == nil {
		p.Log.Info("started the browser", "path", exe.Path, "headless", r.Headless, "transport", r.Transport, "took", time.Since(began))
		return b, nil
	}
	if errors.Is(err, ErrNotRunning) {
		// The pipe closes a moment before the exit status is known.
		how := "closed its connection to awa"
		if until(ctx, time.Second, c.ended) {
			how = c.ending()
		}
		err = p.startFailure(exe, how)
	} else if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = p.startFailure(exe, "did not answer within "+p.patience.String())
	}
	if groupAlive(c.pid) {
		kill(c.pid)
	}
	return nil, err
}

// await connects to a starting browser and completes its record. It returns
// ErrNotRunning once the browser has evidently ended.
func (p *profile) await(ctx context.Context, r *record, gaveUp func() bool) (*Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, p.patience)
	defer cancel()
	var b *Browser
	var err error
	// The relay takes connections from the start and drops them when the
	// browser ends. A port opens some time later.
	if !until(ctx, p.patience, func() bool {
		b, err = p.greet(ctx, r)
		return !errors.Is(err, ErrNotRunning) || r.Transport == TransportPipe || gaveUp()
	}) {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	if err := errors.Join(p.save(r), p.remember(r.Name)); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// greet makes one attempt to connect to a starting browser and learn what it is.
func (p *profile) greet(ctx context.Context, r *record) (*Browser, error) {
	// What the child printed proves whose the port is. If a wrapper script
	// discards that, the process there has to be the profile's holder.
	proved := true
	if r.Transport != TransportPipe {
		if r.Endpoint = p.announced(); r.Endpoint == "" {
			there, err := probe(ctx, r.Port)
			if err != nil {
				return nil, ErrNotRunning
			}
			r.Endpoint, proved = there.Endpoint, false
		}
	}
	b, err := p.connect(ctx, r)
	if err != nil {
		return nil, err
	}
	version, err := proto.BrowserGetVersion{}.Call(b.rod.Context(ctx))
	if err == nil {
		r.PID = b.processID(ctx)
		if !proved && r.PID != r.Child {
			if pid, _ := holder(r.ProfileDir); pid == 0 || pid != r.PID {
				err = ErrNotRunning
			}
		}
	}
	if err != nil {
		b.Close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, ErrNotRunning
	}
	r.identify(version.Product, version.UserAgent)
	return b, nil
}

// processID returns the browser's own process id, or 0.
func (b *Browser) processID(ctx context.Context) int {
	if res, err := (proto.SystemInfoGetProcessInfo{}).Call(b.rod.Context(ctx)); err == nil {
		for _, process := range res.ProcessInfo {
			if process.Type == "browser" {
				return process.ID
			}
		}
	}
	return 0
}

// identify fills in what a browser says of itself, as in "Chrome/140.0.1.2".
func (r *record) identify(product, userAgent string) {
	r.Running = true
	r.Version = text.Clip(product[strings.IndexByte(product, '/')+1:], 40)
	r.Headless = r.AskedHeadless || strings.Contains(userAgent, "Headless")
}

// adopt is attach for the holder of the start lock. It also takes over a
// browser whose starter died halfway, or whose record was lost.
func (p *profile) adopt(ctx context.Context) (*Browser, error) {
	b, err := p.attach(ctx)
	if !errors.Is(err, ErrNotRunning) {
		return b, err
	}
	r, err := p.load()
	if err == nil && r == nil {
		r = p.guess()
	}
	if err != nil || r == nil || r.Running {
		return nil, cmp.Or(err, ErrNotRunning)
	}
	began := time.Now()
	b, err = p.await(ctx, r, func() bool { return !p.lives(r) && time.Since(began) > handOverTimeout })
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return nil, p.silent()
	case err == nil && p.Port != 0 && p.Port != r.Port:
		b.Close()
		return nil, ErrNotRunning
	}
	return b, err
}

// guess rebuilds the lost record of a browser that awa started, or returns nil.
func (p *profile) guess() *record {
	exe, err := p.find()
	if err != nil {
		return nil
	}
	r := p.plan(exe, false)
	r.Instance = rand.Text()
	if _, err := os.Lstat(p.file(socketFile)); err == nil {
		r.Transport, r.Port, r.AskedHeadless = TransportPipe, 0, p.headless()
		return r
	}
	if endpoint, err := url.Parse(p.announced()); err == nil && endpoint.Port() != "" && p.lives(r) {
		r.Transport = TransportPort
		r.Port, _ = strconv.Atoi(endpoint.Port())
		return r
	}
	return nil
}

// lives reports whether a browser still has the record's profile.
func (p *profile) lives(r *record) bool {
	pid, held := holder(r.ProfileDir)
	return held && (pid == 0 || r.PID == 0 || pid == r.PID)
}
