package sites

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/awa-cli/awa/dsl"
)

//go:embed *.yaml parts/*.yaml
var shippedFS embed.FS

// Default is the site asked when none is named.
const Default = "duckai"

//go:embed auto.txt
var autoOrder string

// Auto returns the default order in which --site auto tries sites: those that
// serve guests come first.
func Auto() []string { return strings.Fields(autoOrder) }

// Part returns the shared part that a recipe names under use.
func Part(name string) (dsl.File, bool) { return shippedFile("parts/", name) }

func shippedFile(dir, name string) (dsl.File, bool) {
	path := dir + name + ".yaml"
	data, err := shippedFS.ReadFile(path)
	return dsl.File{Name: "shipped:" + path, Data: data}, err == nil && !strings.Contains(name, "/")
}

// shippedFiles returns the shipped recipe for id, as a list of one or none.
func shippedFiles(id string) []dsl.File {
	if f, ok := shippedFile("", id); ok {
		return []dsl.File{f}
	}
	return nil
}

func shippedIDs() []string {
	ids, _ := fs.Glob(shippedFS, "*.yaml") // fails only on a bad pattern
	for i, name := range ids {
		ids[i] = strings.TrimSuffix(name, ".yaml")
	}
	return ids
}
