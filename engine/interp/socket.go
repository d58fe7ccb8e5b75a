package interp

import (
	"bytes"
	_ "embed"
	"slices"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
)

//go:embed sockets.js
var socketsJS string

// A socketEnd is how the page's latest WebSocket to close did so, if sockets.js saw it.
type socketEnd string

const (
	unknownEnd socketEnd = ""
	brokenEnd  socketEnd = "broken"
)

// A socket is a WebSocket or EventSource whose opening was seen.
type socket struct {
	url   string
	after bool // it was opened after arming
}

// watchSockets has the page report how its sockets end. That is the one thing
// which a page could notice, so it is kept for replies that have no better sign.
func watchSockets(page *rod.Page) {
	_, _ = proto.RuntimeEvaluate{Expression: socketsJS}.Call(page) // without it, their ends are unknown
}

// knowsNoEnd reports whether no stream of a recipe can show where a reply ends.
func knowsNoEnd(rules []dsl.Stream) bool {
	return !slices.ContainsFunc(rules, func(r dsl.Stream) bool { return r.URL != "" || r.Done != "" })
}

// handleOther takes the events of sockets, and of the browser's log.
func (n *network) handleOther(page *rod.Page, event *rod.Message) func() {
	var (
		created  socketCreated
		sent     frameSent
		received frameReceived
		closed   socketClosed
		message  eventReceived
		logged   logEntry
	)
	suspect := false // a socket with no known end may be about to carry the reply
	switch {
	case event.Load(&created):
		n.sockets[created.RequestID] = socket{created.URL, n.armed}
		suspect = n.armed && n.ruleFor(created.URL, true) == nil
	case event.Load(&logged):
		if logged.Entry.Source == "network" && logged.Entry.Level == "error" {
			n.failures = append(n.failures, logged)
		}
	case !n.armed:
	case event.Load(&sent):
		n.wrote = true
		s := n.socketFor(sent.RequestID, n.holdsPrompt(string(socketFrame(sent).data())), nil)
		suspect = s.carries && (s.rule == nil || s.rule.Done == "")
	case event.Load(&received):
		data := socketFrame(received).data()
		s := n.socketFor(received.RequestID, false, data)
		s.webSocket = true
		s.heard.add(data, "", s.marked)
		n.socketReceived(s, data)
	case event.Load(&message):
		// An EventSource that outlives the reply is named, and read, as a socket.
		if s := n.find(message.RequestID); s == nil || s.socket {
			s = n.socketFor(message.RequestID, false, message.data())
			s.heard.event = message.EventName
			s.heard.add([]byte(message.Data), "", s.marked)
			n.socketReceived(s, message.data())
		}
	case event.Load(&closed):
		if s := n.find(closed.RequestID); s != nil && s.open {
			n.close(s, s.rule != nil && s.rule.Done != "")
		}
	}
	if !suspect || n.watchesSockets || n.named() {
		return nil
	}
	n.watchesSockets = true
	return func() { watchSockets(page) }
}

// socketFor returns the stream of a socket that has sent the prompt, or received a frame.
func (n *network) socketFor(id string, carries bool, received []byte) *stream {
	opened, known := n.sockets[id]
	s := n.find(id)
	if s == nil {
		s = n.add(&stream{id: id, rule: n.ruleFor(opened.url, true), socket: true, overheard: true, standing: !opened.after})
	}
	if !known && s.rule == nil {
		// It was opened before this session began to watch, so only its frames can tell.
		if i := slices.IndexFunc(n.rules, func(r dsl.Stream) bool {
			return r.Socket != "" && (carries || r.Done != "" && r.Done.Regexp().Match(received))
		}); i >= 0 {
			s.rule = &n.rules[i]
		}
	}
	if s.overheard && s.rule != nil || carries && !s.carries {
		s.overheard, s.carries = false, s.carries || carries
		n.changed()
	}
	return s
}

func (n *network) socketReceived(s *stream, data []byte) {
	s.activeAt = time.Now()
	n.match(s, bytes.TrimSuffix(data, []byte("\r")))
}
