package browser

import (
	"bufio"
	"errors"
	"io"
	"maps"
	"math"
	"net"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// backlogLimit is how many bytes a client may leave unread before it is
// dropped. One message of any size always passes.
const backlogLimit = 128 << 20

// A relay shares the browser's one pipe among clients. Each gets a browser
// session of its own, so that it hears only its own events and its leaving
// undoes everything that it had attached, other than by a loan.
type relay struct {
	writing sync.Mutex
	pipe    io.Writer
	traffic atomic.Int64 // bytes since memory was last given back

	// returning keeps a session from being lent while it is put in order. It comes before mu.
	returning sync.Mutex

	mu       sync.Mutex
	lastID   int
	calls    map[int]relayedCall
	sessions map[string]*client
	loans    map[string]*loan // by session
}

type relayedCall struct {
	from     *client
	id       int         // as the client numbered it
	session  string      // empty for the pipe's own
	attached chan string // for a call of the relay's that opens a session
	answered func()      // if not nil, is called with the reply
}

// A client is one connection to the relay. What it has not yet read waits in
// its own queue, so that it delays no other.
type client struct {
	conn net.Conn
	wake chan struct{}

	mu      sync.Mutex
	session string // empty until a call needs it; only serveClient sets it
	queue   net.Buffers
	backlog int
}

func newRelay(pipe io.Writer) *relay {
	return &relay{pipe: pipe, calls: map[int]relayedCall{}, sessions: map[string]*client{}, loans: map[string]*loan{}}
}

// serve relays until the browser closes its pipe.
func (r *relay) serve(fromBrowser io.Reader, l net.Listener) {
	go r.accept(l)
	in := bufio.NewReaderSize(fromBrowser, frameBuffer)
	for {
		message, err := readFrame(in)
		if err != nil {
			return
		}
		r.traffic.Add(int64(len(message)))
		r.route(message)
	}
}

func (r *relay) accept(l net.Listener) {
	for {
		c, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // out of descriptors until a client leaves
			time.Sleep(pollInterval) //nolint:forbidigo // the system gives no notice of a free descriptor
			continue
		}
		go r.serveClient(&client{conn: c, wake: make(chan struct{}, 1)})
	}
}

// shrink gives memory back after large messages; an idle process would keep it.
func (r *relay) shrink() {
	if r.traffic.Load() > 1<<20 {
		r.traffic.Store(0)
		debug.FreeOSMemory()
	}
}

func (r *relay) serveClient(c *client) {
	defer r.drop(c)
	gone := make(chan struct{})
	defer close(gone)
	go c.flush(gone)

	in := bufio.NewReaderSize(c.conn, frameBuffer)
	for {
		message, err := readFrame(in)
		id, rest, ok := cutID(message)
		if err != nil || !ok {
			return
		}
		r.traffic.Add(int64(len(message)))
		body, session := cutSession(rest)
		switch method := methodOf(body); {
		case session != "":
		case method == "Browser.getVersion", method == "Target.getTargets": // they leave nothing to undo
		case r.lend(c, id, body):
			continue
		default:
			if session = r.browserSession(c); session == "" {
				return
			}
		}
		r.call(relayedCall{from: c, id: id, session: session, answered: r.noteCapture(session, body)}, body)
	}
}

// browserSession returns the client's own session, or "" if the browser refuses one.
func (r *relay) browserSession(c *client) string {
	if c.session == "" {
		session := r.attach(c, []byte(`,"method":"Target.attachToBrowserTarget"`))
		c.mu.Lock()
		defer c.mu.Unlock()
		c.session = session
	}
	return c.session
}

// attach makes a call that opens a session, whose events then go to the client.
func (r *relay) attach(c *client, body []byte) (session string) {
	attached := make(chan string, 1)
	r.call(relayedCall{from: c, attached: attached}, body)
	return <-attached
}

func (r *relay) detach(session string) {
	r.call(relayedCall{}, []byte(`,"method":"Target.detachFromTarget","params":{"sessionId":"`+session+`"}`))
}

func (r *relay) drop(c *client) {
	r.awaitCaptures(func(l *loan) bool { return l.borrower == c })
	r.takeBack(c)
	r.mu.Lock()
	maps.DeleteFunc(r.calls, func(_ int, call relayedCall) bool { return call.from == c })
	maps.DeleteFunc(r.sessions, func(_ string, owner *client) bool { return owner == c })
	r.mu.Unlock()
	if c.session != "" {
		r.detach(c.session)
	}
	_ = c.conn.Close()
}

// call sends body to the browser under an id of the relay's.
func (r *relay) call(call relayedCall, body []byte) {
	r.mu.Lock()
	r.lastID = r.lastID%math.MaxInt32 + 1
	id := r.lastID
	if call.from != nil {
		r.calls[id] = call
	}
	r.mu.Unlock()
	message := slices.Concat(beginning(id), body, ending(call.session), []byte{0})

	r.writing.Lock()
	defer r.writing.Unlock()
	_, _ = r.pipe.Write(message) // if the browser has ended, so will serve
}

// route hands a message of the browser's to the client that it is for.
func (r *relay) route(message []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if id, rest, ok := cutID(message); ok {
		call, ok := r.calls[id]
		delete(r.calls, id)
		if call.answered != nil {
			call.answered()
		}
		switch {
		case !ok:
		case call.attached != nil:
			session := sessionIn(message)
			if session != "" {
				r.sessions[session] = call.from
			}
			call.attached <- session
		default:
			body, session := cutSession(rest)
			call.from.send(beginning(call.id), body, session)
		}
		return
	}
	body, session := cutSession(message)
	c := r.sessions[session]
	switch methodOf(body) {
	case "Target.attachedToTarget":
		if c != nil {
			r.sessions[sessionIn(message)] = c
		}
	case "Target.detachedFromTarget":
		ended := sessionIn(message)
		c = r.sessions[ended]
		delete(r.sessions, ended)
		delete(r.loans, ended)
	}
	if c != nil {
		c.send(nil, body, session)
	}
}

// send queues a message, in which the client's own session goes unnamed.
func (c *client) send(start, body []byte, session string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if session == c.session {
		session = ""
	}
	if c.backlog > backlogLimit {
		_ = c.conn.Close()
		return
	}
	c.queue = append(c.queue, start, body, append(ending(session), 0))
	c.backlog += len(body)
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *client) flush(gone <-chan struct{}) {
	for {
		select {
		case <-gone:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		queue := c.queue
		c.queue, c.backlog = nil, 0
		c.mu.Unlock()
		if _, err := queue.WriteTo(c.conn); err != nil {
			_ = c.conn.Close()
			return
		}
	}
}
