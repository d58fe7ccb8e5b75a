package doctor

import (
	"context"
	"encoding/json"
	"html"
	"os"
	"path/filepath"
	"regexp"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/text"
)

// maxPageBytes is the largest saved page that is read.
const maxPageBytes = 32 << 20

// ReadSaved reads a saved page, or the page in a failure's bundle. For a
// bundle it also returns the site that failed.
func ReadSaved(path string) (page, site string, err error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "page.html")
	}
	var summary struct{ Provider string }
	if data, err := os.ReadFile(filepath.Join(filepath.Dir(path), "summary.json")); err == nil {
		_ = json.Unmarshal(data, &summary) // any other file of that name names no site
	}
	page, err = text.ReadFile(path, maxPageBytes)
	return page, summary.Provider, err
}

// inert puts a page under a policy that forbids every script and request.
// Hints to connect and refreshes are beyond such a policy, so their tags go.
func inert(page string, address dsl.URL) string {
	return `<!doctype html><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">` +
		`<meta http-equiv="x-dns-prefetch-control" content="off"><base href="` + html.EscapeString(string(address)) + `">` +
		regexp.MustCompile(`(?i)<(?:link|meta)([\s/>])`).ReplaceAllString(page, "<wbr hidden$1")
}

// Replay shows a saved page in a blank one, and tries the recipe on it.
func (r *Report) Replay(ctx context.Context, recipe *dsl.Recipe, blank *rod.Page, s *interp.Session, page string) error {
	blank = blank.Context(ctx)
	if err := (proto.NetworkEmulateNetworkConditions{Offline: true}).Call(blank); err != nil {
		return err
	}
	if err := (proto.PageSetDocumentContent{FrameID: blank.FrameID, HTML: inert(page, recipe.URL)}).Call(blank); err != nil {
		return err
	}
	answer, err := s.LastReply(ctx)
	matches, _ := s.Matches(ctx) // they only add detail to the outcome
	r.Match(recipe, matches, answer != nil || err != nil)
	if answer != nil {
		r.Answer, r.Sources, r.Frontend, r.Notes = answer.Text, answer.Sources, answer.Frontend, answer.Notes
	} else if err == nil {
		r.Notes = []string{"the recipe finds no reply on this page"}
	}
	return err
}
