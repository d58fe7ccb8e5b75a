package standin

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/gofrs/flock"
)

// Dir returns the conformance folder of the checkout.
func Dir() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(file))
}

// bundle returns the folder of the pages' scripts, brought up to date.
var bundle = sync.OnceValues(func() (string, error) {
	build := filepath.Join(Dir(), ".build")
	if err := os.MkdirAll(build, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(build, "page.lock")) // test binaries run side by side
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	err := refresh("node_modules/.installed", []string{"package-lock.json"}, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	if err == nil {
		err = refresh(".build/page/.bundled", []string{"package-lock.json", "bundle.js", "standin/page"}, "node", "bundle.js")
	}
	return filepath.Join(build, "page"), err
})

// refresh runs a command unless the stamp shows that it has run on these sources.
func refresh(stamp string, sources []string, command ...string) error {
	root, hash := os.DirFS(Dir()), sha256.New()
	for _, source := range sources {
		err := fs.WalkDir(root, source, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(root, name)
			hash.Write(data)
			return err
		})
		if err != nil {
			return err
		}
	}
	if last, err := fs.ReadFile(root, stamp); err == nil && bytes.Equal(last, hash.Sum(nil)) {
		return nil
	}
	cmd := exec.CommandContext(context.Background(), command[0], command[1:]...)
	cmd.Dir = Dir()
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("the stand-in pages need Node.js and npm: %s: %w\n%s", cmd, err, out)
	}
	return os.WriteFile(filepath.Join(Dir(), stamp), hash.Sum(nil), 0o600)
}
