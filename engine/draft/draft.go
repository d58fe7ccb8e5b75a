// Package draft writes a recipe for a chat page that it has never seen, and
// mends one that has gone stale.
//
// It sends a probe and films the page while the site answers. The film shows
// which element is the prompt, which is the answer and what marks the end,
// and every selector is tried against it. What comes of that is trusted only
// after a second round trip, in which the interpreter's answer must agree
// with a second film. It knows no site and no library by name.
package draft

import (
	"context"
	"errors"
	"time"

	"github.com/go-rod/rod"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
)

// The prompts ask for more than one block, which shows best where an answer
// lies. Nothing depends on their being obeyed. They differ from the first
// word, since a page may still show the earlier one.
const (
	probePrompt = "Please describe a lighthouse in two short paragraphs, then list three of its parts"
	proofPrompt = "Explain briefly what a compass does, then name its four directions in a list"
	retryPrompt = "Write two short paragraphs about anchors, followed by a list of three kinds"
)

// A Page is a window in which one prompt may be sent.
type Page struct {
	Page    *rod.Page
	Session *interp.Session
	// BeforeSend is called once, just before sending. Its error stops that.
	BeforeSend func(context.Context) error
}

// A Bench is what drafting needs from its caller.
type Bench struct {
	// Open waits for the guard, and calls use with a session of the recipe in a new window.
	Open func(ctx context.Context, recipe *dsl.Recipe, use func(context.Context, Page) error) error
	// Load loads the site as if the user's file for it held this.
	Load func(file []byte) (*dsl.Recipe, error)
	// Progress is told of each stage.
	Progress func(stage, message string)
	// Saved lets probes into the history of a site that has a temporary mode.
	Saved bool
}

// An Outcome is a user's file that has passed a round trip.
type Outcome struct {
	// File is nil if a repair found nothing stale.
	File    []byte
	Changes []Change
	// Completion is signal, or stability if the site shows no sign of a reply's end.
	Completion string
	Notes      []string
}

// New drafts the recipe for the chat at an address.
func New(ctx context.Context, b Bench, id, address string) (*Outcome, error) {
	blank, err := b.Load(blankRecipe(id, address))
	if err != nil {
		return nil, err
	}
	p := &probe{watch: watch{site: blank}}
	found, err := b.probe(ctx, p)
	if err != nil {
		return nil, err
	}
	return b.settle(ctx, p, found, func(found *finding) (*Outcome, error) { return writeRecipe(p, found) })
}

func (b Bench) ask(recipe *dsl.Recipe, prompt, round string) interp.Ask {
	ask := interp.Ask{Prompt: prompt, Mode: interp.Fresh, OnStage: func(stage, message string) { b.Progress(stage, round+": "+message) }}
	if recipe.Temporary != nil && !b.Saved {
		ask.Mode = interp.Temporary
	}
	return ask
}

func (b Bench) probe(ctx context.Context, p *probe) (found *finding, err error) {
	err = b.Open(ctx, p.site, func(ctx context.Context, page Page) error {
		found, err = p.run(ctx, page, b.ask(p.site, probePrompt, "probe"))
		return err
	})
	return found, err
}

// settle writes a file from a finding and proves it. A proof that fails was
// filmed too, so it gets one more try if that film leads to another file.
func (b Bench) settle(ctx context.Context, p *probe, found *finding, write func(*finding) (*Outcome, error)) (*Outcome, error) {
	var failure error
	var tried string
	for _, prompt := range []string{proofPrompt, retryPrompt} {
		outcome, err := write(found)
		if failure != nil && (err != nil || string(outcome.File) == tried) {
			break
		}
		if err != nil {
			return nil, sent(err)
		}
		recipe := p.known
		if tried = string(outcome.File); outcome.File != nil {
			if recipe, err = b.Load(outcome.File); err != nil {
				return nil, sent(err)
			}
		}
		var answer *interp.Answer
		failure = b.Open(ctx, recipe, func(ctx context.Context, page Page) error {
			answer, found, err = prove(ctx, page, &watch{site: recipe, prompt: prompt}, p.known, b.ask(recipe, prompt, "proof"))
			return err
		})
		if failure == nil {
			if outcome.Completion = answer.Completion; answer.Completion == "stability" {
				outcome.Notes = append(outcome.Notes, blindNote)
			}
			return outcome, nil
		}
		if e := fault.From(failure); e.Code == fault.SelectorsStale || e.Code == fault.ExtractionFailed {
			e.Message = "The recipe failed its proof, so nothing was saved. " + e.Message
			failure = e.WithFix(byHand).With("draft", tried)
		} else {
			break
		}
		if found == nil {
			break
		}
		b.Progress("discover", "studying a proof that failed: "+fault.From(failure).Message)
	}
	return nil, sent(failure)
}

// sent marks an error that came after a probe had reached the site.
func sent(err error) error {
	e := fault.From(err)
	e.Sent = fault.SentYes
	return e
}

// proofLag is how long after the page has plainly finished the interpreter may take to agree.
const proofLag = 12 * time.Second

// prove asks through the interpreter while filming, and compares the two. It
// returns the film's finding, if there is one, also with an error.
func prove(ctx context.Context, page Page, w *watch, known *dsl.Recipe, ask interp.Ask) (*interp.Answer, *finding, error) {
	w.cam, w.tape, w.s = newCamera(page.Page, known), page.Session.Record(), page.Session
	if known != nil {
		w.reply = knownFinder(known, dsl.Reply)
	}
	asking, stopAsking := context.WithCancelCause(ctx)
	defer stopAsking(nil)
	filming, stopFilming := context.WithCancel(ctx)
	defer stopFilming()
	var found *finding
	var filmErr error
	filmed := make(chan struct{})
	started := false
	ask.BeforeSend = func(ctx context.Context, _ interp.Checkpoint) error {
		if err := page.BeforeSend(ctx); err != nil {
			return err
		}
		if err := w.start(ctx); err != nil {
			return err
		}
		started = true
		go func() {
			defer close(filmed)
			for found == nil && filmErr == nil {
				found, filmErr = w.look(filming)
			}
			time.AfterFunc(proofLag, func() { stopAsking(errUnseenEnd) })
		}()
		return nil
	}
	answer, err := page.Session.Ask(asking, ask)
	if errors.Is(err, errUnseenEnd) {
		err = undiscovered(w.site, "had finished its reply, but the recipe did not see the end")
	}
	if err != nil {
		stopFilming()
	}
	if started {
		<-filmed
	}
	switch {
	case err != nil:
		return nil, found, err
	case filmErr != nil:
		return answer, nil, filmErr
	}
	if how := found.differs(answer.Text); how != "" {
		return answer, found, fault.New(fault.ExtractionFailed, "Its answer %s.", how).At("extract")
	}
	return answer, found, nil
}

var errUnseenEnd = errors.New("the reply has ended unseen")
