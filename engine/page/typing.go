package page

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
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
	v.eager = true
	return v.act(ctx, func(ctx context.Context, t *tab) (done any, err error) {
		var field *match
		movedOn := false
		err = t.onTarget(ctx, target, "type", func(m *match) (err error) {
			field, done = m, "typed into "+m.What
			if err = t.fill(ctx, m, words, how.Keys); errors.Is(err, dom.ErrUnread) {
				movedOn, err = t.follow(ctx, m, words, errors.Is(err, errMidway))
			}
			return err
		})
		switch {
		case err != nil || !how.Enter:
		case movedOn:
			t.note("Enter was not pressed.")
		default:
			err = field.world.Press(ctx, "Enter")
		}
		return done, err
	})
}

// errMidway says that a field left the page before the last key.
var errMidway = errors.New("not all keys reached the field")

// A departure is what has become of a field that left the page. It is all
// zero if the whole document has gone.
type departure struct {
	// Twins says that there are fields like it, and Heir that one of them holds
	// the text. That one has been given the focus.
	Twins, Heir bool
	// Untouched says that it left before any input.
	Untouched bool
}

// follow judges typing whose field left the page. It reports whether the page
// has taken the words and moved on, as after a one-time code, rather than drawn
// the field anew. Words once given are not given again.
func (t *tab) follow(ctx context.Context, m *match, words string, midway bool) (movedOn bool, err error) {
	var d departure
	if err := m.world.Call(ctx, &d, "traceField", m.ref(), words); err != nil && !errors.Is(err, dom.ErrNavigated) {
		return false, err
	}
	switch {
	case d.Heir:
		return false, nil
	case d.Untouched:
		return false, dom.ErrStale
	case d.Twins || midway:
		return false, tookInput(fault.New(fault.SelectorsStale, "%s was replaced as it took the text, which no field now holds", m.What))
	}
	t.note("The field left the page as it took the text, so nothing was read back.")
	return true, nil
}

func keyable(words string) bool {
	return utf8.RuneCountInString(words) <= maxKeyed && !strings.ContainsAny(words, "\n\t") && text.Printable(words) == words
}

func (t *tab) fill(ctx context.Context, m *match, words string, keys bool) (err error) {
	switch {
	case m.Way == "none":
		err = dom.ErrNotEditable
	case m.Way == "select":
		_, err = t.choosing(ctx, m, []string{words})
		return err
	case m.Way == "value":
		return pick(ctx, m, words)
	case m.Way == "code":
		err = code(ctx, m, words, keys)
	case keys || words == "":
		err = t.key(ctx, m, words)
	default:
		err = t.insert(ctx, m, words)
	}
	var long *dom.TooLongError
	switch {
	case errors.Is(err, dom.ErrNotEditable):
		return invalid("%s does not take text, or is read-only", m.What).WithFix("choose a textbox from awa page snapshot, or use awa page click")
	case errors.Is(err, dom.ErrMismatch):
		return invalid("%s does not keep the text as given", m.What).
			WithFix("see what the page made of it with awa page snapshot, and check the format that the field wants; a one-line field takes no line breaks, and some take only --keys")
	case errors.As(err, &long):
		return invalid("%s: %w", m.What, err).WithFix("use a shorter text")
	}
	return err
}

// A fate is what has become of a text that a field does not hold as it was given.
type fate string

const (
	formatted fate = "formatted" // the field shows it in its own way
	spread    fate = "spread"    // over a row of boxes, a character in each
	boxes     fate = "boxes"     // there is such a row, which does not hold it
	moved     fate = "moved"     // the page has taken it out of the field, such as onto a tag
)

// judge returns nil if the page has kept the words in another form.
func (t *tab) judge(ctx context.Context, m *match, words string) (f fate, err error) {
	if err := m.world.Call(ctx, &f, "fateOf", m.ref(), words); err != nil {
		return f, dom.Unread(err)
	}
	if f != formatted && f != spread {
		return f, dom.ErrMismatch
	}
	t.note("The page has reformatted the text.")
	return f, nil
}

