package interp

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/awa-cli/awa/dsl"
)

const (
	aside     = "Why are some tides higher than others?"
	chunk     = `{"id":"c-1","created":1700000000,"error":null,"choices":[{"index":0,"delta":{"content":%q},"finish_reason":null}]}`
	lastChunk = `{"id":"c-1","created":1700000000,"error":null,"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`
)

func drawingOfText(text string) drawing { return drawingOf(utf16.Encode([]rune(text))) }

// patches writes a message whose first and last pieces have shapes of their own.
func patches(text string) string {
	first, last := strings.Index(text, " "), len(text)-1
	return events(`{"p":"","o":"add","v":{"message":{"status":"in_progress"}}}`, fmt.Sprintf(`{"p":"/parts/0","o":"append","v":%q}`, text[:first])) +
		wordByWord(`{"v":%q}`, text[first:last]) +
		events(fmt.Sprintf(`{"o":"patch","v":[{"p":"/parts/0","o":"append","v":%q},{"p":"/status","o":"replace","v":"finished_successfully"}]}`, text[last:]))
}

// lines writes a line of some shape for each word of a text.
func lines(shape, text string) string {
	return strings.NewReplacer("data: ", "", "\n\n", "\n").Replace(wordByWord(shape, text))
}

// growing writes an event with all the text so far for each step bytes of it.
func growing(shape, text string, step int) string {
	var frames []string
	for end := step; end < len(text)+step; end += step {
		frames = append(frames, fmt.Sprintf(shape, text[:min(end, len(text))]))
	}
	return events(frames...)
}

func wrapped(messages ...string) (body string) {
	for _, message := range messages {
		body += "\x00\x00\x00\x00" + string([]byte{byte(len(message))}) + message
	}
	return body
}

func TestWholeAnswersPass(t *testing.T) {
	const short = "The tide rises twice a day, as the moon pulls on it."
	chunks := wordByWord(chunk, tides)
	blocks := events(`{"type":"message_start"}`) + wordByWord(`{"type":"content_block_delta","index":0,"delta":{"thinking":%q}}`, tides+" Good.") +
		events(`{"type":"content_block_stop"}`) + wordByWord(`{"type":"content_block_delta","index":1,"delta":{"text":%q}}`, tides) +
		events(`{"type":"content_block_stop"}`, `{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`, `{"type":"message_limit"}`)
	for name, c := range map[string]struct{ body, drawn string }{
		"patches":                       {body: patches(tides) + events("[DONE]")},
		"a hidden message follows":      {body: patches("Well, "+tides) + patches(aside)},
		"a hidden draft comes first":    {patches("I could say: "+short+" That will do.") + patches(short), short},
		"title frames":                  {body: wordByWord(`{"message":%q,"action":"success"}`, tides) + events("[PING]", "[CHAT_TITLE:Tides]", "[DONE]")},
		"nested arrays":                 {body: ")]}'\n\n99\n" + fmt.Sprintf(`[["wrb.fr",null,%q]]`, fmt.Sprintf(`[[%q],[%q]]`, tides, tides+aside)) + "\n25\n[[\"e\",4]]\n"},
		"blocks":                        {body: blocks + events(`{"type":"message_stop"}`)},
		"blocks left at their reason":   {body: blocks},
		"another end to message_start":  {body: events(`{"type":"message_start"}`) + said(tides) + events(`{"type":"message_end"}`, `{"type":"title","title":"Tides"}`)},
		"envelopes":                     {body: wrapped(fmt.Sprintf(`{"op":"append","text":%q}`, tides), `{"done":{}}`, `{}`)},
		"binary envelopes":              {body: wrapped("\n>"+tides+"*&"+aside, "\x10\x01")},
		"binary fields":                 {body: wrapped("\n>" + tides + "* " + aside[:32] + "\x10\x01")},
		"all so far, then questions":    {body: growing(`{"final":false,"answer":%q}`, tides, 9) + events(fmt.Sprintf(`{"final":true,"answer":%q,"related":[%q]}`, tides, aside))},
		"chunks":                        {body: chunks + events(lastChunk)},
		"moderation after the reason":   {body: chunks + events(lastChunk, `{"choices":[{"finish_reason":null,"content_filter_results":{}}]}`)},
		"a title in the same chunks":    {body: chunks + events(lastChunk) + wordByWord(chunk, aside)},
		"a second candidate":            {body: chunks + wordByWord(strings.Replace(chunk, `"index":0`, `"index":1`, 1), aside) + events("[DONE]")},
		"kinds told by number":          {body: wordByWord(`{"kind":2001,"text":%q}`, tides) + events(fmt.Sprintf(`{"kind":2002,"text":%q}`, aside))},
		"messages told by id":           {body: wordByWord(`{"id":"m1","text":%q}`, tides) + wordByWord(`{"id":"m2","text":%q}`, aside)},
		"lines":                         {body: lines(`{"response":%q,"done":false}`, tides) + `{"response":"","done":true}`},
		"tagged lines":                  {body: lines(`g:%q`, tides+" Good.") + lines(`0:%q`, tides) + `d:{"finishReason":"stop"}`},
		"socket.io":                     {body: "40\n" + lines(`42["token",{"text":%q}]`, tides) + "2\n" + `42["title",{"text":"On tides"}]`},
		"a queue's events":              {body: wordByWord(`{"msg":"process_generating","output":{"data":[["append",[0],%q]]}}`, tides) + events(`{"msg":"process_completed","output":{"error":null}}`, `{"msg":"close_stream"}`)},
		"an error that is none":         {body: wordByWord(`{"error":{"code":0,"message":""},"text":%q}`, tides)},
		"an error called none":          {body: wordByWord(`{"error":"none","text":%q}`, tides)},
		"an error well after the end":   {body: said(tides) + events(`{"type":"finish"}`, `{"title":"Tides"}`, `{"error":"no suggestions"}`)},
		"an error of the title":         {body: said(tides) + events(`{"type":"title","error":"timed out"}`, "[DONE]")},
		"an end in small letters":       {body: wordByWord("%s", tides) + events("done")},
		"an edited version":             {body: said(tides+" "+aside) + events(fmt.Sprintf(`{"type":"replace","text":%q}`, tides))},
		"quoted frames":                 {said(tides + ` {"type":"error","finish_reason":"length"}`), tides + ` {"type":"error","finish_reason":"length"}`},
		"code after a mention of ticks": {body: said("Fence it with ``` like so:\n```\n" + tides + "\nand more lines of code than a page would ever draw\n```")},
		"code that holds a fence":       {body: said("````md\n```\n" + tides + "\nand more lines of code than a page would ever draw\n```\nand yet more\n````")},
		"code between tildes":           {body: said("~~~\n" + tides + "\nand more lines of code than a page would ever draw\n~~~")},
	} {
		if c.drawn == "" {
			c.drawn = tides
		}
		if got := judge(c.body, c.drawn); got.Failed || got.Open || got.undrawn != "" {
			t.Errorf("%s: failed = %v, open = %v, undrawn = %q", name, got.Failed, got.Open, got.undrawn)
		}
	}
}

