package page_test

import (
	"context"
	"net/http"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

// signal returns a channel that tells of each request for the path.
func (s *site) signal(path string) <-chan struct{} {
	asked := make(chan struct{}, 9)
	s.mux.HandleFunc(path, func(http.ResponseWriter, *http.Request) { asked <- struct{}{} })
	return asked
}

// Another verb's listing of tabs would make the frame known, so this test does
// not run beside others.
func TestFrameThatCameBetweenVerbs(t *testing.T) {
	s := open(t, `<body>Start`, "/inner", `<button>Inner</button><script>fetch('/shown')</script>`)
	shown := s.signal("/shown")
	s.eval(`document.body.innerHTML = '<iframe src="` + s.other() + `/inner"></iframe>'`)
	<-shown
	has(t, s.snapshot(), `button "Inner"`)
}

// Another verb's survey could take the tab in first.
func TestTabThatAFrameOpens(t *testing.T) {
	s := open(t, `<span id=around style="display:inline-block"><iframe src="OTHER/link"></iframe></span>`,
		"/link", `<a href=/opened target=_blank style="position:fixed;inset:0">Open</a>`)
	s.ok(s.Wait(t.Context(), page.Condition{Load: true}))
	// Input reaches a frame in another process only once that has been drawn.
	for range 20 {
		if opened := s.click("#around").Meta.NewTabs; len(opened) > 0 {
			for _, tab := range opened {
				s.ok(s.CloseTab(t.Context(), tab.ID))
			}
			if len(opened) > 1 {
				t.Errorf("an earlier click did not report its tab: %+v", opened)
			}
			return
		}
	}
	t.Error("no new tab was reported")
}

func TestWatcherLeavesADialogToItsCause(t *testing.T) {
	s := open(t, `<button onclick="got = confirm('Sure?')">Ask</button><script>got = null</script>`)
	ctx, cancel := context.WithCancel(t.Context())
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer cancel()
	watchers.Go(func() { _, _ = s.Wait(ctx, page.Condition{Pause: time.Minute}) })
	accepting := s.Verbs
	accepting.Dialog = page.Accept
	for range 4 {
		s.ok(accepting.Click(t.Context(), at("button")))
		s.want("got", "true")
	}
}

func TestWatcherAnswersADialogThatNobodyElseDoes(t *testing.T) {
	s := open(t, `<body>Start`)
	s.eval(`setTimeout(() => document.body.append(' then ' + confirm('Sure?')), 200)`)
	s.ok(s.Wait(t.Context(), page.Condition{Text: "then false"}))
}

func TestInterruptedScriptIsEnded(t *testing.T) {
	t.Parallel()
	s := open(t, `<p>Start`)
	ctx, cancel := context.WithCancel(t.Context())
	s.mux.HandleFunc("/running", func(http.ResponseWriter, *http.Request) { cancel() })
	s.Timeout = time.Hour // so that only the interruption can end it
	_, err := s.Eval(ctx, `navigator.sendBeacon('/running'); for (;;);`, page.Cap{})
	if fault.From(err).Code != fault.Cancelled {
		t.Errorf("got %v", err)
	}
	s.Timeout = 0
	s.want("1 + 1", "2")
}

func TestScreenshotsAtOnceLeaveThePageItsSize(t *testing.T) {
	t.Parallel()
	s := open(t, `<div style="height:2000px"></div>`)
	before := s.eval("innerHeight")
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() {
			if _, err := s.Screenshot(t.Context(), page.Shot{Path: filepath.Join(t.TempDir(), "shot.png"), Full: true}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	s.eval(`new Promise(done => { const look = () => innerHeight === ` + before + ` ? done() : setTimeout(look, 10); look() })`)
}

func TestReloadRevivesACrashedTab(t *testing.T) {
	s := open(t, `<p>Alive`)
	s.Schemes = []string{"chrome"}
	_, _ = s.Goto(t.Context(), "chrome://crash")
	s.fails(fault.SiteError, "crashed")(s.Wait(t.Context(), page.Condition{Text: "never"}))
	s.ok(s.Reload(t.Context()))
	has(t, s.snapshot(), "Alive")
}
