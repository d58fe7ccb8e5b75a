package sites

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/dsl"
)

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(dsl.Schema(), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(data []byte) error {
		var value any
		if err := yaml.Unmarshal(data, &value); err != nil {
			t.Fatal(err)
		}
		// By way of JSON, in which a date is a string.
		if data, err = json.Marshal(value); err != nil || json.Unmarshal(data, &value) != nil {
			t.Fatal(err)
		}
		return resolved.Validate(value)
	}
	for _, id := range shippedIDs() {
		if err := validate(shippedFiles(id)[0].Data); err != nil {
			t.Errorf("%s: %v", id, err)
		}
	}
	for override, valid := range map[string]bool{
		"selectors: {send: a, stop: [b, {css: c, text: d}]}": true,
		"conversation: {id: '(x)'}":                          true,
		"search: null":                                       true,
		"gates: {when: true, after: 1.5s, press: Escape}":    true,
		"actions: {a: {about: x, args: {n: {type: int, default: 5}}, steps: [wait: 'args.n > 1']}}": true,
		"nmae: x":                                  false,
		"recipe: 2":                                false,
		"url: ftp://duck.ai":                       false,
		"login: maybe":                             false,
		"max_prompt: 1.5":                          false,
		"selectors: {send: {text: a}}":             false,
		"selectors: {send: [[a]]}":                 false,
		"steps: [clik: send]":                      false,
		"steps: [{click: send, press: a}]":         false,
		"gates: {when: true}":                      false,
		"gates: {fail: site_error}":                false,
		"gates: {when: true, fail: timeout}":       false,
		"gates: {when: true, after: 5, press: a}":  false,
		"streams: {url: a, socket: b}":             false,
		"markdown: {code: [{block: a, other: b}]}": false,
	} {
		f := dsl.File{Name: "override", Data: []byte("id: duckai\n" + override)}
		_, loadErr := Catalog{}.LoadWith("duckai", f)
		if schemaErr := validate(f.Data); (loadErr == nil) != valid || (schemaErr == nil) != valid {
			t.Errorf("%s\nloader: %v\nschema: %v", override, loadErr, schemaErr)
		}
	}
}
