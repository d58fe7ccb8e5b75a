package cli

import (
	"context"
	"io"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// idlePipe is how long a pipe beside another prompt may stay silent. Agents'
// shells often leave one open and never write to it.
const idlePipe = 3 * time.Second

// readStdin reads standard input to its end, if it is wanted. Unless it was
// asked for, it is not read from a terminal or socket beside other input,
// and a silence ends the wait with an error: text is never dropped.
func (a *app) readStdin(ctx context.Context, asked, beside bool, limit int64) (string, error) {
	info, err := a.stdin.Stat()
	if err != nil && !asked {
		return "", nil // closed, or a process without a console
	}
	if !asked && beside && info.Mode()&(fs.ModeSocket|fs.ModeCharDevice) != 0 {
		return "", nil
	}
	read := func(r io.Reader) func() (string, error) {
		return func() (string, error) { return text.Read("standard input", r, limit) }
	}
	if isTerminal(a.stdin) {
		end := "Ctrl-D"
		if runtime.GOOS == "windows" {
			end = "Ctrl-Z and Enter"
		}
		a.notef("Type the text, then press %s on an empty line.", end)
		asked = true
	}
	if asked {
		return ways.UnlessCancelled(ctx, read(a.stdin))
	}

	s, err := a.settings()
	if err != nil {
		return "", err
	}
	// Once a writer has begun, it may pause for as long as an ask may take.
	watched := &watchedReader{file: a.stdin, pause: max(s.Engine.Timeout, idlePipe)}
	if s.Engine.Timeout == 0 {
		watched.pause = engine.DefaultConfig().Timeout
	}
	first := watched.pause
	if beside {
		first = idlePipe
	}
	reading, giveUp := context.WithCancel(ctx)
	defer giveUp()
	watched.silence = time.AfterFunc(first, giveUp)
	defer watched.silence.Stop()
	content, err := ways.UnlessCancelled(reading, read(watched))
	if err != nil && reading.Err() != nil && ctx.Err() == nil {
		return "", invalid("standard input is still open, but has gone silent").
			WithFix("add --stdin to wait for its end, or --no-stdin to ignore it")
	}
	return content, err
}

// A watchedReader puts off a timer each time that it reads something.
type watchedReader struct {
	file    *os.File
	silence *time.Timer
	pause   time.Duration
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.file.Read(p)
	if n > 0 {
		w.silence.Reset(w.pause)
	}
	return n, err
}
