package dsl

import (
	"encoding/json"
	"reflect"
	"time"
)

type schema = map[string]any

// Schema returns a JSON Schema for editors. It fits overrides as well as
// whole recipes, so it demands no key that an override may leave out.
func Schema() []byte {
	defs := schemaDefs{}
	root := defs.object(reflect.TypeFor[Recipe](), false)
	root["$schema"] = "https://json-schema.org/draft/2020-12/schema"
	root["title"] = "awa recipe"
	root["required"] = []string{"id"}
	root["$defs"] = defs
	keys := root["properties"].(schema)
	keys["recipe"].(schema)["const"] = Version
	keys["id"].(schema)["pattern"] = "^[a-z0-9][a-z0-9_-]{0,63}$"
	data, _ := json.MarshalIndent(root, "", "  ") // maps, lists and strings always marshal
	return append(data, '\n')
}

// schemaDefs holds the schema of each struct type, by its name.
type schemaDefs map[string]schema

// of returns the schema of a type. What lies in a list is never merged with
// an override, so it must be whole.
func (defs schemaDefs) of(t reflect.Type, whole bool) schema {
	switch {
	case is[*Cond](t):
		return schema{"type": []string{"string", "boolean"}}
	case is[time.Duration](t):
		return schema{"anyOf": []schema{{"type": "string", "pattern": `^(0|([0-9.]+(ns|us|µs|ms|s|m|h))+)$`}, {"const": 0}}}
	case is[URL](t):
		return schema{"type": "string", "pattern": "^https?://"}
	}
	switch t.Kind() {
	case reflect.String:
		return schema{"type": "string"}
	case reflect.Int:
		return schema{"type": "integer", "minimum": 0}
	case reflect.Bool:
		return schema{"type": "boolean"}
	case reflect.Pointer:
		return defs.of(t.Elem(), whole)
	case reflect.Slice:
		item := defs.of(t.Elem(), true)
		return schema{"anyOf": []schema{{"type": "array", "items": item}, item}}
	case reflect.Map:
		return schema{"type": "object", "additionalProperties": orRemoved(defs.of(t.Elem(), whole), whole)}
	}
	if _, defined := defs[t.Name()]; !defined {
		defs[t.Name()] = defs.object(t, whole)
		if short, ok := shortField(t); ok {
			defs[t.Name()] = schema{"anyOf": []schema{defs.of(short.Type, whole), defs[t.Name()]}}
		}
	}
	return schema{"$ref": "#/$defs/" + t.Name()}
}

func (defs schemaDefs) object(t reflect.Type, whole bool) schema {
	properties, required := schema{}, []string{}
	for _, f := range fieldsOf(t) {
		s := defs.of(f.Type, whole)
		switch {
		case len(f.enum()) > 0:
			s["enum"] = f.enum()
		case is[Arg](t) && f.Name == "Default":
			s["type"] = []string{"string", "integer", "boolean"}
		}
		if !f.required {
			s = orRemoved(s, whole)
		} else if whole {
			required = append(required, f.key)
		}
		s["description"] = f.doc()
		properties[f.key] = s
	}
	object := schema{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		object["required"] = required
	}
	var choices []schema
	for _, key := range choiceOf(t) {
		choices = append(choices, schema{"required": []string{key}})
	}
	if choices != nil {
		object["oneOf"] = choices
	}
	return object
}

// orRemoved also allows the null with which an override removes a key.
func orRemoved(s schema, whole bool) schema {
	if whole {
		return s
	}
	return schema{"anyOf": []schema{s, {"type": "null"}}}
}
