package page_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/browser/browsertest"
	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func TestDialogs(t *testing.T) {
	t.Parallel()
	s := open(t, `<button id=a onclick="alert('Hi'); got = 'past'">a</button><button id=c onclick="got = confirm('Sure?')">c</button>
<button id=p onclick="got = prompt('Name?')">p</button><script>onbeforeunload = e => e.preventDefault()</script>`, "/next", `<script>alert('Loaded')</script>Next`)
	answers := func(button, value string, want page.Dialog) {
		t.Helper()
		if got := s.click(button).Meta.Dialogs; !slices.Equal(got, []page.Dialog{want}) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		s.want("got", value)
	}
	answers("#a", "past", page.Dialog{Type: "alert", Message: "Hi", Accepted: true})
	answers("#c", "false", page.Dialog{Type: "confirm", Message: "Sure?"})
	s.DialogText = new("Ann")
	answers("#p", "Ann", page.Dialog{Type: "prompt", Message: "Name?", Accepted: true})
	s.DialogText, s.Dialog = nil, page.Accept
	answers("#c", "true", page.Dialog{Type: "confirm", Message: "Sure?", Accepted: true})

	s.Dialog = page.Dismiss
	s.fails(fault.InvalidInput, "--dialog accept")(s.Goto(t.Context(), s.url+"/next"))
	s.fails(fault.InvalidInput, "--dialog accept")(s.Reload(t.Context()))
	s.want("got", "true")
	s.Dialog = ""
	if r := s.ok(s.Goto(t.Context(), s.url+"/next")); len(r.Meta.Dialogs) != 2 || r.Meta.Dialogs[0].Type != "beforeunload" {
		t.Errorf("got %+v", r.Meta)
	}
}

// The browser holds such a dialog open only in its foremost window, so this
// test does not run beside others.
func TestDialogBetweenVerbs(t *testing.T) {
	s := open(t, `<input id=i><script>function later() { setTimeout(() => { fetch('/asking'); setTimeout(() => got = confirm('Still there?'), 50) }, 200) }</script>`)
	asking := make(chan struct{}, 1)
	s.mux.HandleFunc("/asking", func(http.ResponseWriter, *http.Request) { asking <- struct{}{} })
	s.ok(s.Type(t.Context(), at("#i"), "kept", page.Typing{}))
	b := browsertest.Open(t)
	windows, _ := b.Windows(t.Context())
	for _, w := range windows {
		if w.URL == s.url+"/start" {
			_ = proto.TargetActivateTarget{TargetID: proto.TargetTargetID(w.ID)}.Call(b.Rod())
		}
	}
	for _, hash := range []string{"", "#route"} {
		s.eval(fmt.Sprintf("history.replaceState({own: 1}, '', '/start%s'); got = null; later()", hash))
		<-asking
		time.Sleep(200 * time.Millisecond)
		r := s.ok(s.Snapshot(t.Context(), page.Outline{}))
		has(t, r.Value.(string), `value="kept"`)
		if len(r.Meta.Dialogs) != 1 {
			t.Errorf("got %+v", r.Meta)
		}
		s.want("[got, location.href, history.state]", `[false,"`+s.url+"/start"+hash+`",{"own":1}]`)
	}
}

func TestDialogInANewWindow(t *testing.T) {
	s := open(t, `<button onclick="popup = window.open(); popup.alert('Hi'); got = 'past'">Pop</button>`)
	meta := s.click("button").Meta
	s.want("[got, location.href]", `["past","`+s.url+`/start"]`)
	for _, tab := range meta.NewTabs {
		s.ok(s.CloseTab(t.Context(), tab.ID))
	}
	if len(meta.NewTabs) != 1 {
		t.Errorf("got %+v", meta)
	}
}

