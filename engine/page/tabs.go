package page

import (
	"context"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// A Tab is a page that verbs can act on. Its ID is never given to another.
type Tab struct {
	ID     string `json:"id"`
	URL    string `json:"url"`
	Title  string `json:"title"`
	Active bool   `json:"active"`
	Opener string `json:"opener,omitempty"`
	// Foreign marks a tab that the person opened.
	Foreign bool `json:"foreign,omitempty"`
}

// Tabs lists the tabs, oldest first, as a []Tab.
func (v Verbs) Tabs(ctx context.Context) (*Result, error) {
	return v.connect(ctx, false, func(ctx context.Context, s *session) (*Result, error) {
		result := &Result{Meta: Meta{Untrusted: true}}
		return result, s.update(ctx, func(st *state) error {
			tabs, err := s.survey(ctx, st, true)
			result.Value = append([]Tab{}, tabs...)
			return err
		})
	})
}

// NewTab opens a tab, at address unless that is empty, and makes it the
// active one. Its result is the tab's id.
func (v Verbs) NewTab(ctx context.Context, address string) (*Result, error) {
	if address == "" {
		address = blank
	}
	result, err := v.visit(ctx, address, true)
	if err == nil {
		result.Value = result.Meta.Tab
	}
	return result, err
}

// SwitchTab makes a tab the active one. Its result is the tab's id.
func (v Verbs) SwitchTab(ctx context.Context, id string) (*Result, error) {
	return v.withTab(ctx, id, func(ctx context.Context, s *session, st *state, tab Tab, tabs []Tab) (Tab, error) {
		if err := s.checkForeign(tab); err != nil {
			return tab, err
		}
		st.Active = tab.ID
		// Only a tab that shares its window can be hidden behind another.
		if tab.Foreign || tab.Opener != "" || slices.ContainsFunc(tabs, func(other Tab) bool { return other.Opener == tab.ID }) {
			e, _ := st.byID(tab.ID)
			w, err := s.browser.Borrow(ctx, e.Window)
			if err == nil {
				err = w.SetUp(ctx)
			}
			if err != nil {
				return tab, err
			}
			return tab, w.Show(ctx)
		}
		return tab, nil
	})
}

// CloseTab closes a tab, or the active one if id is empty. Its result is the
// closed tab's id, and Meta describes the tab that is active afterwards.
func (v Verbs) CloseTab(ctx context.Context, id string) (*Result, error) {
	return v.withTab(ctx, id, func(ctx context.Context, s *session, st *state, tab Tab, tabs []Tab) (Tab, error) {
		if tab.Foreign && s.browser.Info().External {
			return tab, invalid("tab %s is in someone else's browser, and awa did not open it", tab.ID).WithFix("close it in the browser")
		}
		e, _ := st.byID(tab.ID)
		if err := s.closeWindow(ctx, e.Window); err != nil {
			return tab, err
		}
		st.remove(e.Window)
		var active Tab
		for _, other := range tabs {
			switch {
			case other.ID == tab.ID:
			case !tab.Active && other.Active, tab.Active && other.ID == tab.Opener:
				st.Active = other.ID
				return other, nil
			case tab.Active && !other.Foreign:
				active = other
			}
		}
		st.Active = active.ID
		return active, nil
	})
}

// withTab runs work on a tab's entry. work returns the tab that is then active.
func (v Verbs) withTab(ctx context.Context, id string, work func(context.Context, *session, *state, Tab, []Tab) (Tab, error)) (*Result, error) {
	return v.connect(ctx, false, func(ctx context.Context, s *session) (*Result, error) {
		result := &Result{}
		return result, s.update(ctx, func(st *state) error {
			tabs, err := s.survey(ctx, st, true)
			if err != nil {
				return err
			}
			e, err := choose(st, id)
			if err != nil {
				return err
			}
			active, err := work(ctx, s, st, tabs[slices.IndexFunc(tabs, func(t Tab) bool { return t.ID == e.ID })], tabs)
			*result = Result{e.ID, Meta{Tab: active.ID, URL: active.URL, Title: active.Title}}
			return err
		})
	})
}

// choose returns the tab with the id, or the active one for none.
func choose(st *state, id string) (entry, error) {
	if id != "" {
		if e, ok := st.byID(id); ok {
			return e, nil
		}
		return entry{}, invalid("there is no tab %q", text.Clip(id, 40)).WithFix("see the ids in awa tab list")
	}
	if e, ok := st.byID(st.Active); ok {
		return e, nil
	}
	return entry{}, invalid("no tab is active").WithFix("run awa page goto URL, or choose a tab with awa tab list and awa tab switch ID")
}

// checkForeign refuses a tab of the person's that shows what a verb may not open.
func (s *session) checkForeign(tab Tab) error {
	if !tab.Foreign || tab.URL == "" {
		return nil
	}
	_, err := s.address(tab.URL)
	if err != nil {
		return fault.From(err).With("tab", tab.ID)
	}
	return nil
}

// closeWindow closes a window, and waits until it has left the browser's list,
// where the next verb would take it for one of the person's.
func (s *session) closeWindow(ctx context.Context, window string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	events := s.browser.Rod().Context(ctx).Event()
	if err := (proto.TargetSetDiscoverTargets{Discover: true}).Call(s.browser.Rod().Context(ctx)); err != nil {
		return err
	}
	windows, err := s.browser.Windows(ctx)
	if err != nil || !slices.ContainsFunc(windows, func(w browser.WindowInfo) bool { return w.ID == window }) {
		return err
	}
	if err := s.browser.CloseWindow(ctx, window); err != nil {
		return err
	}
	for event := range events {
		var destroyed proto.TargetTargetDestroyed
		if event.Load(&destroyed) && string(destroyed.TargetID) == window {
			break
		}
	}
	return nil
}
