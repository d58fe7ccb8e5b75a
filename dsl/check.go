package dsl

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// check applies the rules that involve more than one key of a decoded mapping.
func (l *loader) check(n *yaml.Node, v reflect.Value) {
	l.checkChoice(n, v.Type())
	switch v := v.Addr().Interface().(type) {
	case *Recipe:
		l.checkRecipe(n, v)
	case *Evidence:
		_, month := time.Parse("2006-01", v.Date)
		if _, day := time.Parse(time.DateOnly, v.Date); v.Date != "" && month != nil && day != nil {
			l.report(at(n, "date"), bad("%q is not a date", clip(v.Date)).hinted("write YYYY-MM or YYYY-MM-DD"))
		}
	case *Step:
		l.checkNavigate(at(n, "navigate"), v.Navigate)
	case *Conversation:
		l.checkTarget(at(n, "url"), v.URL, []string{"id"})
		if v.URL != "" && len(v.URL.placeholders()) == 0 {
			l.report(at(n, "url"), bad("the address has no {id}").hinted("put {id} where the chat's id goes"))
		}
		l.needGroup(at(n, "id"), v.ID)
	case *Temporary:
		l.checkTarget(at(n, "url"), v.URL, nil)
		l.checkControls(n, "enable", "disable")
	case *Model:
		l.checkControls(n, "open", "more")
	case *Toggle:
		l.checkControls(n, "open", "enable", "disable")
	case *Attach:
		l.checkControls(n, "open")
		for i, kind := range v.Accept {
			if kind != "" && !strings.HasPrefix(kind, ".") && !strings.Contains(kind, "/") {
				l.report(items(child(n, "accept"))[i], bad("%q is neither an extension nor a media type", clip(kind)).hinted("write .pdf or image/*"))
			}
		}
	case *Collect:
		if _, ok := v.Fields[v.Key]; v.Key != "" && !ok {
			l.report(at(n, "key"), unknown("field", v.Key, slices.Sorted(maps.Keys(v.Fields))))
		}
		l.checkArgUse(at(n, "limit"), v.Limit, "int")
	case *Field:
		l.needGroup(at(n, "match"), v.Match)
	case *Upload:
		l.checkArgUse(at(n, "arg"), v.Arg, "file")
	case *Fill:
		l.checkFill(n, v)
	case *Action:
		l.checkActionSteps(child(n, "steps"))
	case *Arg:
		l.report(at(n, "default"), v.checkDefault())
	}
}

func (l *loader) checkRecipe(n *yaml.Node, r *Recipe) {
	if r.ID != "" {
		l.report(at(n, "id"), checkID(r.ID))
	}
	l.checkPlaceholders(at(n, "url"), r.URL, nil)
	for i, origin := range r.Origins {
		l.checkPlaceholders(items(child(n, "origins"))[i], origin, nil)
	}
	for i, name := range r.Identity {
		if name != "" && !isWord(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-:.") {
			l.report(items(child(n, "identity"))[i], bad("%q is not an attribute name", clip(name)).hinted("give the name alone, as in data-message-id"))
		}
	}
	if len(r.Steps) == 0 && len(r.Actions) == 0 && (child(n, "steps") == nil || r.Steps != nil) {
		l.report(at(n, "steps"), bad("the recipe has neither steps nor actions").hinted("an ask needs the steps fill, submit, poll and extract"))
	}
	if len(r.Steps) == 0 {
		return
	}
	l.checkAskSteps(child(n, "steps"))
	for _, name := range []Name{UserTurn, Reply} {
		if _, ok := r.Selectors[name]; !ok {
			l.report(at(n, "selectors"), bad("missing selector %q", name).hinted("an ask finds its answer as the reply that follows its own user_turn"))
		}
	}
}

// choiceOf lists the keys of which a mapping of type t has exactly one.
func choiceOf(t reflect.Type) []string {
	switch {
	case is[Step](t):
		return verbs()
	case is[Gate](t):
		return []string{"fail", "click", "press"}
	case is[Submit](t):
		return []string{"click", "press"}
	case is[Stream](t):
		return []string{"url", "socket"}
	}
	return nil
}

func (l *loader) checkChoice(n *yaml.Node, t reflect.Type) {
	keys, what := choiceOf(t), "the "+strings.ToLower(t.Name())
	var found []*yaml.Node
	for key := range entries(n) {
		if slices.Contains(keys, key.Value) {
			found = append(found, key)
		}
	}
	switch {
	case keys == nil || n.Kind != yaml.MappingNode: // a short form makes the choice by itself
	case len(found) == 0:
		l.report(n, bad("%s is incomplete", what).hinted("give it one of %s", strings.Join(keys, ", ")))
	case len(found) > 1:
		l.report(found[1], bad("%s has both %s and %s", what, found[0].Value, found[1].Value).hinted("keep one here; in a list, the other can be an item of its own"))
	}
}

func (l *loader) needGroup(n *yaml.Node, p Pattern) {
	if p != "" && p.check().message == "" && !p.hasGroup() {
		l.report(n, bad("the pattern has no group").hinted("put the part to keep in parentheses"))
	}
}

// checkTarget checks an address that the recipe opens, which may hold the given placeholders.
func (l *loader) checkTarget(n *yaml.Node, u URL, names []string) {
	if u == "" || u.check().message != "" {
		return
	}
	l.checkPlaceholders(n, u, names)
	if origin := originOf(u.Expand(nil)); originOf(string(l.recipe.URL)) != "" && !l.recipe.Allows(origin) {
		l.report(n, bad("%s is not one of the recipe's origins", clip(origin)).hinted("list it under origins"))
	}
}

func (l *loader) checkPlaceholders(n *yaml.Node, u URL, names []string) {
	if u.check().message != "" {
		return
	}
	for _, name := range u.placeholders() {
		if !slices.Contains(names, name) && !l.full() {
			l.report(n, unknown("placeholder", name, names))
		}
	}
}

// checkArgUse checks that name, if given, is an argument of one of the types.
func (l *loader) checkArgUse(n *yaml.Node, name string, types ...string) {
	if name == "" || l.action == nil {
		return
	}
	if arg, ok := l.action.Args[name]; !ok {
		l.report(n, unknown("argument", name, slices.Sorted(maps.Keys(l.action.Args))))
	} else if !slices.Contains(types, arg.kind()) {
		l.report(n, bad("the argument %q has the type %s", name, clip(arg.kind())).hinted("this needs type: %s", types[0]))
	}
}

func (a Arg) kind() string {
	if a.Type == "" {
		return "string"
	}
	return a.Type
}

func (a Arg) checkDefault() problem {
	var err error
	switch a.Type {
	case "int":
		var i int
		if i, err = strconv.Atoi(a.Default); err == nil && a.Max > 0 && i > a.Max {
			return bad("the default is over the max of %d", a.Max).hinted("lower the one or raise the other")
		}
	case "bool":
		_, err = strconv.ParseBool(a.Default)
	case "file":
		if a.Default != "" {
			return bad("a file argument cannot have a default").hinted("only the user names files: remove it")
		}
	}
	if a.Default != "" && err != nil {
		return bad("the default %q is not of type %s", clip(a.Default), a.Type).hinted("change the default or the type")
	}
	return problem{}
}
