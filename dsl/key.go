package dsl

import (
	"slices"
	"strings"
	"unicode/utf8"
)

func (k Key) check() problem {
	modifiers := strings.Split(string(k), "+")
	name := modifiers[len(modifiers)-1]
	for _, m := range modifiers[:len(modifiers)-1] {
		if known := []string{"Control", "Shift", "Alt", "Meta"}; !slices.Contains(known, m) {
			return unknown("modifier", m, known)
		}
	}
	known := strings.Fields("Enter Escape Tab Space Backspace Delete ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown")
	if utf8.RuneCountInString(name) != 1 && !slices.Contains(known, name) {
		return unknown("key name", name, known)
	}
	return problem{}
}
