package draft

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	// tick is the longest between two pictures.
	tick = 150 * time.Millisecond
	// sureQuiet, guessQuiet and blindQuiet are how long the text must rest
	// after a sign of the end, after a guess at one, and with none.
	sureQuiet  = 1200 * time.Millisecond
	guessQuiet = 4 * time.Second
	blindQuiet = 8 * time.Second
	// busyQuiet is how long a page that seems to be at work may show nothing new.
	busyQuiet = 30 * time.Second
)

// A watch follows one prompt from its sending to the end of its reply.
type watch struct {
	cam    *camera
	tape   *interp.Tape
	s      *interp.Session
	site   *dsl.Recipe
	prompt string
	// reply is the known recipe's selector, or nil.
	reply finder
	// hasty cuts short the wait for an end that has no sign. A proof must follow.
	hasty bool

	sentAt time.Time
	reader *reader
	// text is what followed the prompt at the latest look, and textAt when it last changed.
	text   string
	textAt time.Time

	studied *frame
	found   *finding
}

// attach sets the watch on a page. known is the recipe being repaired, or nil.
func (w *watch) attach(page Page, known *dsl.Recipe, prompt string) {
	w.cam, w.tape, w.s, w.prompt = newCamera(page.Page, known), page.Session.Record(), page.Session, prompt
	if known != nil {
		w.reply = knownFinder(known, dsl.Reply)
	}
}

// start marks the moment before sending. Its error stops that.
func (w *watch) start(ctx context.Context, page Page) error {
	if err := page.BeforeSend(ctx); err != nil {
		return err
	}
	err := w.cam.shoot(ctx, 0)
	w.cam.rewind()
	w.tape.Listen()
	w.sentAt, w.textAt, w.reader = time.Now(), time.Now(), newReader(w.prompt, w.cam.latest())
	return err
}

// look takes one picture. It returns the finding once the reply has ended.
func (w *watch) look(ctx context.Context) (*finding, error) {
	if err := w.cam.shoot(ctx, tick); err != nil {
		return nil, err
	}
	before, views := w.cam.frames[0], w.reader.read(w.cam.frames)
	now := views[len(views)-1]
	var text strings.Builder
	for _, p := range now.passages {
		// Digits are left out, so that a clock is no progress.
		text.WriteString(strings.Trim(p.letters, "0123456789"))
	}
	if text.String() != w.text {
		w.text, w.textAt = text.String(), time.Now()
	}
	quiet := time.Since(w.textAt)
	if quiet < sureQuiet {
		return nil, nil
	}
	t := newTraffic(w.tape.Transfers(), w.sentAt, w.prompt)
	if err := w.refusal(t, now); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(t, func(x transfer) bool { return x.asks && x.open() && !x.Socket && !x.Events }) {
		return nil, nil
	}
	flowing := slices.ContainsFunc(t, func(x transfer) bool {
		return x.fresh && x.open() && !x.Socket && !x.Events && (x.Status == 0 || strings.Contains(x.MIME, "stream"))
	})
	working := seemsBusy(before, now.frame)
	x := understand(before, views[min(1, len(views)-1):], t.holds)
	if limit := w.limit(now); limit != nil && (x == nil && quiet > guessQuiet && !flowing && !working || x != nil && every(x.leaves, limit.encloses)) {
		return nil, quoting(fault.New(fault.AccessBlocked, "%s has reached a usage limit.", w.site.Name), limit.leaves()).
			WithFix("wait until the limit resets, then run the command again").At("detect")
	}
	if x == nil {
		return nil, w.silence(now, quiet, flowing || working || slices.ContainsFunc(t, func(x transfer) bool { return x.asks }))
	}
	if w.studied != now.frame {
		w.studied, w.found = now.frame, study(x, t, w.reply)
	}
	f := w.found
	f.carrier = t.carrierOf(f.exchange)
	need := blindQuiet
	switch {
	case f.streamEnd() && f.shownEnd():
		need = sureQuiet
	case working && f.streamEnd():
		need = guessQuiet
	case working:
		need = busyQuiet
	case f.streamEnd() && !f.carrier.guessed, f.shownEnd() && !flowing:
		need = sureQuiet
	case f.streamEnd():
		need = guessQuiet
	case flowing:
		need = 2 * blindQuiet
	case w.hasty && len(f.writing) > 0:
		need = min(max(guessQuiet, 2*f.longestPause(w.sentAt)), blindQuiet)
	}
	if quiet < need {
		return nil, nil
	}
	if err := w.cam.sample(ctx, f); err != nil {
		return nil, err
	}
	return f, nil
}
