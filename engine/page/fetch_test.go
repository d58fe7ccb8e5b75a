package page_test

import (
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

func TestFetchNamesAnErrorWithNoBody(t *testing.T) {
	t.Parallel()
	s := serve(t, nil)
	s.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	s.fails(fault.AccessBlocked, "403")(s.Fetch(t.Context(), s.url, false, page.Reading{}))
}
