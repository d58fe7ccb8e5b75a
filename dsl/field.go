package dsl

import (
	"reflect"
	"strings"
	"sync"
	"time"
)

// A field is one key of the language, read from a struct field's tags.
type field struct {
	reflect.StructField
	key             string
	short, required bool
}

func (f field) doc() string { return f.Tag.Get("doc") }

func (f field) enum() []string {
	return strings.FieldsFunc(f.Tag.Get("enum"), func(r rune) bool { return r == ',' })
}

var fieldCache sync.Map // reflect.Type to []field

// fieldsOf lists the keys of a struct type, in the order of declaration.
func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	var fields []field
	for f := range t.Fields() {
		if key, _, _ := strings.Cut(f.Tag.Get("yaml"), ","); key != "" && key != "-" {
			fields = append(fields, field{f, key, f.Tag.Get("short") == "true", f.Tag.Get("required") == "true"})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

func keysOf(t reflect.Type) []string {
	var keys []string
	for _, f := range fieldsOf(t) {
		keys = append(keys, f.key)
	}
	return keys
}

func shortField(t reflect.Type) (field, bool) {
	for _, f := range fieldsOf(t) {
		if f.short {
			return f, true
		}
	}
	return field{}, false
}

func is[T any](t reflect.Type) bool { return t == reflect.TypeFor[T]() }

// isScalar reports whether values of the type are written as a single value.
func isScalar(t reflect.Type) bool {
	return is[*Cond](t) || is[time.Duration](t) || t.Kind() == reflect.String || t.Kind() == reflect.Int || t.Kind() == reflect.Bool
}
