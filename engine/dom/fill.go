package dom

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/proto"
)

var (
	// ErrNotEditable reports that an element takes no text now: it is no
	// editor, or is disabled, or cannot be focused.
	ErrNotEditable = errors.New("the element does not take text")
	// ErrMismatch reports that an editor changed the text, whichever way it was put in.
	ErrMismatch = errors.New("the editor does not keep the text as given")
	// ErrUnread comes with ErrStale or ErrNavigated if an editor left the page
	// after it was given the text, and before that could be read back.
	ErrUnread = errors.New("the text could not be read back")
)

// A TooLongError reports that an editor cut the text, or made a file of it.
type TooLongError struct {
	Limit int // how much it takes, or 0 if that is unknown
}

func (e *TooLongError) Error() string {
	if e.Limit == 0 {
		return "the editor turns text this long into an attachment"
	}
	return fmt.Sprintf("the editor takes only %d characters", e.Limit)
}

// FillOptions override the way that Fill would choose.
type FillOptions struct {
	Method string // value, insert, paste or paste-html: tried first
	Chunk  int    // the most that one paste carries
	// Once gives a plain field the text only once, and leaves there what the page makes of it.
	Once bool
}

// Length counts text as a page does, in UTF-16 units.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

type editor struct {
	Kind                     string
	Empty, Focused, Editable bool
	Bare                     bool // a contenteditable with no blocks of the page's in it
	Limit                    int
}

// Fill replaces what an editor holds with text, and returns nil only if the
// editor then reads back the same. It leaves the focus in the editor.
func (w *World) Fill(ctx context.Context, ref Ref, text string, o FillOptions) error {
	e, err := w.clear(ctx, ref, text)
	if err != nil || text == "" {
		return err
	}
	if e.Limit >= 0 && Length(text) > e.Limit {
		return &TooLongError{Limit: e.Limit}
	}
	for _, method := range methods(e.Kind, text, o.Method) {
		if method == "insert" && e.Bare && strings.Count(text, "\n") > manyLines {
			err = w.insertMany(ctx, ref, text)
		} else {
			err = w.put(ctx, ref, text, method, o.Chunk)
		}
		if err != nil {
			return err
		}
		if e.Kind != "field" && method == "insert" && strings.Contains(text, "\n") {
			if err := w.Call(ctx, nil, "flattenLines", ref); err != nil {
				return Unread(err)
			}
		}
		got, err := w.ReadBack(ctx, ref, text)
		if err != nil || got.Same {
			return err
		}
		// Nothing that short is a site's limit: the editor failed in another way.
		const leastLimit = 100
		cutAtLine := strings.IndexByte(text, '\n') == got.Length
		if got.Prefix && got.Length >= leastLimit && !cutAtLine {
			return &TooLongError{Limit: got.Length}
		}
		if o.Once && e.Kind == "field" {
			break
		}
		if _, err := w.clear(ctx, ref, ""); err != nil {
			return Unread(err)
		}
	}
	return ErrMismatch
}

// A Likeness is how what an editor holds compares with a text.
type Likeness struct {
	Same bool
	// Prefix says that it holds the text's beginning, of the given Length.
	Prefix bool
	Length int
}

// ReadBack compares an editor with the text that it was just given.
func (w *World) ReadBack(ctx context.Context, ref Ref, text string) (got Likeness, err error) {
	err = w.Call(ctx, &got, "checkEditor", ref, text)
	return got, Unread(err)
}

// Unread adds ErrUnread to an error that says that an editor has left the page.
func Unread(err error) error {
	if errors.Is(err, ErrStale) || errors.Is(err, ErrNavigated) {
		return fmt.Errorf("%w: %w", ErrUnread, err)
	}
	return err
}

// methods lists the ways to fill, best first. Inserted text is what pages
// handle best, but its cost grows with the square of the number of lines.
func methods(kind, text, first string) []string {
	short := len(text) < 4000 && strings.Count(text, "\n") < 20
	var ways []string
	switch {
	case kind == "field" && short:
		ways = []string{"insert", "value"}
	case kind == "field":
		ways = []string{"value", "insert"}
	case kind == "prosemirror":
		ways = []string{"paste-html", "insert", "paste"}
	case kind == "lexical", kind == "other" && short:
		ways = []string{"insert", "paste"}
	default:
		ways = []string{"paste", "insert"}
	}
	// A recipe's way may be meant for another of the site's front ends.
	if i := slices.Index(ways, first); i > 0 {
		ways[0], ways[i] = ways[i], ways[0]
	} else if i < 0 && first == "paste-html" && kind != "field" {
		ways = slices.Insert(ways, 0, first)
	}
	// Some editors make one paragraph break of a blank line in plain text.
	if kind == "other" && first != "paste-html" && strings.Contains(text, "\n\n") {
		ways = append(ways, "paste-html")
	}
	return ways
}

func (w *World) put(ctx context.Context, ref Ref, text, method string, chunk int) error {
	switch method {
	case "insert":
		return proto.InputInsertText{Text: text}.Call(w.Page(ctx))
	case "value":
		return w.Call(ctx, nil, "setValue", ref, text)
	}
	var inEditor bool
	if err := w.Call(ctx, &inEditor, "pasteText", ref, text, method == "paste-html", chunk); err != nil || inEditor {
		return err
	}
	return &TooLongError{}
}

// manyLines is where inserting into a plain contenteditable begins to take seconds.
const manyLines = 200

// insertMany types the first and last characters, so that the page has real
// input on either side, and writes what lies between as one piece of text.
func (w *World) insertMany(ctx context.Context, ref Ref, text string) error {
	_, head := utf8.DecodeRuneInString(text)
	_, tail := utf8.DecodeLastRuneInString(text)
	if err := w.put(ctx, ref, text[:head], "insert", 0); err != nil {
		return err
	}
	var written bool
	if err := w.Call(ctx, &written, "appendPlain", ref, text[head:len(text)-tail]); err != nil {
		return err
	}
	if written {
		head = len(text) - tail
	}
	return w.put(ctx, ref, text[head:], "insert", 0)
}

// clear empties an editor for the text that is to come, if any. For text to
// replace a plain field's content, selecting that is enough.
func (w *World) clear(ctx context.Context, ref Ref, coming string) (editor, error) {
	spaced := coming != "" && (strings.ContainsAny(coming, "\t\n") || strings.Contains(" "+coming+" ", "  "))
	var e editor
	for range 4 {
		if err := w.Call(ctx, &e, "selectEditor", ref, spaced); err != nil {
			return e, err
		}
		if !e.Editable || !e.Focused {
			return e, ErrNotEditable
		}
		if e.Empty || coming != "" && e.Kind == "field" {
			return e, nil
		}
		if err := w.Press(ctx, "Backspace"); err != nil {
			return e, err
		}
	}
	// What stays may be the editor's own; the selection is replaced, and the
	// reading back decides.
	return e, nil
}