// insert puts the words in at once, and by key only if the page has refused that.
func (t *tab) insert(ctx context.Context, m *match, words string) error {
	if !keyable(words) {
		return m.world.Fill(ctx, m.ref(), words, dom.FillOptions{})
	}
	err := m.world.Fill(ctx, m.ref(), words, dom.FillOptions{Once: true})
	var long *dom.TooLongError
	if errors.As(err, &long) && long.Limit == 1 {
		var f fate
		if m.world.Call(ctx, &f, "fateOf", m.ref(), words) == nil && (f == boxes || f == spread) {
			return t.key(ctx, m, words)
		}
	}
	if !errors.Is(err, dom.ErrMismatch) {
		return err
	}
	if f, err := t.judge(ctx, m, words); f == moved || !errors.Is(err, dom.ErrMismatch) {
		return err
	}
	return t.key(ctx, m, words)
}

// key types as a person does, which fields that format their input need.
func (t *tab) key(ctx context.Context, m *match, words string) error {
	var f fate
	var err error
	if len(words) > 1 {
		if err = m.world.Call(ctx, &f, "fateOf", m.ref(), words); err != nil {
			return err
		}
	}
	if f == boxes || f == spread { // to empty the first would shift the rest
		err = m.world.Call(ctx, nil, "selectEditor", m.ref(), false)
	} else {
		err = m.world.Fill(ctx, m.ref(), "", dom.FillOptions{})
	}
	keys := strings.Split(words, "")
	last := max(0, len(keys)-1)
	if err == nil {
		err = m.world.Press(ctx, keys[:last]...)
	}
	if err != nil {
		return err
	}
	gone := m.world.Call(ctx, nil, "held", m.ref())
	if err := m.world.Press(ctx, keys[last:]...); err != nil { // a field that was drawn anew may have the focus
		return err
	}
	if gone != nil {
		return errors.Join(errMidway, dom.Unread(gone))
	}
	if got, err := m.world.ReadBack(ctx, m.ref(), words); err != nil || got.Same {
		return err
	}
	_, err = t.judge(ctx, m, words)
	return err
}

// code replaces the text of a code editor. No element holds all of that text,
// so it is selected with keys, and read back by copying.
func code(ctx context.Context, m *match, words string, keys bool) error {
	var selectAll string
	if err := m.world.Call(ctx, &selectAll, "enterCode", m.ref()); err != nil || selectAll == "" {
		return cmp.Or(err, dom.ErrNotEditable)
	}
	if err := m.world.Press(ctx, selectAll, "Backspace"); err != nil {
		return err
	}
	var err error
	var pasted, same bool
	if keys {
		err = m.world.Press(ctx, strings.Split(words, "")...)
	} else if err = m.world.Call(ctx, &pasted, "pasteCode", m.ref(), words); err == nil && !pasted {
		err = proto.InputInsertText{Text: words}.Call(m.world.Page(ctx))
	}
	if err == nil {
		err = m.world.Press(ctx, selectAll)
	}
	if err == nil {
		err = dom.Unread(m.world.Call(ctx, &same, "copiesAs", m.ref(), words))
	}
	if err == nil {
		err = m.world.Press(ctx, "ArrowRight") // or the next key would replace it all
	}
	if err == nil && !same {
		return dom.ErrMismatch
	}
	return err
}

func pick(ctx context.Context, m *match, value string) error {
	var refused string
	if err := m.world.Call(ctx, &refused, "setPicker", m.ref(), value); err != nil || refused == "" {
		return dom.Unread(err)
	}
	if refused == "undone" {
		return undone(m)
	}
	return invalid("%s does not take that value", m.What).WithFix("give %s", map[string]string{
		"date": "a date such as 2030-12-31", "time": "a time such as 23:59", "datetime-local": "a time such as 2030-12-31T23:59",
		"month": "a month such as 2030-12", "week": "a week such as 2030-W52", "color": "a colour such as #ff8800", "range": "a number on one of the slider's steps",
	}[refused])
}
