package mcp

import (
	"context"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// A spec is what a client is told about a tool.
type spec struct {
	name, title, about string
	// readOnly: it changes nothing. destructive: it can change or delete what
	// exists. online: it reaches the web.
	readOnly, destructive, online bool
	// output maps the main keys of the structured result to their JSON types.
	output map[string]string
}

type tool struct {
	spec
	params []param
	run    func(context.Context, *call) (*sdk.CallToolResult, error)
}

// A call is one use of a tool.
type call struct {
	*Server
	tool      string
	arguments json.RawMessage
	// progress tells the client what the call is waiting for. It never blocks.
	progress func(engine.Progress)
}

// A param is one argument. Schemas are built from these and not inferred,
// because clients reject the unions and references that inference yields.
type param struct {
	name, about, group string
	required           bool
	enum               []string
	kind               reflect.Kind
	index              []int
}

// newTool makes a tool whose arguments are the fields of A. A field is a
// string, a bool, an int (never negative), an *int where zero differs from
// leaving it out, or a []string, with these tags:
//
//	arg    its name, followed by ",required" if it is
//	about  its description
//	enum   the values that it may have, between commas
//	group  the group that must be on for it to be offered
func newTool[A any](s spec, run func(context.Context, *call, A) (*sdk.CallToolResult, error)) tool {
	t := tool{spec: s}
	for _, f := range reflect.VisibleFields(reflect.TypeFor[A]()) {
		if f.Anonymous {
			continue
		}
		p := param{about: f.Tag.Get("about"), group: f.Tag.Get("group"), kind: f.Type.Kind(), index: f.Index}
		p.name, p.required = strings.CutSuffix(f.Tag.Get("arg"), ",required")
		if enum := f.Tag.Get("enum"); enum != "" {
			p.enum = strings.Split(enum, ",")
		}
		t.params = append(t.params, p)
	}
	t.run = func(ctx context.Context, c *call) (*sdk.CallToolResult, error) {
		var args A
		if err := c.decode(t.params, reflect.ValueOf(&args).Elem()); err != nil {
			return nil, err
		}
		return run(ctx, c, args)
	}
	return t
}

type object = map[string]any

func (t tool) describe(s *Server) *sdk.Tool {
	properties, required := object{}, []string{}
	for _, p := range t.params {
		if !s.on(p.group) {
			continue
		}
		properties[p.name], _ = p.schema()
		if p.required {
			required = append(required, p.name)
		}
	}
	input := object{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		input["required"] = required
	}
	hints := &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, IdempotentHint: t.readOnly, OpenWorldHint: &t.online}
	if !t.readOnly { // the protocol gives it no meaning otherwise
		hints.DestructiveHint = &t.destructive
	}
	described := &sdk.Tool{Name: t.name, Title: t.title, Description: t.about, InputSchema: input, Annotations: hints}
	if t.output != nil {
		// Nothing is required, since clients check an error against it too.
		keys := object{}
		for name, kind := range t.output {
			keys[name] = object{"type": kind}
			if item, ok := strings.CutPrefix(kind, "[]"); ok {
				keys[name] = object{"type": "array", "items": object{"type": item}}
			}
		}
		described.OutputSchema = object{"type": "object", "properties": keys}
	}
	return described
}

// schema returns the argument's JSON Schema, and the same in words.
func (p param) schema() (schema object, words string) {
	schema = object{"description": p.about}
	switch {
	case p.enum != nil:
		schema["type"], schema["enum"], words = "string", p.enum, "one of "+strings.Join(p.enum, ", ")
	case p.kind == reflect.Bool:
		schema["type"], words = "boolean", "true or false"
	case p.kind == reflect.Int, p.kind == reflect.Pointer:
		schema["type"], words = "integer", "a whole number from 0 to 2147483647"
	case p.kind == reflect.Slice:
		schema["type"], schema["items"], words = "array", object{"type": "string"}, "a list of strings"
	default:
		schema["type"], words = "string", "a string"
	}
	return schema, words
}

// decode checks the call's arguments, and sets the fields of args from them.
// A null stands for an argument left out.
func (c *call) decode(params []param, args reflect.Value) error {
	var given object
	if len(c.arguments) > 0 && json.Unmarshal(c.arguments, &given) != nil {
		return ways.Invalid("the arguments of %s must be an object", c.tool).WithFix("give each argument by name")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i := slices.IndexFunc(params, func(p param) bool { return p.name == name })
		if i < 0 {
			return c.unknownArgument(name, params)
		}
		p := params[i]
		if given[name] == nil {
			continue
		}
		if !c.on(p.group) {
			return ways.Invalid("%s is off, because the user has not turned on the group %s", name, p.group).
				WithFix("leave it out, or ask the user to start the server as awa mcp --tools %s", p.group)
		}
		if !p.set(args.FieldByIndex(p.index), given[name]) {
			_, words := p.schema()
			return ways.Invalid("%s must be %s", name, words).WithFix("correct %s and call %s again", name, c.tool)
		}
	}
	for _, p := range params {
		if p.required && given[p.name] == nil {
			return ways.Invalid("%s needs the argument %s", c.tool, p.name).WithFix("add %s and call it again", p.name)
		}
	}
	return nil
}

func (c *call) unknownArgument(name string, params []param) error {
	var names []string
	for _, p := range params {
		if c.on(p.group) {
			names = append(names, p.name)
		}
	}
	err := ways.Invalid("%s has no argument %q", c.tool, text.Clip(name, 40))
	if name == "site" { // the command line's word
		name = "provider"
	}
	if near := text.Nearest(name, names); near != "" {
		return err.WithFix("did you mean %s? Its arguments are %s", near, strings.Join(names, ", "))
	}
	if names == nil {
		return err.WithFix("call it with no arguments")
	}
	return err.WithFix("its arguments are %s", strings.Join(names, ", "))
}

// set stores a JSON value in field, and reports whether it was of the right type.
func (p param) set(field reflect.Value, value any) bool {
	switch v := value.(type) {
	case float64:
		if v < 0 || v > math.MaxInt32 || v != math.Trunc(v) {
			return false
		}
		if value = int(v); p.kind == reflect.Pointer {
			value = new(int(v))
		}
	case []any:
		items := make([]string, len(v))
		for i := range v {
			var ok bool
			if items[i], ok = v[i].(string); !ok {
				return false
			}
		}
		value = items
	case string:
		if p.enum != nil && !slices.Contains(p.enum, v) {
			return false
		}
	}
	if reflect.TypeOf(value) != field.Type() {
		return false
	}
	field.Set(reflect.ValueOf(value))
	return true
}
