package interp

import (
	"bytes"
	"encoding/base64"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
)

// commonEnd matches the frames with which streams of any site say that they
// are whole. A site that adopts one has not broken off.
var commonEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(data: ?)?\[DONE\]|^event: ?(done|end)\b|^(data: ?)?\{[^{]*"((type|event)": ?"(done|end|complete)"|done": ?true)`)
})

// maxReceipt is the size of the largest response that cannot be a streamed reply.
const maxReceipt = 64

// A stream is a request or socket that carries the reply.
type stream struct {
	id, url string
	rule    *dsl.Stream // nil for one that the recipe does not name
	socket  bool
	carries bool // it holds the prompt
	sure    bool // it looks like a reply: an event stream, or a response that broke off
	whole   bool // its length was known from the start
	plain   bool // it calls itself one JSON document

	open, done, failed bool
	closing            bool // it has ended with a common end mark
	lines              int
	status             int
	activeAt           time.Time
	read               bool // its whole content has been, or is being, read
	line               []byte
	saw                []dsl.Pattern
}

// streamState is what a look knows of the reply's streams.
type streamState struct {
	dsl.Request
	version int
	id, url string // of the latest stream, if that is a request
	saw     []dsl.Pattern
	proves  bool // the prompt has left
	wrote   bool // something has left
	sure    bool // the latest stream is known to be the reply's
	// undelivered says that every request seen to hold the prompt has failed.
	undelivered bool
	// binding streams keep the reply unfinished while open; others only make awa wait longer.
	binding bool
	silent  time.Duration
}

// watchFor makes the network look for the patterns that c asks about.
func (n *network) watchFor(c *dsl.Cond) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, q := range (needs{}).and(c) {
		if p := dsl.Pattern(q.Arg); q.Func == "request.saw" && !slices.Contains(n.patterns, p) {
			n.patterns = append(n.patterns, p)
		}
	}
}

// arm starts to look for the streams of a prompt that is about to be sent.
func (n *network) arm(prompt string) {
	// The longest plain word near the start reads the same in every encoding.
	var needle string
	for word := range strings.FieldsFuncSeq(prompt[:min(len(prompt), 500)], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) > len(needle) {
			needle = word
		}
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.armed, n.wrote, n.needle, n.streams = true, false, needle, nil
	if quoted := strconv.Quote(prompt[:min(len(prompt), 40)]); len(needle) < 12 && !strings.Contains(quoted, `\`) {
		// Short words are everywhere, so the phrase must do. A very short prompt counts only whole.
		if n.needle = quoted; len(prompt) > 8 {
			n.needle = strings.Trim(quoted, `"`)
		}
	}
}

// rank orders streams by how well attested it is that they carry the reply, best first.
func (s *stream) rank() int {
	return slices.Index([]bool{s.rule != nil, s.sure, s.carries, true}, true)
}

