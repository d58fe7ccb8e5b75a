package cli

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

func TestAPageCannotControlTheTerminal(t *testing.T) {
	const words = "a<b>&\x1b[2J\u009b31m\x7f\r\x07é\n"
	answer := &engine.Result{
		Status: engine.StatusSuccess, Answer: words,
		Sources: []engine.Source{{Title: words, URL: words}}, Meta: engine.Meta{Notes: []string{words}},
	}
	failure := ways.Failed("site", fault.New(fault.SiteError, "%s", words).WithFix("%s", words).With("partial", words))
	for _, wantText := range []bool{false, true} {
		var out strings.Builder
		a := &app{stdout: &out, stderr: &out, wantText: wantText}
		if status := a.exit(a.printResults([]*engine.Result{answer, failure})); status != 1 {
			t.Errorf("exit status %d", status)
		}
		printed := out.String()
		if strings.ContainsFunc(printed, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) || !strings.Contains(printed, "a<b>&") {
			t.Errorf("printed %q", printed)
		}
		var back struct{ Results []engine.Result }
		if !wantText && (json.Unmarshal([]byte(printed), &back) != nil || back.Results[0].Answer != words) {
			t.Errorf("the answer did not survive in %q", printed)
		}
	}
}

func TestAnAnswerAsText(t *testing.T) {
	var stdout, stderr strings.Builder
	a := &app{stdout: &stdout, stderr: &stderr, wantText: true}
	err := a.printResult(&engine.Result{
		Status: engine.StatusSuccess, Answer: "Yes.", Meta: engine.Meta{Notes: []string{"an image is linked"}},
		Sources: []engine.Source{{Title: "One", URL: "https://a.example/"}, {URL: "https://b.example/"}},
	})
	const want = "Yes.\n\nSources:\n1. One: https://a.example/\n2. https://b.example/\n"
	if err != nil || stdout.String() != want || stderr.String() != "note: an image is linked\n" {
		t.Errorf("%v, stdout %q, stderr %q", err, &stdout, &stderr)
	}
}

func TestProgressLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		line := newProgressLine(&out, func() int { return 40 })
		line.update(engine.Progress{Site: "a", Message: "old"})
		line.update(engine.Progress{Site: "b", Message: "waiting for the answer"})
		line.update(engine.Progress{Site: "a", Message: "slot", Until: time.Now().Add(90 * time.Second)})
		time.Sleep(redraw * 3 / 2)
		line.stop()
		time.Sleep(time.Minute)
		if want := "\r[1s] a: slot, 1m30s to go | b: waiting…\r\r" + strings.Repeat(" ", 39) + "\r"; out.String() != want {
			t.Errorf("drew %q, want %q", &out, want)
		}
	})
}

func TestPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := pace{guard: engine.DefaultConfig().Guard, start: time.Now()}
		if got := p.left(10); got != 10*24*time.Second+3*time.Minute {
			t.Errorf("at the guard's pace: %s", got)
		}
		time.Sleep(4 * time.Minute)
		if got := p.left(8); got != 16*time.Minute {
			t.Errorf("with a slower site: %s", got)
		}
	})
}
