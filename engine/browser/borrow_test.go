//go:build linux

package browser_test

import (
	"context"
	"errors"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/browser/browsertest"
)

func borrow(t *testing.T, id string) (*browser.Browser, *browser.Window) {
	t.Helper()
	b := browsertest.Open(t)
	w, err := b.Borrow(t.Context(), id)
	check(t, err)
	check(t, w.SetUp(t.Context()))
	return b, w
}

func TestBorrowersShareASessionInTurn(t *testing.T) {
	opener := browsertest.Open(t)
	id := newWindow(t, opener).ID
	opener.Close()

	b, w := borrow(t, id)
	handles := map[proto.TargetSessionID]proto.RuntimeRemoteObjectID{}
	// The relay learns that a client has left a moment after it has.
	eventually(t, "a session is lent again", func() bool {
		object, err := proto.RuntimeEvaluate{Expression: "({})", ObjectGroup: browser.ObjectGroup}.Call(w.Page)
		check(t, err)
		handles[w.Page.SessionID] = object.Result.ObjectID
		b.Close()
		b, w = borrow(t, id)
		return handles[w.Page.SessionID] != ""
	})
	if _, err := (proto.RuntimeGetProperties{ObjectID: handles[w.Page.SessionID]}).Call(w.Page); err == nil {
		t.Error("the last borrower's handle was kept")
	}
	if got := eval(t, w, threeFrames); got != "true,visible,true" {
		t.Errorf("focus, visibility, width: %s", got)
	}
	_, beside := borrow(t, id)
	if beside.Page.SessionID == w.Page.SessionID {
		t.Fatal("two borrowers have one session at once")
	}

	failed := make(chan error)
	go func() {
		_, err := evaluate(t.Context(), w, "window.waiting = new Promise(() => {})")
		failed <- err
	}()
	eventually(t, "the call waits", func() bool { return eval(t, beside, "!!window.waiting") == "true" })
	check(t, beside.Close(t.Context()))
	if err := <-failed; err == nil || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a call pending in a closed window: %v", err)
	}
	<-w.Page.GetContext().Done()
	eventually(t, "the closed window is gone", func() bool {
		_, err := browsertest.Open(t).Borrow(t.Context(), id)
		return errors.Is(err, browser.ErrGone)
	})
}
