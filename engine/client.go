// Package engine asks web AIs through the user's own browser and logins.
//
// It is the one path of an ask, under the command line, MCP and HTTP alike:
// checks, secrets, cache, guard, page, recipe, Markdown. It never prints or
// exits, and every error it returns is an [*Error].
//
// Start with [New] and [DefaultConfig]. A [Client] has methods for:
//
//   - asking: [Client.Ask], [AskEach], [Client.Route], [Client.Conversations];
//   - asks that outlast their caller: [Client.Detach], [Client.AskWithin], [Client.Wait], [Client.Jobs];
//   - other work on sites: [Client.Run], [Client.Pages];
//   - recipes: [Client.Sites], [Client.CheckSite], [Client.Draft], [Client.Repair];
//   - upkeep: [Client.Login], [Client.StopBrowser], [Client.Usage], [Client.ClearCache], [Client.Sweep].
//
// A program that imports it may be started again by it, as the small process
// that holds the browser's pipe or as a detached job's worker. That happens
// while packages initialise, before main runs.
package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/sites"
)

// ErrLeave, as the cause of a context's cancellation, lets go of an ask
// without ending it: if it was sent, its answer can still be collected.
var ErrLeave = errors.New("the caller left")

// A Client asks sites. It is safe for concurrent use, also beside other
// clients and processes that share its folders.
type Client struct {
	cfg   Config
	guard *guard.Guard
	cache *guard.Cache
	jobs  state.Jobs

	// life ends at Close, and with it the asks that have outlasted their callers.
	life       context.Context
	end        context.CancelCauseFunc
	background sync.WaitGroup
}

// New returns a client. It touches no file and starts no browser.
func New(cfg Config) (*Client, error) {
	if cfg.StateDir == "" || cfg.ConfigDir == "" {
		return nil, fault.New(fault.InvalidInput, "awa has no folder for its state, since the system names no home").
			WithFix("set AWA_HOME to a folder that this process may write to")
	}
	for _, dir := range []*string{&cfg.StateDir, &cfg.ConfigDir, &cfg.Browser.ProfileDir} {
		if *dir == "" {
			continue
		}
		var err error
		if *dir, err = filepath.Abs(*dir); err != nil {
			return nil, fault.From(err)
		}
	}
	defaults := DefaultConfig()
	cfg.Profile = cmp.Or(cfg.Profile, defaults.Profile)
	cfg.JobTTL = cmp.Or(cfg.JobTTL, defaults.JobTTL)
	cfg.Site = cmp.Or(cfg.Site, sites.Default)
	cfg.Log = cmp.Or(cfg.Log, slog.New(slog.DiscardHandler))
	c := &Client{
		cfg:   cfg,
		guard: guard.New(filepath.Join(cfg.StateDir, "guard"), cfg.Guard),
		cache: guard.NewCache(filepath.Join(cfg.StateDir, "cache"), cfg.CacheTTL),
		jobs:  state.Jobs{Dir: filepath.Join(cfg.StateDir, "jobs")},
	}
	c.life, c.end = context.WithCancelCause(context.Background())
	return c, nil
}

// Close lets go of the asks that AskWithin left running; those that were sent
// can still be collected. The browser stays open for the next client.
func (c *Client) Close() {
	c.end(ErrLeave)
	c.background.Wait()
}

// hash returns a hex digest of values that JSON can hold.
func hash(values ...any) string {
	h := sha256.New()
	_ = json.NewEncoder(h).Encode(values) // a hash takes every write
	return hex.EncodeToString(h.Sum(nil))
}
