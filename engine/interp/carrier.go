package interp

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
)

// streamState is what a look knows of the reply's streams.
type streamState struct {
	dsl.Request
	version int
	id, url string // of the latest stream, if that is a request
	saw     []dsl.Pattern
	proves  bool // the prompt has left
	wrote   bool // something has left
	sure    bool // the latest stream is known to be the reply's, or the reply is known to have all come
	// undelivered says that every request seen to hold the prompt has failed.
	undelivered bool
	// binding streams keep the reply unfinished while open; others only make awa wait longer.
	binding bool
	// writing says that the prompt's own response is open, in the middle of the answer.
	writing bool
	// retrying says that a stream is open which may make up for the failed one.
	retrying bool
	erred    bool // the stream failed with an error frame
	silent   time.Duration
	outdated bool // there may be news that has not been read
	// undrawn is prose that has arrived, and follows the end of the page's text.
	undrawn string
}

// stream judges the streams beside what the page has drawn, and what it says of its latest socket's end.
func (n *network) stream(drawn drawing, end socketEnd) streamState {
	n.mu.Lock()
	defer n.mu.Unlock()
	state, last := n.attested()
	current := n.trace(drawn)
	state.undrawn = undrawn(current, drawn)

	switch carrier := n.carrierBeside(last); {
	case carrier == nil:
	case carrier.cut(end):
		later := n.streams[slices.Index(n.streams, carrier)+1:]
		if !state.Failed && !state.binding && !slices.ContainsFunc(later, func(s *stream) bool { return s.makesUpFor(carrier, current, end) }) {
			state.Failed, state.Done = true, false
			state.retrying = slices.ContainsFunc(later, func(s *stream) bool { return s.open && !s.standing })
			state.erred = slices.ContainsFunc(carrier.heard.recent, reportsError)
		}
	case carrier.open && carrier.rule == nil && carrier.midText() && !n.endedSince(carrier.textStartedAt()):
		// Nothing has told the page that the reply is over.
		state.Open, state.silent = true, time.Since(carrier.activeAt)
		state.writing = carrier.carries && !carrier.socket && state.silent < silentFor
	case slices.Contains(current, carrier):
		state.sure = state.sure || carrier.carries && carrier.done && !carrier.socket || carrier.closing || carrier.endedAt() > 0
	}
	return state
}

// carrierBeside returns the stream whose end is the reply's, given the best-attested one. It may be nil.
func (n *network) carrierBeside(last *stream) *stream {
	// One that broke before it could be read has no text to be traced by.
	unread := slices.IndexFunc(n.streams, func(s *stream) bool { return s.carries && s.broken && s.status == http.StatusOK && !s.read })
	switch traced := n.carrier; {
	case last == nil:
	case traced == nil && last.rule == nil && unread >= 0:
		return n.streams[unread]
	case traced == nil && (last.rule != nil || last.carries && (last.socket || last.sure)):
		return last
	case traced != nil && traced.rule == nil && last.rule != nil && (last.open || last.activeAt.After(traced.textStartedAt())):
		return last // the other only mirrors it
	}
	return n.carrier
}

// rank orders streams by how well attested it is that they carry the reply, best first.
func (s *stream) rank() int {
	return slices.Index([]bool{s.rule != nil, s.sure, s.carries, !s.overheard, true}, true)
}

// attested judges streams without their text: the best-attested kind speaks, and within a kind the latest.
func (n *network) attested() (streamState, *stream) {
	state := streamState{version: n.version, wrote: n.wrote, outdated: n.calling}
	var last *stream
	delivered := false
	for _, s := range n.streams {
		state.proves = state.proves || s.carries || (s.rule != nil && !s.socket)
		delivered = delivered || s.carries && !s.failed
		if !s.overheard && (last == nil || s.rank() <= last.rank()) {
			last = s
		}
	}
	if last == nil {
		return state, nil
	}
	for _, s := range n.streams {
		if s.open && s.rank() == last.rank() && !(s.socket && s.closing) {
			state.Open = true
			// A request can stay open after its end mark, or with a body that the page never reads.
			state.binding = state.binding || (s.rule != nil && !s.socket && !s.done && !s.whole)
		}
	}
	state.Seen, state.Done, state.Status = true, last.done, last.status
	state.sure = last.rule != nil || last.sure
	// A request that merely holds the prompt may be the page's telemetry, which blockers fail all the time.
	state.undelivered = last.carries && !delivered
	state.Failed = last.failed && !state.Open && (state.sure || state.undelivered && last.status >= http.StatusBadRequest)
	state.saw, state.silent = slices.Clone(last.saw), time.Since(last.activeAt)
	if !last.socket {
		state.id, state.url = last.id, last.url
	}
	return state, last
}

