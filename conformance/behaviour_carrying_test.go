package conformance

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/awa-cli/awa/conformance/rig"
)

// A carriage is a way in which a reply reaches testdata/bare/carried.html,
// whose recipe names no stream.
type carriage struct {
	script string
	// kind is the stream's Content-Type; by default, server-sent events.
	kind string
	// frames are sent as they are, to /stream or /socket, and then comes end.
	frames []string
	end    streamEnd
	// again is sent whole to /again.
	again string
	// interrupted is set if the page gets no more than firstHalf drawn.
	interrupted bool
	// connected, if set, hears when the page has opened its stream.
	connected chan struct{}
}

type streamEnd int

const (
	closes streamEnd = iota
	breaks
	staysOpen
)

// deltas puts each piece of text in a frame.
func deltas(shape string, pieces ...string) []string {
	frames := make([]string, len(pieces))
	for i, piece := range pieces {
		frames[i] = fmt.Sprintf(shape, piece)
	}
	return frames
}

func carriages() map[string]carriage {
	const (
		delta = `{"type":"delta","text":%q}`
		event = "data: " + delta + "\n\n"

		socketAtLoad = `page.carry = by(new WebSocket('/socket'));`
		socketAtSend = `page.carry = (prompt) => by(new WebSocket('/socket'))(prompt);`
		sideSocket   = `page.carry = by(new WebSocket('/socket'), beside);`
		thenAgain    = `const first = page.carry; page.carry = (prompt) => first(prompt).catch(() => {}).then(async () => `
		// The page shows its toolbar when the stream ends, though it has not drawn the last piece.
		stall = `page.ended = () => {}; const { draw } = page; page.draw = (text) => text.endsWith('OMEGA') ? %s : draw(text);`
		// With no traffic, the toolbar shows for a moment right after the first words.
		flash = `page.carry = async () => { %s; page.draw(%q); toolbar(true); await pause(600); toolbar(false); page.draw(%q); %s };`
	)
	half := func(shape string, more ...string) []string {
		return append(deltas(shape, firstHalf[:9], firstHalf[9:]), more...)
	}
	whole := func(shape string, more ...string) []string {
		return append(half(shape, deltas(shape, secondHalf)...), more...)
	}
	flashWhile := func(set, unset string) string { return fmt.Sprintf(flash, set, firstHalf, secondHalf, unset) }
	return map[string]carriage{
		"socket breaks":                      {script: socketAtLoad, frames: half(delta, `{"type":"ping"}`), end: breaks, interrupted: true},
		"socket of one reply breaks":         {script: socketAtSend, frames: half(delta), end: breaks, interrupted: true},
		"socket beside the prompt breaks":    {script: sideSocket, frames: half(delta), end: breaks, interrupted: true},
		"socket reports an error":            {script: socketAtLoad + `page.carry = ((carry) => (p) => Promise.race([carry(p), pause(500)]))(page.carry);`, frames: half(delta, `{"type":"error"}`), end: staysOpen, interrupted: true},
		"socket closes to end its reply":     {script: socketAtLoad, frames: whole(delta)},
		"socket breaks after a last frame":   {script: socketAtSend, frames: whole(delta, `{"type":"over"}`), end: breaks},
		"socket breaks after the whole text": {script: socketAtSend, frames: whole(delta, fmt.Sprintf(`{"type":"message","all":%q}`, bothHalves)), end: breaks},
		"socket breaks and a request brings the rest": {
			script: socketAtLoad + thenAgain + `read(await fetch('/again')));`, frames: half(delta), end: breaks, again: fmt.Sprintf(event, secondHalf),
		},
		"events beside the prompt break": {script: `page.carry = by(new EventSource('/stream'), beside);`, frames: half(event), end: breaks, interrupted: true},
		"text fetched after the prompt breaks": {
			script: `page.carry = async (prompt) => { await beside(prompt); await read(await fetch('/stream')) };`,
			kind:   "text/plain", frames: half("%s"), end: breaks, interrupted: true,
		},
		"stream breaks and another brings a title": {
			script: thenAgain + `(await post('/again')).text());`, frames: half(event), end: breaks, again: "data: {\"title\":\"Tides\"}\n\ndata: [DONE]\n\n", interrupted: true,
		},
		"stream closes inside an event": {frames: half(event, `data: {"type":"delta","te`), interrupted: true},
		"stream closes with no end":     {frames: whole(event)},
		"a title comes in the same frames": {
			script: `const { draw } = page; page.draw = (text) => text === 'On tides' || draw(text);`,
			frames: whole(event, "data: {\"type\":\"finish\"}\n\n", fmt.Sprintf(event, "On tides"), "data: {\"error\":\"no suggestions\"}\n\n"),
		},
		"drawing stalls behind the stream": {
			script: fmt.Sprintf(stall, `pause(2500).then(() => draw(text))`), frames: whole(event, "data: [DONE]\n\n"),
		},
		"drawing stops behind the stream":        {script: fmt.Sprintf(stall, `0`), frames: whole(event, "data: [DONE]\n\n"), interrupted: true},
		"toolbar flashes in a busy reply":        {script: flashWhile(`$('.assistant').ariaBusy = true`, `$('.assistant').ariaBusy = false`)},
		"toolbar flashes beside a cursor":        {script: flashWhile(`const blink = $('.markdown').animate({ color: ['red', 'blue'] }, { duration: 500, iterations: Infinity })`, `blink.cancel()`)},
		"toolbar flashes over a locked composer": {script: flashWhile(`$('textarea').disabled = true`, `$('textarea').disabled = false`)},
	}
}

