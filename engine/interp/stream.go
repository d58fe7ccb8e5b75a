package interp

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-rod/rod"

	"github.com/awa-cli/awa/dsl"
)

// maxReceipt is the size of the largest response that cannot be a streamed reply.
const maxReceipt = 64

// A stream is a request or socket that may carry the reply.
type stream struct {
	id, url string
	rule    *dsl.Stream // nil for one that the recipe does not name
	// A socket is a WebSocket, or an EventSource that outlives the reply.
	socket, webSocket bool
	standing          bool // the socket was there before the prompt
	carries           bool // it holds the prompt
	sure              bool // it looks like a reply: an event stream, or a response that broke off
	overheard         bool // only its text can show that it is the reply's
	events            bool // it calls itself a stream of frames
	envelopes         bool // its frames are not lines
	plain             bool // it calls itself one JSON document
	whole             bool // its length was known from the start

	open, done, failed bool
	broken             bool // its connection did
	torn               bool // it ended inside a frame
	marked             bool // it has had the recipe's end mark
	closing            bool // it has ended with a common end mark
	status             int
	activeAt           time.Time

	read   bool // its whole content has been, or is being, read
	line   []byte
	lines  int
	saw    []dsl.Pattern
	heard  transcript
	answer []*thread // those that have held the page's text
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
	n.armed, n.wrote, n.needle, n.streams, n.carrier = true, false, needle, nil, nil
	n.watchesSockets = knowsNoEnd(n.rules)
	if quoted := strconv.Quote(prompt[:min(len(prompt), 40)]); len(needle) < 12 && !strings.Contains(quoted, `\`) {
		// Short words are everywhere, so the phrase must do. A very short prompt counts only whole.
		if n.needle = quoted; len(prompt) > 8 {
			n.needle = strings.Trim(quoted, `"`)
		}
	}
}

// named reports whether one of the recipe's own streams is doing its job.
func (n *network) named() bool {
	return slices.ContainsFunc(n.streams, func(s *stream) bool { return s.rule != nil && !s.failed && (!s.socket || s.carries) })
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
	if r != nil && r.scripted && e.Response.Status == http.StatusOK {
		r.text = strings.HasPrefix(e.Response.MimeType, "text/") || strings.Contains(e.Response.MimeType, "json")
		r.events, r.endless = events, header(e.Response.Headers, "Content-Length") == ""
		if s == nil && r.after {
			s = n.overhear(e.RequestID)
		}
	}
	if s == nil {
		return nil
	}
	s.status, s.activeAt, s.sure, s.events = int(e.Response.Status), time.Now(), events, events
	length, err := strconv.Atoi(header(e.Response.Headers, "Content-Length"))
	s.whole = !events && (err == nil || s.status == http.StatusNoContent)
	// A mere receipt may never be read, and then no end is ever reported.
	s.open = s.open && !(s.whole && length <= maxReceipt)
	s.plain = e.Response.MimeType == "application/json"
	if s.status >= http.StatusBadRequest {
		s.open, s.failed = false, true
	}
	n.changed()
	return n.follow(page, s)
}

// overhear adds a response that gives no sign of being the reply, if it could be, and no named stream is.
func (n *network) overhear(id string) *stream {
	r := n.pending[id]
	if !n.armed || r == nil || !r.text || r.kind == "EventSource" || n.named() {
		return nil
	}
	// Once a stream has been lost, a page may fetch the rest in one piece.
	if !r.endless && !slices.ContainsFunc(n.streams, func(s *stream) bool { return s.broken || s.socket && !s.open }) {
		return nil
	}
	return n.add(&stream{id: id, url: r.url, overheard: true, events: r.events, status: r.status})
}

func (n *network) streamFailed(e loadingFailed) {
	if s := n.find(e.RequestID); s != nil {
		n.close(s, !e.Canceled)
	}
}

// close ends a stream. Pages abort their own request once they have all they
// need, so only a broken connection or a missing end mark is a failure.
func (n *network) close(s *stream, broken bool) {
	if s.torn = s.heard.frames > 0 && torn(s.line); !s.torn {
		n.flush(s)
	} else {
		n.match(s, s.line)
	}
	// Telemetry does not break off in the middle of its response.
	if s.broken = broken; broken && s.status == http.StatusOK && !(s.overheard && s.read) {
		s.sure, s.overheard = true, false
	}
	// One document has no end frame.
	unmarked := s.read && s.rule != nil && s.rule.Done != "" && !s.whole && !(s.plain && s.lines == 1)
	s.open, s.activeAt = false, time.Now()
	s.failed = s.status >= http.StatusBadRequest || (!s.done && !s.closing && (broken || unmarked))
	s.done = !s.failed
	n.changed()
}
