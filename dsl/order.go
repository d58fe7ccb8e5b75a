package dsl

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// verbs lists the keys of a step other than its condition.
func verbs() []string { return keysOf(reflect.TypeFor[Step]())[1:] }

// Verb returns the step's verb as a recipe spells it, or "" if it has none.
func (s Step) Verb() string {
	v := reflect.ValueOf(s)
	for _, f := range fieldsOf(v.Type())[1:] {
		if !v.FieldByIndex(f.Index).IsZero() {
			return f.key
		}
	}
	return ""
}

func indexOf(steps []Step, verb string) int {
	return slices.IndexFunc(steps, func(s Step) bool { return s.Verb() == verb })
}

// verbsIn returns the verb key of each step that has one, and whether all do.
func verbsIn(steps *yaml.Node) (keys []*yaml.Node, all bool) {
	known := verbs()
	for _, step := range items(steps) {
		for key := range entries(step) {
			if slices.Contains(known, key.Value) {
				keys = append(keys, key)
				break
			}
		}
	}
	return keys, len(keys) == len(items(steps))
}

func (l *loader) checkNavigate(n *yaml.Node, to URL) {
	var names []string
	if l.action != nil && to != "" {
		// A file's path is private to this machine, so no address may carry it.
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(l.action.Args)), func(name string) bool { return l.action.Args[name].Type == "file" })
	}
	l.checkTarget(n, to, names)
}

func (l *loader) checkFill(n *yaml.Node, f *Fill) {
	switch {
	case l.action == nil && f.Arg != "":
		l.report(at(n, "arg"), bad("an ask has no arguments").hinted("remove arg: an ask types its prompt"))
	case l.action != nil && f.Arg == "":
		l.report(n, bad("fill does not say what to type").hinted("in an action, write fill: {into: SELECTOR, arg: ARGUMENT}"))
	}
	l.checkArgUse(at(n, "arg"), f.Arg, "string")
}

// checkAskSteps demands fill, one submit and extract, in that order.
func (l *loader) checkAskSteps(steps *yaml.Node) {
	order := []string{"navigate", "fill", "submit", "poll", "extract"}
	keys, all := verbsIn(steps)
	seen, reached := map[string]bool{}, 0
	for _, key := range keys {
		verb := key.Value
		rank := slices.Index(order, verb)
		switch {
		case verb == "upload" || verb == "collect":
			l.report(key, bad("%s is a step of actions, not of an ask", verb).hinted("move it under actions; an ask uploads through attach"))
		case seen[verb] && (verb == "submit" || verb == "extract"):
			l.report(key, bad("a second %s", verb).hinted("an ask sends one prompt and reads one answer; a selector's fallbacks cover pages that differ"))
		case rank >= 0 && rank < reached:
			l.report(key, bad("%s comes after %s", verb, order[reached]).hinted("the order is %s", strings.Join(order, ", ")))
		}
		seen[verb], reached = true, max(reached, rank)
	}
	for _, verb := range []string{"fill", "submit", "extract"} {
		if all && !seen[verb] {
			l.report(steps, bad("the steps have no %s", verb).hinted("an ask runs %s", strings.Join(order, ", ")))
		}
	}
}

func (l *loader) checkActionSteps(steps *yaml.Node) {
	keys, _ := verbsIn(steps)
	submitted := false
	for _, key := range keys {
		switch key.Value {
		case "poll", "extract":
			l.report(key, bad("%s is a step of an ask, not of an action", key.Value).hinted("an action uses wait and collect"))
		case "submit":
			if submitted {
				l.report(key, bad("a second submit").hinted("an action sends at most once"))
			}
			submitted = true
		}
	}
}

// checkControls limits an ability's lists of steps to those that work a control.
func (l *loader) checkControls(n *yaml.Node, lists ...string) {
	for _, list := range lists {
		keys, _ := verbsIn(child(n, list))
		for _, key := range keys {
			if key.Value != "click" && key.Value != "press" && key.Value != "wait" {
				l.report(key, bad("%s cannot be used in %s", key.Value, list).hinted("use click, press and wait"))
			}
		}
	}
}