// serve serves the page and its backend on a host.
func (c carriage) serve(r *rig.Rig, host, html string) {
	prompted, heard := make(chan struct{}), make(chan struct{})
	await := func(ctx context.Context, event <-chan struct{}) {
		select {
		case <-event:
		case <-ctx.Done():
		}
	}
	prompt, hear := sync.OnceFunc(func() { close(prompted) }), sync.OnceFunc(func() { close(heard) })
	play := func(ctx context.Context, write func(string)) {
		select {
		case c.connected <- struct{}{}:
		default:
		}
		await(ctx, prompted)
		for _, frame := range c.frames {
			write(frame)
			// A browser drops what it has not yet read when a connection breaks.
			if strings.Contains(frame, firstHalf[9:]) {
				await(ctx, heard)
			}
		}
		if c.end == staysOpen {
			await(ctx, nil)
		}
	}
	r.Server.HandleHTML(host+"/{$}", html+"<script>"+c.script+"</script>")
	for path, handler := range map[string]http.HandlerFunc{
		"prompt": func(http.ResponseWriter, *http.Request) { prompt() },
		"heard":  func(http.ResponseWriter, *http.Request) { hear() },
		"again": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			_, _ = io.WriteString(w, c.again)
		},
		"stream": func(w http.ResponseWriter, req *http.Request) {
			if req.Method == http.MethodPost {
				prompt()
			}
			write := draftWriter(w, cmp.Or(c.kind, "text/event-stream"))
			write("")
			if play(req.Context(), write); c.end == breaks {
				panic(http.ErrAbortHandler)
			}
		},
		"socket": func(w http.ResponseWriter, req *http.Request) {
			conn, err := websocket.Accept(w, req, nil)
			if err != nil {
				return
			}
			defer func() { _ = conn.CloseNow() }()
			go func() {
				if _, _, err := conn.Read(req.Context()); err == nil {
					prompt()
				}
			}()
			play(req.Context(), func(frame string) { _ = conn.Write(req.Context(), websocket.MessageText, []byte(frame)) })
			if c.end == closes {
				_ = conn.Close(websocket.StatusNormalClosure, "")
			}
		},
	} {
		r.Server.Handle(host+"/"+path, handler)
	}
}

// install serves the carriage as a site of its own, and returns its id.
func (c carriage) install(t *testing.T, r *rig.Rig, name string) string {
	t.Helper()
	html, err := os.ReadFile("testdata/bare/carried.html")
	if err != nil {
		t.Fatal(err)
	}
	id := strings.ReplaceAll(name, " ", "-")
	host := id + ".example.com"
	c.serve(r, host, string(html))
	r.Write("sites/"+id+".yaml", strings.NewReplacer("id: example", "id: "+id, "chat.example.com", host).Replace(rig.ExampleRecipe))
	return id
}

func (c carriage) check(t *testing.T, r *rig.Rig, id string) {
	t.Helper()
	out := r.With(t).Run("ask", "--site", id, "--timeout", "45", rig.Prompt())
	if c.interrupted {
		wantPartial(t, out.WantError("answer_interrupted", "yes"))
	} else {
		out.WantAnswer(bothHalves)
	}
}

func TestUnnamedCarriers(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for name, c := range carriages() {
		id := c.install(t, r, name)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.check(t, r, id)
		})
	}
}

// A page that was loaded ahead has opened its connections while awa was not watching.
func TestUnnamedCarriersOnSparePage(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Spare())
	for _, name := range []string{"socket beside the prompt breaks", "events beside the prompt break"} {
		c := carriages()[name]
		c.script = `if (localStorage.asked) {` + c.script + `} else page.carry = async () => { localStorage.asked = true; page.draw('Ready.') }`
		c.connected = make(chan struct{}, 1)
		id := c.install(t, r, name)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r.With(t).Run("ask", "--site", id, rig.Prompt()).WantAnswer("Ready.")
			select {
			case <-c.connected:
			case <-time.After(time.Minute):
				t.Fatal("no page was loaded ahead")
			}
			c.check(t, r, id)
		})
	}
}
