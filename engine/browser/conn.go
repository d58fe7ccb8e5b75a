package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"
)

// A wire carries whole messages. One goroutine reads and one writes; close
// ends both.
type wire interface {
	read() ([]byte, error)
	write(message []byte) error
	close()
}

// A conn is the protocol client under rod. Unlike rod's own it never panics,
// honours deadlines while sending, and fails a call as soon as its window or
// the connection has gone.
type conn struct {
	ctx    context.Context // ends with the connection
	cancel context.CancelCauseFunc
	wire   wire
	out    chan []byte
	events chan *cdp.Event
	heard  atomic.Int64 // how many events there have been

	mu      sync.Mutex
	lastID  int
	pending map[int]pendingCall
	crashed sync.Map // of sessions
}

type pendingCall struct {
	session string
	reply   chan reply
}

type reply struct {
	result []byte
	err    error
}

func newConn(w wire) *conn {
	c := &conn{wire: w, out: make(chan []byte), events: make(chan *cdp.Event), pending: map[int]pendingCall{}}
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	go c.readAll()
	go c.writeAll()
	return c
}

func (c *conn) close() { c.fail(nil) }

// fail is close with the error for calls to give; nil for the usual one.
func (c *conn) fail(cause error) {
	c.cancel(cause)
	c.wire.close()
}

// Event implements rod.CDPClient.
func (c *conn) Event() <-chan *cdp.Event { return c.events }

// Call implements rod.CDPClient.
func (c *conn) Call(ctx context.Context, session, method string, params any) ([]byte, error) {
	if _, ok := ctx.Deadline(); !ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, callTimeout)
		defer cancel()
	}
	switch other := ctx.Value(insteadKey{method}).(type) {
	case nothing:
		return []byte("{}"), nil
	case proto.Request:
		params = other
	}
	call := pendingCall{session, make(chan reply, 1)}
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = call
	c.mu.Unlock()
	defer c.settle(id, reply{})

	message, err := encodeCall(id, session, method, params)
	if err != nil {
		return nil, err
	}
	if _, crashed := c.crashed.Load(session); crashed && method != "Page.navigate" && method != "Page.reload" {
		return nil, ErrCrashed
	}
	if ctx.Err() != nil { // a select could still choose to send
		return nil, c.failure(ctx)
	}
	select {
	case c.out <- message:
	case <-ctx.Done():
		return nil, c.failure(ctx)
	case <-c.ctx.Done():
		return nil, c.failure(ctx)
	}
	if ctx.Value(noWaitKey{}) == method {
		return []byte("{}"), nil
	}
	select {
	case r := <-call.reply:
		return r.result, r.err
	case <-ctx.Done():
	case <-c.ctx.Done():
	}
	select {
	case r := <-call.reply: // it came just before the end
		return r.result, r.err
	default:
		return nil, c.failure(ctx)
	}
}

func (c *conn) failure(ctx context.Context) error {
	if c.ctx.Err() == nil {
		return ctx.Err()
	}
	if cause := context.Cause(c.ctx); !errors.Is(cause, context.Canceled) {
		return cause
	}
	return unavailable("%w", ErrDisconnected).WithFix("run the command again: awa starts a new browser if this one has ended")
}

type noWaitKey struct{}

// NoWait makes calls of the method return once they are sent. They still take
// effect before the session's later calls.
func NoWait(ctx context.Context, method string) context.Context {
	return context.WithValue(ctx, noWaitKey{}, method)
}

type insteadKey struct{ method string }

type nothing struct{}

// instead has the request sent in place of rod's own call of that method.
func instead(ctx context.Context, request proto.Request) context.Context {
	return context.WithValue(ctx, insteadKey{request.ProtoReq()}, request)
}

// without leaves out rod's own call of a method.
func without(ctx context.Context, method string) context.Context {
	return context.WithValue(ctx, insteadKey{method}, nothing{})
}

func (c *conn) settle(id int, r reply) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if call, ok := c.pending[id]; ok {
		delete(c.pending, id)
		call.reply <- r
	}
}

// abandon fails the calls of a session, which the browser will never answer.
func (c *conn) abandon(session string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for id, call := range c.pending {
		if session != "" && call.session == session {
			delete(c.pending, id)
			call.reply <- reply{err: err}
		}
	}
}

func (c *conn) writeAll() {
	for {
		select {
		case message := <-c.out:
			if c.wire.write(message) != nil {
				c.close()
			}
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *conn) readAll() {
	defer close(c.events)
	defer c.close()
	for {
		message, err := c.wire.read()
		if err != nil || c.receive(message) != nil {
			return
		}
	}
}

func (c *conn) receive(message []byte) error {
	if id, rest, ok := cutID(message); ok {
		body, _ := cutSession(rest)
		if result, ok := bytes.CutPrefix(body, []byte(`,"result":`)); ok && bytes.HasSuffix(result, []byte("}")) {
			c.settle(id, reply{result: result})
			return nil
		}
	}
	var m struct {
		cdp.Response
		cdp.Event
	}
	if err := json.Unmarshal(message, &m); err != nil {
		return err
	}
	switch {
	case m.Error != nil && m.Error.Code == cdp.ErrSessionNotFound.Code:
		c.settle(m.ID, reply{err: fmt.Errorf("%w: %w", ErrGone, m.Error)})
	case m.Error != nil && m.Error.Message == "Target crashed":
		c.settle(m.ID, reply{err: ErrCrashed})
	case m.Error != nil:
		c.settle(m.ID, reply{err: m.Error})
	case m.ID != 0:
		c.settle(m.ID, reply{result: m.Result})
	default:
		switch m.Method {
		case "Target.detachedFromTarget":
			c.crashed.Delete(sessionIn(message))
			c.abandon(sessionIn(message), ErrGone)
		case "Inspector.targetCrashed":
			c.crashed.Store(m.SessionID, true)
			c.abandon(m.SessionID, ErrCrashed)
		case "Inspector.targetReloadedAfterCrash":
			c.crashed.Delete(m.SessionID)
		}
		c.heard.Add(1)
		select {
		case c.events <- &m.Event:
		case <-c.ctx.Done():
		}
	}
	return nil
}
