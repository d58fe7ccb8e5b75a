package interp

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"slices"
	"time"
)

const (
	// A transcript past these bounds gives no evidence about text.
	maxThreads    = 2000
	maxTranscript = 64 << 20
	// maxStrings is the most that a frame which adds to an answer holds.
	maxStrings = 100
)

// A transcript is what a stream has said, read with no knowledge of its site.
// It is evidence about the page's text, and never the answer.
type transcript struct {
	threads map[uint32]*thread
	frames  int // not counting those that only keep the connection alive
	prose   int // how many of them were not JSON
	size    int

	recent   [][]byte // excerpts of the last few frames
	recentAt int      // the number of the last of those
	owed     string   // see owedAfter
	openedAt int      // the number of the latest frame that left something owed
	ends     []int    // the numbers of the frames that called a message whole
	event    string   // the name given to the next frame
	previous [][]byte // the strings of the latest JSON frame
}

// addLine takes a line of a response. After the reply's end, over is set.
func (t *transcript) addLine(line []byte, events, over bool) {
	name, value, _ := bytes.Cut(line, []byte(":"))
	value = bytes.TrimPrefix(value, []byte(" "))
	switch {
	case string(name) == "data":
		t.add(value, "", over)
	case string(name) == "event":
		t.event = string(value)
	case !events:
		t.add(line, "\n", over)
	case !slices.Contains([]string{"", "id", "retry"}, string(name)):
		t.add(line, "", over)
	}
}

// add takes a frame. If that is bare text, separator follows it.
func (t *transcript) add(frame []byte, separator string, over bool) {
	event, described := t.event, excerpt(frame)
	if t.event = ""; event != "" && event != "message" {
		described = append([]byte("event: "+event+"\n"), described...)
	}
	if keepsAlive(described) {
		return
	}
	t.frames++
	const few = 4
	if t.owed = owedAfter(described, t.owed); t.owed != "" && owedAfter(described, "") != "" {
		t.openedAt = t.frames
	}
	if !over {
		t.recent = append(t.recent[max(0, len(t.recent)+1-few):], described)
		t.recentAt = t.frames
	}
	if t.size += len(frame); t.size > maxTranscript || len(t.threads) > maxThreads {
		t.threads, t.size = nil, maxTranscript
		return
	}
	shape := crc32.ChecksumIEEE([]byte(event))
	ends := event != "" && wholeEnd().MatchString(event)
	if tag, data := jsonIn(frame); json.Valid(data) {
		ends = t.addJSON(shape+crc32.ChecksumIEEE(tag)+1, data) || ends
	} else if !isEndWord(frame) {
		t.prose++
		t.extend(shape, append(slices.Clip(frame), separator...), nil)
	}
	if ends {
		t.ends = append(t.ends, t.frames)
	}
}

// addJSON adds each string to the thread of the frames that are the same but
// for that string, and for what holds a digit, as counters and ids do. It
// reports whether the frame ends a message.
func (t *transcript) addJSON(shape uint32, data []byte) (ends bool) {
	var (
		name                []byte
		values              [][]byte
		parts, ids, numbers []uint32
	)
	for len(values) <= maxStrings {
		between, quoted, rest := nextString(data)
		shape += uint32(bytes.Count(between, []byte("true")))                            //nolint:gosec // only a hash
		if number := figure(between); number != 0 && len(between) < len(":1700000000") { // longer ones are clocks
			numbers = append(numbers, number)
		}
		if data = bytes.TrimLeft(rest, " "); quoted == nil {
			break
		}
		part := crc32.Update(uint32(len(values)), crc32.IEEETable, quoted) //nolint:gosec // only a hash
		if bytes.HasPrefix(data, []byte(":")) {
			shape, name = shape+part, quoted[1:len(quoted)-1]
			continue
		}
		ends = ends || endsMessage(name, quoted[1:len(quoted)-1])
		id := figure(quoted)
		if id != 0 {
			part = 0
		}
		if bytes.Contains(quoted, []byte(":")) {
			id = 0 // a time of day
		}
		shape += part
		values, parts, ids = append(values, slices.Clone(quoted)), append(parts, part), append(ids, id)
	}
	if len(values) > maxStrings {
		return ends
	}
	for i, quoted := range values {
		key := shape - parts[i] + uint32(i) //nolint:gosec // only a hash
		if t.threads[key] == nil && i < len(t.previous) && bytes.Equal(quoted, t.previous[i]) {
			continue // it labels the frame
		}
		text := quoted[1 : len(quoted)-1]
		if bytes.Contains(text, []byte(`\`)) {
			var unquoted string
			_ = json.Unmarshal(quoted, &unquoted) // the frame is valid
			text = []byte(unquoted)
		}
		if nested := bytes.HasPrefix(text, []byte("[")) && len(text) > 16 && json.Valid(text); !nested && !isEndWord(text) {
			t.extend(key, text, slices.Concat(ids[:i], ids[i+1:], numbers[:min(len(numbers), maxStrings)]))
		}
	}
	t.previous = values
	return ends
}

// figure returns a hash of what holds a digit, and 0 for anything else.
func figure(data []byte) uint32 {
	if !slices.ContainsFunc(data, func(b byte) bool { return '0' <= b && b <= '9' }) {
		return 0
	}
	return crc32.ChecksumIEEE(data)
}

// nextString finds the first string in the rest of some valid JSON.
func nextString(data []byte) (before, quoted, after []byte) {
	start := bytes.IndexByte(data, '"')
	if start < 0 {
		return data, nil, nil
	}
	end := start + 1
	for ; data[end] != '"'; end++ {
		if data[end] == '\\' {
			end++
		}
	}
	return data[:start], data[start : end+1], data[end+1:]
}

// extend adds text to a thread. The figures are the numbers and ids of its frame.
func (t *transcript) extend(key uint32, text []byte, figures []uint32) {
	if len(text) == 0 {
		return
	}
	if t.threads == nil {
		t.threads = map[uint32]*thread{}
	}
	if t.threads[key] == nil {
		t.threads[key] = &thread{startedAt: time.Now()}
	}
	to := t.threads[key]
	// The protocols that owe an end number the blocks of a single answer.
	apart := t.openedAt == 0 && to.renumbered(figures) || len(t.ends) > 0 && t.ends[len(t.ends)-1] >= to.frame
	to.add(text, t.frames, apart)
}

// ended reports whether the latest frame may be the reply's last.
func (t *transcript) ended() bool {
	return len(t.recent) > 0 && endsReply(t.recent[len(t.recent)-1]) || endsReply([]byte("event: "+t.event))
}

// owesEnd reports whether the frames themselves say that more must come.
func (t *transcript) owesEnd() bool {
	return len(t.recent) > 0 && !t.ended() && (t.owed != "" || notYet().Match(t.recent[len(t.recent)-1]))
}

// holding returns the threads that hold some letters.
func (t *transcript) holding(letters []byte) []*thread {
	var found []*thread
	for _, each := range t.threads {
		if each.holds(letters) {
			found = append(found, each)
		}
	}
	return found
}

// hasLastWord reports whether no other text has been streamed since this thread's.
func (t *transcript) hasLastWord(of *thread) bool {
	for _, other := range t.threads {
		if other.frame > of.frame && other.streamed() {
			return false
		}
	}
	return true
}
