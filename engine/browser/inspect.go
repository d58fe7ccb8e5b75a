package browser

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/awa-cli/awa/internal/reexec"
)

// Inspect describes the profile's browser, and starts or changes nothing.
// With an error, such as when no browser is installed, it still returns what
// it knows.
func Inspect(ctx context.Context, o Options) (Info, error) {
	p, err := newProfile(o)
	if err != nil {
		return Info{}, err
	}
	var info Info
	b, err := p.attach(ctx)
	if err == nil {
		b.Close()
		info = b.Info()
	} else {
		exe, missing := p.find()
		info = p.plan(exe, p.headless()).Info
		if missing == nil {
			info.Version = versionOf(ctx, exe.Path)
		} else {
			info.ProfileDir = p.ProfileDir
		}
		if errors.Is(err, ErrNotRunning) {
			err = missing
		}
	}
	info.Display, info.Found = hasDisplay(), installed()
	return info, err
}

// versionOf asks an executable for its version, and returns "" if it names none.
func versionOf(ctx context.Context, path string) string {
	if runtime.GOOS == "windows" { // there it would open a window instead
		return ""
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, "--version") //nolint:gosec // the user's browser
	reexec.Detach(cmd)
	cmd.Cancel = func() error { kill(cmd.Process.Pid); return nil }
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	for word := range strings.FieldsSeq(string(out)) {
		if strings.Count(word, ".") >= 2 && strings.Trim(word, "0123456789.") == "" {
			return word
		}
	}
	return ""
}