func (n *network) stream() streamState {
	n.mu.Lock()
	defer n.mu.Unlock()
	state := streamState{version: n.version, wrote: n.wrote}
	// The best-attested kind of stream speaks, and within a kind the latest.
	var last *stream
	delivered := false
	for _, s := range n.streams {
		state.proves = state.proves || s.carries || (s.rule != nil && !s.socket)
		delivered = delivered || s.carries && !s.failed
		if last == nil || s.rank() <= last.rank() {
			last = s
		}
	}
	if last == nil {
		return state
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
	state.Failed = last.failed && !state.Open && (last.rule != nil || last.sure || state.undelivered && last.status >= http.StatusBadRequest)
	state.saw, state.silent = slices.Clone(last.saw), time.Since(last.activeAt)
	if !last.socket {
		state.id, state.url = last.id, last.url
	}
	return state
}

func (n *network) find(id string) *stream {
	for _, s := range slices.Backward(n.streams) {
		if s.id == id {
			return s
		}
	}
	return nil
}

func (n *network) add(s *stream) *stream {
	s.open, s.activeAt = true, time.Now()
	n.streams = append(n.streams, s)
	n.changed()
	return s
}

func (n *network) ruleFor(address string, socket bool) *dsl.Stream {
	for i, rule := range n.rules {
		pattern := rule.URL
		if socket {
			pattern = rule.Socket
		}
		if pattern == "" {
			continue
		}
		if bare, _, _ := strings.Cut(address, "?"); pattern.Regexp().MatchString(bare) || pattern.Regexp().MatchString(address) {
			return &n.rules[i]
		}
	}
	return nil
}

func (n *network) holdsPrompt(body string) bool {
	return n.needle != "" && (strings.Contains(body, n.needle) || `"`+body+`"` == n.needle)
}

func (n *network) formHoldsPrompt(form string) bool {
	values, _ := url.ParseQuery(form) // what cannot be parsed is no form
	for _, list := range values {
		if slices.ContainsFunc(list, n.holdsPrompt) {
			return true
		}
	}
	return false
}

func (n *network) streamStarted(e *requestSent, writes bool) {
	if e.Type == "Document" || e.Type == "Ping" || e.Type == "Preflight" {
		return
	}
	// The browser leaves out a body that is longer than it was asked to report.
	long := e.Request.HasPostData && e.Request.PostData == "" && !isUpload(e) && strings.Contains(header(e.Request.Headers, "Content-Type"), "json")
	_, query, _ := strings.Cut(e.Request.URL, "?")
	carries := writes && (long || n.holdsPrompt(e.Request.PostData) || n.formHoldsPrompt(e.Request.PostData)) || e.Type == "EventSource" && n.formHoldsPrompt(query)
	if rule := n.ruleFor(e.Request.URL, false); rule != nil || carries {
		n.add(&stream{id: e.RequestID, url: e.Request.URL, rule: rule, carries: carries})
	}
}

func (n *network) streamResponded(page *rod.Page, e *responseReceived, r *request) func() {
	events := strings.Contains(e.Response.MimeType, "event-stream") || strings.Contains(e.Response.MimeType, "ndjson")
	s := n.find(e.RequestID)
	// Whatever streams in after the prompt has gone may be the reply.
	if s == nil && r != nil && r.after && (events || r.writes && e.Response.Status == http.StatusOK && header(e.Response.Headers, "Content-Length") == "") {
		s = n.add(&stream{id: e.RequestID, url: r.url})
	}
	if s == nil {
		return nil
	}
	s.status, s.activeAt, s.sure = int(e.Response.Status), time.Now(), events
	length, err := strconv.Atoi(header(e.Response.Headers, "Content-Length"))
	s.whole = !events && (err == nil || s.status == http.StatusNoContent)
	// A mere receipt may never be read, and then no end is ever reported.
	s.open = s.open && !(s.whole && length <= maxReceipt)
	s.plain = e.Response.MimeType == "application/json"
	if s.status >= http.StatusBadRequest {
		s.open, s.failed = false, true
	}
	n.changed()
	if !n.reads(s) {
		return nil
	}
	return func() {
		content, err := proto.NetworkStreamResourceContent{RequestID: proto.NetworkRequestID(s.id)}.Call(page)
		if err != nil {
			return // it has ended already; streamFinished reads it
		}
		n.mu.Lock()
		defer n.mu.Unlock()
		s.read = true
		n.feed(s, content.BufferedData)
	}
}

func (n *network) reads(s *stream) bool {
	return s.rule != nil && (s.rule.Done != "" || len(n.patterns) > 0)
}

func (n *network) received(e dataReceived) {
	if s := n.find(e.RequestID); s != nil {
		s.activeAt = time.Now()
		n.feed(s, e.Data)
	}
}

func (n *network) feed(s *stream, data []byte) {
	for len(data) > 0 {
		line, rest, whole := bytes.Cut(data, []byte("\n"))
		if s.line = append(s.line, line...); whole || len(s.line) > 4<<20 {
			n.flush(s)
		}
		data = rest
	}
}

func (n *network) flush(s *stream) {
	line := bytes.TrimSuffix(s.line, []byte("\r"))
	s.line = s.line[:0]
	if len(line) == 0 {
		return
	}
	s.lines++
	// In a socket, more may follow such a mark: it can end one part of the reply.
	if closing := commonEnd().Match(line) || s.closing && !s.socket; closing != s.closing {
		s.closing = closing
		n.changed()
	}
	if s.rule == nil {
		return
	}
	if !s.done && s.rule.Done != "" && s.rule.Done.Regexp().Match(line) {
		s.done = true
		s.open = s.open && !s.socket
		n.changed()
	}
	for _, p := range n.patterns {
		if !slices.Contains(s.saw, p) && p.Regexp().Match(line) {
			s.saw = append(s.saw, p)
			n.changed()
		}
	}
}

func (n *network) streamFinished(page *rod.Page, id string) func() {
	s := n.find(id)
	if s == nil {
		return nil
	}
	if s.read || !n.reads(s) || s.status == 0 {
		n.close(s, false)
		return nil
	}
	return func() {
		body, err := proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(id)}.Call(page)
		n.mu.Lock()
		defer n.mu.Unlock()
		if err == nil && body.Body != "" {
			s.read = true
			n.feed(s, payload(body.Body, body.Base64Encoded))
		}
		n.close(s, false)
	}
}

func payload(text string, encoded bool) []byte {
	if !encoded {
		return []byte(text)
	}
	data, _ := base64.StdEncoding.DecodeString(text)
	return data
}

func (n *network) streamFailed(e loadingFailed) {
	if s := n.find(e.RequestID); s != nil {
		n.close(s, !e.Canceled)
	}
}

// close ends a stream. Pages abort their own request once they have all they
// need, so only a broken connection or a missing end mark is a failure.
func (n *network) close(s *stream, broken bool) {
	n.flush(s)
	// Telemetry does not break off in the middle of its response.
	s.sure = s.sure || broken && s.status == http.StatusOK
	// One document has no end frame.
	unmarked := s.read && s.rule.Done != "" && !s.whole && !(s.plain && s.lines == 1)
	s.open, s.activeAt = false, time.Now()
	s.failed = s.status >= http.StatusBadRequest || (!s.done && !s.closing && (broken || unmarked))
	s.done = !s.failed
	n.changed()
}
