package conformance

import (
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
)

//go:embed testdata/timeline.html
var timelinePage string

func TestActions(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Set("guard.daily", 5))
	posts := make(chan string, 10)
	r.Server.HandleHTML("x.com/", timelinePage)
	r.Server.Handle("x.com/i/api/graphql/abc/UserTweets", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(300 * time.Millisecond) }))
	r.Server.Handle("x.com/i/api/graphql/abc/CreateTweet", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body)
		if posts <- string(body); string(body) != "Into the void" {
			fmt.Fprint(w, 77)
		}
	}))
	type post struct {
		Author, Time, Text, Link string
		Truncated                bool
	}
	read := func(flags ...string) []post {
		var out struct{ Result []post }
		r.Run(append([]string{"run", "x", "read"}, flags...)...).WantSuccess().Decode(&out)
		return out.Result
	}

	got := read("--user", "tides", "--n", "30")
	for n, p := range got {
		i := n + n/4 // past the advertisements
		want := post{"tides", "2026-06-01T09:00:00.000Z", fmt.Sprintf("Post %d\nHigh tide 🌊", i), fmt.Sprintf("https://x.com/tides/status/19000000000000000%d", 100+i), i == 2}
		if i == 1 {
			want.Text = ""
		}
		if p != want {
			t.Fatalf("post %d is %+v, want %+v", n, p, want)
		}
	}
	if few := read("--user", "few"); len(got) != 30 || len(few) != 3 {
		t.Errorf("read %d of 30 posts, and %d of a timeline of 3", len(got), len(few))
	}
	r.Run("run", "x", "read", "--user", "suspended").WantError("site_error", "no")
	for _, args := range [][]string{{"read", "--user", "../settings"}, {"read", "--n", "many"}, {"read", "--usr", "a"}, {"reed"}, {"post", "--yes"}} {
		r.Run(append([]string{"run", "x"}, args...)...).WantError("invalid_input", "no")
	}
	if help := r.Run("run", "x", "read", "--help").Stdout; !strings.Contains(help, "How many posts") {
		t.Errorf("the help is not the recipe's: %s", help)
	}

	const body = "--yes\n\nHigh tide <b>at</b> noon 🌊"
	if out := r.Run("run", "x", "post", "--body", body).WantError("invalid_input", "no"); out.Get("details.plan.args.body") != body || len(posts) > 0 {
		t.Fatalf("without --yes: %s", out)
	}
	if out := r.Run("run", "x", "post", "--body", body, "--yes").WantSuccess(); out.Get("result.0.link") != "https://x.com/me/status/77" || out.Get("result.1") != nil || len(posts) != 1 {
		t.Fatalf("%d posts: %s", len(posts), out)
	}
	if sent := <-posts; sent != body {
		t.Errorf("the site received %q", sent)
	}
	if out := r.Run("run", "x", "post", "--body", "Into the void", "--yes").WantError("selectors_stale", "unknown"); out.Retryable || len(posts) != 1 {
		t.Errorf("%d posts with no toast: %s", len(posts), out)
	}
	agent := connectMCP(t, r, "--tools", "actions")
	for hint, arguments := range map[string]map[string]any{
		"--tools publish": {"args": []string{"body=Hello"}, "yes": true},
		"local file":      {"args": []string{"body=Hello", "image=" + r.Write("a.png", "x")}},
	} {
		arguments["provider"], arguments["action"] = "x", "post"
		if got, texts := agent.call("run_action", arguments); got.Code != "invalid_input" || !strings.Contains(texts[0], hint) {
			t.Errorf("over MCP, want a refusal that says %q: %q", hint, texts)
		}
	}
	r.Run("run", "x", "read").WantError("rate_limited_locally", "no")
}

func TestCollectSkipsNoRowOfAListThatDrawsLate(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Server.HandleHTML("list.example.com/", `<div id=list style="height:200px;overflow:auto"><div id=track style="height:9000px;position:relative"></div></div>
<script>const draw = () => track.innerHTML = [0, 1, 2, 3, 4, 5].map(i => i + Math.floor(list.scrollTop / 40)).map(i => '<div class=row style="position:absolute;height:40px;top:' + i * 40 + 'px"><b class=n>' + i + '</b></div>').join('')
let timer
list.onscroll = () => timer ??= setTimeout(() => { timer = null; draw() }, 250)
draw()</script>`)
	r.Write("sites/list.yaml", `recipe: 1
id: list
url: https://list.example.com/
selectors: {row: .row}
actions:
  read:
    about: Read the rows.
    args: {n: {type: int, default: 15}}
    steps:
      - navigate: https://list.example.com/
      - collect: {rows: row, fields: {n: .n}, key: n, limit: n}
`)
	var out struct{ Result []struct{ N string } }
	r.Run("run", "list", "read").WantSuccess().Decode(&out)
	if got := fmt.Sprint(out.Result); got != "[{0} {1} {2} {3} {4} {5} {6} {7} {8} {9} {10} {11} {12} {13} {14}]" {
		t.Errorf("read %s", got)
	}
}
