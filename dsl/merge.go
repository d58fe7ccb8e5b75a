package dsl

import (
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"
)

// merge applies an override to a value of type t: selectors and gates go in
// front, mappings merge, a written null removes a key, and anything else
// replaces.
func (l *loader) merge(t reflect.Type, base, over *yaml.Node) *yaml.Node {
	if is[[]Selector](t) || is[[]Gate](t) {
		return l.join(t, over, base)
	}
	if t == nil || base.Kind != yaml.MappingNode || over.Kind != yaml.MappingNode || isScalar(t) || t.Kind() == reflect.Slice {
		return over
	}
	index := indexEntries(base)
	for key, value := range entries(over) {
		i, present := index[key.Value]
		switch {
		case present && isNull(value) && value.Value != "":
			base.Content[i], base.Content[i+1] = nil, nil
		case present:
			base.Content[i+1] = l.merge(typeAt(t, key.Value), base.Content[i+1], value)
		default:
			base.Content = append(base.Content, key, value)
		}
	}
	base.Content = slices.DeleteFunc(base.Content, func(n *yaml.Node) bool { return n == nil })
	return base
}

// join puts back behind front, where t is a list or a mapping of lists.
func (l *loader) join(t reflect.Type, front, back *yaml.Node) *yaml.Node {
	if t.Kind() == reflect.Slice {
		if is[[]Selector](t) {
			l.checkBrackets(front)
		}
		list := &yaml.Node{Kind: yaml.SequenceNode, Line: front.Line, Column: front.Column, Content: slices.Concat(items(front), items(back))}
		l.origin[list] = l.origin[front]
		return list
	}
	if front.Kind != yaml.MappingNode {
		return front
	}
	index := indexEntries(front)
	for key, value := range entries(back) {
		if i, ok := index[key.Value]; ok {
			front.Content[i+1] = l.join(t.Elem(), front.Content[i+1], value)
		} else {
			front.Content = append(front.Content, key, value)
		}
	}
	return front
}

// indexEntries maps each key of a mapping to its place in Content.
func indexEntries(n *yaml.Node) map[string]int {
	index := map[string]int{}
	for i := 0; i < len(n.Content); i += 2 {
		index[n.Content[i].Value] = i
	}
	return index
}

// typeAt returns the type of a key in a struct or map, or nil if it has none.
func typeAt(t reflect.Type, key string) reflect.Type {
	switch t.Kind() {
	case reflect.Pointer:
		return typeAt(t.Elem(), key)
	case reflect.Map:
		return t.Elem()
	case reflect.Struct:
		for _, f := range fieldsOf(t) {
			if f.key == key {
				return f.Type
			}
		}
	}
	return nil
}
