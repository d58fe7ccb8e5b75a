package dsl

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/fault"
)

// CheckID returns an invalid_input error if id cannot be a recipe's id.
func CheckID(id string) error {
	if p := checkID(id); p.message != "" {
		return fault.New(fault.InvalidInput, "%s", p.message).WithFix("%s", p.hint)
	}
	return nil
}

// checkID keeps an id safe as a file name on every system and as a settings key.
func checkID(id string) problem {
	device := len(id) == 4 && (id[:3] == "com" || id[:3] == "lpt") && id[3] >= '0' && id[3] <= '9'
	switch {
	case !isWord(id, "_-") || len(id) > 64 || id[0] == '-' || id[0] == '_':
		return bad("%q cannot be an id", clip(id)).hinted("use up to 64 lower-case letters, digits, - and _, starting with a letter or digit")
	case device || slices.Contains([]string{"auto", "con", "prn", "aux", "nul"}, id):
		return bad("the id %q is reserved", id).hinted("choose another, such as %s-chat", id)
	}
	return problem{}
}

// isWord reports whether s is made of lower-case letters, digits and the extra characters.
func isWord(s, extra string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && !strings.ContainsRune(extra, r)
	})
}

// checkEntryName checks a name that the recipe's author chose, in a map of type t.
func checkEntryName(t reflect.Type, name string) problem {
	onCommandLine := is[Arg](t.Elem()) || is[Action](t.Elem())
	switch {
	case is[Name](t.Key()) && !isWord(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-"):
		return bad("%q cannot name a selector", clip(name)).hinted("use letters, digits, _ and -")
	case onCommandLine && (!isWord(name, "_-") || name[0] == '-'):
		return bad("%q cannot be typed as a name on the command line", clip(name)).hinted("use lower-case letters, digits, _ and -")
	case is[Arg](t.Elem()) && slices.Contains(strings.Fields("help json text yes profile log-level timeout wait headed headless dry-run allow-secrets"), name):
		return bad("--%s is one of awa's own flags", name).hinted("give the argument another name")
	}
	return problem{}
}

func (r *Recipe) checkName(name Name) problem {
	if _, ok := r.Selectors[name]; ok {
		return problem{}
	}
	var known []string
	for _, name := range slices.Sorted(maps.Keys(r.Selectors)) {
		known = append(known, string(name))
	}
	p := unknown("selector", string(name), known)
	if strings.ContainsAny(string(name), ".#[ >:") {
		return p.hinted("this takes a name, not CSS: list the CSS under selectors, and give its name here")
	}
	return p
}
