package page_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"testing"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func TestFetchFollowsANoticeThatForwards(t *testing.T) {
	t.Parallel()
	s := serve(t, map[string]string{"/old": `<meta http-equiv=Refresh content="1; url=/new"><p>We have moved`, "/new": `<p>Welcome`})
	has(t, s.text(s.Fetch(t.Context(), s.url+"/old", false, page.Reading{})), "Welcome")
}

func TestErrorWithNoBodyIsNamed(t *testing.T) {
	t.Parallel()
	s := serve(t, nil)
	s.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	s.fails(fault.AccessBlocked, "403")(s.Fetch(t.Context(), s.url, false, page.Reading{}))
	s.fails(fault.AccessBlocked, "403")(s.NewTab(t.Context(), s.url))
}

func TestFetchGivesAFileOfTextAsItIs(t *testing.T) {
	t.Parallel()
	const body = "é,<script>document.write(1)</script>\n"
	s := serve(t, nil)
	s.mux.HandleFunc("/{family}/{kind}/{disposition}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", r.PathValue("family")+"/"+r.PathValue("kind"))
		w.Header().Set("Content-Disposition", r.PathValue("disposition"))
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, body)
		_ = packed.Close()
	})
	for _, path := range []string{"/text/html/attachment", "/text/csv/inline", "/text/plain/inline", "/application/rss+xml/inline", "/application/x-ndjson/inline", "/application/gpx+xml/inline"} {
		if got := s.text(s.Fetch(t.Context(), s.url+path, false, page.Reading{})); got != body {
			t.Errorf("%s gives %q", path, got)
		}
	}
}
