package browser

import (
	"bytes"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestLoansThatEnd(t *testing.T) {
	for name, c := range map[string]struct {
		unanswered bool
		idle       time.Duration
		ended      []string
	}{
		"none after a clean return":            {},
		"an old one, and its idle neighbour":   {idle: loanLife + time.Second, ended: []string{"left", "idle"}},
		"one with a call that was left behind": {unanswered: true, ended: []string{"left", "idle"}},
	} {
		t.Run(name, func(t *testing.T) {
			var pipe bytes.Buffer
			r, leaver, stayer := newRelay(&pipe), &client{}, &client{}
			later := time.Now().Add(c.idle)
			r.loans = map[string]*loan{
				"left": {target: "A", borrower: leaver}, "idle": {target: "A", returned: later},
				"busy": {target: "A", borrower: stayer}, "other": {target: "B", returned: later},
			}
			if c.unanswered {
				r.call(relayedCall{from: leaver, session: "left"}, []byte(`,"method":"Runtime.evaluate"`))
			}
			want := func(ended ...string) {
				t.Helper()
				for _, session := range []string{"left", "idle", "busy", "other"} {
					detached := strings.Contains(pipe.String(), `detachFromTarget","params":{"sessionId":"`+session)
					if detached != slices.Contains(ended, session) || detached == (r.loans[session] != nil) {
						t.Errorf("%s: detached %v, loan %+v", session, detached, r.loans[session])
					}
				}
			}
			r.takeBack(leaver)
			r.expireLoans(later)
			want(c.ended...)
			if r.takeBack(stayer); c.ended != nil {
				want(append(c.ended, "busy")...)
			}
		})
	}
}

func TestLoanOutlastsItsScreenshot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var pipe bytes.Buffer
		ours, theirs := net.Pipe()
		r, leaver := newRelay(&pipe), &client{conn: ours, wake: make(chan struct{}, 1)}
		r.loans["left"] = &loan{target: "A", borrower: leaver}
		go r.serveClient(leaver)
		_, _ = theirs.Write([]byte(`{"id":7,"method":"Page.captureScreenshot","params":{"clip":{}},"sessionId":"left"}` + "\x00"))
		_ = theirs.Close()
		synctest.Wait()
		if l := r.loans["left"]; l == nil || l.borrower != leaver {
			t.Fatalf("the loan ended during the screenshot: %s", &pipe)
		}
		r.route([]byte(`{"id":1,"result":{},"sessionId":"left"}`))
		synctest.Wait()
		if l := r.loans["left"]; l == nil || l.borrower != nil {
			t.Errorf("the loan is not free again: %s", &pipe)
		}
	})
}
