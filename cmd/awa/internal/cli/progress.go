package cli

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// A progressLine is one line of a terminal that says what awa is waiting
// for. A nil one shows nothing.
type progressLine struct {
	out   io.Writer
	width func() int
	start time.Time

	mu      sync.Mutex
	heading string
	sites   []engine.Progress

	drawing sync.Mutex // held while writing, which may block
	drawn   int        // the width of what is on the line
	stopped bool
	timer   *time.Timer
}

// redraw is also the delay before the first drawing, so that a quick result
// shows no flicker.
const redraw = 200 * time.Millisecond

// progress starts a progress line if standard error is a terminal that logs
// are not using. Stop it before printing.
func (a *app) progress() *progressLine {
	s, err := a.settings()
	tty, ok := a.stderr.(*os.File)
	if err != nil || !ok || !isTerminal(tty) || s.LogLevel < slog.LevelWarn {
		return nil
	}
	return newProgressLine(tty, func() int {
		if width, _, err := term.GetSize(int(tty.Fd())); err == nil && width > 10 {
			return width
		}
		return 80
	})
}

func newProgressLine(out io.Writer, width func() int) *progressLine {
	p := &progressLine{out: out, width: width, start: time.Now()}
	p.drawing.Lock()
	defer p.drawing.Unlock()
	p.timer = time.AfterFunc(redraw, func() {
		p.drawing.Lock()
		defer p.drawing.Unlock()
		if !p.stopped {
			p.draw(p.line())
			p.timer.Reset(redraw)
		}
	})
	return p
}

// update records what one site's ask is waiting for.
func (p *progressLine) update(now engine.Progress) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.sites, func(old engine.Progress) bool { return old.Site == now.Site }); i >= 0 {
		p.sites[i] = now
	} else {
		p.sites = append(p.sites, now)
	}
}

// begin puts a heading at the start of the line, and forgets earlier asks.
func (p *progressLine) begin(heading string) {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heading, p.sites = heading, nil
}

// aside clears the line while print writes whole lines.
func (p *progressLine) aside(print func() error) error {
	if p != nil {
		p.drawing.Lock()
		defer p.drawing.Unlock()
		p.draw("")
	}
	return print()
}

// stop clears the line for good. It may be called twice.
func (p *progressLine) stop() {
	if p == nil {
		return
	}
	p.drawing.Lock()
	defer p.drawing.Unlock()
	p.stopped = true
	p.timer.Stop()
	p.draw("")
}

func (p *progressLine) line() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	var parts []string
	if p.heading != "" {
		parts = append(parts, p.heading)
	}
	for _, site := range p.sites {
		part := site.Site + ": " + site.Message
		if left := time.Until(site.Until); left > 0 {
			part += ", " + roughly(left) + " to go"
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return ""
	}
	return text.Clip(fmt.Sprintf("[%s] %s", roughly(time.Since(p.start)), strings.Join(parts, " | ")), p.width()-1)
}

// draw overwrites with spaces, which every console understands.
func (p *progressLine) draw(line string) {
	if line == "" && p.drawn == 0 {
		return
	}
	fmt.Fprintf(p.out, "\r%-*s\r", p.drawn, line)
	p.drawn = utf8.RuneCountInString(line)
}
