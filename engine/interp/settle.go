package interp

import (
	"context"
	"strings"
	"time"
)

// settleEvery is the least time between two readings of a reply that is being streamed to the caller.
const settleEvery = 250 * time.Millisecond

// A settler picks, from successive readings of a growing answer, the part
// that will not change: whole blocks, followed by another, that read the same twice.
type settler struct {
	given, last string
	nextAt      time.Time
}

func (t *settler) read(text string, give func(string)) {
	end := lastBlockStart(text[:commonPrefix(text, t.last)])
	t.last = text
	if end > len(t.given) && strings.HasPrefix(text, t.given) {
		give(text[len(t.given):end])
		t.given = text[:end]
	}
}

// finish gives the rest, and reports whether all that was given stands.
func (t *settler) finish(text string, give func(string)) bool {
	rest, stands := strings.CutPrefix(text, t.given)
	if stands && rest != "" {
		give(rest)
	}
	return stands
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// lastBlockStart returns where the text before the last blank line outside
// code and math ends. A fence can still grow longer while its code does.
func lastBlockStart(text string) int {
	end, at, fence := 0, 0, ""
	for line := range strings.Lines(text) {
		bare := strings.TrimLeft(line, " >")
		switch mark := bare[:len(bare)-len(strings.TrimLeft(bare, "`~$"))]; {
		case fence != "":
			if strings.HasPrefix(mark, fence) && strings.TrimSpace(bare) == mark {
				fence = ""
			}
		case len(mark) >= 3 || strings.TrimSpace(bare) == "$$":
			fence = mark
		case line == "\n" && at > 0 && at+1 < len(text) && text[at+1] != ' ':
			end = at - 1
		}
		at += len(line)
	}
	return end
}

func (s *Session) streamText(ctx context.Context) error {
	t := &s.settled
	if s.ask.OnText == nil || s.seen.Written == 0 || !s.lasted(0, time.Until(t.nextAt)) {
		return nil
	}
	start := time.Now()
	reply, err := s.harvest(ctx, "")
	if err != nil {
		return err
	}
	if doc, err := reply.document(); err == nil && len(doc.Partial)+len(doc.Doubtful) == 0 {
		t.read(doc.Text, s.ask.OnText)
	}
	// Reading takes a fixed share of the time, however long the answer grows.
	pause := max(settleEvery, 10*time.Since(start))
	t.nextAt = time.Now().Add(pause)
	s.lookAgainIn(pause)
	return nil
}
