package standin

import (
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Site is one front end on one Server: its stagings, its conversations and
// its record. It is safe for concurrent use.
type Site struct {
	*Markup

	mu      sync.Mutex
	changed chan struct{} // closed and replaced at every change
	// era tells this test's pages, and their storage, from those before a Reset.
	era       string
	served    *Markup
	page      Page
	once      []Page
	scripts   []func(Prompt) []Beat
	chats     map[string][]Exchange
	suspended map[string]*reply
	receipts  map[string]chan struct{} // closed when the page reports the key
	record    Record
}

func newSite(m *Markup) *Site {
	s := &Site{Markup: m, changed: make(chan struct{}), receipts: map[string]chan struct{}{}}
	s.Reset()
	return s
}

// locked changes the site, and wakes whoever awaits a change.
func (s *Site) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	close(s.changed)
	s.changed = make(chan struct{})
}

// Reset forgets every staging, conversation and record, and what pages kept in storage.
func (s *Site) Reset() {
	s.locked(func() {
		s.era, s.served = rand.Text(), s.Markup
		s.page, s.once, s.scripts, s.record = Page{}, nil, nil, Record{}
		s.chats, s.suspended = map[string][]Exchange{}, map[string]*reply{}
	})
}

// ClearRecord empties the record and changes nothing else.
func (s *Site) ClearRecord() { s.locked(func() { s.record = Record{} }) }

// Stage sets what every page loaded from now on does. A page that was loaded
// ahead keeps the staging it was loaded with.
func (s *Site) Stage(p Page) { s.locked(func() { s.page = p }) }

// StageOnce stages the next page load only. Calls queue up.
func (s *Site) StageOnce(p Page) { s.locked(func() { s.once = append(s.once, p) }) }

// Answer stages the reply to every prompt. Of the stagings that fit a prompt,
// the latest wins.
func (s *Site) Answer(beats ...Beat) { s.AnswerTo("", beats...) }

// AnswerTo stages the reply to prompts that contain the text.
func (s *Site) AnswerTo(text string, beats ...Beat) {
	s.AnswerWith(func(p Prompt) []Beat {
		if !strings.Contains(p.Text, text) {
			return nil
		}
		return append([]Beat{}, beats...)
	})
}

// AnswerWith stages replies by a function, which returns nil to pass.
func (s *Site) AnswerWith(script func(Prompt) []Beat) {
	s.locked(func() { s.scripts = append(s.scripts, script) })
}

// Rewrite redesigns the pages loaded from now on. The function is given each
// piece of the site's original HTML (the page, the gates and the parts of an
// answer) and must leave {{names}} and x- directives working. See RenameClasses.
func (s *Site) Rewrite(change func(html string) string) {
	rewritten := s.rewritten(change)
	s.locked(func() { s.served = rewritten })
}

// AddChat saves a conversation and returns its id.
func (s *Site) AddChat(history ...Exchange) string {
	id := newID(s.IDs)
	s.locked(func() { s.chats[id] = identified(history) })
	return id
}

// DeleteChat deletes a conversation, whose address then redirects to a new chat.
func (s *Site) DeleteChat(id string) { s.locked(func() { delete(s.chats, id) }) }

// Chat returns a conversation's history.
func (s *Site) Chat(id string) (history []Exchange) {
	s.locked(func() { history = slices.Clone(s.chats[id]) })
	return history
}

// receive records a page's request and returns the reply to play.
func (s *Site) receive(body []byte) (*reply, error) {
	received := time.Now()
	var req request
	if err := json.Unmarshal(body, &req); err != nil {
		return nil, err
	}
	if req.Resume != "" {
		return s.resume(req.Resume)
	}
	p := Prompt{Text: req.Text, Choices: req.Choices, Conversation: req.Conversation, Received: received, id: req.ID}
	if p.Conversation == "" {
		p.Conversation = newID(s.IDs)
	}
	for _, id := range req.Files {
		var file File
		if err := json.Unmarshal([]byte(id), &file); err != nil {
			return nil, err
		}
		p.Files = append(p.Files, file)
	}
	var scripts []func(Prompt) []Beat
	s.locked(func() {
		p.Earlier = len(s.chats[p.Conversation])
		s.chats[p.Conversation] = append(s.chats[p.Conversation], Exchange{ID: p.id, Prompt: p.Text})
		s.record.Prompts = append(s.record.Prompts, p)
		scripts = s.scripts
	})
	r := &reply{site: s, markup: s.Markup, prompt: p, status: 200, beats: []Beat{Say(DefaultAnswer(p.Text))}}
	for _, script := range slices.Backward(scripts) {
		if beats := script(p); beats != nil {
			r.beats = beats
			break
		}
	}
	return r, nil
}

func (s *Site) resume(token string) (r *reply, err error) {
	s.locked(func() {
		r = s.suspended[token]
		delete(s.suspended, token)
	})
	if r == nil {
		return nil, errors.New("no such reply")
	}
	return r, nil
}

func identified(history []Exchange) []Exchange {
	history = slices.Clone(history)
	for i := range history {
		if history[i].ID == "" {
			history[i].ID = newID("uuid")
		}
	}
	return history
}

func newID(shape string) string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // never fails
	switch shape {
	case "hex":
		return fmt.Sprintf("%x", b[:8])
	case "digits":
		return strconv.FormatUint(1e16+binary.BigEndian.Uint64(b[:])%1e16, 10)
	default:
		b[6], b[8] = 0x40|b[6]&0x0f, 0x80|b[8]&0x3f
		return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	}
}
