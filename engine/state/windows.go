package state

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/internal/store"
)

const windowVersion = 1

// Why a window stays open after its ask.
const (
	Spare = "spare" // loaded ahead for the next ask
	Gate  = "gate"  // shows something that only the person can deal with
	Kept  = "kept"  // holds a chat to continue
)

// A Window is a window that awa has left open.
type Window struct {
	ID      string    `json:"id"`
	Kind    string    `json:"kind"`
	Site    string    `json:"site"`
	Browser Browser   `json:"browser"`
	Opened  time.Time `json:"opened"`
	Expires time.Time `json:"expires"`
	// Conversation is the site's id of a kept chat, if it has one.
	Conversation string `json:"conversation,omitempty"`

	// A spare page is good only for the same address, recipe and login.
	URL     string   `json:"url,omitempty"`
	Recipe  string   `json:"recipe,omitempty"`
	Left    string   `json:"left,omitempty"`
	Cookies []string `json:"cookies,omitempty"` // names only
}

// Windows is the folder of one browser profile's open windows, a file each.
type Windows struct{ Dir string }

func (s Windows) path(id string) string { return filepath.Join(s.Dir, id+".json") }

// Put records a window.
func (s Windows) Put(w Window) error { return store.SaveQuick(s.path(w.ID), windowVersion, w) }

// Take removes a window's record. Of several callers, one gets true.
func (s Windows) Take(id string) bool { return os.Remove(s.path(id)) == nil }

// List returns the windows of a kind and site, newest first. "" matches all.
func (s Windows) List(kind, site string) []Window {
	entries, _ := os.ReadDir(s.Dir)
	var windows []Window
	for _, entry := range entries {
		var w Window
		if !strings.HasSuffix(entry.Name(), ".json") || store.Load(filepath.Join(s.Dir, entry.Name()), windowVersion, &w) != nil {
			continue
		}
		if (kind == "" || w.Kind == kind) && (site == "" || w.Site == site) {
			windows = append(windows, w)
		}
	}
	slices.SortFunc(windows, func(a, b Window) int { return b.Opened.Compare(a.Opened) })
	return windows
}
