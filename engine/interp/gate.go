package interp

import (
	"context"
	"errors"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

const (
	// gateActs bounds how often one gate clicks or presses in a run.
	gateActs = 8
	// gateRest is how long a gate that has acted gives the page to respond.
	gateRest = 1500 * time.Millisecond
)

type gate struct {
	dsl.Gate
	met     spell
	blocked spell
	acts    int
	actedAt time.Time
}

func (s *Session) addGates(gates []dsl.Gate) {
	for _, g := range gates {
		s.gates = append(s.gates, &gate{Gate: g})
		s.net.watchFor(g.When)
	}
}

// checkGates reports whether a gate is in the way, and the run must look again.
func (s *Session) checkGates(ctx context.Context) (bool, error) {
	var due *gate
	pending := false
	for _, g := range s.gates {
		holds := s.holds(g.When)
		if !holds {
			g.actedAt = time.Time{}
			g.blocked.of(false)
		}
		switch ripe := s.held(&g.met, holds, g.After); {
		case ripe && g.Fail != "":
			// Ahead of any click: nothing is touched on a page that asks for a human.
			return true, s.gateFault(ctx, g)
		case ripe && due == nil && g.acts < gateActs && g.blocked.of(!g.blocked.since.IsZero()) < gateRest:
			due = g
		case holds && !ripe && g.Fail != "":
			pending = true
		}
	}
	if due == nil {
		return pending, nil
	}
	if !s.lasted(time.Since(due.actedAt), gateRest) {
		return true, nil
	}
	err := s.act(ctx, due)
	if dom.Unacted(err) || errors.Is(err, dom.ErrNavigated) {
		due.blocked.of(true)
		s.lookAgainIn(50 * time.Millisecond)
		return true, nil
	}
	due.acts++
	due.actedAt = time.Now()
	s.lookAgainIn(0)
	return true, err
}

func (s *Session) act(ctx context.Context, g *gate) error {
	if g.Press != "" {
		return s.world.Press(ctx, string(g.Press))
	}
	return s.clickNow(ctx, g.Click)
}

func (s *Session) gateFault(ctx context.Context, g *gate) error {
	code := fault.Code(g.Fail)
	name := g.Quote
	for _, q := range g.When.Queries {
		if name == "" && q.Name != dsl.Finished && q.Name != dsl.Composer && (s.is(q) || s.words(q) != "") {
			name = q.Name
		}
	}
	var words string
	if name != "" && code != fault.CaptchaRequired {
		_ = s.call(ctx, &words, "quote", name) // the gate stands without its words
	}
	e := s.siteFault(code, words)
	if g.Message != "" {
		e.Message = text.Clip(g.Message, 300)
	}
	return e.At("detect")
}
