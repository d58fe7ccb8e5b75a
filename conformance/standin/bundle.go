package standin

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// Dir returns the conformance folder of the checkout.
func Dir() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(file))
}

// bundle returns the folder of the pages' scripts, brought up to date.
var bundle = sync.OnceValues(func() (string, error) {
	build := filepath.Join(Dir(), ".cache")
	if err := os.MkdirAll(build, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(build, "page.lock")) // test binaries run side by side
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	if err := refresh("node_modules/.package-lock.json", []string{"package-lock.json"}, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"); err != nil {
		return "", err
	}
	return filepath.Join(build, "page"), refresh(".cache/page/textarea.js", []string{"package-lock.json", "bundle.mjs", "standin/page"}, "node", "bundle.mjs")
})

// refresh runs a command if its product is missing or older than a source.
func refresh(product string, sources []string, command ...string) error {
	root := os.DirFS(Dir())
	made, err := fs.Stat(root, product)
	stale := err != nil
	for _, source := range sources {
		err := fs.WalkDir(root, source, func(_ string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			info, err := entry.Info()
			stale = stale || err != nil || info.ModTime().After(made.ModTime())
			return err
		})
		if err != nil {
			return err
		}
	}
	if !stale {
		return nil
	}
	cmd := exec.CommandContext(context.Background(), command[0], command[1:]...)
	cmd.Dir = Dir()
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("the stand-in pages need Node.js and npm: %s: %w\n%s", cmd, err, out)
	}
	now := time.Now() // the command may leave alone a product that would not change
	return os.Chtimes(filepath.Join(Dir(), product), now, now)
}