func TestWhatSparesWholeAnswersSparesNoOthers(t *testing.T) {
	var counted string
	for i, word := range strings.SplitAfter(tides+" "+aside, " ") {
		counted += events(fmt.Sprintf(`{"seq":%d,"at":%d,"time":"12:00:0%d","text":%q}`, i, 1700000000+i/13, i/13, word))
	}
	for name, body := range map[string]string{
		"text goes on after an end":    wordByWord(chunk, aside) + events(lastChunk) + wordByWord(chunk, tides),
		"a second message is open":     said(tides) + events(`{"type":"message_stop"}`, `{"type":"message_start"}`),
		"an error after a tool":        said(tides) + events(`{"type":"tool_end"}`, `{"type":"tool_start"}`, `{"type":"error"}`),
		"a second message breaks off":  said(aside) + events(`{"type":"finish"}`) + said(tides) + events(`{"type":"error"}`),
		"an error with no code":        said(tides) + events(`{"error":{"code":0,"message":"Internal error"}}`),
		"an error with a code":         said(tides) + events(`{"error":{"code":503,"type":"search"}}`),
		"undrawn beside counters":      counted,
		"undrawn before a title":       wordByWord(chunk, tides+" "+aside) + events(lastChunk) + wordByWord(chunk, "On tides"),
		"undrawn beyond a tool":        said(tides) + events(`{"type":"tool_end"}`) + said(aside),
		"an undrawn block":             events(`{"type":"message_start"}`) + wordByWord(`{"index":0,"text":%q}`, tides) + wordByWord(`{"index":2,"text":%q}`, aside) + events(`{"type":"message_stop"}`),
		"an error before the finish":   said(tides) + events(`{"type":"error"}`, `{"type":"finish"}`, "[DONE]"),
		"a finish out of tokens":       said(tides) + events(`{"type":"finish","finish_reason":"length"}`),
		"undrawn beyond code":          said("```\n" + tides + "\nmore\n```\n" + aside),
		"undrawn beyond indented code": said("1. Run:\n   ```\n   " + tides + "\n   ```\n" + aside),
	} {
		if got := judge(body, tides); !got.Failed && got.undrawn == "" {
			t.Errorf("%s: passed", name)
		}
	}
}

func TestStreamsThatHaveNotClosedByThemselves(t *testing.T) {
	for name, c := range map[string]struct {
		body    string
		aborted bool
	}{
		"aborted inside a later frame": {said(tides) + events(`{"type":"finish"}`, `{"title":"Tides"}`) + `data: {"related":["Why`, true},
		"open after a tool's error":    {events(`{"type":"tool_result","error":"timed out"}`), false},
		"open after a model's mark":    {wordByWord("%s", tides) + events("<|endoftext|>"), false},
		"open after a flag of 1":       {wordByWord(`{"text":%q,"is_end":0}`, tides) + events(`{"text":" ","is_end":1}`), false},
	} {
		n := newNetwork(&dsl.Recipe{}, "")
		s := n.add(&stream{id: "1", carries: true, events: true, sure: true, status: http.StatusOK})
		if n.feed(s, []byte(c.body)); c.aborted {
			n.streamFailed(loadingFailed{RequestID: "1", Canceled: true})
		}
		if got := n.stream(drawingOfText(tides), unknownEnd); got.Failed || got.writing {
			t.Errorf("%s: failed = %v, writing = %v", name, got.Failed, got.writing)
		}
	}
}

// A page's animations and locked composer delay only a reply that no stream vouches for.
func TestAnEndedResponseVouchesForItsText(t *testing.T) {
	for body, want := range map[string]bool{tides: true, fmt.Sprintf(`{"answer":%q}`, tides): true, `{"queued":true}`: false} {
		if got := judge(body, tides).sure; got != want {
			t.Errorf("%s: sure = %v", body, got)
		}
	}
}

func BenchmarkLargeStreams(b *testing.B) {
	text := strings.Repeat(tides+" ", 16000)
	for name, c := range map[string]struct{ body, drawn string }{
		"one megabyte": {said(text), text},
		"tiny chunks":  {wordByWord(chunk, text[:250000]), text[:250000]},
		"all so far":   {growing(`{"text":%q,"done":false}`, text[:100000], 100), text[:100000]},
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(c.body)))
			for b.Loop() {
				judge(c.body, c.drawn)
			}
		})
	}
}
