package dsl

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const maxDuration = time.Hour

// decode sets v, the value of the key f, from n.
func (l *loader) decode(n *yaml.Node, v reflect.Value, f field) {
	t := v.Type()
	switch {
	case l.refused[n] || l.full():
	case isNull(n):
		l.reportNull(n, f)
	case isScalar(t) && n.Kind != yaml.ScalarNode:
		l.report(n, bad("%s takes a single value here, not %s", f.key, kindOf(n)).hinted("if the brackets belong to the value, %s", quoteHint))
	case isScalar(t):
		l.report(n, l.decodeScalar(n, v, f))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		l.decode(n, v.Elem(), f)
	case t.Kind() == reflect.Slice:
		l.decodeList(n, v, f)
	case t.Kind() == reflect.Map:
		l.decodeMap(n, v, f)
	default:
		l.decodeStruct(n, v, f)
	}
}

func (l *loader) reportNull(n *yaml.Node, f field) {
	rest := l.origin[n].from(n)
	comment := strings.TrimSpace(string(rest[:min(len(rest), 200)]))
	if len(comment) > 1 && comment[0] == '#' && comment[1] != ' ' {
		l.report(n, bad("%s has no value, because an unquoted # starts a comment", f.key).hinted("put it in single quotes: '%s'", clip(comment)))
		return
	}
	l.report(n, bad("%s has no value", f.key).hinted("give it one or remove it; a value that starts with # needs single quotes"))
}

func (l *loader) decodeList(n *yaml.Node, v reflect.Value, f field) {
	if is[[]Selector](v.Type()) || is[[]CSS](v.Type()) {
		l.checkBrackets(n)
	}
	list := items(n)
	if len(list) == 0 && (f.required || is[[]Selector](v.Type())) {
		l.report(n, bad("%s is an empty list", f.key).hinted("give it at least one item"))
	}
	v.Set(reflect.MakeSlice(v.Type(), len(list), len(list)))
	for i, item := range list {
		l.decode(item, v.Index(i), f)
	}
}

func (l *loader) decodeMap(n *yaml.Node, v reflect.Value, f field) {
	if n.Kind != yaml.MappingNode {
		l.report(n, bad("%s takes a mapping of names, not %s", f.key, kindOf(n)).hinted("write one name: value a line"))
		return
	}
	if len(n.Content) == 0 && f.required {
		l.report(n, bad("%s is empty", f.key).hinted("give it at least one entry"))
	}
	t := v.Type()
	v.Set(reflect.MakeMapWithSize(t, len(n.Content)/2))
	for key, value := range entries(n) {
		l.report(key, checkEntryName(t, key.Value))
		element := reflect.New(t.Elem()).Elem()
		l.decode(value, element, field{StructField: f.StructField, key: clip(key.Value)})
		v.SetMapIndex(reflect.ValueOf(key.Value).Convert(t.Key()), element)
	}
}

// decodeStruct takes the keys in the type's order, not the file's, so that
// origins, selectors and arguments are known before anything that uses them.
func (l *loader) decodeStruct(n *yaml.Node, v reflect.Value, f field) {
	t := v.Type()
	switch value := v.Addr().Interface().(type) {
	case *Action:
		l.action = value
		defer func() { l.action = nil }()
	case *Markdown:
		l.markdown = true
		defer func() { l.markdown = false }()
	}
	if n.Kind != yaml.MappingNode {
		short, ok := shortField(t)
		switch {
		case ok && (n.Kind == yaml.ScalarNode || short.Type.Kind() == reflect.Slice):
			l.decode(n, v.FieldByIndex(short.Index), short)
			l.check(n, v)
		case ok && is[CSS](short.Type):
			l.report(n, bad("a selector in unquoted brackets is read as a list").hinted(quoteHint))
		default:
			l.report(n, bad("%s takes a mapping here, not %s", f.key, kindOf(n)).hinted("its keys are %s", strings.Join(keysOf(t), ", ")))
		}
		return
	}

	var meant []string // keys that are missing only because they were misspelt
	for key := range entries(n) {
		if typeAt(t, key.Value) != nil || l.full() {
			continue
		}
		kind := "key"
		if is[Step](t) {
			kind = "step"
		}
		p := unknown(kind, key.Value, keysOf(t))
		l.report(key, p)
		meant = append(meant, p.hint)
	}
	for _, f := range fieldsOf(t) {
		if value := child(n, f.key); value != nil {
			l.decode(value, v.FieldByIndex(f.Index), f)
		} else if f.required && !slices.Contains(meant, "did you mean "+strconv.Quote(f.key)+"?") {
			l.report(n, bad("missing key %q", f.key).hinted("%s: %s", f.key, f.doc()))
		}
	}
	if len(meant) == 0 || is[Recipe](t) {
		l.check(n, v)
	}
}

func (l *loader) decodeScalar(n *yaml.Node, v reflect.Value, f field) problem {
	t, s := v.Type(), n.Value
	// "div #id" reads as "div" and a comment.
	if c := n.LineComment; isPlain(n) && len(c) > 1 && c[1] != ' ' && (is[CSS](t) || is[Pattern](t) || is[*Cond](t)) {
		return bad("an unquoted # starts a comment, so %q would be lost", clip(c)).hinted("put it in single quotes: '%s %s'", clip(s), clip(c))
	}
	switch {
	case is[*Cond](t):
		v.Set(reflect.ValueOf(l.decodeCond(n)))
	case is[time.Duration](t):
		d, err := time.ParseDuration(s)
		if err != nil || d < 0 || d > maxDuration {
			return bad("%s takes a duration of up to 1h, not %q", f.key, clip(s)).hinted("give a unit, as in 100ms or 2s")
		}
		v.SetInt(int64(d))
	case t.Kind() == reflect.Int:
		i, err := strconv.ParseInt(strings.ReplaceAll(s, "_", ""), 10, 0)
		if err != nil || i < 0 || n.Tag == "!!str" {
			return bad("%s takes a whole number from 0 up, not %q", f.key, clip(s)).hinted("write digits, without quotes")
		}
		v.SetInt(i)
	case t.Kind() == reflect.Bool:
		if n.Tag != "!!bool" {
			return bad("%s takes true or false, not %q", f.key, clip(s)).hinted("write true or false, without quotes")
		}
		v.SetBool(strings.EqualFold(s, "true"))
	default:
		v.SetString(s)
		return l.checkString(v.Interface(), f)
	}
	return problem{}
}

func (l *loader) decodeCond(n *yaml.Node) *Cond {
	var args map[string]Arg
	if l.action != nil {
		args = l.action.Args
	}
	cond, slips := l.compiler.compile(n.Value, args)
	for _, s := range slips {
		line, column := l.origin[n].place(n, s.offset)
		l.reportAt(l.origin[n].name, line, column, s.problem)
	}
	return cond
}

func (l *loader) checkString(value any, f field) problem {
	switch value := value.(type) {
	case Name:
		return l.recipe.checkName(value)
	case CSS:
		return checkCSS(value, l.markdown)
	case Pattern:
		return value.check()
	case URL:
		return value.check()
	case Key:
		return value.check()
	case string:
		if enum := f.enum(); len(enum) > 0 && !slices.Contains(enum, value) {
			return unknown("value of "+f.key, value, enum)
		}
		if f.required && value == "" {
			return bad("%s is empty", f.key).hinted("%s", f.doc())
		}
	}
	return problem{}
}
