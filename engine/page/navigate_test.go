package page_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func TestNavigation(t *testing.T) {
	t.Parallel()
	s := open(t, `<a href=#part>Part</a> <a href=/slow>Slow</a> <a href=/empty>Empty</a>`,
		"/late", `<p id=p>Loading…</p><script>setTimeout(() => p.innerText = 'Arrived', 400)</script>`,
		"/moved", `<script>location.replace('/late')</script>`)
	asked := make(chan struct{}, 9)
	s.mux.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
		asked <- struct{}{}
		time.Sleep(1500 * time.Millisecond) // longer than it takes to suspect a dialog
		_, _ = io.WriteString(w, "<h1>At last</h1>")
	})
	s.mux.HandleFunc("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	arrives := func(path string) func(*page.Result, error) {
		return func(r *page.Result, err error) {
			t.Helper()
			if s.ok(r, err); r.Meta.URL != s.url+path || r.Meta.Loading {
				t.Fatalf("got %+v, want %s", r.Meta, path)
			}
		}
	}
	s.fails(fault.InvalidInput, "history")(s.Back(t.Context()))
	for _, path := range []string{"/start", "/start#a", "/start#a"} {
		arrives(path)(s.Goto(t.Context(), s.url+path))
	}
	arrives("/start#part")(s.Click(t.Context(), at("text=Part")))
	arrives("/start#a")(s.Back(t.Context()))
	arrives("/start#a")(s.Click(t.Context(), at("text=Empty")))
	arrives("/slow")(s.Click(t.Context(), at("text=Slow")))
	// A verb that meets a pending navigation waits for it, and does not cancel it.
	s.eval("setTimeout(() => location = '/slow?again', 300)")
	<-asked
	<-asked
	arrives("/slow?again")(s.Read(t.Context(), page.Reading{}))
	arrives("/late")(s.Goto(t.Context(), strings.TrimPrefix(s.url, "http://")+"/moved"))
	has(t, s.snapshot(), "Arrived")
	arrives("/slow?again")(s.Goto(t.Context(), "back"))
	arrives("/late")(s.Forward(t.Context()))
	if r := s.ok(s.Goto(t.Context(), s.url+"/missing")); r.Meta.HTTPStatus != http.StatusNotFound {
		t.Errorf("got %+v", r.Meta)
	}
	s.fails(fault.SiteError, "ERR_NAME_NOT_RESOLVED")(s.Goto(t.Context(), "https://nowhere.invalid/"))
}

// What the last verb left in the page is gone, or in the browser's back/forward cache.
func TestPageMovesOnBetweenVerbs(t *testing.T) {
	t.Parallel()
	const body = `<button onclick="this.innerText = location.host + location.pathname">Where?</button>
<script>onpageshow = () => fetch('/told').then(r => r.text()).then(eval)</script>`
	s := open(t, `<p>Start</p>`, "/a", body, "/b", body)
	orders, shown := make(chan string), make(chan struct{}, 9)
	s.mux.HandleFunc("/told", func(w http.ResponseWriter, r *http.Request) {
		shown <- struct{}{}
		select {
		case order := <-orders:
			_, _ = io.WriteString(w, order)
		case <-r.Context().Done():
		}
	})
	s.ok(s.Goto(t.Context(), s.url+"/a"))
	<-shown
	for _, move := range [][2]string{
		{"location = '/b'", s.url + "/b"}, {"location = '" + s.other() + "/a'", s.other() + "/a"}, {"history.back()", s.url + "/b"},
	} {
		s.click("button")
		orders <- move[0]
		<-shown
		s.click("button")
		if got := s.text(s.Read(t.Context(), page.Reading{})); "http://"+got != move[1] {
			t.Errorf("after %s: %s", move[0], got)
		}
	}
}

func TestEndlessRequests(t *testing.T) {
	t.Parallel()
	s := open(t, `<p>Ready</p><img src=/endless><script>fetch('/endless')</script>`)
	s.fails(fault.Timeout, "did not answer")(s.brief().Goto(t.Context(), s.url+"/endless?page"))
	has(t, s.snapshot(), "Ready")
}

func TestWait(t *testing.T) {
	t.Parallel()
	s := open(t, `<p id=a>First</p><p id=b hidden>All <b>done</b> now</p>`, "/next", "<p>Next")
	for _, c := range []page.Condition{{}, {Target: "#a"}, {Text: "first"}, {Target: "#b", Gone: true}, {URL: "*/start"}} {
		s.ok(s.Wait(t.Context(), c))
	}
	s.fails(fault.Timeout, "has not appeared")(s.brief().Wait(t.Context(), page.Condition{Text: "All done"}))
	s.eval(`setTimeout(() => b.hidden = false, 200)`)
	s.ok(s.Wait(t.Context(), page.Condition{Text: "All done"}))
	s.want("b.hidden", "false")
	s.eval(`setTimeout(() => location = '/next', 200)`)
	if r := s.ok(s.Wait(t.Context(), page.Condition{URL: "/next", Target: "#a", Gone: true})); r.Meta.URL != s.url+"/next" {
		t.Errorf("got %+v", r.Meta)
	}
}

func TestFetch(t *testing.T) {
	t.Parallel()
	prose := strings.Repeat("<p>A sentence of the article, long enough to count as its content, with commas, and more.</p>", 12)
	s := open(t, "<p>Active", "/article", `<title>Story</title><nav><a href=/home>Home</a></nav><article><h1>Story</h1>`+prose+
		`<p id=late><a href=more>More</a></p></article><script>fetch('/data').then(r => r.text()).then(t => late.append(t))</script>`)
	s.mux.HandleFunc("/data", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(600 * time.Millisecond)
		_, _ = io.WriteString(w, "a_b *late*")
	})
	fetch := func(path string, whole bool) (*page.Result, error) {
		return s.Fetch(t.Context(), s.url+path, whole, page.Reading{})
	}
	article := s.text(fetch("/article", false))
	has(t, article, "# Story", "[More]("+s.url+"/more)", "late")
	lacks(t, article, "Home")
	has(t, s.text(fetch("/article", true)), "[Home]("+s.url+"/home)")
	if got := s.text(fetch("/data", false)); got != "a_b *late*" {
		t.Errorf("a text file came as %q", got)
	}
	s.fails(fault.SiteError, "404")(fetch("/missing", false))
	has(t, s.snapshot(), "Active")
}

func TestSchemes(t *testing.T) {
	t.Parallel()
	s := open(t, "<p>Start")
	file := filepath.Join(t.TempDir(), "own.html")
	if err := os.WriteFile(file, []byte("<p>Private"), 0o600); err != nil {
		t.Fatal(err)
	}
	address := "file://" + filepath.ToSlash(file)
	refused := s.fails(fault.InvalidInput, "")
	for _, bad := range []string{address, " FILE:" + file, "fi\tle://" + file, "view-source:" + address, file, "javascript:1+1", "data:text/html,x", "chrome://version", "", "http://"} {
		refused(s.Goto(t.Context(), bad))
	}
	refused(s.NewTab(t.Context(), address))
	refused(s.Fetch(t.Context(), address, false, page.Reading{}))
	has(t, s.snapshot(), "Start")
	s.Schemes = []string{"file"}
	s.ok(s.Goto(t.Context(), address))
	has(t, s.snapshot(), "Private")
}
