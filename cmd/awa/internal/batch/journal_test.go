package batch

import (
	"os"
	"testing"
	"time"
)

func TestSweepDeletesOnlyExpiredRecords(t *testing.T) {
	home := t.TempDir()
	j, names := openJournal(home), keys(Options{}, make([]Item, 2))
	for key, left := range map[string]time.Duration{names[0]: -time.Hour, names[1]: time.Hour, "2026-1": -time.Hour} {
		if err := j.save(key, record{}); err != nil {
			t.Fatal(err)
		}
		j.keep(key, left)
	}
	Sweep(home)
	for key, stays := range map[string]bool{names[0]: false, names[1]: true, "2026-1": true} {
		if _, err := os.Stat(j.path(key)); (err == nil) != stays {
			t.Errorf("%s: %v", key, err)
		}
	}
}
