package interp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

func isFill(step dsl.Step) bool   { return step.Fill != nil }
func isSubmit(step dsl.Step) bool { return step.Submit != nil }

func (s *Session) steps(ctx context.Context, steps []dsl.Step) error {
	if s.action == nil && !s.navigated && s.sent == fault.SentNo && !slices.ContainsFunc(steps, func(step dsl.Step) bool { return step.Navigate != "" }) {
		if err := s.navigate(ctx, s.recipe.URL); err != nil {
			return err
		}
	}
	for _, step := range steps {
		if step.If != nil {
			if err := s.glance(ctx, needs{}.and(step.If)); err != nil {
				return err
			}
			if !s.holds(step.If) {
				continue
			}
		}
		s.noteEffect(step)
		if err := s.step(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) step(ctx context.Context, step dsl.Step) error {
	switch {
	case step.Navigate != "":
		return s.navigate(ctx, step.Navigate)
	case step.Detect != nil:
		s.addGates(step.Detect)
		return s.glance(ctx, nil)
	case step.Wait != nil:
		return s.waitUntil(ctx, step.Wait)
	case step.Click != "":
		return s.click(ctx, step.Click)
	case step.Press != "":
		return s.press(ctx, step.Press)
	case step.Fill != nil:
		return s.fill(ctx, step.Fill)
	case step.Submit != nil:
		return s.submit(ctx, step.Submit)
	case step.Poll != nil:
		return s.poll(ctx, step.Poll)
	case step.Extract != nil:
		return s.extract(ctx)
	case step.Upload != nil:
		return s.uploadArg(ctx, step.Upload)
	default:
		return s.collect(ctx, step.Collect)
	}
}

func (s *Session) navigate(ctx context.Context, to dsl.URL) error {
	s.enter("navigate", "opening "+s.recipe.Name)
	values := map[string]string{}
	for name, value := range s.args {
		values[name] = fmt.Sprint(value)
	}
	address := to.Expand(values)
	first := !s.navigated
	s.navigated = true
	if first && s.action == nil {
		if s.ask.Loaded {
			return nil
		}
		if start := s.ask.StartURL(s.recipe); start != (Ask{}).StartURL(s.recipe) {
			address = start
		}
	}
	result, err := proto.PageNavigate{URL: address}.Call(s.world.Page(ctx))
	switch {
	case err != nil:
		return err
	case result.ErrorText == "" || result.ErrorText == "net::ERR_ABORTED": // the page went on elsewhere
		return nil
	case result.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		// The status comes as an event, which may be just behind.
		if ok, _ := s.awaitFor(ctx, refusalGrace, nil, func() bool { return s.net.documentStatus() != 0 }); ok {
			return s.statusFault(s.net.documentStatus(), "")
		}
	}
	return s.unreachable(result.ErrorText)
}

func (s *Session) waitUntil(ctx context.Context, wait *dsl.Wait) error {
	s.net.watchFor(wait.Until)
	start := time.Now()
	return s.await(ctx, needs{}.and(wait.Until), func() (bool, error) {
		if s.holds(wait.Until) {
			return true, nil
		}
		name := s.lacking(wait.Until)
		if name != "" && wait.Timeout == 0 {
			return false, s.missing(name, start)
		}
		if wait.Timeout > 0 && !s.lasted(time.Since(start), wait.Timeout) || wait.Timeout == 0 && !s.lasted(s.idleFor(start), staleAfter) {
			return false, nil
		}
		e := s.stale(name, "matched nothing")
		if name == "" {
			e.Message, e.Details = fmt.Sprintf("%s never came to %s; the site may have changed.", s.recipe.Name, wait.Until.Source), nil
		}
		return false, e
	})
}

// click waits for an element to be enabled and uncovered, and clicks it.
func (s *Session) click(ctx context.Context, name dsl.Name) error {
	start := time.Now()
	var blocked spell
	return s.await(ctx, needs{enabled(name), {Func: "reply.has", Name: name}}, func() (bool, error) {
		there := s.is(enabled(name)) || s.is(dsl.Query{Func: "reply.has", Name: name})
		if !there || !s.recipe.Allows(s.seen.URL) {
			return false, s.missing(name, start)
		}
		err := s.clickNow(ctx, name)
		if !dom.Unacted(err) {
			return true, err
		}
		return false, s.hindered(&blocked, name, err)
	})
}

// hindered is called after input that did not land. Gates get a little time
// to clear the way.
func (s *Session) hindered(blocked *spell, name dsl.Name, err error) error {
	s.lookAgainIn(30 * time.Millisecond)
	if blocked.of(true) < obstacleAfter {
		return nil
	}
	if covered, ok := errors.AsType[*dom.CoveredError](err); ok {
		return s.covered(covered.By)
	}
	return s.stale(name, "matched nothing that can be pressed")
}

func (s *Session) clickNow(ctx context.Context, name dsl.Name) error {
	ref, err := s.target(ctx, name, false)
	if err != nil {
		return err
	}
	return s.world.Click(ctx, ref)
}

// target returns the enabled element of a selector, or dom.ErrStale.
func (s *Session) target(ctx context.Context, name dsl.Name, sends bool) (dom.Ref, error) {
	var ref dom.Ref
	err := s.call(ctx, &ref, "target", name, sends)
	if (err == nil && ref == "") || errors.Is(err, dom.ErrNavigated) {
		err = dom.ErrStale
	}
	return ref, err
}

func (s *Session) press(ctx context.Context, key dsl.Key) error {
	if err := s.glance(ctx, nil); err != nil {
		return err
	}
	if !s.recipe.Allows(s.seen.URL) {
		return s.foreign()
	}
	return s.world.Press(ctx, string(key))
}
