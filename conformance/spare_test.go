package conformance

import (
	"net/http"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

func TestSparePageSavesALoadButNeverShowsAnOldLogin(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Spare())
	site := r.Site("duckai")
	r.Server.Handle("duck.ai/sign-out", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<p>Signed out")) }))
	for range 3 {
		askAndCheck(t, r, site)
	}
	record := site.Await(t, "the spare page", func(r standin.Record) bool { return len(r.Find(standin.Ready, "")) >= 4 })
	if len(record.Loads) != 4 || len(openPages(t, r)) != 1 {
		t.Errorf("three asks loaded %q, and left %+v", record.Loads, openPages(t, r))
	}

	// The spare page is a healthy one, and only a new one knows better.
	r.Run("page", "fetch", "https://duck.ai/sign-out").WantSuccess()
	site.Stage(standin.Page{Gate: standin.Challenge})
	wantRefusal(t, r, site, "captcha_required")
}
