package sites

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

const own = `recipe: 1
id: mine
url: https://chat.example.com/
use: cloudflare
selectors: {composer: textarea, user_turn: .u, reply: .a}
steps: [fill: composer, submit: {press: Enter}, extract: reply]
`

func catalogWith(t *testing.T, files map[string]string) Catalog {
	t.Helper()
	c := Catalog{Dir: t.TempDir()}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(c.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func TestUserFiles(t *testing.T) {
	c := catalogWith(t, map[string]string{
		"other-name.yml": own,
		"fix.yaml":       "id: duckai\nselectors: {send: '#go'}",
		"kimi.yaml":      "max_prompt: 7",
		"typo.yaml":      "id: qwen\nselectors: [",
		"junk.yaml":      "\x00",
		"huge.yaml":      strings.Repeat("#", dsl.MaxFileSize+1),
		".#fix.yaml":     "id: duckai",
		"notes.txt":      "id: duckai",
	})
	if err := os.Mkdir(filepath.Join(c.Dir, "folder.yaml"), 0o700); err != nil {
		t.Fatal(err)
	}
	if want := slices.Sorted(slices.Values(append(shippedIDs(), "mine", "junk", "huge"))); !slices.Equal(c.IDs(), want) {
		t.Errorf("IDs() = %v", c.IDs())
	}
	for id, want := range map[string]string{"mine": User, "duckai": Overridden, "qwen": Overridden, "gemini": Shipped, "other-name": ""} {
		if got := c.Origin(id); got != want {
			t.Errorf("Origin(%s) = %q", id, got)
		}
	}
	if send := load(t, c, "duckai").Selectors[dsl.Send]; send[0].CSS != "#go" || len(send) < 2 {
		t.Errorf("send = %v", send)
	}
	if load(t, c, "kimi").MaxPrompt != 7 || len(load(t, c, "mine").Gates) == 0 {
		t.Error("a user's file was not applied")
	}
	for id, file := range map[string]string{"qwen": "typo.yaml:", "junk": "junk.yaml:1:1", "huge": "huge.yaml:1:1"} {
		if _, err := c.Load(id); !fault.Is(err, fault.InvalidRecipe) || !strings.Contains(err.Error(), file) {
			t.Errorf("Load(%s) = %v", id, err)
		}
	}
	for id, want := range map[string]string{"duckai": "fix.yaml", "gemini": "gemini.yaml", "typo": "typo_.yaml"} {
		if got := c.UserPath(id); got != filepath.Join(c.Dir, want) {
			t.Errorf("UserPath(%s) = %s", id, got)
		}
	}
	if r, err := c.LoadWith("qwen", dsl.File{Name: "new", Data: []byte("name: Q")}); err != nil || r.Name != "Q" {
		t.Errorf("LoadWith = %v", err)
	}
}

func TestTwoFilesForOneSite(t *testing.T) {
	_, err := catalogWith(t, map[string]string{"a.yaml": own, "b.yaml": own}).Load("mine")
	if !fault.Is(err, fault.InvalidRecipe) || !strings.Contains(err.Error(), "a.yaml") || !strings.Contains(err.Error(), "b.yaml") {
		t.Errorf("got %v", err)
	}
}

func TestUnknownSite(t *testing.T) {
	c := Catalog{Dir: filepath.Join(t.TempDir(), "absent")}
	for id, fix := range map[string]string{"chatgtp": `"chatgpt"`, "parts/notices": "site new", "../sites/duckai": "site new"} {
		if _, err := c.Load(id); !fault.Is(err, fault.UnknownProvider) || !strings.Contains(fault.From(err).Fix, fix) {
			t.Errorf("Load(%s) = %v", id, err)
		}
	}
}

func TestCheck(t *testing.T) {
	dir := catalogWith(t, map[string]string{"whole": own, "override": "id: grok\nname: G", "half": "id: mine\nname: M"}).Dir
	for name, want := range map[string]fault.Code{"whole": "", "override": "", "half": fault.InvalidRecipe, "absent": fault.InvalidInput, ".": fault.InvalidInput} {
		if _, err := (Catalog{}).Check(filepath.Join(dir, name)); (err == nil) != (want == "") || err != nil && !fault.Is(err, want) {
			t.Errorf("Check(%s) = %v", name, err)
		}
	}
}
