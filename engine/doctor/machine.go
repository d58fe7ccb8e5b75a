// Package doctor checks the machine, and recipes against live and saved pages.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

// A Finding is the outcome of one check of the machine.
type Finding struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail,omitempty"`
	*fault.Error
}

// Found returns a finding that has passed with detail, or failed with err.
func Found(name, detail string, err error) Finding {
	if err != nil {
		return Finding{Name: name, Error: fault.From(err)}
	}
	return Finding{Name: name, OK: true, Detail: detail}
}

// Machine checks the browser, the display, the folders and the transport. It starts nothing.
func Machine(ctx context.Context, o browser.Options) []Finding {
	info, err := browser.Inspect(ctx, o)
	findings := []Finding{Found("browser", fmt.Sprint(cmp.Or(info.Version, info.Name), " at ", info.Path), err)}

	display, displayErr := "windows can be shown", error(nil)
	if !info.Display {
		display = "none, so the browser is headless and awa login cannot open a window"
		if o.Headless != nil && !*o.Headless {
			displayErr = fault.New(fault.BrowserUnavailable, "a visible browser is asked for, and there is no display").WithFix("leave browser.headless unset, or set DISPLAY")
		}
	}
	findings = append(findings, Found("display", display, displayErr), Found("state", o.StateDir, writable(o.StateDir)))
	if err != nil {
		return findings
	}
	transport := map[string]string{
		browser.TransportPipe:     "a pipe, behind a socket that only you can open",
		browser.TransportPort:     "a loopback port that awa picks, which other accounts on this machine could reach",
		browser.TransportUserPort: fmt.Sprintf("browser.port %d, which other accounts on this machine can reach", o.Port),
	}[info.Transport]
	return append(findings, Found("profile", info.ProfileDir, private(info.ProfileDir)), Found("transport", info.Transport+": "+transport, nil))
}

func writable(dir string) error {
	if err := store.MkdirAll(dir); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, store.TempPrefix)
	if err != nil {
		return err
	}
	_ = f.Close()
	return os.Remove(f.Name())
}

// private checks the folder that holds the logins, if it exists yet.
func private(dir string) error {
	if info, err := os.Stat(dir); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return fault.New(fault.InvalidInput, "other accounts can open the profile %s", dir).WithFix("chmod 700 %q", dir)
	}
	return nil
}
