package page

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/text"
)

// maxKeyed is the longest text that is typed a key at a time.
const maxKeyed = 1000

// Click clicks a target with the mouse.
func (v Verbs) Click(ctx context.Context, target Target) (*Result, error) {
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) { return t.click(ctx, target) })
}

func (t *tab) click(ctx context.Context, target Target) (done string, err error) {
	err = t.onTarget(ctx, target, "click", func(m *match) error {
		done = "clicked " + m.What
		switch m.Way {
		case "option":
			_, err := choosing(ctx, m, nil)
			return err
		case "key":
			return m.world.PressIn(ctx, m.ref(), "Enter")
		default:
			return m.world.Click(ctx, m.ref())
		}
	})
	return done, err
}

// Hover moves the mouse over a target.
func (v Verbs) Hover(ctx context.Context, target Target) (*Result, error) {
	return v.act(ctx, func(ctx context.Context, t *tab) (done any, err error) {
		err = t.onTarget(ctx, target, "hover", func(m *match) error {
			done = "hovered over " + m.What
			return m.world.Hover(ctx, m.ref())
		})
		return done, err
	})
}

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

// Press presses keys such as Enter or Control+a, one after another, in the
// target or else wherever the focus is.
func (v Verbs) Press(ctx context.Context, target Target, keys ...string) (*Result, error) {
	for _, key := range keys {
		if err := dom.CheckKey(key); err != nil {
			return nil, err
		}
	}
	if len(keys) == 0 {
		return nil, invalid("no key is named").WithFix("name one, such as Enter, Tab or Control+a")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		world, rest := t.world, keys
		var err error
		if target.Query != "" {
			err = t.onTarget(ctx, target, "focus", func(m *match) error {
				world, rest = m.world, keys[1:]
				return world.PressIn(ctx, m.ref(), keys[0])
			})
		}
		for _, key := range rest {
			if err == nil {
				err = world.Press(ctx, key)
			}
		}
		return "pressed " + strings.Join(keys, " "), err
	})
}

// Select chooses options of a list by label or value.
func (v Verbs) Select(ctx context.Context, target Target, options ...string) (*Result, error) {
	if len(options) == 0 {
		return nil, invalid("no option is named").WithFix("give an option's label or value")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		chosen, native := options, false
		err := t.onTarget(ctx, target, "select", func(m *match) (err error) {
			if native = m.Way == "select"; native {
				chosen, err = choosing(ctx, m, options)
			} else if m.Way == "mouse" {
				err = m.world.Click(ctx, m.ref())
			}
			return err
		})
		// A list that the page draws itself is now open.
		for _, option := range options {
			if err == nil && !native {
				_, err = t.click(ctx, Target{Query: "role=option " + option})
			}
		}
		return "selected " + strings.Join(chosen, ", "), err
	})
}

// choosing sets a select element, whose menu is the system's and takes no
// input from a page. With no options, the match is itself the option.
func choosing(ctx context.Context, m *match, options []string) ([]string, error) {
	var got struct {
		Missing         *string
		Single          bool
		Offered, Chosen []string
	}
	switch err := m.world.Call(ctx, &got, "chooseOptions", m.ref(), options); {
	case errors.Is(err, dom.ErrNavigated): // as the choice has made it
		return options, nil
	case err != nil:
		return nil, err
	case got.Single:
		return nil, invalid("%s takes one option", m.What).WithFix("name only one")
	case got.Missing != nil:
		return nil, invalid("the list has no option %q that can be chosen", text.Clip(*got.Missing, 100)).
			WithFix("choose from: %s", text.Clip(strings.Join(got.Offered, ", "), 600))
	}
	return got.Chosen, nil
}

// Upload gives files to a file input, or to the control that asks for them.
func (v Verbs) Upload(ctx context.Context, target Target, paths ...string) (*Result, error) {
	if len(paths) == 0 {
		return nil, invalid("no file is named").WithFix("give the path of a file")
	}
	var files, names []string
	for _, path := range paths {
		file, err := readable(path)
		if err != nil {
			return nil, invalid("cannot upload %s: %w", path, err).WithFix("give the path of a file that you can read")
		}
		files, names = append(files, file), append(names, filepath.Base(file))
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		return "attached " + strings.Join(names, ", "), t.onTarget(ctx, target, "upload", func(m *match) error {
			one := invalid("%s takes one file", m.What).WithFix("name only one")
			if m.Way == "file" && len(files) > 1 {
				return one
			}
			if m.Way != "mouse" {
				return m.world.SetFiles(ctx, m.ref(), files)
			}
			chooser, err := t.openChooser(ctx, m)
			if err != nil {
				return err
			}
			if chooser.Mode == proto.PageFileChooserOpenedModeSelectSingle && len(files) > 1 {
				return one
			}
			return proto.DOMSetFileInputFiles{Files: files, BackendNodeID: chooser.BackendNodeID}.Call(m.world.Page(ctx))
		})
	})
}

func readable(path string) (string, error) {
	if info, err := os.Stat(path); err != nil {
		return "", errors.Unwrap(err)
	} else if !info.Mode().IsRegular() {
		return "", errors.New("it is not a file")
	}
	f, err := os.Open(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer f.Close()
	return filepath.Abs(path)
}

func (t *tab) openChooser(ctx context.Context, m *match) (chooser *proto.PageFileChooserOpened, err error) {
	if err := (proto.PageSetInterceptFileChooserDialog{Enabled: true}).Call(m.world.Page(ctx)); err != nil {
		return nil, err
	}
	if err := m.world.Click(ctx, m.ref()); err != nil {
		return nil, err
	}
	if !t.await(ctx, 2*time.Second, func(e *events) bool { chooser = e.chooser; return chooser != nil }) {
		return nil, invalid("%s was clicked, and asked for no file", m.What).WithFix("name the file input itself, such as 'input[type=file]'")
	}
	return chooser, nil
}

// Scroll moves the page, or the target's list, up, down, to the top or to the
// bottom. With no direction it brings the target into view.
func (v Verbs) Scroll(ctx context.Context, target Target, direction string) (*Result, error) {
	if !IsDirection(direction) && (direction != "" || target.Query == "") {
		return nil, invalid("the direction is up, down, top or bottom").WithFix("give one of them, or a target to scroll to")
	}
	return v.act(ctx, func(ctx context.Context, t *tab) (any, error) {
		scroll := func(m *match) error { return m.world.Call(ctx, nil, "scrollPage", m.ref(), direction) }
		if target.Query == "" {
			return "scrolled", scroll(&match{world: t.world})
		}
		return "scrolled", t.onTarget(ctx, target, "scroll", scroll)
	})
}

// IsDirection reports whether Scroll takes the word as a direction.
func IsDirection(word string) bool {
	return word == "up" || word == "down" || word == "top" || word == "bottom"
}
