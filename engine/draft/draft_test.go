package draft

import (
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/sites"
)

func TestTokensPreferWhatLasts(t *testing.T) {
	for want, attrs := range map[string]map[string]string{
		`[data-testid="turn"]`:      {"data-testid": "turn", "class": "turn", "aria-label": "Turn"},
		`.turn`:                     {"class": "css-1x9zq flex turn is-active", "id": "radix-12", "aria-label": "Turn"},
		`[class*="Chat_bubble__"]`:  {"class": "Chat_bubble__a1B2c px-4"},
		`[data-message-id]`:         {"data-message-id": "qoRatze", "id": "ezratQo"},
		`[id^="message-"]`:          {"id": "message-3f9a77c1", "class": "kQzXw"},
		`[data-role="a\"b\\c\a d"]`: {"data-role": "a\"b\\c\nd"},
	} {
		got := tokensOf(&node{record: &record{Tag: "div", Attrs: attrs}}, nil)[0].css
		element := &html.Node{Type: html.ElementNode, Data: "div"}
		for key, value := range attrs {
			element.Attr = append(element.Attr, html.Attribute{Key: key, Val: value})
		}
		if selector, err := cascadia.Parse(got); got != want || err != nil || !selector.Match(element) {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	}
}

func TestEndFrame(t *testing.T) {
	for _, c := range []struct {
		frames []string
		want   dsl.Pattern
		named  bool
	}{
		{[]string{`data: "the"`, `data: "end"`, `data: [DONE]`}, `(^|data: ?)\[DONE\]$`, true},
		{[]string{`{"done":false,"t":"the"}`, `{"done":true,"t":"end"}`, `{"type":"ping"}`}, `"done": ?true`, true},
		{[]string{`42["token","the"]`, `42["token","end"]`, `42["stream_end"]`, `2`}, `^\d*\["stream_end"`, true},
		{[]string{`{"type":1,"x":"the"}`, `{"type":1,"x":"end"}`, `{"type":3}`}, `"type": ?3\b`, false},
		// The answer's own last word is no mark, nor is the only frame of text.
		{[]string{`the`, `end`}, "", false},
		{[]string{`{"text":"the"}`, `{"text":"end"}`}, "", false},
		{[]string{`{"type":"start"}`, `{"type":"delta","text":"the end"}`}, "", false},
	} {
		if got, _, named := endFrame(c.frames, "The end"); got != c.want || named != c.named {
			t.Errorf("%q: got %q, %t; want %q, %t", c.frames, got, named, c.want, c.named)
		}
	}
}

func TestAddressPatternOutlivesIDs(t *testing.T) {
	p := addressPattern("https://example.com/api/v2/chats/3f9a77c1-0b/7/reply?token=secret").Regexp()
	if !p.MatchString("https://example.com/api/v2/chats/0c11d2e4-77/8/reply") || p.MatchString("https://example.com/api/v2/chats/0c11d2e4-77/8/reply-title") || strings.Contains(p.String(), "secret") {
		t.Errorf("got %s", p)
	}
}

func TestOverrideKeepsWhatItReplaces(t *testing.T) {
	var catalog sites.Catalog
	files, _ := catalog.Files("duckai")
	before, _ := catalog.Load("duckai")
	user := dsl.File{Data: []byte("\ufeff# top\r\nid: duckai\r\nselectors:\r\n  send: ['.a', '.b'] # listed\r\n  reply: {css: '.c', text: x} # mapped\r\n")}
	o, _ := newOverride("duckai", &files[0], &user)
	o.prepend([]string{`[title="it's"]`}, "selectors", "send")
	o.prepend([]string{"#new"}, "selectors", "reply")
	o.extend([]string{"'.time'"}, "markdown", "drop")
	o.setStep("submit", "{press: Enter}")
	data, err := o.bytes()
	if err != nil {
		t.Fatal(err)
	}
	after, err := catalog.LoadWith("duckai", dsl.File{Name: "duckai.yaml", Data: data})
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	send, reply := after.Selectors[dsl.Send], after.Selectors[dsl.Reply]
	if send[0].CSS != `[title="it's"]` || send[1].CSS != ".a" || reply[0].CSS != "#new" || reply[1].Text != "x" ||
		!slices.Equal(after.Markdown.Drop, append(before.Markdown.Drop, ".time")) || len(after.Steps) != len(before.Steps) ||
		!every([]string{"# top", "# listed", "# mapped", "press: Enter"}, func(kept string) bool { return strings.Contains(string(data), kept) }) {
		t.Errorf("got\n%s", data)
	}
}
