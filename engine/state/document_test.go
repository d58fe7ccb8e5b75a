package state_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/awa-cli/awa/engine/state"
)

func TestDamagedDocumentIsSetAsideWhole(t *testing.T) {
	for _, damaged := range []string{``, `{"version":1}`, `{"version":1,"data":["a"]`, `{"version":1,"data":["a",5]}`} {
		doc := state.Document[[]string]{Path: filepath.Join(t.TempDir(), "list.json")}
		if err := os.WriteFile(doc.Path, []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := doc.Update(t.Context(), func(all *[]string) error { *all = append(*all, "new"); return nil }); err != nil {
			t.Fatal(err)
		}
		if got, err := doc.Load(); err != nil || !slices.Equal(got, []string{"new"}) {
			t.Errorf("%s: got %q, %v", damaged, got, err)
		}
		if kept, err := os.ReadFile(doc.Path + ".damaged"); err != nil || string(kept) != damaged {
			t.Errorf("%s: set aside %q, %v", damaged, kept, err)
		}
	}
}

func TestDocumentOpensHoweverItIsLaidOut(t *testing.T) {
	for _, file := range []string{`{"version":1,"data":["a"]}`, "{\n  \"data\": [\"a\"],\n  \"version\": 1\n}\n", `{"version":1,"data":["a"],"more":{}}`} {
		doc := state.Document[[]string]{Path: filepath.Join(t.TempDir(), "list.json")}
		if err := os.WriteFile(doc.Path, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := doc.Load(); err != nil || !slices.Equal(got, []string{"a"}) {
			t.Errorf("%s: got %q, %v", file, got, err)
		}
	}
}
