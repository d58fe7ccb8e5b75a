package dom

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/internal/fault"
)

// ErrMissed reports that the page changed under a click or key, which was
// swallowed: the page saw nothing of it, so it is safe to try again.
var ErrMissed = errors.New("the page changed under the input")

// A CoveredError reports that no part of an element can be clicked.
type CoveredError struct {
	By string // describes what is in the way
}

func (e *CoveredError) Error() string { return "covered by " + e.By }

// Unacted reports whether err proves that an input did not reach the page.
func Unacted(err error) bool {
	var covered *CoveredError
	return errors.Is(err, ErrMissed) || errors.Is(err, ErrStale) || errors.As(err, &covered)
}

func (w *World) aim(ctx context.Context, ref Ref, click bool) (x, y float64, err error) {
	var point struct {
		X, Y  float64
		Cover string
	}
	err = w.Call(ctx, &point, "aim", ref, click)
	x, y = point.X, point.Y
	for frame := w; frame.parent != nil && err == nil && point.Cover == ""; frame = frame.parent {
		err = frame.parent.Call(ctx, &point, "aimThrough", frame.host, point.X, point.Y)
		// A frame in a process of its own takes input in its own coordinates.
		if frame.parent.page.SessionID == w.page.SessionID {
			x, y = point.X, point.Y
		}
	}
	if errors.Is(err, ErrNavigated) {
		err = ErrStale
	}
	if err == nil && point.Cover != "" {
		err = &CoveredError{By: point.Cover}
	}
	return x, y, err
}

// Hover scrolls to an element and moves the mouse over it.
func (w *World) Hover(ctx context.Context, ref Ref) error {
	x, y, err := w.aim(ctx, ref, false)
	if err != nil {
		return err
	}
	return proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseMoved, X: x, Y: y}.Call(w.Page(ctx))
}

// Click scrolls to an element and clicks it with real mouse events. See
// Unacted for the errors after which nothing was clicked.
func (w *World) Click(ctx context.Context, ref Ref) error {
	x, y, err := w.aim(ctx, ref, true)
	if err != nil {
		return err
	}
	// The release waits for the press: a dialog that the press opens would swallow it.
	for _, kind := range []proto.InputDispatchMouseEventType{proto.InputDispatchMouseEventTypeMousePressed, proto.InputDispatchMouseEventTypeMouseReleased} {
		event := proto.InputDispatchMouseEvent{Type: kind, X: x, Y: y, Button: proto.InputMouseButtonLeft, ClickCount: 1}
		if err := event.Call(w.Page(ctx)); err != nil && (kind == proto.InputDispatchMouseEventTypeMousePressed || !w.removed(err)) {
			return err
		}
	}
	return w.landed(ctx)
}

// PressIn focuses an element and presses a key there. It fails as Click does.
func (w *World) PressIn(ctx context.Context, ref Ref, chord string) error {
	err := w.Call(ctx, nil, "aimKey", ref)
	if errors.Is(err, ErrNavigated) {
		return ErrStale
	}
	if err == nil {
		err = w.Press(ctx, chord)
	}
	if err != nil {
		return err
	}
	return w.landed(ctx)
}

func (w *World) landed(ctx context.Context) error {
	var stopped bool
	switch err := w.Call(ctx, &stopped, "inputStopped"); {
	case err != nil && !errors.Is(err, ErrNavigated):
		return err
	case stopped:
		return ErrMissed
	default:
		return nil
	}
}

// Press presses and releases keys such as Enter, a or Control+Shift+k, one after another.
func (w *World) Press(ctx context.Context, chords ...string) error {
	for _, chord := range chords {
		if err := w.press(ctx, chord); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) press(ctx context.Context, chord string) error {
	down, err := keyEvent(chord)
	if err != nil {
		return err
	}
	if err := down.Call(w.Page(ctx)); err != nil {
		return err
	}
	up := *down
	up.Type, up.Text, up.UnmodifiedText, up.Commands = proto.InputDispatchKeyEventTypeKeyUp, "", "", nil
	return up.Call(w.Page(ctx))
}

// CheckKey returns the error that Press would give for a key that it does not know.
func CheckKey(chord string) error {
	_, err := keyEvent(chord)
	return err
}

func keyEvent(chord string) (*proto.InputDispatchKeyEvent, error) {
	bad := fault.New(fault.InvalidInput, "unknown key %q", chord).
		WithFix("name one character, or a key such as Enter, Tab, Escape or ArrowDown, after any of Control+, Shift+, Alt+ and Meta+")
	name, modifiers := chord, 0
	for {
		prefix, rest, found := strings.Cut(name, "+")
		if !found || prefix == "" {
			break
		}
		bit, known := map[string]int{
			"alt": input.ModifierAlt, "option": input.ModifierAlt, "control": input.ModifierControl, "ctrl": input.ModifierControl,
			"meta": input.ModifierMeta, "cmd": input.ModifierMeta, "command": input.ModifierMeta, "shift": input.ModifierShift,
		}[strings.ToLower(prefix)]
		if !known {
			return nil, bad
		}
		name, modifiers = rest, modifiers|bit
	}
	key, named := namedKeys()[strings.ToLower(name)]
	r, size := utf8.DecodeRuneInString(name)
	switch {
	case named:
	case size == 0 || size != len(name) || r < ' ' || r == 0x7f:
		return nil, bad
	case r > '~': // on no key of rod's keyboard, and rod panics on those
		return &proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyDown, Key: name, Text: name, Modifiers: modifiers}, nil
	default:
		key = input.Key(r)
		if shifted, ok := key.Shift(); ok && modifiers&input.ModifierShift != 0 {
			key = shifted
		}
	}
	event := key.Encode(proto.InputDispatchKeyEventTypeKeyDown, modifiers)
	switch key {
	case input.Enter:
		event.Key = "Enter"
	case input.Tab:
		event.Key = "Tab"
	}
	if modifiers&^input.ModifierShift != 0 || key == input.Tab { // types nothing
		event.Type, event.Text, event.UnmodifiedText = proto.InputDispatchKeyEventTypeRawKeyDown, "", ""
	}
	return event, nil
}

func namedKeys() map[string]input.Key {
	return map[string]input.Key{
		"enter": input.Enter, "return": input.Enter, "tab": input.Tab, "escape": input.Escape, "esc": input.Escape,
		"space": input.Space, "backspace": input.Backspace, "delete": input.Delete, "insert": input.Insert,
		"home": input.Home, "end": input.End, "pageup": input.PageUp, "pagedown": input.PageDown,
		"arrowup": input.ArrowUp, "arrowdown": input.ArrowDown, "arrowleft": input.ArrowLeft, "arrowright": input.ArrowRight,
		"up": input.ArrowUp, "down": input.ArrowDown, "left": input.ArrowLeft, "right": input.ArrowRight,
		"f1": input.F1, "f2": input.F2, "f3": input.F3, "f4": input.F4, "f5": input.F5, "f6": input.F6,
		"f7": input.F7, "f8": input.F8, "f9": input.F9, "f10": input.F10, "f11": input.F11, "f12": input.F12,
	}
}
