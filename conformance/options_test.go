package conformance

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/dsl"
)

func hasModels(r *dsl.Recipe, m *standin.Markup) bool {
	return r.Model != nil && r.Model.Option != "" && len(m.Models) > 1
}

func TestChosenModelIsExactAndDoesNotLeak(t *testing.T) {
	onEachSite(t, hasModels, []string{"chatgpt", "duckai", "qwen"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		site.Stage(standin.Page{MenuDelay: 300 * time.Millisecond, Models: []standin.Model{{Name: "Pro Mini"}, {Name: "Pro Max"}, {Name: "Pro"}}})
		if out, got := askAndCheck(t, r, site, "--model", "Pro"); got.Model != "Pro" || out.Meta.Model != "Pro" {
			t.Errorf("the site used %q, and meta.model is %q", got.Model, out.Meta.Model)
		}
		if out, got := askAndCheck(t, r, site); got.Model != "Pro Mini" || !strings.Contains(out.Meta.Model, "Pro Mini") {
			t.Errorf("the next ask used %q, and meta.model is %q", got.Model, out.Meta.Model)
		}
	})
}

func TestUnavailableModelListsTheChoices(t *testing.T) {
	onEachSite(t, hasModels, []string{"duckai", "claude"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		models := []standin.Model{{Name: "Fast"}, {Name: "Pro Mini"}, {Name: "Ultra", Locked: true}}
		site.Stage(standin.Page{Models: models})
		for _, model := range []string{"Pro", "Ultra"} {
			out := wantRefusal(t, r, site, "model_unavailable", "--model", model)
			if got := fmt.Sprint(out.Details["choices"]); !strings.Contains(got, "Fast Pro Mini") || strings.Contains(got, "Ultra") {
				t.Errorf("--model %s: the choices are %s", model, got)
			}
		}
		site.Stage(standin.Page{Models: models, StuckControls: true})
		wantRefusal(t, r, site, "model_unavailable", "--model", "Pro Mini")
	})
}

func TestTogglesAreSetAndPutBack(t *testing.T) {
	has := func(r *dsl.Recipe, m *standin.Markup) bool {
		return r.Think != nil && m.Uses(":think") || r.Search != nil && m.Uses(":search")
	}
	onEachSite(t, has, []string{"deepseek", "duckai"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		abilities := fmt.Sprint(siteListing(t, r, site.Recipe)["abilities"])
		think, search := strings.Contains(abilities, "think"), strings.Contains(abilities, "search")
		flags := []string{fmt.Sprint("--think=", think), fmt.Sprint("--search=", search)}
		// The second time the site has remembered them, and a blind press would turn them off.
		for range 2 {
			if _, got := askAndCheck(t, r, site, flags...); got.Think != think || got.Search != search {
				t.Errorf("%s: the site had %+v", flags, got.Choices)
			}
		}
		if _, got := askAndCheck(t, r, site); got.Think || got.Search {
			t.Errorf("the next ask had %+v", got.Choices)
		}
	})
}

func siteListing(t *testing.T, r *rig.Rig, id string) map[string]any {
	t.Helper()
	var listing struct{ Sites []map[string]any }
	r.Run("sites").WantSuccess().Decode(&listing)
	return listing.Sites[slices.IndexFunc(listing.Sites, func(s map[string]any) bool { return s["id"] == id })]
}

func TestOptionThatCannotBeHonouredIsRefused(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "deepseek")
	wantRefusal(t, r, site, "model_unavailable", "--model", "Expert")
	site.Stage(standin.Page{StuckControls: true})
	wantRefusal(t, r, site, "model_unavailable", "--think")
}

func hasUploads(r *dsl.Recipe, m *standin.Markup) bool {
	return r.Attach != nil && m.Uses(`x-use="files"`)
}

// documents writes files of a kind that every site takes, and returns their pattern and digests.
func documents(t *testing.T, names ...string) (pattern string, digests map[string]string) {
	t.Helper()
	dir, digests := t.TempDir(), map[string]string{}
	for _, name := range names {
		content := "%PDF-1.4\n\x00\xff" + name + strings.Repeat("x", 5000)
		if !strings.HasSuffix(name, ".pdf") {
			content = "plain text in " + name
		}
		writeTestFile(t, filepath.Join(dir, name), content)
		digests[name] = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	}
	return filepath.Join(dir, "*"), digests
}

func wantFiles(t *testing.T, site *standin.Site, got standin.Prompt, digests map[string]string) {
	t.Helper()
	if len(got.Files) != len(digests) || len(site.Record().Uploads) != len(digests) {
		t.Fatalf("the prompt came with %+v, of the uploads %+v", got.Files, site.Record().Uploads)
	}
	for _, f := range got.Files {
		if f.SHA256 != digests[f.Name] || f.Type == "" || f.Type == "application/octet-stream" {
			t.Errorf("arrived changed, or with no type: %+v", f)
		}
	}
}

func TestEachFileArrivesOnceBeforeThePrompt(t *testing.T) {
	onEachSite(t, hasUploads, []string{"chatgpt", "duckai", "gemini"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		site.Stage(standin.Page{UploadDelay: 700 * time.Millisecond, ShortChips: true, ImageInput: true})
		pattern, digests := documents(t, "report of the year.pdf", "b.pdf")
		_, got := askAndCheck(t, r, site, "--attach", pattern)
		wantFiles(t, site, got, digests)
	})
}

func TestFileOfUnknownTypeGetsOne(t *testing.T) {
	onEachSite(t, hasUploads, []string{"deepseek"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		if site.Recipe == "duckai" {
			return // it takes no text files
		}
		pattern, digests := documents(t, "notes.zzq", "b.pdf")
		_, got := askAndCheck(t, r, site, "--attach", pattern)
		wantFiles(t, site, got, digests)
	})
}

func TestFailedUploadSendsNothing(t *testing.T) {
	onEachSite(t, hasUploads, []string{"duckai", "gemini"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		pattern, _ := documents(t, "a.pdf", "b.pdf", "c.pdf")
		site.Stage(standin.Page{FailUpload: "b.pdf"})
		wantRefusal(t, r, site, "attachment_failed", "--attach", pattern)
	})
}

func TestUploadThatOutlastsTheTimeoutSendsNothing(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "claude")
	pattern, _ := documents(t, "a.pdf")
	site.Stage(standin.Page{UploadDelay: time.Minute})
	wantRefusal(t, r, site, "attachment_failed", "--attach", pattern, "--timeout", "10")
}

func TestDraftFileIsNotSentAlong(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "kimi")
	site.Stage(standin.Page{DraftFiles: []string{"private.pdf"}})
	if _, got := askAndCheck(t, r, site); len(got.Files) > 0 {
		t.Errorf("the prompt came with %+v", got.Files)
	}
}

func TestTextFileGoesInThePromptWhereUploadsDoNot(t *testing.T) {
	t.Parallel()
	r, site := rig.Shared(t, "example")
	file := filepath.Join(t.TempDir(), "notes.md")
	writeTestFile(t, file, "\ufeffRun:\r\n```sh\r\nls\r\n```\r\n")
	r.Ask(site, "Explain", "--attach", file).WantSuccess()
	if got, want := site.Only(t).Text, "Explain\n\nFile: notes.md\n````\nRun:\n```sh\nls\n```\n````"; got != want {
		t.Errorf("the site received %q, want %q", got, want)
	}
	pattern, _ := documents(t, "a.pdf")
	wantRefusal(t, r, site, "attachment_failed", "--attach", pattern)
}

func writeTestFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
