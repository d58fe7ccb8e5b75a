package engine

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/draft"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
	"github.com/awa-cli/awa/sites"
)

// MendOptions shape a draft or a repair.
type MendOptions struct {
	// Force lets a draft replace the user's file for its id.
	Force bool
	// Saved lets a repair's probes into the site's history, where it has a temporary mode.
	Saved bool
	// OnProgress is told what is being waited for. It must not block.
	OnProgress func(Progress)
}

// A Mended says what a draft or a repair wrote.
type Mended struct {
	Site string `json:"provider"`
	// File is the user's file, and Recipe what it now holds. Both are empty if a repair found nothing stale.
	File    string         `json:"file,omitempty"`
	Recipe  string         `json:"recipe,omitempty"`
	Changes []draft.Change `json:"changes,omitempty"`
	// Completion is signal, or stability if the site shows no sign of a reply's end.
	Completion string   `json:"completion"`
	Notes      []string `json:"notes,omitempty"`
	// Probes counts the prompts that were sent.
	Probes    int   `json:"probes"`
	ElapsedMs int64 `json:"elapsedMs"`
}

// Draft writes a recipe for the chat at an address. It sends harmless probes
// through the guard, and saves the recipe only once it has given a whole answer.
func (c *Client) Draft(ctx context.Context, id, address string, o MendOptions) (*Mended, error) {
	if err := c.checkDraft(id, address, o.Force); err != nil {
		return nil, err.At("validate")
	}
	m := &mender{c: c, id: id, options: o, started: time.Now()}
	bench := m.bench(func(file dsl.File) (*dsl.Recipe, error) { return dsl.Load(sites.Part, file) })
	outcome, err := draft.New(ctx, bench, id, address)
	if err != nil {
		// The site has no recipe yet, so no fix may name one.
		e := fault.From(err)
		switch {
		case strings.HasSuffix(e.Fix, "awa doctor --site "+id):
			e.Fix = strings.TrimSuffix(e.Fix, "awa doctor --site "+id) + "awa site new again"
		case strings.Contains(e.Fix, "awa login --site "+id):
			e.Fix = strings.Replace(e.Fix, "awa login --site "+id, "awa login "+interp.Redact(address), 1)
			before, dialog := strings.CutSuffix(e.Fix, ", or add a gate that clicks it")
			if e.Fix = before + ", then run awa site new again"; dialog {
				e.Fix += "; if it always comes back, docs/adding-a-site.md shows a gate that clicks it"
			}
		case strings.Contains(e.Fix, "--repair"):
			e.Fix = "run awa site new again, or write the recipe as docs/adding-a-site.md shows"
		}
		// Only a recipe can confirm that a challenge has been met, so nothing could lift this breaker.
		if e.Code == fault.CaptchaRequired && e.Stage != "guard" {
			_ = c.guard.Lift(id) // the site's refusal matters more than a failure to note it
		}
		return nil, e
	}
	if err := c.checkDraft(id, address, o.Force); err != nil {
		return nil, err
	}
	return m.save(outcome)
}

func (c *Client) checkDraft(id, address string, force bool) *fault.Error {
	if err := dsl.CheckID(id); err != nil {
		return fault.From(err)
	}
	if u, err := url.Parse(address); err != nil || u.Hostname() == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsAny(address, "{} ") {
		return fault.New(fault.InvalidInput, "the chat's address must be a whole http or https one, with no password, space or brace").
			WithFix("give one as in: awa site new %s https://chat.example.com/", id)
	}
	switch origin := c.cfg.Catalog().Origin(id); {
	case origin == sites.Shipped || origin == sites.Overridden:
		// A file with this id would be merged into the shipped recipe, not replace it.
		return fault.New(fault.InvalidInput, "%s is a site that comes with awa", id).WithFix("choose another id, or mend that site with: awa doctor --site %s --repair", id)
	case origin == sites.User && !force:
		return fault.New(fault.InvalidInput, "%s already has a recipe, in %s", id, c.cfg.Catalog().UserPath(id)).
			WithFix("choose another id, pass --force to replace it, or mend it with: awa doctor --site %s --repair", id)
	}
	return nil
}

