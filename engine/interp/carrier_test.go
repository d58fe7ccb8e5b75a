package interp

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/awa-cli/awa/dsl"
)

const tides = "The tide rises twice a day, because the moon pulls on the sea."

// events writes each frame as a server-sent event.
func events(frames ...string) string { return "data: " + strings.Join(frames, "\n\ndata: ") + "\n\n" }

// wordByWord writes an event of some shape for each word of a text.
func wordByWord(shape, text string) string {
	var frames []string
	for word := range strings.SplitAfterSeq(text, " ") {
		frames = append(frames, fmt.Sprintf(shape, word))
	}
	return events(frames...)
}

func said(text string) string { return wordByWord(`{"type":"delta","text":%q}`, text) }

// judge returns the state of a response that has closed in good order, beside the page's text.
func judge(body, drawn string) streamState {
	n := newNetwork(&dsl.Recipe{}, "")
	s := n.add(&stream{carries: true, events: strings.Contains(body, "data:"), status: http.StatusOK})
	n.feed(s, []byte(body))
	n.close(s, false)
	return n.stream(drawingOf(utf16.Encode([]rune(drawn))), unknownEnd)
}

func TestFramesShowAReplyThatIsNotWhole(t *testing.T) {
	chunks := wordByWord(`{"choices":[{"delta":{"content":%q},"finish_reason":null}]}`, tides)
	flagged := wordByWord(`{"response":%q,"done":false}`, tides)
	envelope := fmt.Sprintf("\x00\x00\x00\x00%c{\"v\":%q}", len(tides)+8, tides)
	message := events(`{"type":"message_start"}`) + said(tides)
	for name, c := range map[string]struct {
		body   string
		failed bool
	}{
		"no end of any kind":       {said(tides), false},
		"no last line break":       {strings.TrimSpace(said(tides)), false},
		"inside an event":          {said(tides) + `data: {"type":"delta","text":"An`, true},
		"inside a field's name":    {said(tides) + `dat`, true},
		"torn after its end":       {said(tides) + events(`{"type":"finish"}`) + `data: {"tit`, false},
		"whole envelopes":          {envelope, false},
		"inside an envelope":       {envelope + envelope[:9], true},
		"no reason to finish":      {chunks, true},
		"a reason to finish":       {chunks + events(`{"choices":[{"finish_reason":"stop"}]}`), false},
		"only an end mark":         {chunks + events(`[DONE]`), false},
		"out of tokens":            {chunks + events(`{"choices":[{"finish_reason":"length"}]}`, `[DONE]`), true},
		"not done":                 {flagged, true},
		"done":                     {flagged + events(`{"response":"","done":true}`), false},
		"an open task":             {said(tides) + events(`{"tasks":[{"done":false}]}`), false},
		"message left open":        {message, true},
		"message closed":           {message + events(`{"type":"message_stop"}`, `{"type":"limits"}`), false},
		"error":                    {said(tides) + events(`{"error":{"code":500}}`), true},
		"error before an end mark": {said(tides) + "event: error\n" + events(`{}`, `[DONE]`), true},
		"error after the end":      {said(tides) + events(`{"status":"FINISHED"}`, `{"type":"error"}`), false},
		"error that passes":        {events(`{"error":"search failed"}`) + said(tides), false},
		"no error":                 {said(tides) + events(`{"error":null}`, `{"error":""}`), false},
		"answer that holds JSON":   {tides + "\n" + `{"done": false, "error": "none"}`, false},
	} {
		if got := judge(c.body, tides).Failed; got != c.failed {
			t.Errorf("%s: failed = %v", name, got)
		}
	}
}

func TestUndrawnIsOnlyProseThatThePageLacks(t *testing.T) {
	const rest = " the moon pulls on the sea."
	half := strings.TrimSuffix(tides, rest)
	for name, c := range map[string]struct{ body, drawn, undrawn string }{
		"all drawn":          {said(tides), tides, ""},
		"half drawn":         {said(tides), half, rest},
		"first letters":      {said(tides), "Th", tides[2:]},
		"bare text":          {tides, half, rest + "\n"},
		"bare events":        {wordByWord("%s", tides) + events("END"), half, rest},
		"all so far":         {events(`{"text":"The tide"}`, fmt.Sprintf(`{"text":%q}`, tides)), half, rest},
		"one document":       {fmt.Sprintf(`{"answer":%q}`, tides+" Twice."), tides, ". Twice."},
		"Markdown":           {said("## Tides\n\n**Twice** a day.\n\n- high"), "TidesTwice a day.", ".\n\n- high"},
		"Chinese":            {events(`{"v":"潮汐每天"}`, `{"v":"涨落两次。"}`), "潮汐每", "天涨落两次。"},
		"a title follows":    {said(tides) + events(`{"type":"title","text":"On tides"}`), tides, ""},
		"a last word":        {said(tides) + said("END"), tides, ""},
		"a link's address":   {said(tides + " [More](https://example.org/moon) "), tides + " More", ""},
		"a shortened link":   {said(tides + " https://example.org/moonlight"), tides + " https://example.org/moo…", ""},
		"a citation":         {said(tides + " \ue200cite\ue202turn0"), tides, ""},
		"a heading of links": {said(tides + "\n\n**Sources:**\n[1]: https://example.org/"), tides, ""},
		"a tag":              {said(tides + " <related>Why twice?</related>"), tides, ""},
		"code partly drawn":  {said("```\n" + tides + "\nand more lines\n```"), tides, ""},
		"drafted in thought": {wordByWord(`{"type":"thought","text":%q}`, tides+" That will do.") + said(tides), tides, ""},
		"said twice":         {said(tides + " Again: " + tides), tides + " Again: " + tides, ""},
		"other text":         {said(tides), "I cannot help with that.", ""},
	} {
		if got := judge(c.body, c.drawn).undrawn; got != c.undrawn {
			t.Errorf("%s: undrawn = %q, want %q", name, got, c.undrawn)
		}
	}
}

func FuzzAnyStreamCanBeJudged(f *testing.F) {
	f.Add(said(tides), tides[:30])
	f.Add("0:\"a\\\"\xff\"\n42[\"b\",{\"c\":\"\\ud800\"}]\x1e", "a")
	f.Fuzz(func(_ *testing.T, body, drawn string) { judge(body, drawn) })
}

func BenchmarkTranscript(b *testing.B) {
	text := strings.Repeat(tides+" ", 800)
	body := said(text)
	for b.Loop() {
		judge(body, text)
	}
}
