// Package browser finds, starts and attaches to the Chromium-family browser
// that stays alive between awa's commands, and opens windows in it.
//
// Each profile has a folder under the state folder with a record of its
// running browser and two locks. The start lock admits one process at a time
// to start or stop the browser. The use lock is shared by everyone attached,
// so whoever holds it alone interrupts no one.
package browser

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/awa-cli/awa/internal/fault"
	_ "github.com/awa-cli/awa/internal/rodflag" // must be initialised before rod
	"github.com/awa-cli/awa/internal/text"
)

// Options say which browser and profile to use, and how.
type Options struct {
	// StateDir holds the profiles and what awa knows of running browsers.
	StateDir string
	// Profile names the set of logins; empty means "default".
	Profile string
	// ProfileDir replaces the folder of the default profile. Any other
	// profile lies beside it, with "-NAME" appended.
	ProfileDir string
	// Path is the executable, or a script that runs it; empty to find one.
	Path string
	// Preferred is chrome, edge, chromium or brave; empty for the one remembered.
	Preferred string
	// Headless, if not nil, makes Open restart a browser in the other mode.
	// If nil, a new browser is headless only where there is no display.
	Headless *bool
	// Port is a debugging port to attach to, or else to start on.
	Port int
	// Args follow awa's own arguments.
	Args []string
	// Wait bounds the wait for other users of the browser.
	Wait time.Duration
	// Pinned, if set and true, refuses a restart or a login because a window
	// is still working with no process attached.
	Pinned func(windows []WindowInfo) bool
	// Collect, if set, may save what such windows hold before the browser
	// quits, and reports whether it did. It may attach.
	Collect func(context.Context) bool
	// Force makes Stop go ahead while others are attached.
	Force bool
	// Log receives diagnostics. Nil discards them.
	Log *slog.Logger

	patience time.Duration // replaces startTimeout in tests
}

var (
	// ErrNotRunning means that the profile has no browser to attach to.
	ErrNotRunning = errors.New("the browser is not running")
	// ErrGone means that a window has been closed.
	ErrGone = errors.New("the window is gone")
	// ErrCrashed is the error of calls to a page whose process has died. Only
	// navigating or reloading revives it. It matches ErrGone.
	ErrCrashed error = crashError{}
	// ErrDisconnected is in the chain of every error of a call that failed
	// because the connection to the browser has ended.
	ErrDisconnected = errors.New("the connection to the browser has ended")
)

type crashError struct{}

func (crashError) Error() string { return "the page has crashed" }
func (crashError) Unwrap() error { return ErrGone }

const (
	startTimeout = 25 * time.Second // until a new browser answers
	stopTimeout  = 10 * time.Second // until a browser that was asked to quit is killed
	replyTimeout = 10 * time.Second // for a call that needs nothing of a page
	callTimeout  = time.Minute      // for a call whose context has no deadline
	probeTimeout = 3 * time.Second  // for whatever listens on a port to say what it is

	defaultProfile = "default"
)

// A profile is checked Options, with the places that follow from them.
type profile struct {
	Options
	run   string // the folder of the record, locks, socket and log
	hasty bool   // see AttachInHaste
}

func newProfile(o Options) (*profile, error) {
	if o.Profile == "" {
		o.Profile = defaultProfile
	}
	switch {
	case len(o.Profile) > 64 || folderName(o.Profile) != o.Profile:
		return nil, fault.New(fault.InvalidInput, "%q cannot name a profile", text.Clip(o.Profile, 80)).
			WithFix("use up to 64 letters, digits, dots, dashes and underscores, as in --profile work")
	case o.StateDir == "":
		return nil, fault.New(fault.InvalidInput, "awa has no folder for its state").WithFix("set AWA_HOME to a folder")
	case o.Port < 0 || o.Port > 65535:
		return nil, fault.New(fault.InvalidInput, "%d is not a port", o.Port).WithFix("set browser.port to a number from 1 to 65535, or remove it")
	}
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	if o.patience == 0 {
		o.patience = startTimeout
	}
	var err error
	if o.StateDir, err = filepath.Abs(o.StateDir); err != nil {
		return nil, err
	}
	key := o.Profile
	if o.ProfileDir != "" {
		if o.ProfileDir, err = filepath.Abs(o.ProfileDir); err != nil {
			return nil, err
		}
		if o.Profile != defaultProfile {
			o.ProfileDir += "-" + o.Profile
		}
		sum := sha256.Sum256([]byte(o.ProfileDir))
		key = fmt.Sprintf("@%x", sum[:6])
	}
	return &profile{Options: o, run: filepath.Join(o.StateDir, "run", key)}, nil
}

func (p *profile) file(name string) string { return filepath.Join(p.run, name) }

// dataDir returns the folder in which the named browser keeps this profile.
func (p *profile) dataDir(browser string) string {
	if p.ProfileDir != "" {
		return p.ProfileDir
	}
	return filepath.Join(p.StateDir, "profiles", browser, p.Profile)
}

// command returns an awa command line that acts on this profile.
func (p *profile) command(words string) string {
	if p.Profile != defaultProfile {
		words += " --profile " + p.Profile
	}
	return "awa " + words
}

func unavailable(format string, args ...any) *fault.Error {
	return fault.New(fault.BrowserUnavailable, format, args...).At("browser")
}

// folderName reduces s to what is safe as one folder's name on every system.
func folderName(s string) string {
	return strings.TrimLeft(strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("._-", r) {
			return r
		}
		return '_'
	}, s), "."), "-")
}
