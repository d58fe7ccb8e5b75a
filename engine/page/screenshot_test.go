package page

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyOwnOldScreenshotsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	own := func(i int) string { return fmt.Sprintf("20200101-000000.%06d.png", i) }
	for i := range keptShots + 2 {
		for _, name := range []string{own(i), fmt.Sprintf("0%d.png", i)} {
			if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := os.WriteFile(nextShot(dir), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	nextShot(dir)
	left, _ := os.ReadDir(dir)
	if theirs := keptShots + 2; len(left) != theirs+keptShots-1 || left[theirs].Name() != own(4) {
		t.Errorf("left: %v", left)
	}
}
