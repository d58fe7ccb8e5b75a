package interp

import (
	"slices"
	"time"

	"github.com/go-rod/rod"

	"github.com/awa-cli/awa/dsl"
)

// handleOther takes the events of sockets, and of the browser's log.
func (n *network) handleOther(event *rod.Message) {
	var (
		created  socketCreated
		sent     frameSent
		received frameReceived
		closed   socketClosed
		message  eventReceived
		logged   logEntry
	)
	switch {
	case event.Load(&created):
		n.sockets[created.RequestID] = created.URL
	case event.Load(&logged):
		if logged.Entry.Source == "network" && logged.Entry.Level == "error" {
			n.failures = append(n.failures, logged)
		}
	case !n.armed:
	case event.Load(&sent):
		n.wrote = true
		n.socketFrame(socketFrame(sent), true)
	case event.Load(&received):
		n.socketFrame(socketFrame(received), false)
	case event.Load(&message):
		// An EventSource that outlives the reply is named, and read, as a socket.
		if s := n.find(message.RequestID); s == nil || s.socket {
			n.socketFrame(message.frame(), false)
		}
	case event.Load(&closed):
		if s := n.find(closed.RequestID); s != nil && s.open {
			n.close(s, s.rule != nil && s.rule.Done != "")
		}
	}
}

func (n *network) socketFrame(e socketFrame, sent bool) {
	data := payload(e.Response.PayloadData, e.Response.Opcode != 1)
	s := n.find(e.RequestID)
	if s == nil {
		address, known := n.sockets[e.RequestID]
		rule := n.ruleFor(address, true)
		carries := sent && n.holdsPrompt(string(data))
		if !known {
			// It was opened before this session began to watch, so only its frames can tell.
			if i := slices.IndexFunc(n.rules, func(r dsl.Stream) bool {
				return r.Socket != "" && (carries || !sent && r.Done != "" && r.Done.Regexp().Match(data))
			}); i >= 0 {
				rule = &n.rules[i]
			}
		}
		if rule == nil && !carries {
			return
		}
		s = n.add(&stream{id: e.RequestID, rule: rule, socket: true})
	}
	if sent {
		if !s.carries && n.holdsPrompt(string(data)) {
			s.carries = true
			n.changed()
		}
		return
	}
	s.activeAt, s.line = time.Now(), data
	n.flush(s)
}
