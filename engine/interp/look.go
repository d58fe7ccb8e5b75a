package interp

import (
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf16"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

// heartbeat is the longest that a look is held back when nothing changes.
const heartbeat = time.Second

// millis is a span of time as the page gives it.
type millis float64

func (m millis) duration() time.Duration {
	return time.Duration(float64(m) * float64(time.Millisecond))
}

// A look is the page at one moment; see takeLook in probe.js.
type look struct {
	Unconfigured bool
	Key          string
	Document     string
	URL, Title   string
	State        string
	Answers      []any

	Users                      int
	Own, Reply, Bodies         bool
	Written                    int
	Media, Working, Restless   bool
	SocketEnd                  socketEnd
	Composer                   dom.Ref
	Editable, Filled           bool
	Dialog, Alert              string
	AnyEditor, Password        bool
	Quiet, Idle, Still, Loaded millis

	Text struct {
		Keep, Pieces int
		Add          string
	}

	queries []dsl.Query
	facts   dsl.Facts
	stream  streamState
}

// needs collects what a wait asks of the page, from conditions and bare queries.
type needs []dsl.Query

func (n needs) and(conds ...*dsl.Cond) needs {
	for _, c := range conds {
		if c != nil {
			n = append(slices.Clip(n), c.Queries...)
		}
	}
	return n
}

func visible(name dsl.Name) dsl.Query { return dsl.Query{Func: "visible", Name: name} }
func enabled(name dsl.Name) dsl.Query { return dsl.Query{Func: "enabled", Name: name} }
func count(name dsl.Name) dsl.Query   { return dsl.Query{Func: "count", Name: name} }
func textOf(name dsl.Name) dsl.Query  { return dsl.Query{Func: "text", Name: name} }

// await looks at the page each time it changes, until judge is done or fails.
// Gates come first at every look. A judge that waits for time to pass says
// so with lookAgainIn. A judge may itself act, and await.
func (s *Session) await(ctx context.Context, wanted needs, judge func() (bool, error)) error {
	for _, g := range s.gates {
		wanted = wanted.and(g.When)
	}
	for _, f := range s.recipe.Frontends {
		wanted = wanted.and(f.When)
	}
	var queries []dsl.Query
	for _, q := range wanted {
		if q.Func != "request.saw" && !slices.Contains(queries, q) {
			queries = append(queries, q)
		}
	}
	for key := ""; ; {
		if err := s.look(ctx, queries, key); err != nil {
			return err
		}
		key, s.wait = s.seen.Key, heartbeat
		met, err := s.checkGates(ctx)
		if err != nil {
			return err
		}
		if met {
			continue
		}
		done, err := judge()
		if errors.Is(err, dom.ErrNavigated) || errors.Is(err, dom.ErrStale) {
			key = ""
		} else if done || err != nil {
			return err
		}
	}
}

// glance is one look, with its gates.
func (s *Session) glance(ctx context.Context, wanted needs) error {
	return s.await(ctx, wanted, func() (bool, error) { return true, nil })
}

// awaitFor is await with a limit. It reports whether met came to hold.
func (s *Session) awaitFor(ctx context.Context, limit time.Duration, wanted needs, met func() bool) (bool, error) {
	start, ok := time.Now(), false
	err := s.await(ctx, wanted, func() (bool, error) {
		ok = met()
		return ok || s.lasted(time.Since(start), limit), nil
	})
	return ok, err
}

func (s *Session) lookAgainIn(d time.Duration) { s.wait = max(0, min(s.wait, d)) }

// lasted reports whether elapsed has reached span, and if not, asks for a look when it would.
func (s *Session) lasted(elapsed, span time.Duration) bool {
	if elapsed < span {
		s.lookAgainIn(span - elapsed)
	}
	return elapsed >= span
}

// A spell measures how long something has held without a break.
type spell struct{ since time.Time }

func (p *spell) of(holds bool) time.Duration {
	switch {
	case !holds:
		p.since = time.Time{}
		return 0
	case p.since.IsZero():
		p.since = time.Now()
	}
	return time.Since(p.since)
}

// held reports whether holds has been true for span.
func (s *Session) held(p *spell, holds bool, span time.Duration) bool {
	elapsed := p.of(holds)
	return holds && s.lasted(elapsed, span)
}

func (s *Session) look(ctx context.Context, queries []dsl.Query, key string) error {
	for {
		if key == "" {
			s.wait = 0
		}
		// A change in the stream cuts a held-back look short.
		waiting, cancel := context.WithCancel(ctx)
		if s.wait > 0 {
			s.net.onChange(s.seen.stream.version, cancel)
		}
		var l look
		err := s.world.Call(waiting, &l, "look", map[string]any{
			"run": s.run, "queries": append([]dsl.Query{}, queries...), "key": key,
			"wait": s.wait.Seconds() * 1000, "trust": s.trust, "pieces": s.pieces,
		})
		cancel()
		if err == nil && l.Unconfigured {
			err = s.configure(ctx)
		}
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err == nil && l.Key != "":
			s.take(l, queries)
			return nil
		case err != nil && !errors.Is(err, dom.ErrNavigated) && !errors.Is(err, context.Canceled):
			return s.scriptFault(err)
		}
		key = ""
	}
}

// take makes l the latest look.
func (s *Session) take(l look, queries []dsl.Query) {
	s.text = append(s.text[:min(l.Text.Keep, len(s.text))], utf16.Encode([]rune(l.Text.Add))...)
	s.pieces, l.Text.Add = l.Text.Pieces, ""
	l.queries, l.stream = queries, s.net.stream(drawingOf(s.text), l.SocketEnd)
	l.facts = dsl.Facts{
		URL: l.URL, Title: l.Title, ReplyExists: l.Reply, Args: s.args, Frontend: s.answer.Frontend,
		Request: l.stream.Request,
		Ask: dsl.Ask{
			Mode: s.ask.Mode, Model: s.ask.Model, Think: s.ask.Think, Search: s.ask.Search,
			Files: len(s.ask.Files), Sent: s.sent != fault.SentNo,
		},
		Answers: make(map[dsl.Query]any, len(queries)),
	}
	for i, q := range queries {
		l.facts.Answers[q] = l.Answers[i]
		if n, ok := l.Answers[i].(float64); ok {
			l.facts.Answers[q] = int(n)
		}
	}
	for _, p := range l.stream.saw {
		l.facts.Answers[dsl.Query{Func: "request.saw", Arg: string(p)}] = true
	}
	s.seen = l
	for _, f := range s.recipe.Frontends {
		if s.holds(f.When) {
			s.answer.Frontend, s.seen.facts.Frontend = f.Name, f.Name
			break
		}
	}
	if s.sent == fault.SentUnknown && !s.needsProof() && (l.Own || l.Reply || l.stream.proves) {
		s.sent = fault.SentYes
	}
}

// holds judges a condition on the latest look. One that cannot be judged,
// such as a division by a count of zero, does not hold.
func (s *Session) holds(c *dsl.Cond) bool { return holdsOn(c, &s.seen.facts) }

func holdsOn(c *dsl.Cond, facts *dsl.Facts) bool {
	if c == nil {
		return false
	}
	ok, err := c.Eval(facts)
	return ok && err == nil
}

func (s *Session) is(q dsl.Query) bool {
	yes, _ := s.seen.facts.Answers[q].(bool)
	return yes
}

func (s *Session) number(q dsl.Query) int {
	n, _ := s.seen.facts.Answers[q].(int)
	return n
}

func (s *Session) words(q dsl.Query) string {
	text, _ := s.seen.facts.Answers[q].(string)
	return text
}
