package page

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/store"
)

const stateVersion = 1

// A state is what verbs remember of one profile. Its counters only grow, so
// an old tab id or reference never comes to mean something else.
type state struct {
	Active  string  `json:"active"`
	Tabs    []entry `json:"tabs"`
	LastTab int     `json:"lastTab"`
	LastRef int     `json:"lastRef"`
}

// An entry ties a tab's id to the browser's.
type entry struct {
	ID     string `json:"id"` // empty for the window of a fetch
	Window string `json:"window"`
	// Own marks a tab that a verb opened, or that was opened from one.
	Own    bool   `json:"own"`
	Opener string `json:"opener,omitempty"`
	// World is the bookmark of awa's scripts in the page.
	World string `json:"world,omitempty"`
	// Expires is when the window of a fetch counts as abandoned.
	Expires time.Time `json:"expires,omitzero"`
}

func (st *state) add(e entry) entry {
	st.LastTab++
	e.ID = fmt.Sprint("t", st.LastTab)
	st.Tabs = append(st.Tabs, e)
	return e
}

func (st *state) byID(id string) (entry, bool) {
	return st.find(func(e entry) bool { return e.ID != "" && (e.ID == id || e.ID == "t"+id) })
}

func (st *state) byWindow(window string) (entry, bool) {
	return st.find(func(e entry) bool { return e.Window == window })
}

func (st *state) find(match func(entry) bool) (entry, bool) {
	if i := slices.IndexFunc(st.Tabs, match); i >= 0 {
		return st.Tabs[i], true
	}
	return entry{}, false
}

func (st *state) remove(window string) {
	st.Tabs = slices.DeleteFunc(st.Tabs, func(e entry) bool { return e.Window == window })
}

// file names one of the profile's files.
func (s *session) file(suffix string) string {
	sum := sha256.Sum256([]byte(s.browser.Info().Profile + "\x00" + s.Browser.ProfileDir))
	return filepath.Join(s.Browser.StateDir, "pages", fmt.Sprintf("%x%s", sum[:8], suffix))
}

func (s *session) load() (*state, error) {
	st := &state{}
	err := store.Load(s.file(".json"), stateVersion, st)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, store.ErrDamaged) {
		return &state{}, nil
	}
	return st, err
}

// update changes the state under its lock, and saves it even if change fails.
func (s *session) update(ctx context.Context, change func(*state) error) error {
	return s.updateWithin(ctx, s.timeout(), change)
}

// updateWithin is update with a limit to the wait for the lock.
func (s *session) updateWithin(ctx context.Context, wait time.Duration, change func(*state) error) error {
	lock, err := store.Acquire(ctx, s.file(".lock"), wait)
	if err != nil {
		return err
	}
	defer lock.Release()
	st, err := s.load()
	if err != nil {
		return err
	}
	before := *st
	before.Tabs = slices.Clone(st.Tabs)
	err = change(st)
	if reflect.DeepEqual(before, *st) {
		return err
	}
	return errors.Join(err, store.SaveQuick(s.file(".json"), stateVersion, st))
}

// survey brings the state up to date with the browser, and returns the tabs.
// It takes in those opened from a known one and, with others, the person's.
func (s *session) survey(ctx context.Context, st *state, others bool) ([]Tab, error) {
	windows, err := s.browser.Windows(ctx)
	if err != nil {
		return nil, err
	}
	open := map[string]browser.WindowInfo{}
	for _, w := range windows {
		open[w.ID] = w
	}
	barred := map[string]bool{}
	if others && s.AskWindows != nil {
		for _, id := range s.AskWindows() {
			barred[id] = true
		}
	}
	// The browser lists the newest first, so an opener may come after its tab.
	for grew := true; grew; {
		grew = false
		for _, w := range slices.Backward(windows) {
			opener, opened := st.byWindow(w.OpenerID)
			_, known := st.byWindow(w.ID)
			switch {
			case known || barred[w.ID]:
				continue
			case barred[w.OpenerID]:
				barred[w.ID] = true
			case opened && opener.ID == "":
				st.Tabs = append(st.Tabs, entry{Window: w.ID, Expires: opener.Expires})
			case opened:
				st.add(entry{Window: w.ID, Own: opener.Own, Opener: opener.ID})
			default:
				continue
			}
			grew = true
		}
	}
	for _, w := range slices.Backward(windows) {
		// A blank window may be an ask's that is not yet on record.
		if _, known := st.byWindow(w.ID); others && !known && !barred[w.ID] && !strings.HasPrefix(w.URL, blank) && w.URL != "" {
			st.add(entry{Window: w.ID})
		}
	}
	var tabs []Tab
	for _, e := range slices.Clone(st.Tabs) {
		w, exists := open[e.Window]
		switch {
		case !exists || barred[e.Window] && !e.Own:
			st.remove(e.Window)
		case e.ID != "":
			tabs = append(tabs, Tab{ID: e.ID, URL: w.URL, Title: w.Title, Active: e.ID == st.Active, Opener: e.Opener, Foreign: !e.Own})
		case time.Now().After(e.Expires):
			_ = s.browser.CloseWindow(ctx, e.Window)
		}
	}
	return tabs, nil
}
