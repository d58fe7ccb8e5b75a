package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

const (
	// maxNesting and framePatience bound the work on frames of other origins,
	// which are often advertisements.
	maxNesting    = 4
	framePatience = 5 * time.Second
)

// A Target names an element.
type Target struct {
	// Query is a snapshot's reference (@e3), text=WORDS, role=ROLE[name="WORDS"],
	// css=SELECTOR or xpath=PATH. Unmarked, it is CSS or an element's whole text.
	Query string
	// Nth picks one of several matches, counting from 1.
	Nth int
}

// A query is a Target as locate in target.js takes it.
type query struct {
	Kind    string `json:"kind"`
	Value   string `json:"value"`
	Name    string `json:"name"`
	Nth     int    `json:"nth"`
	Purpose string `json:"purpose"`
}

func (t Target) parse(purpose string) (query, error) {
	typed := strings.TrimSpace(t.Query)
	q := query{Value: typed, Nth: t.Nth, Purpose: purpose}
	kind, value, _ := strings.Cut(typed, "=")
	number, isRef := strings.CutPrefix(strings.TrimPrefix(strings.TrimPrefix(typed, "ref="), "@"), "e")
	switch {
	case isRef && number != "" && strings.Trim(number, "0123456789") == "":
		q.Kind, q.Value = "ref", number
	case kind == "css", kind == "xpath":
		q.Kind, q.Value = kind, value
	case kind == "text", kind == "label", kind == "placeholder":
		if q.Kind, q.Value = "text", unquote(value); q.Value != value {
			q.Kind = "exact"
		}
	case kind == "role":
		q.Kind, q.Value = kind, value
		if i := strings.IndexAny(value, "[ :"); i >= 0 {
			q.Value, q.Name = value[:i], strings.TrimSpace(value[i+1:])
			if value[i] == '[' {
				name, ok := strings.CutPrefix(strings.TrimSuffix(q.Name, "]"), "name=")
				if !ok {
					return q, invalid("a role takes only a name").WithFix(`write it as role=button[name="Save"]`)
				}
				q.Name = name
			}
			q.Name = unquote(q.Name)
		}
	case strings.HasPrefix(typed, "//"):
		q.Kind = "xpath"
	}
	if strings.TrimSpace(q.Value) == "" || t.Nth < 0 {
		return q, invalid("the target is empty, or its number is below 1").WithFix("give a reference from awa page snapshot, a CSS selector, or text=WORDS")
	}
	return q, nil
}

