package dsl

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var update = flag.Bool("update", false, "rewrite the key tables of docs/recipes.md")

const referencePath = "../docs/recipes.md"

// structsOf adds t's struct types, and those that they hold, by name.
func structsOf(t reflect.Type, all map[string]reflect.Type) {
	switch {
	case isScalar(t):
	case t.Kind() != reflect.Struct:
		structsOf(t.Elem(), all)
	default:
		all[t.Name()] = t
		for _, f := range fieldsOf(t) {
			structsOf(f.Type, all)
		}
	}
}

func typeName(t reflect.Type) string {
	names := map[reflect.Type]string{
		reflect.TypeFor[*Cond](): "condition", reflect.TypeFor[time.Duration](): "duration", reflect.TypeFor[Name](): "selector name",
		reflect.TypeFor[CSS](): "CSS", reflect.TypeFor[URL](): "URL", reflect.TypeFor[string](): "text", reflect.TypeFor[int](): "number",
	}
	switch {
	case names[t] != "":
		return names[t]
	case t.Kind() == reflect.Pointer:
		return typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return typeName(t.Elem()) + " list"
	case t.Kind() == reflect.Map:
		return "name: " + typeName(t.Elem())
	}
	return strings.Replace(strings.ToLower(t.Name()), "rule", " rule", 1)
}

// keyTable lists the keys of the types. With several, each key says whose it is.
func keyTable(types []reflect.Type) string {
	table := "| key | value | meaning |\n|---|---|---|\n"
	for _, t := range types {
		for _, f := range fieldsOf(t) {
			key, value := "`"+f.key+"`", typeName(f.Type)
			if len(types) > 1 {
				key = typeName(t) + " " + key
			}
			if enum := f.enum(); len(enum) > 0 {
				value = "`" + strings.Join(enum, "`, `") + "`"
			}
			if f.required {
				key += " \\*"
			}
			if f.short {
				key += " †"
			}
			table += fmt.Sprintf("| %s | %s | %s |\n", key, value, strings.NewReplacer("|", `\|`, "*", `\*`).Replace(f.doc()))
		}
	}
	return table
}

func TestReferenceListsEveryKey(t *testing.T) {
	data, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	missing := map[string]reflect.Type{}
	structsOf(reflect.TypeFor[Recipe](), missing)
	table := regexp.MustCompile(`<!-- keys: ([\w ]+) -->\n(?:\|.*\n)*`)
	want := table.ReplaceAllStringFunc(string(data), func(old string) string {
		names := table.FindStringSubmatch(old)[1]
		var types []reflect.Type
		for name := range strings.FieldsSeq(names) {
			if missing[name] == nil {
				t.Fatalf("the table of %s is repeated, or there is no such type", name)
			}
			types = append(types, missing[name])
			delete(missing, name)
		}
		return "<!-- keys: " + names + " -->\n" + keyTable(types)
	})
	for name := range missing {
		t.Errorf("no <!-- keys: --> line names %s", name)
	}
	values, functions := vocabulary()
	for _, name := range slices.Concat(values, functions, builtins()) {
		if !regexp.MustCompile("`" + name + "[`(]").MatchString(want) {
			t.Errorf("conditions have %s, but the reference does not", name)
		}
	}
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if want != string(data) {
		t.Error("the key tables are stale; run: go test ./dsl -run Reference -update")
	}
}
