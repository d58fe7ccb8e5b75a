package conformance

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
)

const designsAnswer = "Tides follow the Moon.\n\n```python\ndef height(t):\n    if t < 0:\n\n        return 0\n```\n\nThen run `tide.py`:\n\n```bash\npython tide.py\n```\n\nThat is all."

// A designsChat counts the prompts that testdata/chats/designs.html sent, and those of them that the site would keep.
type designsChat struct{ prompts, kept atomic.Int32 }

// designsServe serves one design, and writes a recipe that is right for the plainest.
func designsServe(t *testing.T, r *rig.Rig, id, design, more string) (address string, c *designsChat) {
	t.Helper()
	page, err := os.ReadFile("testdata/chats/designs.html")
	if err != nil {
		t.Fatal(err)
	}
	host, c := id+".designs.example.org", &designsChat{}
	r.Server.HandleHTML(host+"/{$}", strings.Replace(string(page), "= DESIGN", "= "+design, 1))
	r.Server.Handle(host+"/api/ask", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var ask struct {
			Prompt    string
			Temporary bool
		}
		_ = json.NewDecoder(req.Body).Decode(&ask)
		if c.prompts.Add(1); !ask.Temporary {
			c.kept.Add(1)
		}
		reply := draftProbeReply
		if strings.Contains(ask.Prompt, draftQuestion) {
			reply = designsAnswer
		} else if strings.Contains(ask.Prompt, draftCodeCue) {
			reply = draftCodeReply
		}
		_, _ = io.WriteString(w, reply)
	}))
	address = "https://" + host + "/"
	r.Write("sites/"+id+".yaml", strings.ReplaceAll(`recipe: 1
id: `+id+`
url: ADDRESS
use: [notices]
selectors: {composer: '#prompt', send: '#send', user_turn: .me, reply: .bot, body: .prose, finished: .copy, old_mark: .gone, old_switch: .gone}
streams: [/api/ask]
steps: [fill: composer, submit: send, poll: 'reply.has("finished")', extract: body]
`+more, "ADDRESS", address))
	return address, c
}

func TestDraftAndRepairReadCodeExactly(t *testing.T) {
	t.Parallel()
	shared := rig.New(t)
	designs := map[string]string{"header": `{code: "header"}`, "divs": `{code: "divs"}`, "numbered": `{code: "numbered"}`, "apart": `{apart: true}`}
	draftEach(t, slices.Sorted(maps.Keys(designs)), func(t *testing.T, name string) {
		r := shared.With(t)
		address, _ := designsServe(t, r, name, designs[name], "markdown: {code: [.old-block]}")
		commands := [][]string{{"doctor", "--site", name, "--repair"}, {"site", "new", name, address, "--force"}}
		if !wholeMatrix && name != "divs" {
			commands = commands[:1]
		}
		for _, command := range commands {
			out := r.Run(command...).WantSuccess()
			t.Log(out.Get("notes"), out.Get("recipe"))
			r.Run("ask", "--site", name, "--no-cache", draftQuestion).WantAnswer(designsAnswer)
		}
	})
}

func TestRepairFindsTheTemporaryMode(t *testing.T) {
	t.Parallel()
	shared := rig.New(t)
	draftEach(t, []string{"badge", "switch", "decoy"}, func(t *testing.T, name string) {
		r := shared.With(t)
		_, chat := designsServe(t, r, name, `{mode: "`+name+`"}`,
			`temporary: {url: 'ADDRESS?temporary', on: 'visible("old_mark")', enable: [{if: 'visible("old_switch")', click: old_switch}]}`)
		before := draftOverride(r, name)
		out := r.Run("doctor", "--site", name, "--repair")
		if name == "decoy" {
			if out.WantError("session_mode_unknown", "no"); draftOverride(r, name) != before {
				t.Errorf("the recipe was changed:\n%s", draftOverride(r, name))
			}
		} else {
			out.WantSuccess()
			r.Run("ask", "--site", name, draftQuestion).WantAnswer(designsAnswer)
		}
		if chat.kept.Load() > 0 {
			t.Errorf("%d of %d prompts went into the history", chat.kept.Load(), chat.prompts.Load())
		}
	})
}

func TestRepairTakesNoBannerForAReply(t *testing.T) {
	t.Parallel()
	shared := rig.New(t)
	cases := map[string]struct{ banner, code string }{
		"limit":   {"Free plan used up. Come back tomorrow.", "access_blocked"},
		"unknown": {"Huomenna voit taas kysyä lisää.", "site_error"},
	}
	draftEach(t, slices.Sorted(maps.Keys(cases)), func(t *testing.T, name string) {
		r, c := shared.With(t), cases[name]
		designsServe(t, r, name, `{banner: "`+c.banner+`"}`, "")
		before := draftOverride(r, name)
		out := r.Run("doctor", "--site", name, "--repair")
		if out.Code != c.code || out.Get("details.siteMessage") != c.banner || draftOverride(r, name) != before {
			t.Errorf("want %s with the site's words, and no change\n%s", c.code, out)
		}
	})
}

func TestRepairKeepsSoundSelectorsOfAWrongCondition(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	designsServe(t, r, "mine", "{}", "")
	r.Write("sites/mine.yaml", strings.Replace(draftOverride(r, "mine"), `reply.has("finished")`, `visible("finished")`, 1))
	if out := r.Run("doctor", "--site", "mine", "--repair").WantSuccess(); out.Get("changes.0.key") != "steps.poll" || out.Get("changes.1") != nil {
		t.Errorf("want one change, to the poll step\n%s", out)
	}
}