// Repair finds what is stale in a site's recipe, and mends it in the user's
// file once that has given a whole answer. With nothing stale it writes nothing.
func (c *Client) Repair(ctx context.Context, id string, o MendOptions) (*Mended, error) {
	recipe, err := c.recipe(id)
	if err != nil {
		return nil, public(err)
	}
	if !recipe.CanAsk() {
		return nil, fault.New(fault.InvalidInput, "%s is not a chat, and only a chat can be repaired", recipe.Name).WithFix("see its selectors with awa site show %s", id)
	}
	shipped, user, err := c.filesOf(id)
	if err != nil {
		return nil, public(err)
	}
	m := &mender{c: c, id: id, options: o, started: time.Now()}
	bench := m.bench(func(file dsl.File) (*dsl.Recipe, error) { return c.cfg.Catalog().LoadWith(id, file) })
	outcome, err := draft.Repair(ctx, bench, recipe, shipped, user)
	if fault.Is(err, fault.SessionModeUnknown) {
		err = fault.From(err).WithFix("allow the probes into the site's history with: awa doctor --site %s --repair --saved", id)
	}
	if err != nil {
		return nil, public(err)
	}
	if now, err := c.cfg.Catalog().Load(id); outcome.File != nil && (err != nil || now.Digest != recipe.Digest) {
		return nil, fault.New(fault.InvalidInput, "%s changed during the repair, so awa left it alone", c.cfg.Catalog().UserPath(id)).WithFix("awa doctor --site %s --repair", id)
	}
	return m.save(outcome)
}

func (c *Client) filesOf(id string) (shipped, user *dsl.File, err error) {
	files, err := c.cfg.Catalog().Files(id)
	if err != nil {
		return nil, nil, err
	}
	origin := c.cfg.Catalog().Origin(id)
	if origin != sites.User {
		shipped = &files[0]
	}
	if origin != sites.Shipped {
		user = &files[len(files)-1]
	}
	return shipped, user, nil
}

// A mender lends the guard and the browser to one draft or repair.
type mender struct {
	c       *Client
	id      string
	options MendOptions
	started time.Time
	probes  int
}

func (m *mender) progress(stage, message string, until time.Time) {
	m.c.cfg.Log.Debug(message, "site", m.id, "stage", stage)
	if m.options.OnProgress != nil {
		m.options.OnProgress(Progress{Site: m.id, Stage: stage, Message: message, Until: until})
	}
}

func (m *mender) bench(load func(dsl.File) (*dsl.Recipe, error)) draft.Bench {
	return draft.Bench{
		Open: m.open, Saved: m.options.Saved,
		Load:     func(data []byte) (*dsl.Recipe, error) { return load(dsl.File{Name: m.id + ".yaml", Data: data}) },
		Progress: func(stage, message string) { m.progress(stage, message, time.Time{}) },
	}
}

func (m *mender) open(ctx context.Context, recipe *dsl.Recipe, use func(context.Context, draft.Page) error) error {
	c, wait := m.c, m.c.cfg.Wait
	if g := c.cfg.Guard; m.probes > 0 {
		// A probe is wasted without its proof, so that waits out the guard's pace.
		wait += g.Interval + g.Jitter + g.Cooldown
	}
	slot, err := c.reserve(ctx, recipe, wait, func(until time.Time) { m.progress("slot", "waiting for the guard's next slot", until) })
	if err != nil {
		return err
	}
	defer slot.Release()
	m.progress("browser", "opening the browser", time.Time{})
	commit := func(ctx context.Context) error {
		m.probes++
		return slot.Commit(ctx)
	}
	e := fault.From(c.onPage(ctx, recipe, func(ctx context.Context, r *run) error {
		return use(ctx, draft.Page{Page: r.window.Page, Session: r.session, BeforeSend: commit})
	}))
	if e == nil {
		return nil
	}
	delete(e.Details, "partial") // of the answer to a probe
	if e.Sent == fault.SentNo {
		_ = slot.Refund() // the count then errs on the safe side
	}
	return e
}

func (m *mender) save(o *draft.Outcome) (*Mended, error) {
	result := &Mended{Site: m.id, Changes: o.Changes, Completion: o.Completion, Notes: o.Notes, Probes: m.probes}
	if o.File != nil {
		result.File, result.Recipe = m.c.cfg.Catalog().UserPath(m.id), string(o.File)
		// The file may be a link into the user's own repository.
		path, err := filepath.EvalSymlinks(result.File)
		if err != nil {
			path = result.File
		}
		if err := store.WriteFile(path, o.File); err != nil {
			return nil, public(err)
		}
	}
	result.ElapsedMs = time.Since(m.started).Milliseconds()
	return result, nil
}
