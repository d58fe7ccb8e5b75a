package interp

import (
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// tapeBytes bounds what a tape keeps of all transfers together.
const tapeBytes = 32 << 20

// A Transfer is a script's request, a WebSocket or an EventSource.
type Transfer struct {
	URL, MIME string
	Status    int
	// Socket and Events mark a WebSocket and an EventSource. Each of their pieces is one frame.
	Socket, Events bool
	Started, Ended time.Time
	Broken         bool
	Sent, Received []Piece

	streamed bool
}

// A Piece is some of a transfer's content.
type Piece struct {
	At   time.Time
	Data string
}

// A Tape records a page's traffic, so that a caller can find out what carries a reply.
type Tape struct {
	mu        sync.Mutex
	transfers []*Transfer
	byID      map[string]*Transfer
	// reading is set once content is wanted.
	reading bool
	size    int
}

// Record starts a tape, which notes addresses and times until Listen is called.
func (s *Session) Record() *Tape {
	t := &Tape{byID: map[string]*Transfer{}}
	s.tape.Store(t)
	return t
}

// Listen makes the tape keep content from now on.
func (t *Tape) Listen() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.reading = true
}

// Transfers returns what has been recorded, in order of starting.
func (t *Tape) Transfers() []Transfer {
	t.mu.Lock()
	defer t.mu.Unlock()
	all := make([]Transfer, len(t.transfers))
	for i, each := range t.transfers {
		all[i] = *each
		all[i].Sent, all[i].Received = slices.Clip(each.Sent), slices.Clip(each.Received)
	}
	return all
}

func (t *Tape) start(id string, transfer *Transfer) {
	if t.byID[id] == nil {
		transfer.Started = time.Now()
		t.byID[id], t.transfers = transfer, append(t.transfers, transfer)
	}
}

// change edits a transfer if it is on the tape.
func (t *Tape) change(id string, edit func(*Transfer)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if transfer := t.byID[id]; transfer != nil {
		edit(transfer)
	}
}

func (t *Tape) keep(pieces *[]Piece, data []byte) {
	if t.reading && len(data) > 0 && t.size+len(data) <= tapeBytes {
		t.size += len(data)
		*pieces = append(*pieces, Piece{time.Now(), string(data)})
	}
}

func (t *Tape) handle(page *rod.Page, event *rod.Message) {
	var (
		sent     requestSent
		response responseReceived
		data     dataReceived
		finished loadingFinished
		failed   loadingFailed
		created  socketCreated
		out      frameSent
		in       frameReceived
		message  eventReceived
		closed   socketClosed
	)
	switch {
	case event.Load(&sent) && sent.scripted():
		transfer := &Transfer{URL: sent.Request.URL, Events: sent.Type == "EventSource"}
		t.mu.Lock()
		t.start(sent.RequestID, transfer)
		t.keep(&transfer.Sent, []byte(sent.Request.PostData))
		t.mu.Unlock()
	case event.Load(&created):
		t.mu.Lock()
		t.start(created.RequestID, &Transfer{URL: created.URL, Socket: true})
		t.mu.Unlock()
	case event.Load(&response):
		t.responded(page, &response)
	case event.Load(&data):
		t.change(data.RequestID, func(x *Transfer) {
			if x.streamed {
				t.keep(&x.Received, data.Data)
			}
		})
	case event.Load(&message):
		t.change(message.RequestID, func(x *Transfer) { t.keep(&x.Received, message.data()) })
	case event.Load(&out):
		t.change(out.RequestID, func(x *Transfer) { t.keep(&x.Sent, socketFrame(out).data()) })
	case event.Load(&in):
		t.change(in.RequestID, func(x *Transfer) { t.keep(&x.Received, socketFrame(in).data()) })
	case event.Load(&finished):
		t.finished(page, finished.RequestID)
	case event.Load(&failed):
		t.change(failed.RequestID, func(x *Transfer) { x.Ended, x.Broken = time.Now(), !failed.Canceled })
	case event.Load(&closed):
		t.change(closed.RequestID, func(x *Transfer) { x.Ended = time.Now() })
	}
}

func (t *Tape) responded(page *rod.Page, e *responseReceived) {
	read := false
	t.change(e.RequestID, func(x *Transfer) {
		x.Status, x.MIME, read = int(e.Response.Status), e.Response.MimeType, t.reading && !x.Events
	})
	if !read {
		return
	}
	if content, err := (proto.NetworkStreamResourceContent{RequestID: proto.NetworkRequestID(e.RequestID)}).Call(page); err == nil {
		t.change(e.RequestID, func(x *Transfer) {
			x.streamed = true
			t.keep(&x.Received, content.BufferedData)
		})
	}
}

func (t *Tape) finished(page *rod.Page, id string) {
	var data []byte
	unread, at := false, time.Now()
	t.change(id, func(x *Transfer) { unread = t.reading && len(x.Received) == 0 })
	if unread {
		if body, err := (proto.NetworkGetResponseBody{RequestID: proto.NetworkRequestID(id)}).Call(page); err == nil {
			data = payload(body.Body, body.Base64Encoded)
		}
	}
	t.change(id, func(x *Transfer) {
		x.Ended = at
		t.keep(&x.Received, data)
	})
}
