package interp

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/awa-cli/awa/internal/text"
)

// topLevel leads to a key of a frame's outermost object.
const topLevel = `^(event: .*\n)?\d*\{[^{\[]*`

// What frames say of themselves, in the ways that many sites share.
var (
	commonEnd = text.Pattern(`^((data: ?)?\[DONE\]|event: ?(done|end)\b|(data: ?)?\{[^{]*"((type|event)": ?"(done|end|complete)"|done": ?true))`)
	// likelyEnd is too loose to finish a reply on, and only ever spares one from failing.
	likelyEnd = text.Pattern(`(^event: |"(type|event|status|state|phase|op|action|kind)": ?")((\w+[.:_-])*(?i:done|end|complete|finish|stop|final|close)|\w+(Done|End|Complete|Finish|Stop|Final))(?i:e?d)?(\b|_)` +
		`|"(?i:(is_?)?(done|end|final|finished|completed?|last|stop))": ?(true|1\b|\{)|"(?i:(finish|stop)_?reason)": ?"\w|"usage": ?\{`)
	// wholeEnd is the type of a frame that ends a whole message, not a step or block of one.
	wholeEnd  = text.Pattern(`^(?i:((message|response|run|stream|turn|chat|answer)[._-]?)?(done|end|completed?|finish(ed)?|stop))$`)
	endWord   = text.Pattern(`^[^\pL\pN ]*(DONE|END|EOF|EOS|STOP|FINISHED|COMPLETED?|(?i:<\|\w+\||[<\[](done|end|eos)[>\]]))[^\pL\pN]*$`)
	keepAlive = text.Pattern(`^((?i:ping|pong)$|event: (ping|heartbeat)\b|\{"\w+": ?("(?i:ping|pong|heartbeat|keep_?alive)"|6\}))`)

	notYet     = text.Pattern(topLevel + `"(done|final|is_final|finished)": ?false|"finish_reason": ?null`)
	outOfRoom  = text.Pattern(`"(finish_reason": ?"length|stop_reason": ?"max_tokens)"`)
	failure    = text.Pattern(`^event: error\b|` + topLevel + `"(type|event)": ?"(error|response\.failed)"`)
	errorField = text.Pattern(topLevel + `"error": ?(\{\s*"|"[^"])`)
	// harmless is an error field that says there is none, or that befell something beside the reply.
	harmless = text.Pattern(`"error": ?("(?i:none|null|false|ok|success|0)"|\{\s*"\w*(?i:code)": ?(0|200)(, ?"\w+": ?(null|"(?i:ok|success)?"))*\})` +
		`|(^event: |` + topLevel + `"(type|event|role)": ?")[\w.-]*(?i:tool|function|search|title|suggest)`)
)

// owedAfter returns the type of frame that must still come once this one has,
// in the protocols that always close what they open.
func owedAfter(frame []byte, owed string) string {
	_, kind, _ := bytes.Cut(frame, []byte(`"type":`))
	kind, _, _ = bytes.Cut(bytes.TrimLeft(kind, ` "`), []byte(`"`))
	switch string(kind) {
	case owed, "response.done":
		return ""
	case "message_start":
		return "message_stop"
	case "response.created":
		return "response.completed"
	case "text-start":
		return "text-end"
	case "RUN_STARTED":
		return "RUN_FINISHED"
	}
	return owed
}

// endsMessage reports whether a field of a frame says that a message is whole.
func endsMessage(name, value []byte) bool {
	switch string(name) {
	case "type", "event":
		return wholeEnd().Match(value)
	case "finish_reason", "finishReason", "stop_reason":
		return bytes.EqualFold(value, []byte("stop")) || string(value) == "end_turn"
	}
	return string(value) == "finished_successfully"
}

// excerpt keeps a long frame's two ends, where it describes itself.
func excerpt(frame []byte) []byte {
	const each = 400
	if len(frame) <= 2*each {
		return slices.Clone(frame)
	}
	return slices.Concat(frame[:each], frame[len(frame)-each:])
}

// The next three are asked of every frame, so each spares its pattern what it can.

// closesStream reports whether a frame says that its stream is whole. A site that adopts such a frame has not broken off.
func closesStream(frame []byte) bool {
	has := func(word string) bool { return bytes.Contains(frame, []byte(word)) }
	// The pattern is slow to find a field far into a long frame, so it is not tried on every "done":false.
	done := has(`"done":true`) || has(`"done": true`) || has(`:"done"`) || has(`: "done"`)
	marked := bytes.HasPrefix(frame, []byte("event:")) || bytes.Contains(frame[:min(len(frame), len("data: [DONE]"))], []byte("[DONE]"))
	return (marked || done || has(`"end"`) || has(`"complete"`)) && commonEnd().Match(frame)
}

// isEndWord reports whether a frame's whole text is a mark that pages do not draw.
func isEndWord(word []byte) bool {
	return len(word) < 24 && bytes.ContainsAny(word, "EO<[") && endWord().Match(word)
}

func keepsAlive(frame []byte) bool {
	return bytes.HasPrefix(frame, []byte(":")) || keepAlive().Match(frame[:min(len(frame), 32)])
}

func reportsError(frame []byte) bool {
	return failure().Match(frame) || errorField().Match(frame) && !harmless().Match(frame)
}

func endsReply(frame []byte) bool { return likelyEnd().Match(frame) || isEndWord(frame) }

// failsReply reports whether a stream's latest frames say that its reply is
// not whole, also where a regular end follows. The last few of them, as many
// as late, are known to come after its end.
func failsReply(recent [][]byte, late int) bool {
	for i, frame := range slices.Backward(recent) {
		switch {
		case outOfRoom().Match(frame):
			return true
		case reportsError(frame):
			// What goes wrong after the end is not the reply's.
			return i < len(recent)-late && (i == 0 || !endsReply(recent[i-1]))
		case !endsReply(frame):
			return false
		}
	}
	return false
}

// enveloped returns the first whole message of Connect or gRPC-Web, where
// each has a flag byte and a 32-bit length before it.
func enveloped(data []byte) (message, rest []byte, ok bool) {
	const head = 5
	if len(data) < head || int64(len(data)-head) < int64(binary.BigEndian.Uint32(data[1:])) {
		return nil, data, false
	}
	end := head + int(binary.BigEndian.Uint32(data[1:]))
	return data[head:end], data[end:], true
}

// torn reports whether what is left at a stream's end is the start of a frame.
func torn(line []byte) bool {
	field := []byte("data: ")
	if len(line) > 0 && (line[0] == 0 || bytes.HasPrefix(field, line)) {
		return true
	}
	_, data := jsonIn(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("data:"))))
	return errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// jsonIn splits a frame into the short tag that some protocols put first, and what may be JSON.
func jsonIn(frame []byte) (tag, data []byte) {
	data = bytes.TrimLeft(frame, "0123456789abcdef:")
	tag = frame[:len(frame)-len(data)]
	if len(data) == 0 || data[0] != '{' && data[0] != '[' && (data[0] != '"' || !bytes.HasSuffix(tag, []byte(":"))) {
		return nil, nil
	}
	return tag, bytes.TrimRight(data, "\x1e\r\n ")
}
