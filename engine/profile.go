package engine

import (
	"path/filepath"
	"strings"

	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

func (c *Client) ownBrowser() state.Browser {
	return state.Browser{Profile: c.cfg.Profile, ProfileDir: c.cfg.Browser.ProfileDir, Port: c.cfg.Browser.Port}
}

// profileFile returns the path of something that belongs to one set of logins.
func (c *Client) profileFile(b state.Browser, name ...string) string {
	return filepath.Join(append([]string{c.cfg.StateDir, "chats", hash(b)[:16]}, name...)...)
}

var commandOnLogins = text.Pattern(`awa (?:(?:login|doctor|ask) --site [\w-]+|conversations)`)

// nameProfile makes the commands in a fix act on the profile that failed. e may be nil.
func nameProfile(e *fault.Error, profile string) {
	if e != nil && profile != DefaultConfig().Profile && !strings.Contains(e.Fix, "--profile") {
		e.Fix = commandOnLogins().ReplaceAllStringFunc(e.Fix, func(command string) string { return command + " --profile " + profile })
	}
}
