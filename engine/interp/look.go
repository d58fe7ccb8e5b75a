package interp

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"
	"unicode/utf16"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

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

func (s *Session) look(ctx context.Context, queries []dsl.Query, key string) error {
	for {
		if key == "" {
			s.wait = 0
		}
		// A change in the stream hurries a held-back look. To drop it for a
		// new one would have the page do its work twice.
		id := rand.Text()
		waiting, cancel := context.WithCancel(ctx)
		if s.wait > 0 {
			s.net.onChange(s.seen.stream.version, func() {
				go s.world.Call(waiting, nil, "hurry", id) //nolint:errcheck // the look meets any error
			})
		}
		var l look
		err := s.world.Call(waiting, &l, "look", map[string]any{
			"id": id, "run": s.run, "queries": append([]dsl.Query{}, queries...), "key": key,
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
		case err != nil && !errors.Is(err, dom.ErrNavigated):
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