func TestTabs(t *testing.T) {
	s := serve(t, map[string]string{"/one": `<title>One</title><a href=/two target=_blank>Open</a><button onclick="window.open('/two')">Pop</button>`, "/two": `<title>Two</title><button onclick="window.close()">Close</button>`})
	list := func() (tabs string) {
		for _, tab := range s.ok(s.Tabs(t.Context())).Value.([]page.Tab) {
			if tabs += " " + tab.ID; tab.Active {
				tabs += "*"
			}
		}
		return tabs
	}
	lists := func(want ...string) {
		t.Helper()
		if got := list(); got != " "+strings.Join(want, " ") {
			t.Fatalf("the tabs are%s, want %s", got, want)
		}
	}
	first := s.text(s.NewTab(t.Context(), ""))
	second := s.text(s.NewTab(t.Context(), s.url+"/one"))
	opened := s.click("text=Open").Meta.NewTabs
	if len(opened) != 1 || opened[0].URL != s.url+"/two" {
		t.Fatalf("new tabs: %+v", opened)
	}
	third := opened[0].ID
	s.fails(fault.SiteError, "cannot open")(s.NewTab(t.Context(), "https://nowhere.invalid/"))
	s.ok(s.Fetch(t.Context(), s.url+"/one", true, page.Reading{}))
	lists(first, second+"*", third)
	s.ok(s.CloseTab(t.Context(), first))
	s.want("document.title", "One")
	s.ok(s.SwitchTab(t.Context(), third))
	has(t, s.snapshot(), "Close")
	s.fails(fault.InvalidInput, "no tab")(s.SwitchTab(t.Context(), first))
	s.ok(s.CloseTab(t.Context(), ""))
	lists(second + "*")

	popped := s.click("text=Pop").Meta
	if len(popped.NewTabs) != 1 {
		t.Fatalf("got %+v", popped)
	}
	s.ok(s.SwitchTab(t.Context(), popped.NewTabs[0].ID))
	s.click("text=Close")
	for list() != " "+second {
		time.Sleep(20 * time.Millisecond)
	}
	s.fails(fault.InvalidInput, "awa tab list")(s.Snapshot(t.Context(), page.Outline{}))

	// Of two windows that no verb opened, one is an ask's.
	b := browsertest.Open(t)
	var ids []string
	for range 2 {
		w, err := b.NewWindow(t.Context())
		if err == nil {
			_, err = proto.PageNavigate{URL: s.url + "/one"}.Call(w.Page)
		}
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, w.ID)
	}
	s.AskWindows = func() []string { return ids[:1] }
	for list() == " "+second { // until the browser knows their addresses
		time.Sleep(20 * time.Millisecond)
	}
	tabs := s.ok(s.Tabs(t.Context())).Value.([]page.Tab)
	if len(tabs) != 2 || !tabs[1].Foreign {
		t.Fatalf("got %+v", tabs)
	}
	s.ok(s.CloseTab(t.Context(), tabs[1].ID))
	s.ok(s.CloseTab(t.Context(), second))
	ask, err := b.Window(t.Context(), ids[0])
	if err != nil || list() != "" {
		t.Fatalf("the ask's window: %v; tabs:%s", err, list())
	}
	_ = ask.Close(t.Context())
}

func TestSomeoneElsesBrowser(t *testing.T) {
	t.Parallel()
	s := serve(t, map[string]string{"/theirs": "<title>Theirs</title>Theirs", "/ours": "Ours"})
	free := httptest.NewServer(nil)
	free.Close()
	s.Browser.StateDir, s.Browser.Port = t.TempDir(), free.Listener.Addr().(*net.TCPAddr).Port
	owner := s.Verbs
	owner.Browser.StateDir = t.TempDir()
	t.Cleanup(func() { _ = browser.Stop(context.Background(), owner.Browser) })
	s.ok(owner.Goto(t.Context(), s.url+"/theirs"))

	s.ok(s.Goto(t.Context(), s.url+"/ours"))
	tabs := s.ok(s.Tabs(t.Context())).Value.([]page.Tab)
	if len(tabs) != 2 || tabs[1].Title != "Theirs" {
		t.Fatalf("got %+v", tabs)
	}
	s.ok(s.SwitchTab(t.Context(), tabs[1].ID))
	has(t, s.snapshot(), "Theirs")
	s.fails(fault.InvalidInput, "did not open it")(s.CloseTab(t.Context(), ""))
	s.ok(s.CloseTab(t.Context(), tabs[0].ID))
	has(t, s.snapshot(), "Theirs")
}

func TestCookies(t *testing.T) {
	t.Parallel()
	s := open(t, "<p>Start")
	s.mux.HandleFunc("/set", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "s3cret", HttpOnly: true, MaxAge: map[bool]int{false: 3600, true: -1}[r.URL.RawQuery == "clear"]})
		_, _ = fmt.Fprint(w, "got ", r.Header.Get("Cookie"))
	})
	s.ok(s.Goto(t.Context(), s.url+"/set"))
	listed := func(jar page.Jar, values bool) string {
		data, _ := json.Marshal(s.ok(s.Cookies(t.Context(), jar, values)).Value)
		return string(data)
	}
	has(t, listed(page.Jar{}, false), `"sid"`)
	lacks(t, listed(page.Jar{All: true}, false)+listed(page.Jar{Domain: "localhost"}, true), "s3cret")
	has(t, listed(page.Jar{}, true), "s3cret")

	path := s.text(s.ExportCookies(t.Context(), page.Jar{}, filepath.Join(t.TempDir(), "jar.json")))
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Fatalf("%v, %v", info, err)
	}
	s.ok(s.Goto(t.Context(), s.url+"/set?clear"))
	lacks(t, listed(page.Jar{}, false), "sid")
	data, _ := os.ReadFile(path)
	write := func(content string) string {
		_ = os.WriteFile(path, []byte(content), 0o600)
		return path
	}
	s.fails(fault.InvalidInput, "update awa")(s.ImportCookies(t.Context(), write(`{"version": 2}`)))
	s.fails(fault.InvalidInput, "not a file of cookies")(s.ImportCookies(t.Context(), write(`[{"name": "sid"}]`)))
	s.ok(s.ImportCookies(t.Context(), write("\ufeff"+string(data)+"\r\n")))
	s.ok(s.Reload(t.Context()))
	has(t, s.snapshot(), "got sid=s3cret")
}
