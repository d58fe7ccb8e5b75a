package draft

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/internal/fault"
)

// A writer makes the user's file from what was found.
type writer func(*finding, codeRules) (*Outcome, error)

// A trial is one proof of a file.
type trial struct {
	recipe *dsl.Recipe
	// answer is the interpreter's and seen the film's. Either may be nil after a failure.
	answer *interp.Answer
	seen   *finding
}

// settle writes a file from a finding and proves it. The proof is filmed
// too, and there is one more if that film leads to another file.
func (b Bench) settle(ctx context.Context, p *probe, found *finding, write writer) (*Outcome, error) {
	var (
		failure error
		tried   string
		// unread says that the interpreter refused a reply with code. A plain one can still prove the rest.
		unread bool
	)
	snippets := found.snippets
	for _, prompt := range []string{proofPrompt, retryPrompt} {
		outcome, err := write(found, codeRules{})
		if failure != nil && (err != nil || string(outcome.File) == tried && !unread) {
			break
		}
		if err != nil {
			return nil, sent(err)
		}
		t := &trial{recipe: p.known}
		if tried = string(outcome.File); outcome.File != nil {
			if t.recipe, err = b.Load(outcome.File); err != nil {
				return nil, sent(err)
			}
		}
		failure = b.Open(ctx, t.recipe, func(ctx context.Context, page Page) error {
			return t.run(ctx, page, p.known, b.ask(t.recipe, prompt, "proof"))
		})
		if t.seen != nil && t.seen.snippets != nil {
			snippets = t.seen.snippets
		}
		switch e := fault.From(failure); {
		case e == nil && p.hasty && prompt == proofPrompt && t.blind() && (t.seen.shownEnd() || t.seen.streamEnd()):
			b.Progress("discover", "the proof showed a sign of the end that the probe did not")
		case e == nil:
			return b.conclude(t, snippets, unread, func(code codeRules) (*Outcome, error) { return write(found, code) })
		case e.Code == fault.SelectorsStale || e.Code == fault.ExtractionFailed:
			b.Progress("discover", "studying a proof that failed: "+e.Message)
			unread = e.Code == fault.ExtractionFailed && t.answer == nil
			e.Message = "The recipe failed its proof, so nothing was saved. " + e.Message
			failure = e.WithFix(byHand).With("draft", tried)
		default:
			return nil, sent(failure)
		}
		if t.seen != nil {
			found = t.seen
		}
	}
	return nil, sent(failure)
}

// conclude adds the rules for code to a file that has passed. They need no
// round trip, since they are tried on the markup that the film kept.
func (b Bench) conclude(t *trial, snippets []*snippet, unread bool, write func(codeRules) (*Outcome, error)) (*Outcome, error) {
	code, ok := learnCode(t.recipe.Markdown, snippets)
	outcome, err := write(code)
	if err == nil && code.rule.Block != "" {
		_, err = b.Load(outcome.File)
	}
	if err != nil {
		return nil, sent(err)
	}
	if outcome.Completion = t.answer.Completion; t.blind() {
		outcome.Notes = append(outcome.Notes, blindNote)
	}
	if !ok || unread {
		outcome.Notes = append(outcome.Notes, codeNote)
	}
	return outcome, nil
}

func (t *trial) blind() bool { return t.answer.Completion == "stability" }

// sent marks an error that came after a probe had reached the site.
func sent(err error) error {
	e := fault.From(err)
	e.Sent = fault.SentYes
	return e
}

// proofLag is how long after the page has plainly finished the interpreter may take to agree.
const proofLag = 12 * time.Second

var errUnseenEnd = errors.New("the reply has ended unseen")

// run asks through the interpreter while filming, and compares the two.
func (t *trial) run(ctx context.Context, page Page, known *dsl.Recipe, ask interp.Ask) error {
	w := &watch{site: t.recipe}
	w.attach(page, known, ask.Prompt)
	asking, stopAsking := context.WithCancelCause(ctx)
	defer stopAsking(nil)
	filming, stopFilming := context.WithCancel(ctx)
	defer stopFilming()
	var filmErr error
	filmed := make(chan struct{})
	started := false
	ask.BeforeSend = func(ctx context.Context, _ interp.Checkpoint) error {
		if err := w.start(ctx, page); err != nil {
			return err
		}
		started = true
		go func() {
			defer close(filmed)
			for t.seen == nil && filmErr == nil {
				t.seen, filmErr = w.look(filming)
			}
			time.AfterFunc(proofLag, func() { stopAsking(errUnseenEnd) })
		}()
		return nil
	}
	answer, err := page.Session.Ask(asking, ask)
	if err != nil {
		stopFilming()
	}
	if started {
		<-filmed
	}
	switch {
	case errors.Is(err, errUnseenEnd) && filmErr != nil:
		return filmErr
	case errors.Is(err, errUnseenEnd):
		return undiscovered(w.site, "had finished its reply, but the recipe did not see the end")
	case err != nil:
		return err
	case filmErr != nil:
		return filmErr
	}
	t.answer = answer
	if how := t.seen.differs(answer.Text); how != "" {
		return fault.New(fault.ExtractionFailed, "Its answer %s.", how).At("extract")
	}
	return nil
}

var (
	apartWords = words(`katex|mjx|math|cite|citation|gutters?|numbers|header|banner`)
	linkTarget = pattern("\\]\\([^)]*\\)|(?m)^\\s*`{3,}.*$")
)

// differs says how an answer differs from what the page showed, or returns "".
func (x *exchange) differs(answer string) string {
	got := letters(answer)
	lacking := func(leaf *node) bool { return !strings.Contains(got, letters(leaf.text)) }
	var captions []*node
	for _, s := range x.snippets {
		if captions = slices.Concat(captions, s.captions, s.numbers); s.exact() && slices.ContainsFunc(s.text(), lacking) {
			return "lacks code that the page showed"
		}
	}
	for _, leaf := range x.leaves {
		// Captions of code and tables, citations and formulas are rightly written another way.
		optional := !leaf.parent.is(proseTags) && !slices.Contains(x.bodies, leaf.parent) && len(leaf.text) < 20 && len(x.leaves) > 1 || leaf.closest(func(n *node) bool {
			return anyEncloses(x.bodies, n.parent) && (n.is("a math sup") || n.Attrs["aria-hidden"] == "true" || apartWords.in(n.name()))
		}) != nil
		if !optional && !slices.Contains(captions, leaf) && lacking(leaf) {
			return "lacks part of what the page showed"
		}
	}
	prose, want := letters(linkTarget().ReplaceAllString(answer, "")), lettersOf(slices.Concat(x.leaves, captions))
	captioned := x.captioned()
	for _, leaf := range x.foreign {
		if text := letters(leaf.text); len(text) >= 3 && !anyEncloses(captioned, leaf) && strings.Count(prose, text) > strings.Count(want, text) {
			return "holds text from around the reply"
		}
	}
	return ""
}

// captioned returns the parts of the answer that wrap code or a table, and may have captions.
func (x *exchange) captioned() []*node {
	var blocks []*node
	for _, body := range x.bodies {
		blocks = append(blocks, filter(body.kids, func(n *node) bool {
			return slices.ContainsFunc(n.subtree(), func(each *node) bool { return each.is("pre code table") })
		})...)
	}
	return blocks
}
