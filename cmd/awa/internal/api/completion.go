package api

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// writeTimeout keeps a client that has stopped reading from holding an ask.
const writeTimeout = 30 * time.Second

// A completion writes one response. A stream's headers wait for its first
// text, so that an earlier failure still gets its own status.
type completion struct {
	w       http.ResponseWriter
	chat    chat
	id      string
	created int64

	mu       sync.Mutex
	streamed strings.Builder
	finished bool
}

func newCompletion(w http.ResponseWriter, c chat) *completion {
	return &completion{w: w, chat: c, id: "chatcmpl-" + rand.Text(), created: time.Now().Unix()}
}

// piece streams the next part of the answer.
func (c *completion) piece(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.finished {
		c.delta(text)
	}
}

func (c *completion) finish(r *engine.Result) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.finished = true
	rest, continues := strings.CutPrefix(r.Answer, c.streamed.String())
	if r.Error == nil && !continues {
		err := fault.New(fault.AnswerInterrupted, "the site rewrote text that was already streamed").
			WithFix("repeat the request, which returns the final answer and sends nothing")
		err.Sent = fault.SentYes
		r = ways.Failed("", err)
	}
	switch {
	case r.Error != nil && c.streamed.Len() > 0:
		c.event(errorBody(r))
	case r.Error != nil:
		writeError(c.w, r)
	case c.chat.stream:
		c.delta(rest)
		c.event(c.body("chat.completion.chunk", object{"delta": object{}, "finish_reason": "stop"}, r))
		fmt.Fprint(c.w, "data: [DONE]\n\n")
	default:
		message := object{"role": "assistant", "content": r.Answer, "refusal": nil}
		writeJSON(c.w, http.StatusOK, c.body("chat.completion", object{"message": message, "finish_reason": "stop"}, r))
	}
}

func (c *completion) delta(text string) {
	if text == "" {
		return
	}
	delta := object{"content": text}
	if c.streamed.Len() == 0 {
		c.w.Header().Set("Content-Type", "text/event-stream")
		delta["role"] = "assistant"
	}
	c.streamed.WriteString(text)
	c.event(c.body("chat.completion.chunk", object{"delta": delta, "finish_reason": nil}, nil))
}

// body wraps a choice. What OpenAI's form has no place for goes under "awa".
// There is no "usage": a site does not say how many tokens it counted.
func (c *completion) body(kind string, choice object, r *engine.Result) object {
	choice["index"], choice["logprobs"] = 0, nil
	body := object{"id": c.id, "object": kind, "created": c.created, "model": cmp.Or(c.chat.model, "awa"), "choices": []object{choice}}
	if r != nil {
		body["awa"] = object{"provider": r.Provider, "sources": append([]engine.Source{}, r.Sources...), "meta": r.Meta, "ignored": append([]string{}, c.chat.ignored...)}
	}
	return body
}

// event drops its errors: a broken connection also cancels the request.
func (c *completion) event(v any) {
	data, _ := json.Marshal(v)
	control := http.NewResponseController(c.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	fmt.Fprintf(c.w, "data: %s\n\n", data)
	_ = control.Flush()
}
