package conformance

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/awa-cli/awa/conformance/rig"
)

// A draftPiece is some of a reply, sent after a pause.
type draftPiece struct {
	Pause time.Duration
	Text  string
}

// draftScript holds a backend's replies. The long one pauses for longer than the probe's did.
var draftScript = map[string]any{"question": draftQuestion, "probe": draftProbePieces, "long": draftLongPieces}

var (
	draftProbePieces = []draftPiece{{300 * time.Millisecond, draftProbeReply[:20]}, {400 * time.Millisecond, draftProbeReply[20:45]}, {1500 * time.Millisecond, draftProbeReply[45:]}}
	draftCodePieces  = []draftPiece{{300 * time.Millisecond, draftCodeReply[:20]}, {400 * time.Millisecond, draftCodeReply[20:70]}, {1500 * time.Millisecond, draftCodeReply[70:]}}
	draftLongPieces  = []draftPiece{{300 * time.Millisecond, draftLongStart}, {4 * time.Second, draftLongEnd}}
)

// A draftChat serves one page of testdata/chats, on a host of its own, with a backend that streams and pauses.
type draftChat struct {
	address          string
	longestPause     time.Duration
	prompts, pressed atomic.Int32
	sides            sync.Map
}

// draftServe bundles a page and serves it. A query may follow the file's name.
func draftServe(t *testing.T, r *rig.Rig, name, page string) *draftChat {
	t.Helper()
	file, query, _ := strings.Cut(page, "?")
	dir := t.TempDir()
	draftExec(t, ".", "node", "testdata/chats/bundle.mjs", "testdata/chats/"+file, dir)
	host, base := name+".chats.example.org", strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	c := &draftChat{address: "https://" + host + "/?" + query, longestPause: time.Minute}
	if name == "nlux" {
		c.longestPause = 700 * time.Millisecond // after two seconds it never draws the rest
	}
	r.Server.HandleHTML(host+"/{$}", fmt.Sprintf(`<!doctype html><title>%s</title><link rel="stylesheet" href="/%s.css">
		<div id="root" style="height:90vh;position:relative"></div><script type="module" src="/%[2]s.js"></script>`, name, base))
	r.Server.Handle(host+"/", http.FileServer(http.Dir(dir)))
	for path, handler := range map[string]http.HandlerFunc{
		"text":      c.stream("text/plain", "", func(text string) string { return text }, ""),
		"events":    c.stream("text/event-stream", "", draftFrame("data: {\"text\":%s}\n\n"), ""),
		"n8n":       c.stream("application/json", `{"type":"begin","metadata":{"nodeId":"a"}}`+"\n", draftFrame(`{"type":"item","content":%s,"metadata":{"nodeId":"a"}}`+"\n"), `{"type":"end","metadata":{"nodeId":"a"}}`+"\n"),
		"socket":    c.socket,
		"side/{id}": c.side,
		"script":    func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(draftScript) },
		"pressed":   func(http.ResponseWriter, *http.Request) { c.pressed.Add(1) },
	} {
		r.Server.Handle(host+"/api/"+path, handler)
	}
	return c
}

func draftExec(t *testing.T, dir string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// draftInstallMore installs the heavier interfaces, unless that has been done.
func draftInstallMore(t *testing.T) {
	t.Helper()
	if _, err := os.Stat("testdata/chats/more/node_modules/.package-lock.json"); err != nil {
		draftExec(t, "testdata/chats/more", "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	}
}

func draftFrame(format string) func(string) string {
	return func(text string) string {
		quoted, _ := json.Marshal(text)
		return fmt.Sprintf(format, quoted)
	}
}

func (c *draftChat) play(ctx context.Context, request []byte, say func(text string)) {
	c.prompts.Add(1)
	pieces := draftProbePieces
	if strings.Contains(string(request), draftQuestion) {
		pieces = draftLongPieces
	} else if strings.Contains(string(request), draftCodeCue) {
		pieces = draftCodePieces
	}
	for _, piece := range pieces {
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(piece.Pause, c.longestPause)):
			say(piece.Text)
		}
	}
}

func draftWriter(w http.ResponseWriter, kind string) func(string) {
	w.Header().Set("Content-Type", kind)
	w.Header().Set("X-Content-Type-Options", "nosniff") // or the browser holds back the first kilobyte
	return func(data string) {
		_, _ = io.WriteString(w, data)
		_ = http.NewResponseController(w).Flush()
	}
}

func (c *draftChat) stream(kind, first string, frame func(string) string, last string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		write := draftWriter(w, kind)
		write(first)
		c.play(r.Context(), request, func(text string) { write(frame(text)) })
		write(last)
	}
}

func (c *draftChat) socket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	write := func(frame string) { _ = conn.Write(r.Context(), websocket.MessageText, []byte(frame)) }
	for {
		_, request, err := conn.Read(r.Context())
		if err != nil {
			return
		}
		c.play(r.Context(), request, func(text string) { write(draftFrame(`{"type":"delta","text":%s}`)(text)) })
		write(`{"type":"end"}`)
	}
}

func (c *draftChat) side(w http.ResponseWriter, r *http.Request) {
	entry, _ := c.sides.LoadOrStore(r.PathValue("id"), make(chan []byte, 1))
	requests, _ := entry.(chan []byte)
	if r.Method == http.MethodPost {
		request, _ := io.ReadAll(r.Body)
		requests <- request
		return
	}
	write := draftWriter(w, "text/event-stream")
	write(": open\n\n")
	for {
		select {
		case <-r.Context().Done():
			return
		case request := <-requests:
			c.play(r.Context(), request, func(text string) { write(draftFrame("data: {\"text\":%s}\n\n")(text)) })
			write("data: {\"done\":true}\n\n")
		}
	}
}
