package batch

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

func TestParse(t *testing.T) {
	base := engine.Request{Site: "demo", Think: true}
	items, err := Parse("f.txt", `
{x} is a set of one
  plain

{"prompt": "a\nb", "id": 7, "provider": "other", "think": false, "timeout": 90, "attach": "*.go", "model": null}
{"prompt": "c", "timeout": "2m", "saved": true, "name": "n"}`, base)
	if err != nil {
		t.Fatal(err)
	}
	want := []Item{
		{Line: 2, Request: engine.Request{Prompt: "{x} is a set of one", Site: "demo", Think: true}},
		{Line: 3, Request: engine.Request{Prompt: "plain", Site: "demo", Think: true}},
		{Line: 5, ID: []byte("7"), Attach: []string{"*.go"}, Request: engine.Request{Prompt: "a\nb", Site: "other", Timeout: 90 * time.Second}},
		{Line: 6, Request: engine.Request{Prompt: "c", Site: "demo", Think: true, Timeout: 2 * time.Minute, Saved: true, Name: "n"}},
	}
	if !reflect.DeepEqual(items, want) {
		t.Errorf("got  %+v\nwant %+v", items, want)
	}
}

func TestParseRefusesWithoutQuotingThePrompt(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"f", " \n\n", "no prompts"},
		{"f", "ok\n" + `{"prompt": "private`, "f:2: not a valid JSON object"},
		{"f", `{"prompt": "a"}` + "\n" + `{private}`, "f:2: not a valid JSON object"},
		{"f.JSONL", "private", "f.JSONL:1: not a valid JSON object"},
		{"f", `{"promt": "private"}`, `did you mean "prompt"`},
		{"f", `{"id": 1}`, `"prompt" is missing`},
		{"f", `{"prompt": "private", "think": "yes"}`, `"think" must be true or false`},
		{"f", `{"prompt": "private", "timeout": -1}`, `"timeout" must be`},
		{"f", `{"prompt": "private", "allow_secrets": true}`, "unknown key"},
		{"f", "[\n{\"prompt\": \"private\"}\n]", "one JSON document"},
		{"f.CSV", "prompt\nprivate\n,,", "is a table"},
		{"f", strings.Repeat("a\n", MaxItems+1), "more than"},
	} {
		_, err := Parse(c.name, c.content, engine.Request{})
		e := fault.From(err)
		if e == nil || e.Code != fault.InvalidInput || e.Fix == "" || !strings.Contains(e.Message, c.want) || strings.Contains(e.Message, "private") {
			t.Errorf("%.40q: got %v, want %q", c.content, err, c.want)
		}
	}
}
