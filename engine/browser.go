package engine

import (
	"context"
	"errors"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// BrowserInfo describes the profile's browser, running or not. It starts nothing.
func (c *Client) BrowserInfo(ctx context.Context) (browser.Info, error) {
	info, err := browser.Inspect(ctx, c.browserOptions())
	return info, public(err)
}

// StartBrowser starts the browser ahead of the first ask, unless it is running.
func (c *Client) StartBrowser(ctx context.Context) (browser.Info, error) {
	b, err := browser.Open(ctx, c.browserOptions())
	if err != nil {
		return browser.Info{}, public(err)
	}
	defer b.Close()
	return b.Info(), nil
}

// StopBrowser shuts the browser down once its asks have finished. With force
// it does not wait for them, and their answers are lost.
func (c *Client) StopBrowser(ctx context.Context, force bool) error {
	options := c.browserOptions()
	options.Force = force
	return public(browser.Stop(ctx, options))
}

// UseBrowser chooses the browser to start from now on: chrome, edge, chromium
// or brave. Each has its own logins.
func (c *Client) UseBrowser(name string) error {
	return public(browser.Use(c.browserOptions(), name))
}

// Pages returns the verbs that read and work any page in the profile's
// browser. They keep clear of the windows of asks.
func (c *Client) Pages() page.Verbs {
	return page.Verbs{Browser: c.browserOptions(), AskWindows: c.askWindows, Used: c.spoilSpares}
}

func (c *Client) browserOptions() browser.Options { return c.optionsFor(c.ownBrowser()) }

func (c *Client) optionsFor(b state.Browser) browser.Options {
	return browser.Options{
		StateDir: c.cfg.StateDir, Profile: b.Profile, ProfileDir: b.ProfileDir, Port: b.Port,
		Path: c.cfg.Browser.Path, Preferred: c.cfg.Browser.Preferred, Headless: c.cfg.Browser.Headless,
		Args: c.cfg.Browser.Args, Wait: c.cfg.Wait, Log: c.cfg.Log, Pinned: c.pinned,
		Collect: func(ctx context.Context) bool {
			return c.secureAnswers(ctx, stopPatience, func(j *state.Job) bool { return j.Browser == b })
		},
	}
}

// ifRunning calls use with a profile's browser, or with nil if there is
// none. It does nothing if the browser cannot be reached just now.
func (c *Client) ifRunning(ctx context.Context, which state.Browser, use func(*browser.Browser)) {
	options := c.optionsFor(which)
	options.Wait = briefLock // whoever keeps others out for longer is ending the browser
	switch b, err := browser.Attach(ctx, options); {
	case err == nil:
		defer b.Close()
		use(b)
	case errors.Is(err, browser.ErrNotRunning) || fault.Is(err, fault.LockTimeout):
		use(nil)
	}
}
