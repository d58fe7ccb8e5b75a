// Package sites holds the shipped recipes, and finds the user's own recipes
// and overrides beside them.
package sites

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// The values of Catalog.Origin.
const (
	Shipped    = "shipped"
	User       = "user"
	Overridden = "overridden"
)

// A Catalog is the shipped recipes together with a user's folder. It
// compiles only the recipe asked for, so a broken file stops no other site.
type Catalog struct {
	Dir string // the user's sites folder; it need not exist
}

// IDs lists every site, sorted, whether or not its recipe loads.
func (c Catalog) IDs() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(shippedIDs(), maps.Keys(c.userFiles())))))
}

// Load returns a site's recipe, with the user's override applied.
func (c Catalog) Load(id string) (*dsl.Recipe, error) {
	files, err := c.Files(id)
	if err != nil {
		return nil, err
	}
	return dsl.Load(Part, files...)
}

// Show returns the merged recipe as YAML, with comments that say where each
// piece came from.
func (c Catalog) Show(id string) (string, error) {
	files, err := c.Files(id)
	if err != nil {
		return "", err
	}
	return dsl.Show(Part, files...)
}

// Files returns the shipped file for id and then the user's, of which one
// may be absent. The Name of the user's file is its path.
func (c Catalog) Files(id string) ([]dsl.File, error) {
	files, own := shippedFiles(id), c.userFiles()[id]
	switch {
	case len(own) > 1:
		return nil, fault.New(fault.InvalidRecipe, "%s and %s are both for the site %q", own[0].Name, own[1].Name, id).
			WithFix("merge them into one file, or move one out of %s", c.Dir)
	case len(own) == 1 && own[0].err != nil:
		return nil, fault.New(fault.InvalidRecipe, "%w", own[0].err).WithFix("make %s readable, or remove it", own[0].Name)
	case len(own) == 1:
		files = append(files, own[0].File)
	case len(files) == 0:
		return nil, c.unknown(id)
	}
	return files, nil
}

func (c Catalog) unknown(id string) error {
	ids := c.IDs()
	err := fault.New(fault.UnknownProvider, "there is no site %q", text.Clip(id, 64)).With("sites", ids)
	if near := text.Nearest(id, ids); near != "" {
		return err.WithFix("did you mean %q? awa sites lists them all", near).With("nearest", near)
	}
	return err.WithFix("choose from %s, or add it with: awa site new ID URL", strings.Join(ids, ", "))
}

// LoadWith loads id as if the user's file for it were this one.
func (Catalog) LoadWith(id string, user dsl.File) (*dsl.Recipe, error) {
	return dsl.Load(Part, append(shippedFiles(id), user)...)
}

// Check loads the file at path: a whole recipe, or an override of a shipped
// one. If there is no such file, path may be a site's id.
func (c Catalog) Check(path string) (*dsl.Recipe, error) {
	f := readUserFile(path)
	if errors.Is(f.err, fs.ErrNotExist) && c.Origin(path) != "" {
		return c.Load(path)
	}
	if f.err != nil {
		return nil, fault.New(fault.InvalidInput, "cannot read the recipe: %w", f.err).WithFix("check that %s is a file that you can read", path)
	}
	return c.LoadWith(f.id(), f.File)
}

// Origin says where a site's recipe comes from: Shipped, User or Overridden.
// It returns "" for an unknown site.
func (c Catalog) Origin(id string) string {
	shipped, own := len(shippedFiles(id)) > 0, len(c.userFiles()[id]) > 0
	switch {
	case shipped && own:
		return Overridden
	case shipped:
		return Shipped
	case own:
		return User
	}
	return ""
}
