package guard

import (
	"context"
	"crypto/rand"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/awa-cli/awa/internal/store"
)

const (
	// lapse is how long an unused ticket keeps its place once it is due, so
	// that a hung or suspended process does not hold quota for ever.
	lapse = 5 * time.Minute
	// recheck is how often a waiting slot looks for a tripped breaker or a
	// place that has come free.
	recheck = 500 * time.Millisecond
	// headStart lets the earlier of two slots win when both are ready to send.
	headStart = 20 * time.Millisecond
)

// A Slot is one ask's place in a site's queue. Its methods are safe for
// concurrent use. A nil Slot stands for an ask that is not counted: Commit,
// Refund and Release do nothing.
type Slot struct {
	guard *Guard
	site  string
	wait  time.Duration

	mu       sync.Mutex
	at       time.Time
	id       string
	path     string
	alive    *store.Lock // held for as long as the ticket stands
	sent     moment      // 0 unless committed
	released bool
}

// Reserve takes a place in the site's queue and returns at once. If the
// breaker is open or the slot is further off than wait, the error is
// rate_limited_locally. The caller must Release the slot.
func (g *Guard) Reserve(ctx context.Context, site string, wait time.Duration) (*Slot, error) {
	s := &Slot{guard: g, site: site, wait: wait}
	if err := g.update(ctx, site, wait, func(st *state) (bool, error) { return true, s.join(ctx, st) }); err != nil {
		s.Release()
		return nil, err
	}
	return s, nil
}

// At returns the time for which the slot is expected.
func (s *Slot) At() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.at
}

// Wait sleeps until the slot is due, which is no later than At. It fails
// early if the breaker opens. Call it before opening the page.
func (s *Slot) Wait(ctx context.Context) error {
	if !time.Now().Before(s.At()) {
		return ctx.Err()
	}
	return repeat(ctx, func() (time.Duration, error) {
		st, err := s.guard.view(ctx, s.site)
		if err != nil {
			return 0, err
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		place := s.place(st)
		if place < 0 { // Commit takes a new ticket
			return time.Until(s.at), s.guard.limits.breakerRefusal(st, 0)
		}
		due, err := s.due(st, place)
		return due - st.Now, err
	})
}

// Commit waits out what is left of the interval since the last actual send,
// checks the breaker and the quota again, and records the send. Call it just
// before sending. On a slot already committed it does nothing.
func (s *Slot) Commit(ctx context.Context) error {
	if s == nil {
		return nil
	}
	return repeat(ctx, func() (left time.Duration, err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.sent != 0 {
			return 0, nil
		}
		if s.released {
			return 0, context.Canceled
		}
		var sent moment
		err = s.guard.update(ctx, s.site, s.wait, func(st *state) (bool, error) {
			lost := s.place(st) < 0 // lapsed, refunded, or gone with a damaged file
			if lost {
				if err := s.join(ctx, st); err != nil {
					return false, err
				}
			}
			place := s.place(st)
			at, err := s.sendable(st, place)
			if left = at - st.Now; err != nil || left > 0 {
				return lost, err
			}
			st.Queue = slices.Delete(st.Queue, place, place+1)
			st.Sends, st.Draw, sent = append(st.Sends, st.Now), st.Draw+1, st.Now
			return true, nil
		})
		if err == nil && sent != 0 {
			s.sent = sent
			s.leave()
		}
		return left, err
	})
}

// Release gives back a slot that was never committed, and otherwise does
// nothing. It may be called twice. The system does the same for
// a process that dies.
func (s *Slot) Release() {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.released = true
	s.leave()
}

// Refund takes back a committed send that is proved not to have happened.
// The slot may then be committed again, from the back of the queue.
func (s *Slot) Refund() error {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sent == 0 {
		return nil
	}
	err := s.guard.update(context.Background(), s.site, 0, func(st *state) (bool, error) {
		i := slices.Index(st.Sends, s.sent)
		if i < 0 {
			return false, nil
		}
		if i == len(st.Sends)-1 {
			st.Draw-- // the send before it gets its own jitter back
		}
		st.Sends = slices.Delete(st.Sends, i, i+1)
		return true, nil
	})
	if err == nil {
		s.sent = 0
	}
	return err
}

// join puts a new ticket at the back of the queue.
func (s *Slot) join(ctx context.Context, st *state) error {
	s.leave()
	due, err := s.guard.limits.admit(st, s.wait)
	if err != nil {
		return err
	}
	s.id = rand.Text()
	s.path = st.ticketPath(s.id)
	if s.alive, err = store.Acquire(ctx, s.path, 0); err != nil {
		return err
	}
	s.at = time.Now().Add(due - st.Now)
	st.Queue = append(st.Queue, ticket{ID: s.id, Due: due})
	return nil
}

func (s *Slot) leave() {
	if s.alive != nil {
		s.alive.Release()
		s.alive = nil
		_ = os.Remove(s.path) // the next save sweeps what this misses
	}
}

func (s *Slot) place(st *state) int {
	return slices.IndexFunc(st.Queue, func(t ticket) bool { return t.ID == s.id })
}

// due moves up when a ticket ahead is given back, but never down: a slow or
// suspended holder ahead is overtaken.
func (s *Slot) due(st *state, place int) (moment, error) {
	at, _ := s.guard.limits.project(st, st.Queue[:place])
	return min(at, st.Queue[place].Due), s.guard.limits.breakerRefusal(st, 0)
}

// sendable returns when the ticket may send, given the actual sends so far.
func (s *Slot) sendable(st *state, place int) (moment, error) {
	limits := s.guard.limits
	due, err := s.due(st, place)
	if err != nil {
		return 0, err
	}
	free := limits.quota(st.Sends)
	if free-max(due, st.Now) > max(s.wait, 0) {
		return 0, limits.slotRefusal(st, free, byDaily)
	}
	paced, _ := limits.pace(st.Sends, st.Draw)
	if paced != 0 {
		paced += time.Duration(place) * headStart
	}
	return max(due, free, paced), nil
}

// repeat calls try until it fails or reports that no time is left to wait.
func repeat(ctx context.Context, try func() (time.Duration, error)) error {
	for ctx.Err() == nil {
		left, err := try()
		if err != nil || left <= 0 {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(left, recheck)):
		}
	}
	return ctx.Err()
}
