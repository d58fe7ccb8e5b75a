package standin

import (
	"slices"
	"testing"
	"time"
)

// A Record is what a site has received since it was last reset.
type Record struct {
	Prompts []Prompt
	// Uploads lists every file that arrived, whether or not a prompt took it.
	Uploads []File
	// Loads lists the addresses of the pages served.
	Loads  []string
	Events []Event
}

// A Prompt is one message that reached the server.
type Prompt struct {
	Text string
	Choices
	Files []File
	// Conversation is the lasting id, and Earlier how many exchanges it already held.
	Conversation string
	Earlier      int
	// Painted is when the page drew the answer's last word. The page reports
	// it once the reply has ended, so wait for it with Site.Await.
	Received, Painted time.Time

	id string
}

// A File is an upload. SHA256 is in hex.
type File struct {
	Name, Type, SHA256 string
	Size               int64
}

// An Event is something that a page reported.
type Event struct {
	Kind EventKind
	Name string
	At   time.Time
}

// An EventKind says what an Event's Name is.
type EventKind string

// The kinds of Event.
const (
	Ready     EventKind = "ready"     // the application has been drawn
	Clicked   EventKind = "click"     // a control was used; its action, such as "send" or "skip"
	Shown     EventKind = "gate"      // the Gate appeared
	Touched   EventKind = "touch"     // a pointer or key went down on the Gate
	Clipboard EventKind = "clipboard" // the page wrote to the system's clipboard
)

// Find returns the events of a kind: all of them, or those with the name.
func (r Record) Find(kind EventKind, name string) []Event {
	return slices.DeleteFunc(slices.Clone(r.Events), func(e Event) bool {
		return e.Kind != kind || name != "" && e.Name != name
	})
}

// Record returns a copy of the record.
func (s *Site) Record() Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.record
	return Record{slices.Clone(r.Prompts), slices.Clone(r.Uploads), slices.Clone(r.Loads), slices.Clone(r.Events)}
}

// Prompts returns the prompts received so far.
func (s *Site) Prompts() []Prompt { return s.Record().Prompts }

// Only returns the one prompt received, and fails the test if there is not exactly one.
func (s *Site) Only(t testing.TB) Prompt {
	t.Helper()
	prompts := s.Prompts()
	if len(prompts) != 1 {
		t.Fatalf("%s received %d prompts, want 1", s.Name, len(prompts))
	}
	return prompts[0]
}

// Await returns the record once it satisfies done, or fails the test after a minute.
func (s *Site) Await(t testing.TB, what string, done func(Record) bool) Record {
	t.Helper()
	deadline := time.After(time.Minute)
	for {
		s.mu.Lock()
		changed := s.changed
		s.mu.Unlock()
		if record := s.Record(); done(record) {
			return record
		}
		select {
		case <-changed:
		case <-deadline:
			t.Fatalf("%s: still waiting for %s", s.Name, what)
		}
	}
}

// AwaitPrompt waits for the nth prompt, counted from 1.
func (s *Site) AwaitPrompt(t testing.TB, n int) Prompt {
	t.Helper()
	return s.Await(t, "a prompt", func(r Record) bool { return len(r.Prompts) >= n }).Prompts[n-1]
}

// AwaitPainted waits until the page has drawn the whole answer to the nth prompt.
func (s *Site) AwaitPainted(t testing.TB, n int) Prompt {
	t.Helper()
	painted := func(r Record) bool { return len(r.Prompts) >= n && !r.Prompts[n-1].Painted.IsZero() }
	return s.Await(t, "the last word", painted).Prompts[n-1]
}
