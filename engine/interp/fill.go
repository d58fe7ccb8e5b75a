package interp

import (
	"context"
	"errors"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	// maxFills bounds how often text is put back after the page has lost it.
	maxFills = 6
	// scriptPatience is how long a drawn editor waits for scripts that are still loading.
	scriptPatience = 5 * time.Second
)

// filling is the latest fill step, kept so that it can be made again.
type filling struct {
	step     *dsl.Fill
	text     string
	ref      dom.Ref
	document string // where the options were set
	tries    int
}

func (s *Session) fill(ctx context.Context, step *dsl.Fill) error {
	s.filled = filling{step: step, text: s.ask.Prompt}
	if step.Arg != "" {
		s.filled.text, _ = s.args[step.Arg].(string)
	}
	return s.refill(ctx)
}

// refill fills the editor, after setting the ask's options on a page that has not had them.
func (s *Session) refill(ctx context.Context) error {
	f := &s.filled
	for {
		ref, err := s.editor(ctx, f.step.Into)
		if err != nil {
			return err
		}
		if s.action == nil && f.document != s.seen.Document {
			if err := s.prepare(ctx); err != nil {
				return err
			}
			if ref, err = s.editor(ctx, f.step.Into); err != nil {
				return err
			}
			f.document = s.seen.Document
		}
		s.enter("fill", "typing the prompt")
		f.tries++
		err = s.put(ctx, ref, f.text)
		if tooLong, ok := errors.AsType[*dom.TooLongError](err); ok {
			return s.tooLong(ctx, ref, tooLong.Error(), tooLong.Limit)
		}
		if !errors.Is(err, dom.ErrStale) && !errors.Is(err, dom.ErrNavigated) && !errors.Is(err, dom.ErrMismatch) && !errors.Is(err, dom.ErrNotEditable) {
			return err
		}
		if f.tries >= maxFills {
			return s.unfillable(ctx, ref)
		}
		// The page is still starting, or a dialog has taken the focus.
		key := s.seen.Key
		if _, err := s.awaitFor(ctx, time.Duration(f.tries)*150*time.Millisecond, nil, func() bool { return s.seen.Composer != ref && s.seen.Key != key }); err != nil {
			return err
		}
	}
}

func (s *Session) put(ctx context.Context, ref dom.Ref, text string) error {
	step := s.filled.step
	if err := s.world.Fill(ctx, ref, text, dom.FillOptions{Method: step.Method, Chunk: step.Chunk}); err != nil {
		return err
	}
	s.filled.ref = ref
	return s.call(ctx, nil, "noteFilled", ref, text)
}

// editor waits until the page, on one of the recipe's origins, offers the editor.
func (s *Session) editor(ctx context.Context, name dsl.Name) (dom.Ref, error) {
	start := time.Now()
	var ref dom.Ref
	var drawn spell
	err := s.await(ctx, needs{enabled(name)}, func() (bool, error) {
		ready := s.is(enabled(name)) && (name != dsl.Composer || s.seen.Editable) && s.recipe.Allows(s.seen.URL)
		if patient := s.held(&drawn, ready, scriptPatience); !ready {
			return false, s.missing(name, start)
		} else if starting := s.loading() || s.net.fetching(false); starting && !patient {
			return false, nil
		}
		var err error
		if ref = s.seen.Composer; name != dsl.Composer {
			ref, err = s.target(ctx, name, false)
		}
		return err == nil, err
	})
	return ref, err
}

func (s *Session) tooLong(ctx context.Context, ref dom.Ref, how string, limit int) error {
	_ = s.world.Fill(ctx, ref, "", dom.FillOptions{}) // or the site would keep it as a draft
	e := s.siteDid(fault.PromptTooLong, "does not take a prompt this long: "+how).With("chars", dom.Length(s.filled.text))
	if limit > 0 {
		e = e.With("limit", limit)
	}
	return e
}

// unfillable explains an editor that will not hold the text.
func (s *Session) unfillable(ctx context.Context, ref dom.Ref) error {
	var covered *dom.CoveredError
	if errors.As(s.world.Hover(ctx, ref), &covered) {
		return s.covered(covered.By)
	}
	// If it holds the start of the text, length is what it objects to.
	if head := []rune(s.filled.text); len(head) > 200 && s.put(ctx, ref, string(head[:100])) == nil {
		if lost, err := s.awaitFor(ctx, 300*time.Millisecond, nil, func() bool { return !s.seen.Filled }); err == nil && !lost {
			return s.tooLong(ctx, ref, "its editor does not keep it whole", 0)
		}
	}
	return s.stale(s.filled.step.Into, "matched an editor that does not keep the text as typed")
}
