package engine

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
)

// leaveSpare loads the site's next page in the finished ask's window, unless one is waiting already.
func (r *run) leaveSpare(ctx context.Context) bool {
	windows := r.c.windows(r.job.Browser)
	if r.c.cfg.Browser.Spare <= 0 || len(windows.List(state.Spare, r.job.Site)) > 0 {
		return false
	}
	spare := state.Window{Kind: state.Spare, URL: interp.Ask{Mode: r.mode}.StartURL(r.recipe), Recipe: r.recipe.Digest}
	var err error
	if spare.Cookies, err = r.cookieNames(ctx, spare.URL); err != nil {
		return false
	}
	if spare.Left, err = r.session.Preload(ctx, spare.URL); err != nil {
		return false
	}
	r.hold(spare, r.c.cfg.Browser.Spare)
	// Asks that end together each saw no spare page. The newest stays.
	for i, w := range windows.List(state.Spare, r.job.Site) {
		if i > 0 && windows.Take(w.ID) {
			_ = r.browser.CloseWindow(ctx, w.ID) // it may be gone already
		}
	}
	return true
}

// enterSpare takes the site's spare window, if there is one, and reports
// whether its page is as good as one loaded from address now. If not, the
// window is still the job's to load a new page in.
func (r *run) enterSpare(ctx context.Context, address string) bool {
	windows := r.c.windows(r.job.Browser)
	for _, spare := range windows.List(state.Spare, r.job.Site) {
		if !windows.Take(spare.ID) {
			continue
		}
		// The browser may have frozen or discarded a page that sat idle.
		entering, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		r.job.Window = spare.ID
		r.warn(r.save())
		if r.enter(entering, spare.ID) != nil {
			break
		}
		if spare.URL != address || spare.Recipe != r.recipe.Digest || time.Now().After(spare.Expires) || r.c.cfg.Browser.Spare <= 0 {
			return false
		}
		if !r.session.Preloaded(entering, spare.Left) {
			break
		}
		cookies, err := r.cookieNames(entering, address)
		return err == nil && sameLogin(spare.Cookies, cookies)
	}
	r.closeWindow(ctx)
	return false
}

// cookieNames lists a site's cookies, with a ! before those that only the server sees.
func (r *run) cookieNames(ctx context.Context, address string) ([]string, error) {
	reply, err := proto.NetworkGetCookies{Urls: []string{address}}.Call(r.window.Page.Context(ctx))
	if err != nil {
		return nil, err
	}
	var names []string
	for _, cookie := range reply.Cookies {
		if cookie.HTTPOnly {
			cookie.Name = "!" + cookie.Name
		}
		names = append(names, cookie.Name)
	}
	return names, nil
}

// sameLogin goes by names, since sites renew their cookies' values with every
// load: no cookie may have gone, and the server may have set no new one.
func sameLogin(before, now []string) bool {
	return !slices.ContainsFunc(before, func(name string) bool { return !slices.Contains(now, name) }) &&
		!slices.ContainsFunc(now, func(name string) bool { return strings.HasPrefix(name, "!") && !slices.Contains(before, name) })
}

// spoilSpares keeps the next asks from trusting the pages loaded ahead for
// them. It follows anything that may have changed a login or a site's
// stored settings in this profile.
func (c *Client) spoilSpares() {
	windows := c.windows(c.ownBrowser())
	for _, w := range windows.List(state.Spare, "") {
		if w.URL != "" && windows.Take(w.ID) {
			w.URL = ""
			_ = windows.Put(w) // at worst the window is never closed by awa
		}
	}
}
