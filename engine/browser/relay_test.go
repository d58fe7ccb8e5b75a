package browser

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strings"
	"testing"
)

// fakeBrowser answers behind a relay: with a new session to each attach, and
// with a megabyte to anything else. It returns the relay's socket.
func fakeBrowser(t testing.TB) string {
	path := filepath.Join(t.TempDir(), socketFile)
	l, err := withShortPath(path, func(path string) (net.Listener, error) { return net.Listen("unix", path) })
	if err != nil {
		t.Fatal(err)
	}
	browserIn, relayOut := io.Pipe()
	relayIn, browserOut := io.Pipe()
	t.Cleanup(func() { _ = errors.Join(l.Close(), browserIn.Close(), browserOut.Close()) })
	go newRelay(relayOut).serve(relayIn, l)
	go func() {
		big := strings.Repeat("x", 1<<20)
		for in := bufio.NewReader(browserIn); ; {
			message, err := readFrame(in)
			if err != nil {
				return
			}
			id, rest, _ := cutID(message)
			if _, session := cutSession(rest); session == "" {
				_, _ = fmt.Fprintf(browserOut, `{"id":%d,"result":{"sessionId":"S%[1]d"}}`+"\x00", id)
			} else {
				_, _ = fmt.Fprintf(browserOut, `{"id":%d,"result":{"data":"%s"},"sessionId":"%s"}`+"\x00", id, big, session)
			}
		}
	}()
	return path
}

func dial(t testing.TB, path string) wire {
	w, err := dialRelay(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.close)
	return w
}

func TestStuckClientDelaysNoOther(t *testing.T) {
	path := fakeBrowser(t)
	stuck, c := dial(t, path), newConn(dial(t, path))
	for id := range 8 {
		if err := stuck.write(fmt.Appendf(nil, `{"id":%d,"method":"Big.get"}`, id)); err != nil {
			t.Fatal(err)
		}
		if result, err := c.Call(t.Context(), "", "Big.get", nil); err != nil || len(result) != 1<<20+len(`{"data":""}`) {
			t.Fatalf("got %d bytes, %v", len(result), err)
		}
	}
	for id := range 8 {
		if m, err := stuck.read(); err != nil || !strings.HasPrefix(string(m), fmt.Sprintf(`{"id":%d,`, id)) || !strings.HasSuffix(string(m), `x"}}`) {
			t.Fatalf("reply %d: %.40s, %v", id, m, err)
		}
	}
}

func TestNonsenseEndsTheConnection(t *testing.T) {
	ours, theirs := net.Pipe()
	c := newConn(socketWire{ours, bufio.NewReader(ours)})
	go func() {
		_, _ = readFrame(bufio.NewReader(theirs))
		_, _ = io.WriteString(theirs, "<html>\x00")
	}()
	if _, err := c.Call(context.Background(), "", "Browser.getVersion", nil); !errors.Is(err, ErrDisconnected) {
		t.Errorf("got %v", err)
	}
}

func TestCutSession(t *testing.T) {
	for message, want := range map[string]string{
		`{"id":1,"result":{},"sessionId":"AB"}`:                  "AB",
		`{"id":1,"result":{"a":1,"sessionId":"AB"}}`:             "",
		`{"params":{"a":1,"sessionId":"AB"},"method":"A.b"}`:     "",
		`{"id":1,"params":{"text":",\"sessionId\":\"AB\"}"}}`:    "",
		`{"params":{"a":1,"sessionId":"AB"},"sessionId":"CDEF"}`: "CDEF",
	} {
		if body, got := cutSession([]byte(message)); got != want || string(body)+string(ending(got)) != message {
			t.Errorf("%s: got %s and %q", message, body, got)
		}
	}
}

func BenchmarkRelayMegabyte(b *testing.B) {
	c := newConn(dial(b, fakeBrowser(b)))
	b.SetBytes(1 << 20)
	for b.Loop() {
		if _, err := c.Call(b.Context(), "", "Big.get", nil); err != nil {
			b.Fatal(err)
		}
	}
}
