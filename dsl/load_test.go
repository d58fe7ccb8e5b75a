package dsl

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/awa-cli/awa/internal/fault"
)

func example(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/example.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func testParts(name string) (File, bool) {
	return File{"part.yaml", []byte(`
selectors:
  challenge: '#theirs'
  banner: '.banner'
gates: {when: 'visible("banner") && !visible("composer")', fail: site_error}
`)}, name == "part"
}

func files(contents ...string) []File {
	var all []File
	for i, content := range contents {
		all = append(all, File{string(rune('a'+i)) + ".yaml", []byte(content)})
	}
	return all
}

func mustLoad(t testing.TB, contents ...string) *Recipe {
	t.Helper()
	r, err := Load(testParts, files(contents...)...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func mistakesOf(t *testing.T, contents ...string) []Mistake {
	t.Helper()
	_, err := Load(testParts, files(contents...)...)
	if !fault.Is(err, fault.InvalidRecipe) || fault.From(err).Fix == "" {
		t.Fatalf("got %v, want invalid_recipe with a fix", err)
	}
	return fault.From(err).Details["mistakes"].([]Mistake)
}

func verbsOf(steps []Step) string {
	var verbs []string
	for _, s := range steps {
		verbs = append(verbs, s.Verb())
	}
	return strings.Join(verbs, " ")
}

func TestExampleLoads(t *testing.T) {
	r := mustLoad(t, example(t))
	if got := verbsOf(r.Steps); got != "navigate detect fill submit poll extract" {
		t.Errorf("steps = %s", got)
	}
	if got, want := r.Selectors["consent"], []Selector{{CSS: "dialog button", Text: "^Agree"}}; !slices.Equal(got, want) {
		t.Errorf("consent = %v", got)
	}
	poll := r.Steps[4].Poll
	if want := []Query{{Func: "reply.has", Name: Finished}, {Func: "enabled", Name: Stop}}; poll.Stable != 100*time.Millisecond || !slices.Equal(poll.Until.Queries, want) {
		t.Errorf("poll = %v, %v", poll.Stable, poll.Until.Queries)
	}
	if r.Steps[2].Fill.Into != Composer || r.Steps[1].Detect[2].Click != "consent" || !r.CanAsk() {
		t.Errorf("recipe = %+v", r)
	}
}

func TestDefaultsAndShortForms(t *testing.T) {
	r := mustLoad(t, `
steps: [fill: box, submit: go, extract: reply]
selectors: {box: textarea, go: {css: button}, user_turn: .u, reply: [.a]}
streams: /chat
recipe: 1
id: tiny
url: http://127.0.0.1:8080
---
`)
	if got := verbsOf(r.Steps); got != "navigate fill submit poll extract" || r.Steps[0].Navigate != r.URL {
		t.Errorf("steps = %s", got)
	}
	if r.Name != "tiny" || r.Login != "none" || r.Streams[0].URL != "/chat" || r.Steps[2].Submit.Click != "go" || r.Selectors["go"][0].CSS != "button" {
		t.Errorf("recipe = %+v", r)
	}
}

func TestEncodingsReadTheSame(t *testing.T) {
	clean := example(t)
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	want := mustLoad(t, clean).Digest
	for name, content := range map[string]string{"BOM": "\ufeff" + clean, "CRLF": crlf, "UTF-16LE": little, "UTF-16BE": big} {
		if got := mustLoad(t, content).Digest; got != want || (File{Data: []byte(content)}).ID() != "example" {
			t.Errorf("%s reads differently", name)
		}
	}
}

const override = `
id: example
max_prompt: 500
use: part
identity: [b]
selectors:
  send: '#new'
  challenge: ['#mine']
gates: [{when: 'visible("stop")', press: Escape}]
model: {option: send}
think: null
`

const extras = `
identity: [a]
gates: [{when: 'title == "x"', fail: site_error}]
model: {current: stop}
think: {on: 'visible("stop")', enable: {click: stop}}
`

func TestOverride(t *testing.T) {
	base := example(t) + extras
	r := mustLoad(t, base, override)
	css := func(name Name) (all []CSS) {
		for _, s := range r.Selectors[name] {
			all = append(all, s.CSS)
		}
		return all
	}
	var gates []string
	for _, g := range r.Gates {
		gates = append(gates, g.When.Source[:15-3*strings.Count(g.When.Source, "title")])
	}
	for name, pair := range map[string][2]any{
		"selectors go in front":  {css(Send), []CSS{"#new", `button[type="submit"]`}},
		"a part's go behind":     {css("challenge"), []CSS{"#mine", "#challenge", "#theirs"}},
		"gates are added":        {gates, []string{`visible("stop")`, `title == "x"`, `visible("banner`}},
		"mappings merge":         {*r.Model, Model{Current: Stop, Option: Send}},
		"other lists replace":    {r.Identity, []string{"b"}},
		"null removes":           {r.Think, (*Toggle)(nil)},
		"values are set or kept": {[]any{r.MaxPrompt, r.Name, len(r.Steps)}, []any{500, "Example Chat", 6}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	if r.Digest == mustLoad(t, base).Digest {
		t.Error("the digest ignores the override")
	}
}

func TestShowCreditsEachPiece(t *testing.T) {
	shown, err := Show(testParts, files(example(t)+extras, override)...)
	if err != nil {
		t.Fatal(err)
	}
	flat := strings.Join(strings.Fields(shown), " ")
	for _, want := range []string{
		"# from a.yaml, except where noted",
		`send: # from b.yaml - '#new' - 'button[type="submit"]'`,
		"# from part.yaml - '#theirs'",
		"# from b.yaml max_prompt: 500",
		"# from b.yaml option: send",
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("no %q in:\n%s", want, shown)
		}
	}
}

func TestFileID(t *testing.T) {
	for content, want := range map[string]string{
		"id: one # note\nsteps: [": "one",
		`{"id": "two"}`:            "two",
		"'id': three":              "three",
		"conversation:\n  id: x":   "",
		"\x00":                     "",
	} {
		if got := (File{Data: []byte(content)}).ID(); got != want {
			t.Errorf("ID of %q = %q, want %q", content, got, want)
		}
	}
}
