package draft

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	// restFor is how long a page must keep its shape to count as started, and startWithin the longest that is waited for that.
	restFor     = 700 * time.Millisecond
	startWithin = 3 * time.Second
	// appearWithin is how long a loaded page may take to draw its composer.
	appearWithin = 8 * time.Second
	// reactWithin is how long a control may take to react to typing.
	reactWithin = time.Second
	maxSwaps    = 3
)

const launcher dsl.Name = "launcher"

// A probe sends one prompt on a page whose selectors may be unknown, and watches.
type probe struct {
	watch
	manual *interp.Manual
	// known is the recipe being repaired, or nil.
	known *dsl.Recipe

	// learnt holds the selectors that had to be found before sending.
	learnt map[dsl.Name][]string
	submit dsl.Submit
	title  string
	origin string // where the chat turned out to be, if that is not the recipe's
}

func (p *probe) run(ctx context.Context, page Page, ask interp.Ask) (*finding, error) {
	p.attach(page, p.known, ask.Prompt)
	ask.BeforeSend = func(ctx context.Context, _ interp.Checkpoint) error { return p.start(ctx, page) }
	err := p.open(ctx, page, ask)
	if err != nil {
		return nil, err
	}
	for range maxSwaps {
		if err = p.prepare(ctx); !errors.Is(err, errSwapped) {
			break
		}
	}
	if errors.Is(err, errSwapped) {
		err = undiscovered(p.site, "keeps replacing its composer")
	}
	if err != nil {
		return nil, err
	}
	if err := p.manual.Send(ctx, &p.submit); err != nil {
		return nil, err
	}
	ask.OnStage("poll", "watching the reply")
	for glanced := time.Now(); ; {
		found, err := p.look(ctx)
		// A gate knows better than discovery what went wrong.
		if found != nil || err != nil || time.Since(glanced) > 2*tick {
			if _, gate := p.manual.Glance(ctx); gate != nil {
				return nil, gate
			}
			glanced = time.Now()
		}
		if found != nil || err != nil {
			return found, err
		}
	}
}

// open runs the recipe's steps that come before filling.
func (p *probe) open(ctx context.Context, page Page, ask interp.Ask) (err error) {
	p.learnt = map[dsl.Name][]string{}
	p.manual, err = page.Session.Manual(ctx, ask)
	return err
}

// errSwapped reports that the page has put another editor in the composer's place, as pages do while they start.
var errSwapped = errors.New("the composer was replaced")

// prepare finds the composer, fills it and finds the way to send.
func (p *probe) prepare(ctx context.Context) error {
	if err := p.findComposer(ctx); err != nil {
		return err
	}
	empty := p.cam.latest()
	filling, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	filled := make(chan error, 1)
	go func() { filled <- p.manual.Fill(filling) }()
	for {
		select {
		case err := <-filled:
			if err != nil {
				return err
			}
			return p.findSend(ctx, empty)
		default:
		}
		if err := p.cam.shoot(ctx, tick/3); err != nil {
			cancel(err)
		} else if p.swapped(p.cam.latest()) {
			cancel(errSwapped)
		}
	}
}

func (p *probe) swapped(f *frame) bool {
	learnt := p.learnt[dsl.Composer]
	return learnt != nil && findComposer(f) != nil && len(cssFinder(learnt[0])(f, visible)) == 0
}

// learn puts a selector in place of the recipe's, for the rest of the probe.
func (p *probe) learn(ctx context.Context, name dsl.Name, found []string) error {
	if found == nil {
		return lacks(p.site, name)
	}
	p.learnt[name] = found
	recipe := *p.site
	recipe.Selectors = maps.Clone(recipe.Selectors)
	recipe.Selectors[name] = nil
	for _, css := range found {
		recipe.Selectors[name] = append(recipe.Selectors[name], dsl.Selector{CSS: dsl.CSS(css)})
	}
	if p.origin != "" {
		recipe.Origins = []dsl.URL{dsl.URL(p.origin)}
	}
	p.site = &recipe
	return p.manual.Use(ctx, p.site)
}

// knownComposer returns the editor that the recipe being repaired finds, or nil.
func (p *probe) knownComposer(f *frame) *node {
	if p.known == nil {
		return nil
	}
	for _, n := range knownFinder(p.known, dsl.Composer)(f, visible) {
		if editors := filter(n.subtree(), func(each *node) bool { return each.Editor }); len(editors) > 0 && (composerScore(editors[0]) > 0 || findComposer(f) == nil) {
			return editors[0]
		}
	}
	return nil
}

