package standin

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"time"
)

// A Beat is one step of a staged reply. When the beats run out, the reply
// ends as a whole one does.
type Beat func(*reply)

// DefaultAnswer is what a site says to a prompt for which nothing is staged.
// It differs for each prompt.
func DefaultAnswer(prompt string) string {
	sum := sha256.Sum256([]byte(prompt))
	return fmt.Sprintf("I received %d bytes, with the digest %x.", len(prompt), sum[:6])
}

// Say streams Markdown in a few frames. $x$ and $$x$$ are math, and a link
// with the title "cite" is a citation.
func Say(markdown string) Beat { return Type(markdown, 4, 0) }

// Type streams Markdown in so many frames, with a gap between them.
func Type(markdown string, frames int, gap time.Duration) Beat {
	return func(r *reply) {
		runes := []rune(markdown)
		for i := range frames {
			if i > 0 {
				Pause(gap)(r)
			}
			if piece := runes[i*len(runes)/frames : (i+1)*len(runes)/frames]; len(piece) > 0 {
				r.say(string(piece))
			}
		}
	}
}

// Think adds text to the reasoning panel.
func Think(text string) Beat {
	return func(r *reply) {
		if shape := r.markup.Stream.Think; shape != "" {
			r.frame(fill(shape, text))
		} else {
			r.cue("think", text, 0)
		}
	}
}

// Status shows a status line with a skip button, until the answer starts.
func Status(text string) Beat { return cue("status", text, 0) }

// NewBlock starts another body element within the same reply.
func NewBlock() Beat {
	return func(r *reply) {
		r.remember("\n\n")
		r.cue("block", "", 0)
	}
}

// HTML adds markup, such as an image or a frame, to the end of the body.
func HTML(markup string) Beat { return cue("html", markup, 0) }

// Replace takes back what was said, and shows this Markdown in its place.
func Replace(markdown string) Beat { return cue("replace", markdown, 0) }

// Rival shows a second candidate beside the answer, on a site that Uses "rival".
func Rival(markdown string) Beat { return cue("rival", markdown, 0) }

// Lag has the page wait this long before drawing each later frame, so that it
// goes on typing after the stream has closed.
func Lag(gap time.Duration) Beat { return cue("slow", "", gap) }

// StopControl shows or hides the stop control while the reply goes on.
func StopControl(shown bool) Beat { return cue("stop", flag(shown), 0) }

// Toolbar shows or hides every finished mark while the reply goes on.
func Toolbar(shown bool) Beat { return cue("toolbar", flag(shown), 0) }

// Show shows a gate.
func Show(gate Gate) Beat { return Flash(gate, 0) }

// Flash shows a gate that fades after a while.
func Flash(gate Gate, d time.Duration) Beat { return cue("gate", string(gate), d) }

// Pause sends nothing for a while.
func Pause(d time.Duration) Beat {
	return func(r *reply) {
		r.begin()
		sleep(r.ctx, d)
	}
}

// Hold sends nothing until release is closed or the page leaves. A nil
// channel holds for ever.
func Hold(release <-chan struct{}) Beat {
	return func(r *reply) {
		r.begin()
		select {
		case <-release:
		case <-r.ctx.Done():
		}
	}
}

// Drawn waits until the page has drawn all that was sent before it.
func Drawn() Beat {
	return func(r *reply) {
		token, drawn := rand.Text(), make(chan struct{})
		r.site.locked(func() { r.site.receipts[token] = drawn })
		r.cue("receipt", token, 0)
		Hold(drawn)(r)
	}
}

// Do calls a function on the server's goroutine.
func Do(f func()) Beat { return func(*reply) { f() } }

// Refuse must come first. It answers with an HTTP status in place of a reply,
// after which beats such as Show may follow. A socket carries no status.
func Refuse(status int) Beat {
	return func(r *reply) {
		r.status = status
		r.cue("refused", http.StatusText(status), 0)
	}
}

// Cut breaks the connection. The page then shows its toolbar, as real ones do.
func Cut() Beat {
	return func(r *reply) {
		// A browser drops what it has not yet read when a connection is reset.
		Drawn()(r)
		r.ended, r.broken = true, true
	}
}

// HangUp ends the response cleanly, but without the frame that ends a whole reply.
func HangUp() Beat {
	return func(r *reply) {
		r.begin()
		r.ended, r.hungUp = true, true
	}
}

// ErrorFrame ends the reply with the site's Stream.Error.
func ErrorFrame() Beat {
	return func(r *reply) {
		r.frame(r.markup.Stream.Error)
		r.ended = true
	}
}

// Handover closes the stream. The page at once opens another for the remaining beats.
func Handover() Beat { return func(r *reply) { r.suspend("handover") } }

// Continue closes the stream. On a site that Uses "continue" the page shows a
// button, which fetches the remaining beats.
func Continue() Beat { return func(r *reply) { r.suspend("continue") } }

func cue(name, text string, d time.Duration) Beat {
	return func(r *reply) { r.cue(name, text, d) }
}

func flag(on bool) string {
	if on {
		return "on"
	}
	return ""
}