// trace returns the streams that hold the end of the page's text. The first of
// them is the carrier: a later one may only repeat what a broken one had brought.
func (n *network) trace(drawn drawing) []*stream {
	holders := func(letters []byte) (found []*stream) {
		for _, s := range n.streams {
			if threads := s.heard.holding(letters); threads != nil {
				s.answer, found = threads, append(found, s)
			}
		}
		return found
	}
	current := holders(lastBytes(drawn.tail, telling))
	known := current
	if known == nil && n.carrier == nil {
		known = holders(drawn.head)
	}
	if known != nil {
		n.carrier = known[max(0, slices.IndexFunc(known, func(s *stream) bool { return s.rule != nil }))]
	}
	return current
}

// undrawn returns what follows the page's text, if every thread that holds that text goes on.
func undrawn(holders []*stream, drawn drawing) string {
	rest := ""
	for _, s := range holders {
		for _, t := range s.answer {
			more := t.after(drawn)
			if more == "" {
				return ""
			}
			if s.heard.hasLastWord(t) && (rest == "" || len(more) < len(rest)) {
				rest = more
			}
		}
	}
	return rest
}

// endedSince reports whether a response that a page could take for the reply's end has ended since then.
func (n *network) endedSince(at time.Time) bool {
	return slices.ContainsFunc(n.streams, func(s *stream) bool { return s.done && s.carries && s.activeAt.After(at) })
}

func (s *stream) textStartedAt() time.Time {
	if len(s.answer) == 0 {
		return s.activeAt
	}
	return slices.MinFunc(s.answer, func(a, b *thread) int { return a.startedAt.Compare(b.startedAt) }).startedAt
}

// midText reports whether the stream's latest frame was one more piece of an
// answer that comes in pieces. A frame that holds it all, as many last ones do, is not.
func (s *stream) midText() bool {
	return slices.ContainsFunc(s.answer, func(t *thread) bool { return t.pieces > 1 && t.answerFrame() == s.heard.frames }) && !s.heard.ended()
}

// endedAt returns the number of the frame that called the answer's message whole, or 0.
func (s *stream) endedAt() int {
	if s.answer == nil {
		return 0
	}
	since := s.heard.openedAt
	for _, t := range s.answer {
		since = max(since, t.answerFrame())
	}
	if i, _ := slices.BinarySearch(s.heard.ends, since); i < len(s.heard.ends) {
		return s.heard.ends[i]
	}
	return 0
}

// unfinished reports whether nothing in the stream could have been the reply's end.
func (s *stream) unfinished() bool {
	if slices.ContainsFunc(s.answer, func(t *thread) bool { return t.answerFrame() != s.heard.frames }) {
		return s.midText()
	}
	return s.heard.frames > 0 && !s.heard.ended()
}

// cut reports whether the stream that carries the reply stopped short of its end.
func (s *stream) cut(end socketEnd) bool {
	// In bare text, a line that looks like a frame is part of the answer.
	framed := s.heard.prose == 0 && (s.events || s.socket || s.heard.frames > 2)
	ended, late := s.endedAt(), 0
	if ended > 0 {
		late = max(0, s.heard.recentAt-ended)
	}
	switch {
	case framed && failsReply(s.heard.recent, late):
		return true
	case s.open:
		return false
	case framed && !s.marked && !s.closing && ended == 0 && (s.torn && s.unfinished() || s.heard.owesEnd()):
		return true
	case s.failed && !s.overheard:
		return true
	case s.marked:
		return false
	}
	dropped := s.broken
	if s.webSocket {
		// A socket that was there before the prompt is not meant to end with one reply.
		dropped = end == brokenEnd || end == unknownEnd && s.standing && s.answer != nil
	}
	return dropped && s.unfinished()
}

// makesUpFor reports whether a later stream may have brought what a cut one
// did not. The end of the page's text is in those that are current.
func (s *stream) makesUpFor(cut *stream, current []*stream, end socketEnd) bool {
	switch {
	case s.marked || s.rule != nil && !s.socket:
		return true // if it fails too, attested says so
	case s.heard.frames == 0 || s.cut(end):
		return false
	case s.heard.frames == 1 && s.closing:
		return true // there was no more to bring
	}
	path := func(s *stream) string { path, _, _ := strings.Cut(s.url, "?"); return path }
	grown := cut.answer != nil && !slices.Contains(current, cut)
	return grown || slices.Contains(current, s) && s.closing || s.carries && !s.socket && path(s) == path(cut)
}
