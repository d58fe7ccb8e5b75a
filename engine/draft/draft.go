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

	"github.com/go-rod/rod"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
)

// The prompts ask for more than one block, which shows best where an answer
// lies. Only the proof asks for code, whose markup would blur that. Nothing
// depends on their being obeyed. They differ from the first word, since a
// page may still show the earlier one.
const (
	probePrompt = "Please describe a lighthouse in two short paragraphs, then list three of its parts"
	proofPrompt = "Explain briefly what a compass does, then give a three-line Python function in a code block, then one closing sentence"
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
	p := &probe{watch: watch{site: blank, hasty: true}}
	found, err := b.probe(ctx, p)
	if err != nil {
		return nil, err
	}
	return b.settle(ctx, p, found, p.writeRecipe)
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
