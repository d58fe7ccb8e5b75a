package page

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// A Condition is what Wait waits for: all that is set, at the same look.
type Condition struct {
	// Target must be visible, and Text must be legible somewhere.
	Target, Text string
	// Gone turns Target and Text round: they must not be.
	Gone bool
	// URL is a part of the address, or with * a pattern for all of it.
	URL string
	// Load waits for the page and its pictures. A condition that is otherwise empty does too.
	Load bool
	// Pause is a time to wait first.
	Pause time.Duration
}

// Wait returns as soon as the condition holds, which may be at once.
func (v Verbs) Wait(ctx context.Context, c Condition) (*Result, error) {
	var queries []query
	if c.Target != "" {
		q, err := Target{Query: c.Target}.parse("see")
		if err != nil {
			return nil, err
		}
		queries = append(queries, q)
	}
	if strings.TrimSpace(c.Text) != "" {
		queries = append(queries, query{Kind: "text", Value: c.Text, Purpose: "see"})
	}
	if c.Pause < 0 || c.Gone && len(queries) == 0 {
		return nil, invalid("a pause cannot be negative, and --gone needs a target or text").WithFix("see awa page wait --help")
	}
	c.Load = c.Load || c == Condition{}
	limit := v.timeout()
	v.overtime = c.Pause + overtime
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) {
		if err := sleep(ctx, c.Pause); err != nil {
			return nil, err
		}
		for deadline := time.Now().Add(limit); ; {
			missing, err := t.unmet(ctx, c, queries)
			switch {
			case errors.Is(err, dom.ErrNavigated):
				continue
			case err != nil:
				return nil, err
			case missing == "":
				return "done", nil
			case time.Now().After(deadline):
				return nil, fault.New(fault.Timeout, "after %s, %s", limit, missing).
					WithFix("see what is there with awa page snapshot, or allow more with --timeout").With("url", t.meta.URL)
			}
			if err := t.call(ctx, nil, "nextLook", 50); err != nil {
				return nil, err
			}
		}
	})
}

// unmet describes the first part of a condition that does not hold.
func (t *tab) unmet(ctx context.Context, c Condition, queries []query) (string, error) {
	var p place
	if err := t.world.Call(ctx, &p, "whereabouts"); err != nil {
		return "", err
	}
	t.at(p)
	if !addressMatches(c.URL, p.URL) {
		return "the address does not match " + text.Clip(c.URL, 200), nil
	}
	if c.Load && p.State != "complete" || p.State == "loading" && (c.Gone || c.URL != "") {
		return "the page is still loading", nil
	}
	for _, q := range queries {
		m, err := t.locate(ctx, t.world, q, 0)
		if err != nil {
			return "", err
		}
		name := `"` + text.Clip(q.Value, 100) + `"`
		switch lasting, obstacle := m.obstacle(Target{Query: c.Target}, q); {
		case m.Invalid, lasting && !c.Gone:
			return "", obstacle
		case c.Gone && m.Count > 0:
			return name + " is still there", nil
		case !c.Gone && m.Count == 0:
			return name + " has not appeared", nil
		}
	}
	return "", nil
}

func addressMatches(pattern, address string) bool {
	if !strings.Contains(pattern, "*") {
		return strings.Contains(address, pattern)
	}
	matched, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+"$", address)
	return matched
}
