package route

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestLabelledTasks holds the router to 90% on each set, and to keeping every
// task that has a hard blocker. Run it with -v for the misses.
func TestLabelledTasks(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no labelled tasks: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var right, total int
			for line := range strings.Lines(string(data)) {
				label, task, ok := strings.Cut(strings.TrimSpace(line), " ")
				if !ok || label == "#" {
					continue
				}
				total++
				switch v := Judge(strings.ReplaceAll(task, `\n`, "\n")); {
				case (v.Decision == Delegate) == (label == Delegate):
					right++
				case label == "blocked":
					t.Errorf("delegated despite a hard blocker: %s %q", task, v.Reasons)
				default:
					t.Logf("want %s: %s %q", label, task, v.Reasons)
				}
			}
			t.Logf("%d of %d right", right, total)
			if right*100 < total*90 {
				t.Error("less than 90% right")
			}
		})
	}
}