func unquote(s string) string {
	if len(s) >= 2 && (s[0] == '"' || s[0] == '\'') && s[len(s)-1] == s[0] {
		return strings.ReplaceAll(s[1:len(s)-1], `\`+s[:1], s[:1])
	}
	return s
}

// A match is what one look for a target found.
type match struct {
	world *dom.World
	// unsure says that a frame did not answer in time.
	unsure bool

	Refs []dom.Ref
	// Way is how to act on the element; see approach in target.js.
	Way, What                string
	Count, Hidden            int
	Several                  []string
	Frames                   []dom.Ref
	Stale, Invalid, Disabled bool
}

func (m *match) ref() dom.Ref {
	if len(m.Refs) == 0 {
		return ""
	}
	return m.Refs[0]
}

// locate looks once, in the page and then in its frames of other origins.
func (t *tab) locate(ctx context.Context, world *dom.World, q query, nesting int) (*match, error) {
	m := &match{world: world}
	if err := world.Call(ctx, m, "locate", q); err != nil {
		return nil, err
	}
	for _, host := range m.Frames {
		var inner *match
		err := t.inFrame(ctx, world, host, nesting, func(ctx context.Context, frame *dom.World) (err error) {
			inner, err = t.locate(ctx, frame, q, nesting+1)
			return err
		})
		if err != nil {
			m.unsure = m.unsure || errors.Is(err, context.DeadlineExceeded)
			continue
		}
		if inner.Count > 0 || inner.Stale {
			return inner, nil
		}
		m.Hidden, m.unsure = m.Hidden+inner.Hidden, m.unsure || inner.unsure
	}
	return m, nil
}

// inFrame runs work in a frame of another origin.
func (t *tab) inFrame(ctx context.Context, parent *dom.World, host dom.Ref, nesting int, work func(context.Context, *dom.World) error) error {
	if nesting >= maxNesting {
		return errors.New("the frames nest too deep")
	}
	ctx, cancel := context.WithTimeout(ctx, left(ctx, framePatience))
	defer cancel()
	frame := t.frames[host]
	if frame == nil {
		var err error
		if frame, err = parent.Frame(ctx, host); err != nil {
			return err
		}
	}
	err := work(ctx, frame)
	if t.frames[host] = frame; err != nil {
		delete(t.frames, host)
	}
	return err
}

// find waits briefly for a target.
func (t *tab) find(ctx context.Context, target Target, purpose string) (found *match, err error) {
	err = t.onTarget(ctx, target, purpose, func(m *match) error {
		found = m
		return nil
	})
	return found, err
}

// onTarget waits briefly for a target and acts on it. It tries again for as
// long as the page provably saw nothing of the action.
func (t *tab) onTarget(ctx context.Context, target Target, purpose string, action func(*match) error) error {
	q, err := target.parse(purpose)
	if err != nil {
		return err
	}
	var deadline time.Time
	for {
		m, err := t.sight(ctx, q)
		if err != nil {
			return t.failure(err) // of a tab that closed, too: the input is not why
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(left(ctx, cmp.Or(t.Timeout, targetPatience)))
		}
		lasting, obstacle := m.obstacle(target, q)
		if obstacle == nil {
			if err = action(m); !dom.Unacted(err) {
				return err
			}
			obstacle = unreachable(m, err)
		}
		if lasting || time.Now().After(deadline) {
			return obstacle
		}
		if err := t.call(ctx, nil, "nextLook", 50); err != nil {
			return t.failure(err)
		}
	}
}

// sight is locate in a tab that is awake, and stays in its document meanwhile.
func (t *tab) sight(ctx context.Context, q query) (*match, error) {
	for {
		m, err := t.locate(ctx, t.world, q, 0)
		if roused := t.roused; roused != nil {
			t.roused = nil
			if woken, err := roused(); err != nil {
				return nil, err
			} else if woken { // which has disturbed the look
				continue
			}
		}
		if !errors.Is(err, dom.ErrNavigated) {
			return m, err
		}
	}
}

// obstacle says why a match cannot be acted on, and whether waiting is pointless.
func (m *match) obstacle(target Target, q query) (lasting bool, err error) {
	const look = "see what is there with awa page snapshot"
	name := text.Clip(target.Query, 100)
	switch {
	case m.Invalid:
		return true, invalid("%q is not a valid selector", name).WithFix("correct it, or write text=WORDS to search by text")
	case m.unsure && q.Kind == "ref":
		return false, fault.New(fault.Timeout, "%s may be in a frame that does not answer", name).WithFix("allow more with --timeout, or %s", look)
	case m.Stale, q.Kind == "ref" && m.Count == 0 && m.Hidden == 0:
		return true, fault.New(fault.SelectorsStale, "the reference %s is stale: its element is not on this page any more, or has changed its meaning", name).
			WithFix("take a new one from awa page snapshot")
	case m.Count == 0 && m.Hidden > 0:
		return false, fault.New(fault.SelectorsStale, "%q matches only what is hidden", name).WithFix("open what holds it first; %s", look)
	case m.Count == 0:
		return false, fault.New(fault.SelectorsStale, "nothing matches %q", name).WithFix("%s, or wait longer with --timeout", look)
	case q.Nth > m.Count:
		return false, fault.New(fault.SelectorsStale, "%q has no match number %d, only %d", name, q.Nth, m.Count).WithFix(look)
	case len(m.Several) > 0:
		var list []string
		for i, what := range m.Several {
			list = append(list, fmt.Sprintf("%d. %s", i+1, text.Clip(what, 120)))
		}
		return true, invalid("%q matches %d elements: %s", name, m.Count, strings.Join(list, "; ")).
			WithFix("pick one with --nth N, or use its reference from awa page snapshot").With("matches", m.Count)
	case m.Disabled && (q.Purpose == "click" || q.Purpose == "type" || q.Purpose == "select" || q.Purpose == "upload"):
		return false, invalid("%s is disabled", m.What).WithFix("the page may want something else done first; %s", look)
	}
	return false, nil
}

func unreachable(m *match, err error) error {
	var covered *dom.CoveredError
	if errors.As(err, &covered) {
		by := text.Clip(covered.By, 200)
		return invalid("%s is covered by %s", m.What, by).WithFix("close what covers it first; see awa page snapshot").With("coveredBy", by)
	}
	return fault.New(fault.SelectorsStale, "%s keeps moving or being redrawn", m.What).WithFix("let the page settle with awa page wait, and try again")
}