// findComposer waits until the page has come to rest with a composer on it.
func (p *probe) findComposer(ctx context.Context) error {
	var size int
	loadedAt, restingAt := time.Now(), time.Now()
	for {
		loading, err := p.manual.Glance(ctx)
		if err == nil {
			err = p.cam.shoot(ctx, tick)
		}
		if err != nil {
			return err
		}
		p.cam.rewind()
		f := p.cam.latest()
		composer := findComposer(f)
		if loading && composer == nil {
			loadedAt = time.Now()
		}
		if now := len(filter(f.nodes, visible)); now != size || loading {
			size, restingAt = now, time.Now()
		}
		if time.Since(restingAt) < restFor && time.Since(loadedAt) < startWithin {
			continue
		}
		if code := wallOn(f); code != "" {
			return wall(code, p.site)
		}
		if p.knownComposer(f) != nil {
			delete(p.learnt, dsl.Composer)
			p.site = p.known
			return p.manual.Use(ctx, p.site)
		}
		if composer != nil {
			p.title = f.title
			if err := p.checkOrigin(f); err != nil {
				return err
			}
			return p.learn(ctx, dsl.Composer, composerSelector(composer))
		}
		if opened, err := p.openWidget(ctx, f); err != nil {
			return err
		} else if opened {
			loadedAt, restingAt = time.Now(), time.Now()
		}
		if err := p.absent(f, time.Since(loadedAt)); err != nil {
			return err
		}
	}
}

// absent explains a page without a composer, once it has had its time.
func (p *probe) absent(f *frame, waited time.Duration) error {
	switch refusal := p.manual.Refusal(); {
	case refusal != nil && waited > startWithin:
		return refusal
	case waited < appearWithin:
		return nil
	case offersLogin(f):
		return wall(fault.LoginRequired, p.site)
	}
	return undiscovered(p.site, "shows no box to type a message in").
		WithFix("give the address of the chat itself; if it lies in a frame from another site, give the frame's address")
}

// checkOrigin follows a new site to https or www, and no further.
func (p *probe) checkOrigin(f *frame) error {
	if p.known != nil || p.site.Allows(f.url) {
		return nil
	}
	given, _ := url.Parse(string(p.site.URL))
	if now, err := url.Parse(f.url); err == nil && now.Scheme == "https" && strings.TrimPrefix(now.Host, "www.") == strings.TrimPrefix(given.Host, "www.") {
		p.origin = "https://" + now.Host + "/"
		return nil
	}
	return fault.New(fault.InvalidInput, "%s led to %s, so awa typed nothing there.", given.Host, interp.Redact(f.url)).
		WithFix("if that is the chat, give its address to awa site new")
}

// openWidget presses, once, the control that opens a folded chat.
func (p *probe) openWidget(ctx context.Context, f *frame) (bool, error) {
	if p.known != nil || p.learnt[launcher] != nil || !p.site.Allows(f.url) {
		return false, nil
	}
	found := launcherSelector(f)
	if found == nil {
		return false, nil
	}
	ref, err := p.cam.hold(ctx, found[0])
	if err == nil {
		err = p.cam.world.Click(ctx, ref)
	}
	if dom.Unacted(err) || errors.Is(err, dom.ErrNavigated) {
		return false, nil
	}
	p.learnt[launcher] = found
	return true, err
}

// findSend chooses the way to send. Without a control that has good reason to be send, that is Enter.
func (p *probe) findSend(ctx context.Context, empty *frame) error {
	if p.known != nil {
		p.submit = *p.known.Steps[slices.IndexFunc(p.known.Steps, func(step dsl.Step) bool { return step.Submit != nil })].Submit
		if p.submit.Click == "" {
			return nil
		}
	}
	for start := time.Now(); ; {
		if err := p.cam.shoot(ctx, tick/3); err != nil {
			return err
		}
		f, late := p.cam.latest(), time.Since(start) > reactWithin
		if code := wallOn(f); code != "" {
			return wall(code, p.site)
		}
		if p.swapped(f) {
			return errSwapped
		}
		var send, composer *node
		if filled := filter(f.nodes, func(n *node) bool { return n.Editor && n.Filled && n.Visible }); len(filled) > 0 {
			composer = prefer(filled, func(n *node) bool { return n == findComposer(f) })[0]
			send = findSend(composer, empty)
		}
		switch {
		case p.knownSend(f, send) && (send != nil || late):
			return nil
		case send != nil && (send.live() || late):
			name := dsl.Send
			if p.known != nil {
				name = p.submit.Click
			}
			p.submit = dsl.Submit{Click: name}
			return p.learn(ctx, name, sendSelector(send, composer, empty))
		case late:
			p.submit = dsl.Submit{Press: "Enter"}
			return nil
		}
	}
}

// knownSend reports whether the recipe being repaired still finds its control, and not one that is plainly another.
func (p *probe) knownSend(f *frame, send *node) bool {
	if p.known == nil {
		return false
	}
	found := knownFinder(p.known, p.submit.Click)(f, visible)
	if send != nil {
		return slices.ContainsFunc(found, func(n *node) bool { return n.encloses(send) || send.encloses(n) })
	}
	return len(found) > 0 && every(found, func(n *node) bool { return sendScore(n, f) >= 0 })
}
