package interp

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
)

// heartbeat is the longest that a look is held back when nothing changes.
const heartbeat = time.Second

// await looks at the page each time it changes, until judge is done or fails.
// Gates come first at every look. A judge that waits for time to pass says
// so with lookAgainIn. A judge may itself act, and await.
func (s *Session) await(ctx context.Context, wanted needs, judge func() (bool, error)) error {
	for _, g := range s.gates {
		wanted = wanted.and(g.When)
	}
	wanted = slices.Concat(wanted, s.frontendNeeds())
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

func (s *Session) frontendNeeds() (wanted needs) {
	for _, f := range s.recipe.Frontends {
		wanted = wanted.and(f.When)
	}
	return wanted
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
