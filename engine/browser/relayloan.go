package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"
)

// Attaching to a page and leaving it costs more than most page verbs do, and
// the more the larger the page. So the relay keeps such a session when its
// client leaves, and lends it to the next.

// loanLife is how long a session is kept for a client that may not come.
const loanLife = 2 * time.Minute

// capturePatience bounds the wait for a screenshot that may never be taken.
const capturePatience = 15 * time.Second

// ObjectGroup is for handles that must not outlive the connection.
const ObjectGroup = "awa"

// A borrowing asks for a session that may have been kept. A browser that is
// reached without the relay takes it for the plain call.
type borrowing struct {
	proto.TargetAttachToTarget
	Borrow bool `json:"borrow"`
}

// A loan is a session with a page that outlasts its clients.
type loan struct {
	target   proto.TargetTargetID
	borrower *client // nil while it is idle
	returned time.Time
	spoiled  bool
	captured <-chan struct{} // closed once its last clipped screenshot is over
}

// lend answers a call if it is a borrowing, and the page is there.
func (r *relay) lend(c *client, id int, body []byte) bool {
	var call struct{ Params borrowing }
	if methodOf(body) != call.Params.ProtoReq() ||
		json.Unmarshal(slices.Concat(beginning(id), body, ending("")), &call) != nil || !call.Params.Borrow {
		return false
	}
	target := call.Params.TargetID
	r.awaitCaptures(func(l *loan) bool { return l.target == target })
	session := r.takeIdle(c, target)
	if session == "" {
		if session = r.attach(c, body); session == "" {
			return false
		}
		r.mu.Lock()
		r.loans[session] = &loan{target: target, borrower: c}
		r.mu.Unlock()
	}
	c.send(beginning(id), []byte(`,"result":{"sessionId":"`+session+`"}`), "")
	return true
}

func (r *relay) takeIdle(c *client, target proto.TargetTargetID) (session string) {
	r.returning.Lock()
	defer r.returning.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	for session, l := range r.loans {
		if l.target == target && l.borrower == nil {
			l.borrower, r.sessions[session] = c, c
			return session
		}
	}
	return ""
}

// noteCapture returns what to call when a borrower's clipped screenshot is
// answered, and nil for any other call. Until then the page has another size,
// which it keeps for good if the session ends.
func (r *relay) noteCapture(session string, body []byte) (answered func()) {
	if methodOf(body) != "Page.captureScreenshot" || !bytes.Contains(body, []byte(`"clip":`)) {
		return nil
	}
	over, cancel := context.WithTimeout(context.Background(), capturePatience)
	r.mu.Lock()
	defer r.mu.Unlock()
	if l := r.loans[session]; l != nil {
		l.captured = over.Done()
	}
	return cancel
}

// awaitCaptures waits for the clipped screenshots of the loans that match.
func (r *relay) awaitCaptures(match func(*loan) bool) {
	var captures []<-chan struct{}
	r.mu.Lock()
	for _, l := range r.loans {
		if l.captured != nil && match(l) {
			captures = append(captures, l.captured)
		}
	}
	r.mu.Unlock()
	for _, captured := range captures {
		<-captured
	}
}

// takeBack ends the loans of a client that has left.
func (r *relay) takeBack(c *client) {
	r.returning.Lock()
	defer r.returning.Unlock()
	var sessions []string
	r.mu.Lock()
	for _, call := range r.calls {
		// The browser would repeat an unanswered call to the page's next document.
		if l := r.loans[call.session]; l != nil && call.from == c {
			l.spoiled = true
		}
	}
	for session, l := range r.loans {
		if l.borrower == c {
			l.borrower, l.returned = nil, time.Now()
			delete(r.sessions, session)
			sessions = append(sessions, session)
		}
	}
	r.mu.Unlock()
	for _, session := range sessions {
		// With no client to answer them, dialogs and file choosers are the person's again.
		r.call(relayedCall{session: session}, []byte(`,"method":"Page.disable"`))
		r.call(relayedCall{session: session}, []byte(`,"method":"Runtime.releaseObjectGroup","params":{"objectGroup":"`+ObjectGroup+`"}`))
	}
	r.endLoans(time.Now())
}

// expireLoans ends the sessions that have been idle too long at the time.
func (r *relay) expireLoans(now time.Time) {
	r.returning.Lock()
	defer r.returning.Unlock()
	r.endLoans(now)
}

// endLoans detaches the idle sessions that are spoiled or old. One that ends
// takes the page's emulated focus with it, which spoils the page's others.
func (r *relay) endLoans(now time.Time) {
	var sessions []string
	over := map[proto.TargetTargetID]bool{}
	r.mu.Lock()
	for _, l := range r.loans {
		if l.borrower == nil && (l.spoiled || now.Sub(l.returned) > loanLife) {
			over[l.target] = true
		}
	}
	for session, l := range r.loans {
		if l.spoiled = l.spoiled || over[l.target]; l.spoiled && l.borrower == nil {
			delete(r.loans, session)
			sessions = append(sessions, session)
		}
	}
	r.mu.Unlock()
	for _, session := range sessions {
		r.detach(session)
	}
}
