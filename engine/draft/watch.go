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

	sentAt time.Time
	reader *reader
	// text is what followed the prompt at the latest look, and textAt when it last changed.
	text   string
	textAt time.Time

	studied *frame
	found   *finding
}

// start marks the moment before sending.
func (w *watch) start(ctx context.Context) error {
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
	}
	if quiet < need {
		return nil, nil
	}
	return f, nil
}

// refusal returns the error for a site that did not take the prompt, or broke off.
func (w *watch) refusal(t traffic, now *view) error {
	if code := wallOn(now.frame); code != "" && len(now.passages) == 0 || code == fault.LoginRequired {
		return wall(code, w.site)
	}
	asked := filter(t, func(x transfer) bool { return x.asks && !x.Socket })
	if len(asked) == 0 || !every(asked, func(x transfer) bool { return x.Status >= 400 || x.Broken && x.Status > 0 }) {
		return nil
	}
	if status := asked[len(asked)-1].Status; status >= 400 {
		return w.s.StatusError(status)
	}
	return fault.New(fault.AnswerInterrupted, "%s broke off its reply to the probe.", w.site.Name).WithFix("run the command again")
}

// silence returns the error for a page that shows no reply, once it has had its time.
func (w *watch) silence(now *view, quiet time.Duration, stirred bool) error {
	composer := findComposer(now.frame)
	switch {
	case now.user == nil && !stirred && composer != nil && composer.Filled && quiet > guessQuiet:
		return undiscovered(w.site, "did not react when awa tried to send, and awa does not try twice")
	case now.user == nil && quiet > blindQuiet && (!stirred || quiet > busyQuiet):
		return undiscovered(w.site, "did not show the probe as a message")
	case quiet > busyQuiet:
		return undiscovered(w.site, "showed no reply to the probe")
	}
	return nil
}

func wall(code fault.Code, site *dsl.Recipe) *fault.Error {
	what := "is not signed in"
	if code == fault.CaptchaRequired {
		what = "asks for a human check, which awa does not touch"
	}
	return fault.New(code, "%s %s.", site.Name, what).WithFix("awa login --site %s", site.ID).At("detect")
}

// byHand is the fix where discovery has nothing more to try.
const byHand = "write the selectors yourself: docs/adding-a-site.md shows how, and awa site check FILE checks them"

func undiscovered(site *dsl.Recipe, what string) *fault.Error {
	e := fault.New(fault.SelectorsStale, "%s %s.", site.Name, what).WithFix(byHand).At("discover")
	e.Retryable = false
	return e
}
