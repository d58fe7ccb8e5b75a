package page

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

//go:embed eval.js
var evalJS string

// An evaluation is the protocol's answer to running a script.
type evaluation struct {
	Result struct {
		Type, ObjectID, UnserializableValue string
		Value                               any
	}
	ExceptionDetails *struct {
		Text      string
		Exception struct {
			Description string
			Value       any
		}
	}
}

// thrown describes what the script threw, or is empty.
func (e *evaluation) thrown() string {
	d := e.ExceptionDetails
	if d == nil {
		return ""
	}
	if d.Exception.Description != "" {
		return d.Exception.Description
	}
	value, _ := json.Marshal(d.Exception.Value)
	return d.Text + " " + string(value)
}

// unparsed reports whether nothing ran: only an error that was thrown has a stack.
func (e *evaluation) unparsed() bool {
	return strings.HasPrefix(e.thrown(), "SyntaxError") && !strings.Contains(e.thrown(), "\n    at ")
}

// Eval runs JavaScript in the page's own world, as its console would, and
// awaits the value. The result is a string or a json.RawMessage; JSON that
// has to be cut is given as a string.
func (v Verbs) Eval(ctx context.Context, source string, c Cap) (*Result, error) {
	if source = strings.TrimSpace(source); source == "" {
		return nil, invalid("the script is empty").WithFix("give an expression, such as document.title")
	}
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) {
		t.meta.Untrusted = true
		t.drive()
		value, err := t.evaluate(ctx, source)
		var protocol *cdp.Error
		switch {
		case err != nil && ctx.Err() != nil:
			stop, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
			defer cancel()
			// A loop without end would leave the tab deaf to every later verb.
			_ = proto.RuntimeTerminateExecution{}.Call(t.world.Page(stop))
			if errors.Is(ctx.Err(), context.Canceled) {
				return nil, ctx.Err()
			}
			return nil, fault.New(fault.Timeout, "the script did not finish within %s", t.timeout()).WithFix("allow more with --timeout")
		case errors.As(err, &protocol):
			return nil, invalid("the script gave no value: %s", protocol.Message).WithFix("a script that leaves the page cannot also return from it; split it in two")
		case err != nil:
			return nil, err
		}
		t.catchUp(ctx)
		if t.seen(func(e *events) bool { return e.requested || e.navigating || e.navigated || len(e.opened) > 0 }) {
			if err := t.settle(ctx); err != nil {
				return nil, err
			}
		}
		if words, ok := value.(string); ok {
			return c.cut(words, false, false, &t.meta), nil
		}
		encoded, _ := value.(json.RawMessage)
		if part := c.cut(string(encoded), false, false, &t.meta); len(part) < len(encoded) {
			return part, nil
		}
		return encoded, nil
	})
}

// evaluate returns a string, or any other value as a json.RawMessage.
func (t *tab) evaluate(ctx context.Context, source string) (any, error) {
	// As in a console, braces are an object before they are a block, and
	// return is allowed.
	forms := []string{source, "(async () => {" + source + "\n})()"}
	if strings.HasPrefix(source, "{") && strings.HasSuffix(source, "}") {
		forms = append([]string{"(" + source + "\n)"}, forms...)
	}
	var e *evaluation
	var err error
	for _, form := range forms {
		e, err = t.runtime(ctx, "Runtime.evaluate", map[string]any{
			"expression": form, "replMode": true, "awaitPromise": true, "userGesture": true, "objectGroup": browser.ObjectGroup,
			"timeout": (t.timeout() + time.Second).Milliseconds(), // should this process be killed
		})
		if err != nil {
			return nil, err
		}
		if !e.unparsed() {
			break
		}
	}
	value := e.Result.Value
	switch {
	case e.thrown() != "":
	case e.Result.ObjectID != "" && e.Result.Type != "symbol":
		e, err = t.runtime(ctx, "Runtime.callFunctionOn", map[string]any{"objectId": e.Result.ObjectID, "functionDeclaration": evalJS, "awaitPromise": true})
		if err != nil {
			return nil, err
		}
		value = decoded(e.Result.Value)
	case e.Result.UnserializableValue == "-0":
		value = 0
	case e.Result.UnserializableValue != "": // NaN, Infinity or a BigInt
		value = strings.TrimSuffix(e.Result.UnserializableValue, "n")
	}
	if thrown, _, _ := strings.Cut(e.thrown(), "\n    at "); thrown != "" {
		return nil, invalid("the script failed: %s", text.Clip(thrown, 500)).WithFix("correct the script")
	}
	switch value.(type) {
	case string, json.RawMessage:
		return value, nil
	default:
		encoded, err := json.Marshal(value)
		return json.RawMessage(encoded), err
	}
}

// decoded turns what eval.js gave into a string or a json.RawMessage.
func decoded(result any) any {
	encoded, _ := result.(string)
	var words string
	switch raw := json.RawMessage(encoded); {
	case !json.Valid(raw): // the page may have replaced JSON.stringify
		return nil
	case raw[0] == '"' && json.Unmarshal(raw, &words) == nil:
		return words
	default:
		return raw
	}
}

func (t *tab) runtime(ctx context.Context, method string, params any) (*evaluation, error) {
	raw, err := t.window.Page.Call(ctx, string(t.window.Page.SessionID), method, params)
	if err != nil {
		return nil, err
	}
	var e evaluation
	return &e, json.Unmarshal(raw, &e)
}
