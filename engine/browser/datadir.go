package browser

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/awa-cli/awa/internal/store"
)

// markFile is in each profile folder that awa created. In any other folder
// awa leaves the browser's files and its choice of cookie store alone.
const markFile = "awa-profile.json"

func madeByAwa(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, markFile))
	return err == nil
}

// prepare makes a profile folder ready for a new browser process.
func (p *profile) prepare(ctx context.Context, dir string) error {
	// A browser that has just been told to quit holds on for a moment.
	var pid int
	if !until(ctx, time.Second, func() bool {
		var held bool
		pid, held = holder(dir)
		return !held
	}) {
		return cmp.Or[error](ctx.Err(), p.heldElsewhere(dir, pid))
	}
	if entries, _ := os.ReadDir(dir); len(entries) == 0 {
		if err := create(dir); err != nil {
			return err
		}
	}
	// Left by a crash. Under a new host name, or once the process id has been
	// reused, the browser would take them for another browser's.
	for _, name := range []string{"SingletonLock", "SingletonSocket", "SingletonCookie", "DevToolsActivePort"} {
		_ = os.Remove(filepath.Join(dir, name))
	}
	if madeByAwa(dir) {
		return os.RemoveAll(filepath.Join(dir, "Default", "Sessions")) // or its tabs could come back
	}
	return nil
}

func create(dir string) error {
	if err := store.SaveQuick(filepath.Join(dir, markFile), stateVersion, struct{}{}); err != nil {
		return err
	}
	// Unless set to continue where it left off, a visible browser drops its
	// session cookies whenever its last window closes. On other systems it
	// takes an outside change to that setting for tampering.
	if runtime.GOOS == "linux" {
		if err := store.WriteFile(filepath.Join(dir, "Default", "Preferences"), []byte(`{"session":{"restore_on_startup":1}}`)); err != nil {
			return err
		}
	}
	return os.Chmod(dir, 0o700) //nolint:gosec // a folder
}
