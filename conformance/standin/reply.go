package standin

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// A request is what a page sends for a reply.
type request struct {
	Choices
	ID, Text, Conversation string
	Files                  []string
	// Resume names the rest of an earlier reply, in place of all the above.
	Resume string
}

// A reply plays beats to one connection.
type reply struct {
	site   *Site
	markup *Markup
	prompt Prompt
	beats  []Beat

	ctx    context.Context
	write  func(frame string)
	status int

	begun, ended, broken, hungUp bool
}

func (r *reply) play(ctx context.Context, write func(string)) {
	r.ctx, r.write, r.ended = ctx, write, false
	for len(r.beats) > 0 && !r.ended && ctx.Err() == nil {
		beat := r.beats[0]
		r.beats = r.beats[1:]
		beat(r)
	}
	if !r.ended && r.status == http.StatusOK {
		r.frame(r.markup.Stream.Done)
	}
}

// begin tells the page, once, that the prompt was taken.
func (r *reply) begin() {
	if !r.begun && r.status == http.StatusOK {
		r.begun = true
		r.cue("start", r.prompt.Conversation, 0)
	}
}

func (r *reply) frame(frame string) {
	r.begin()
	r.write(frame)
}

// cue directs the page. In server-sent events its frame is a comment.
func (r *reply) cue(name, text string, d time.Duration) {
	r.frame(":" + marshal(map[string]any{"cue": name, "text": text, "ms": d.Milliseconds()}))
}

func (r *reply) say(markdown string) {
	r.remember(markdown)
	r.frame(fill(r.markup.Stream.Text, markdown))
}

// remember adds to the answer in the conversation's history.
func (r *reply) remember(markdown string) {
	r.site.locked(func() {
		history := r.site.chats[r.prompt.Conversation]
		for i := range history {
			if history[i].ID == r.prompt.id {
				history[i].Answer += markdown
			}
		}
	})
}

// suspend ends this connection and keeps the remaining beats for another.
func (r *reply) suspend(cue string) {
	r.begin()
	token, rest := rand.Text(), *r
	r.site.locked(func() { r.site.suspended[token] = &rest })
	r.cue(cue, token, 0)
	r.ended = true
}

func (s *Site) serveStream(w http.ResponseWriter, req *http.Request) {
	body, err := io.ReadAll(req.Body)
	if err != nil {
		return
	}
	r, err := s.receive(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	framing, headed := r.markup.Stream.Framing, false
	r.play(req.Context(), func(frame string) {
		if !headed {
			headed = true
			w.Header().Set("Content-Type", contentType(framing))
			w.WriteHeader(r.status)
		}
		_, _ = w.Write(encode(framing, frame)) // a page that left cancels the context
		_ = http.NewResponseController(w).Flush()
	})
	if r.broken {
		panic(http.ErrAbortHandler)
	}
	if r.markup.Stream.Abort && !r.ended && r.status == http.StatusOK {
		<-req.Context().Done()
	}
}

func (s *Site) serveSocket(w http.ResponseWriter, req *http.Request) {
	conn, err := websocket.Accept(w, req, &websocket.AcceptOptions{OriginPatterns: []string{"*"}})
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	ctx := req.Context()
	for {
		_, body, err := conn.Read(ctx)
		if err != nil {
			return
		}
		r, err := s.receive(body)
		if err != nil {
			return
		}
		r.play(ctx, func(frame string) { _ = conn.Write(ctx, websocket.MessageText, []byte(frame)) })
		if r.hungUp {
			_ = conn.Close(websocket.StatusNormalClosure, "")
		}
		if r.broken || r.hungUp {
			return
		}
	}
}

func contentType(framing string) string {
	switch framing {
	case "sse":
		return "text/event-stream"
	case "connect":
		return "application/connect+json"
	default:
		return "application/json"
	}
}

func encode(framing, frame string) []byte {
	switch framing {
	case "sse":
		return []byte(frame + "\n\n")
	case "connect":
		return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(frame))), frame...)
	default:
		return []byte(frame + "\n")
	}
}

func fill(shape, text string) string { return strings.Replace(shape, "{{text}}", marshal(text), 1) }

func marshal(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
