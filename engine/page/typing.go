package page

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/text"
)

// maxKeyed is the longest text that is typed a key at a time.
const maxKeyed = 1000

// Typing says how to type.
type Typing struct {
	// Enter presses Enter afterwards.
	Enter bool
	// Keys presses a key for each character, for pages that listen to keys.
	Keys bool
}

// Type replaces what a field holds with words, and checks that it took them.
// Neither its result nor its errors repeat the words.
func (v Verbs) Type(ctx context.Context, target Target, words string, how Typing) (*Result, error) {
	words = text.Newlines(words)
	if how.Keys && !keyable(words) {
		return nil, invalid("only one line of up to %d characters is typed key by key", maxKeyed).WithFix("leave out --keys")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (done any, err error) {
		var field *match
		err = t.onTarget(ctx, target, "type", func(m *match) error {
			field, done = m, "typed into "+m.What
			return t.fill(ctx, m, words, how.Keys)
		})
		if err == nil && how.Enter {
			err = field.world.Press(ctx, "Enter")
		}
		return done, err
	})
}

func keyable(words string) bool {
	return utf8.RuneCountInString(words) <= maxKeyed && !strings.ContainsAny(words, "\n\t") && text.Printable(words) == words
}

func (t *tab) fill(ctx context.Context, m *match, words string, keys bool) error {
	err := dom.ErrMismatch
	switch {
	case m.Way == "none":
		err = dom.ErrNotEditable
	case m.Way == "select":
		_, err = choosing(ctx, m, []string{words})
		return err
	case m.Way == "value":
		return pick(ctx, m, words)
	case !keys:
		err = m.world.Fill(ctx, m.ref(), words, dom.FillOptions{})
	}
	if errors.Is(err, dom.ErrMismatch) && keyable(words) {
		err = t.key(ctx, m, words)
	}
	var long *dom.TooLongError
	switch {
	case errors.Is(err, dom.ErrNotEditable):
		return invalid("%s does not take text, or is read-only", m.What).WithFix("choose a textbox from awa page snapshot, or use awa page click")
	case errors.Is(err, dom.ErrMismatch):
		return invalid("%s does not keep the text as given", m.What).WithFix("check the format that the field wants; a one-line field takes no line breaks")
	case errors.As(err, &long):
		return invalid("%s: %w", m.What, err).WithFix("use a shorter text")
	}
	return err
}

// key types as a person does, which fields that format their input need.
func (t *tab) key(ctx context.Context, m *match, words string) error {
	if err := m.world.Fill(ctx, m.ref(), "", dom.FillOptions{}); err != nil || words == "" {
		return err
	}
	for _, r := range words {
		if err := m.world.Press(ctx, string(r)); err != nil {
			return err
		}
	}
	var same struct{ Same bool }
	if err := m.world.Call(ctx, &same, "checkEditor", m.ref(), words); err != nil || same.Same {
		return err
	}
	var formatted bool
	if err := m.world.Call(ctx, &formatted, "holdsFormatted", m.ref(), words); err != nil {
		return err
	}
	if !formatted {
		return dom.ErrMismatch
	}
	t.note("The page has reformatted the text.")
	return nil
}

func pick(ctx context.Context, m *match, value string) error {
	var refused string
	if err := m.world.Call(ctx, &refused, "setPicker", m.ref(), value); err != nil || refused == "" {
		return err
	}
	return invalid("%s does not take that value", m.What).WithFix("give %s", map[string]string{
		"date": "a date such as 2030-12-31", "time": "a time such as 23:59", "datetime-local": "a time such as 2030-12-31T23:59",
		"month": "a month such as 2030-12", "week": "a week such as 2030-W52", "color": "a colour such as #ff8800", "range": "a number on one of the slider's steps",
	}[refused])
}
