package ways

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// Invalid returns an invalid_input error; add its fix with WithFix.
func Invalid(format string, args ...any) *fault.Error {
	return fault.New(fault.InvalidInput, format, args...).At("input")
}

// Failed returns an error as a result. The site may be empty.
func Failed(site string, err error) *engine.Result {
	e, stage := fault.From(err), "command"
	if e.Code == fault.InvalidInput {
		stage = "input"
	}
	return &engine.Result{Status: engine.StatusError, Provider: site, Error: e.At(stage)}
}

// Crashed returns a recovered panic as an error. trace says where the stack was written.
func Crashed(recovered any, trace string) *fault.Error {
	err := fault.New(fault.Internal, "awa crashed: %v", recovered).WithFix("report this as a bug, with %s", trace)
	err.Sent = fault.SentUnknown
	return err
}

// Several is the result of one request on several sites.
type Several struct {
	Status  string         `json:"status"`
	Results engine.Results `json:"results"`
}

// Combine heads results with their joint status.
func Combine(results engine.Results) Several { return Several{results.Status(), results} }

// Notes returns what a reader of the answer's text alone would miss.
func Notes(r *engine.Result) []string {
	if r.Meta.Completion != "stability" {
		return r.Meta.Notes
	}
	return append(slices.Clip(r.Meta.Notes), r.Provider+" gave no sign that it had finished; the text had stopped changing.")
}

// Succeeded wraps a struct or map that has no status of its own, so that its
// JSON begins with "status": "success".
func Succeeded(fields any) json.Marshaler { return succeeded{fields} }

type succeeded struct{ fields any }

func (s succeeded) MarshalJSON() ([]byte, error) {
	object, err := JSONLine(s.fields)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(object, []byte(`{"`)) {
		return []byte(`{"status":"success"}` + "\n"), nil
	}
	return append([]byte(`{"status":"success",`), object[1:]...), nil
}

// JSONLine returns v as a line of JSON that cannot control a terminal:
// encoding/json escapes only the controls below the space.
func JSONLine(v any) ([]byte, error) {
	if s, ok := v.(succeeded); ok { // the encoder would only parse and copy it
		return s.MarshalJSON()
	}
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return nil, err
	}
	line := make([]byte, 0, b.Len())
	for rest := b.Bytes(); ; {
		i := bytes.IndexFunc(rest, func(r rune) bool { return r > '~' && unicode.IsControl(r) })
		if i < 0 {
			return append(line, rest...), nil
		}
		r, size := utf8.DecodeRune(rest[i:])
		line = fmt.Appendf(append(line, rest[:i]...), `\u%04x`, r)
		rest = rest[i+size:]
	}
}
