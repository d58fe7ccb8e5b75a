package interp

import (
	"bytes"
	"net/http"
	"slices"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// maxFrame is how much of a response is held while its frame's end is awaited.
const maxFrame = 4 << 20

// follow returns the call that starts reading a response as it arrives, if it is worth reading.
func (n *network) follow(page *rod.Page, s *stream) func() {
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
	return s.rule != nil || s.status == http.StatusOK && (s.events || !n.named())
}

func (n *network) received(page *rod.Page, e dataReceived) func() {
	if s := n.find(e.RequestID); s != nil {
		s.activeAt = time.Now()
		n.feed(s, e.Data)
	} else if s := n.overhear(e.RequestID); s != nil {
		return n.follow(page, s) // it was open before the prompt
	}
	return nil
}

func (n *network) feed(s *stream, data []byte) {
	// No text starts with a zero.
	if s.envelopes = s.envelopes || s.lines == 0 && len(s.line) == 0 && bytes.HasPrefix(data, []byte{0}); s.envelopes {
		n.feedEnvelopes(s, data)
		return
	}
	for len(data) > 0 {
		line, rest, whole := bytes.Cut(data, []byte("\n"))
		if s.line = append(s.line, line...); whole || len(s.line) > maxFrame {
			n.flush(s)
		}
		data = rest
	}
}

func (n *network) feedEnvelopes(s *stream, data []byte) {
	s.events, s.line = true, append(s.line, data...)
	for message, rest, ok := enveloped(s.line); ok; message, rest, ok = enveloped(rest) {
		s.heard.add(message, "", s.marked || s.closing)
		n.match(s, message)
		s.line = rest
	}
	if len(s.line) > maxFrame {
		s.envelopes = false
		n.flush(s)
	}
}

func (n *network) flush(s *stream) {
	line := bytes.TrimSuffix(s.line, []byte("\r"))
	s.line = s.line[:0]
	if len(line) > 0 {
		s.heard.addLine(line, s.events, s.marked || s.closing)
		n.match(s, line)
	}
}

// match looks in a line or frame for an end mark, and for what the recipe asks about.
func (n *network) match(s *stream, line []byte) {
	if len(line) == 0 {
		return
	}
	s.lines++
	// In a socket, more may follow such a mark: it can end one part of the reply.
	if closing := closesStream(line) || s.closing && !s.socket; closing != s.closing {
		s.closing = closing
		n.changed()
	}
	if s.rule == nil {
		return
	}
	if !s.done && s.rule.Done != "" && s.rule.Done.Regexp().Match(line) {
		s.done, s.marked = true, true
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
