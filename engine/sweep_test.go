package engine_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine"
)

// homeWith returns a client whose home holds the files, all a month old, and a test for each one's presence.
func homeWith(t *testing.T, files map[string]string) (client *engine.Client, exists func(name string) bool) {
	t.Helper()
	cfg := engine.DefaultConfig()
	cfg.StateDir, cfg.ConfigDir = t.TempDir(), t.TempDir()
	old := time.Now().AddDate(0, -1, 0)
	for name, content := range files {
		path := filepath.Join(cfg.StateDir, name)
		dir := filepath.Dir(path)
		if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, []byte(content), 0o600), os.Chtimes(path, old, old), os.Chtimes(dir, old, old)); err != nil {
			t.Fatal(err)
		}
	}
	client, err := engine.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client, func(name string) bool {
		_, err := os.Stat(filepath.Join(cfg.StateDir, name))
		return err == nil
	}
}

func TestSweepDeletesOnlyWhatAwaWrote(t *testing.T) {
	stays := map[string]bool{
		"artifacts/20260101-120000-my-chat-0123abcd/page.html": false,
		"artifacts/20260101-120000-nightly/report.html":        true,
		"artifacts/release/app.tar":                            true,
		"artifacts/coverage.out":                               true,
		"jobs/.tmp-123":                                        false,
		"jobs/0123abcd.lock":                                   false,
		"jobs/20260101.log":                                    true,
		"cache/oldest":                                         false,
		"cache/2026.json":                                      true,
		"cache/" + strings.Repeat("a", 64) + ".json":           false,
		"jobs/build.yaml":                                      true,
	}
	files := map[string]string{}
	for name := range stays {
		files[name] = ""
	}
	client, exists := homeWith(t, files)
	client.Sweep(t.Context())
	for name, want := range stays {
		if exists(name) != want {
			t.Errorf("%s: stays is %t, want %t", name, !want, want)
		}
	}
}

func TestJobsPassOverRecordsThatTheyCannotUse(t *testing.T) {
	done := func(id string) string {
		return fmt.Sprintf(`{"version":1,"data":{"id":%q,"key":"k","named":true,"expires":%q,"result":{"status":"success"}}}`,
			id, time.Now().Add(time.Hour).Format(time.RFC3339))
	}
	files := map[string]string{
		"jobs/aaaaaaaa.json": `{"version":1,"data":{}}`,
		"jobs/bbbbbbbb.json": done("00000000"), // a copy
		"jobs/cccccccc.json": `{"version":99,"data":{}}`,
	}
	const sound = 9
	for i := range sound {
		id := fmt.Sprintf("%08x", i)
		files["jobs/"+id+".json"] = done(id)
	}
	client, exists := homeWith(t, files)
	if jobs, err := client.Jobs(t.Context()); err != nil || len(jobs) != sound {
		t.Errorf("got %+v, %v; want %d jobs", jobs, err, sound)
	}
	if exists("jobs/aaaaaaaa.json") || exists("jobs/bbbbbbbb.json") || !exists("jobs/cccccccc.json") {
		t.Error("damaged records must go, and one from a later awa must stay")
	}
}
