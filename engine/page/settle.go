package page

import (
	"context"
	"slices"

	"github.com/go-rod/rod/lib/proto"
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
	if t.told != nil && t.told() && t.seen(func(e *events) bool { return len(e.opened) == 0 }) {
		return nil
	}
	return t.reportTabs(ctx)
}

// eventsTell reports whether the page's events will tell of every new tab: none
// has been opened so far, and no frame runs in another process.
func (t *tab) eventsTell(ctx context.Context) bool {
	all, err := proto.TargetGetTargets{}.Call(t.browser.Rod().Context(ctx))
	return err == nil && !slices.ContainsFunc(all.TargetInfos, func(i *proto.TargetTargetInfo) bool { return i.OpenerID != "" || i.Type == "iframe" })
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
