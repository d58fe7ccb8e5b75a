package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/browser/browsertest"
	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A site is a server and one tab. Its verbs name the tab, so that tests can
// share a browser.
type site struct {
	page.Verbs
	t   testing.TB
	mux *http.ServeMux
	url string
}

func serve(t testing.TB, pages map[string]string) *site {
	s := &site{Verbs: page.Verbs{Browser: browsertest.Options()}, t: t, mux: http.NewServeMux()}
	server := httptest.NewServer(s.mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url = server.URL
	for path, body := range pages {
		s.mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, "<!doctype html>"+strings.ReplaceAll(body, "OTHER", s.other()))
		})
	}
	s.mux.HandleFunc("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	return s
}

// other is the same server as another site, whose frames run in another process.
func (s *site) other() string { return strings.Replace(s.url, "127.0.0.1", "localhost", 1) }

// open shows html in a new tab. more holds further paths and their pages.
func open(t testing.TB, html string, more ...string) *site {
	t.Helper()
	pages := map[string]string{"/start": html}
	for i := 0; i < len(more); i += 2 {
		pages[more[i]] = more[i+1]
	}
	s := serve(t, pages)
	s.Tab = s.ok(s.NewTab(t.Context(), s.url+"/start")).Meta.Tab
	id := s.Tab
	t.Cleanup(func() { _, _ = s.CloseTab(context.Background(), id) })
	return s
}

func (s *site) ok(r *page.Result, err error) *page.Result {
	s.t.Helper()
	if err != nil {
		s.t.Fatalf("%v (%s)", err, fault.From(err).Code)
	}
	return r
}

func (s *site) text(r *page.Result, err error) string {
	s.t.Helper()
	if raw, ok := s.ok(r, err).Value.(json.RawMessage); ok {
		return string(raw)
	}
	return fmt.Sprint(r.Value)
}

// fails returns a check that a verb failed with the code, a fix, and the words in either.
func (s *site) fails(code fault.Code, words string) func(*page.Result, error) {
	return func(r *page.Result, err error) {
		s.t.Helper()
		if e := fault.From(err); e == nil || e.Code != code || e.Fix == "" || !strings.Contains(e.Message+e.Fix, words) {
			s.t.Fatalf("got %+v, %#v; want %s with %q", r, e, code, words)
		}
	}
}

func (s *site) eval(source string) string {
	s.t.Helper()
	return s.text(s.Eval(s.t.Context(), source, page.Cap{}))
}

func (s *site) want(source, value string) {
	s.t.Helper()
	if got := s.eval(source); got != value {
		s.t.Fatalf("%s is %s, want %s", source, got, value)
	}
}

func (s *site) click(query string) *page.Result {
	s.t.Helper()
	return s.ok(s.Click(s.t.Context(), at(query)))
}

func (s *site) snapshot() string {
	s.t.Helper()
	return s.text(s.Snapshot(s.t.Context(), page.Outline{}))
}

// brief returns the verbs with little patience, for a wait that is meant to fail.
// A test that gives input through them must run alone: input waits its turn.
func (s *site) brief() page.Verbs {
	v := s.Verbs
	v.Timeout = time.Second
	return v
}

func at(query string) page.Target { return page.Target{Query: query} }

var reference = regexp.MustCompile(`@e\d+`)

// refs returns the references on the lines of a snapshot that hold the words.
func refs(t testing.TB, snapshot, words string) []string {
	t.Helper()
	var found []string
	for line := range strings.Lines(snapshot) {
		if ref := reference.FindString(line); ref != "" && strings.Contains(line, words) {
			found = append(found, ref)
		}
	}
	if found == nil {
		t.Fatalf("no reference for %s in\n%s", words, snapshot)
	}
	return found
}

func has(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from\n%.2000s", part, got)
		}
	}
}

func lacks(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q must not be in\n%.2000s", part, got)
		}
	}
}
