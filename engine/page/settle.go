package page

import (
	"context"
	"slices"

	"github.com/awa-cli/awa/engine/browser"
)

// settle waits for a navigation that input has begun, and reports new tabs.
func (t *tab) settle(ctx context.Context) error {
	var p place
	if err := t.call(ctx, &p, "afterInput"); err != nil {
		return err
	}
	t.at(p)
	if t.leaving(ctx) || t.seen(func(e *events) bool { return e.navigated }) {
		if _, err := t.loaded(ctx, false); err != nil {
			return err
		}
	}
	// The page tells of each window that it opens, unless a frame in another process does.
	if t.openedBefore != nil && !t.openedBefore() && len(t.frames) == 0 && t.seen(func(e *events) bool { return len(e.opened) == 0 }) {
		return nil
	}
	return t.reportTabs(ctx)
}

// anyOpened reports whether a page may have opened one of the browser's tabs.
func (t *tab) anyOpened(ctx context.Context) bool {
	windows, err := t.browser.Windows(ctx)
	return err != nil || slices.ContainsFunc(windows, func(w browser.WindowInfo) bool { return w.OpenerID != "" })
}

func (t *tab) reportTabs(ctx context.Context) error {
	err := t.update(ctx, func(st *state) error {
		known := slices.Clone(st.Tabs)
		tabs, err := t.survey(ctx, st, false)
		for _, tab := range tabs {
			if !slices.ContainsFunc(known, func(e entry) bool { return e.ID == tab.ID }) {
				t.meta.NewTabs = append(t.meta.NewTabs, tab)
			}
		}
		return err
	})
	if err != nil || len(t.meta.NewTabs) == 0 {
		return err
	}
	// The browser names a tab's address only once its server has answered.
	t.mu.Lock()
	if opened := t.events.opened; len(opened) == 1 && len(t.meta.NewTabs) == 1 && t.meta.NewTabs[0].URL == "" {
		t.meta.NewTabs[0].URL = opened[0]
	}
	t.mu.Unlock()
	// The new tab hides this one, which the browser would then slow to a crawl.
	return t.window.Show(ctx)
}
