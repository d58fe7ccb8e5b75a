package engine

import (
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/sites"
)

// Config holds a Client's settings. Start from DefaultConfig: a zero
// duration or count turns its rule off.
type Config struct {
	// ConfigDir holds config.yaml and the user's recipes in sites/.
	ConfigDir string
	// StateDir holds profiles, the guard's state, the cache, jobs and artifacts.
	StateDir string
	// Profile names the browser profile, and so the set of logins.
	Profile string
	// Site is asked when a request names none.
	Site string
	// Auto lists the sites that AutoSite tries, in order.
	Auto []string
	// Disabled lists sites that must not be asked.
	Disabled []string
	// Timeout bounds an ask, not counting the wait for a slot.
	Timeout time.Duration
	// Wait bounds the wait for a guard slot or a lock.
	Wait time.Duration
	// CacheTTL is how long an answer is reused.
	CacheTTL time.Duration
	// JobTTL is how long a job, its window and its answer are kept; a day if zero.
	JobTTL  time.Duration
	Browser BrowserConfig
	Guard   GuardConfig
	// Log receives diagnostics, never prompts or answers. Nil discards them.
	Log *slog.Logger `json:"-"`
}

// Catalog returns the shipped recipes together with the user's.
func (c Config) Catalog() sites.Catalog {
	return sites.Catalog{Dir: filepath.Join(c.ConfigDir, "sites")}
}

// BrowserConfig says which browser to use, and how.
type BrowserConfig struct {
	Path       string   // the executable; empty to find one
	Preferred  string   // chrome, edge, chromium or brave
	Headless   *bool    // nil: only where there is no display
	Port       int      // attach to, or start on, this debugging port
	ProfileDir string   // in place of the folder under StateDir
	Args       []string // further command-line arguments
	// Spare is how long a page loaded ahead for the next ask stays usable.
	Spare time.Duration
}

// GuardConfig sets the pace, for each site across all profiles and processes.
type GuardConfig = guard.Limits

// DefaultConfig returns the documented defaults. Its folders lie under
// AWA_HOME if that is set, and otherwise in the system's usual places.
func DefaultConfig() Config {
	configDir, stateDir := folders()
	return Config{
		ConfigDir: configDir,
		StateDir:  stateDir,
		Profile:   "default",
		Timeout:   180 * time.Second,
		Wait:      60 * time.Second,
		CacheTTL:  time.Hour,
		JobTTL:    24 * time.Hour,
		Browser:   BrowserConfig{Spare: 10 * time.Minute},
		Guard: GuardConfig{
			Interval: 20 * time.Second, Jitter: 8 * time.Second,
			CooldownEvery: 8, Cooldown: 3 * time.Minute,
			Daily: 40, Breaker: 30 * time.Minute,
		},
	}
}

// folders returns empty names when the system knows no home; New refuses those.
func folders() (configDir, stateDir string) {
	if home := os.Getenv("AWA_HOME"); home != "" {
		return home, home
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", ""
	}
	state := config
	switch runtime.GOOS {
	case "darwin":
	case "windows":
		state, err = os.UserCacheDir()
	default:
		if state = os.Getenv("XDG_STATE_HOME"); state == "" {
			state, err = os.UserHomeDir()
			state = filepath.Join(state, ".local", "state")
		}
	}
	if err != nil {
		return "", ""
	}
	return filepath.Join(config, "awa"), filepath.Join(state, "awa")
}
