package dsl

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/fault"
)

// A loader holds the state of one Load.
type loader struct {
	subject  string                 // the file that the user should check
	origin   map[*yaml.Node]*source // the file of every node
	refused  map[*yaml.Node]bool    // nodes already reported as unusable
	digest   hash.Hash
	mistakes []Mistake

	recipe   *Recipe
	compiler *condCompiler
	action   *Action // the action being decoded
	markdown bool    // the Markdown rules are being decoded
}

// Load checks and merges files: the first is a whole recipe, and later ones
// override it. parts, which may be nil, resolves the names under use. Every
// mistake is reported at once, in one invalid_recipe error.
//
// The steps of a loaded ask always navigate before they fill and poll before
// they extract: Load adds whichever the file leaves out.
func Load(parts func(name string) (File, bool), files ...File) (*Recipe, error) {
	l, _, err := load(parts, files)
	if err != nil {
		return nil, err
	}
	return l.recipe, nil
}

func load(parts func(string) (File, bool), files []File) (*loader, *yaml.Node, error) {
	if len(files) == 0 {
		return nil, nil, fault.New(fault.InvalidRecipe, "there is no recipe to load").WithFix("awa sites")
	}
	l := &loader{
		subject: files[len(files)-1].Name,
		origin:  map[*yaml.Node]*source{},
		refused: map[*yaml.Node]bool{},
		digest:  sha256.New(),
		recipe:  &Recipe{},
	}
	l.compiler = newCondCompiler(l.recipe)

	var root *yaml.Node
	for _, f := range files {
		n := l.parse(f)
		if n == nil || !l.readable(n) {
			return nil, nil, l.failure()
		}
		if root == nil {
			root = n
			continue
		}
		if base, id := child(root, "id"), child(n, "id"); base != nil && id != nil && id.Value != base.Value {
			l.report(id, bad("this file overrides %q, but its id is %q", clip(base.Value), clip(id.Value)).hinted("use the same id"))
		}
		root = l.merge(reflect.TypeFor[Recipe](), root, n)
	}
	l.addParts(root, parts)
	l.decode(root, reflect.ValueOf(l.recipe).Elem(), field{key: "recipe"})
	if err := l.failure(); err != nil {
		return nil, nil, err
	}
	l.recipe.complete()
	l.recipe.Digest = hex.EncodeToString(l.digest.Sum(nil))
	return l, root, nil
}

// readable refuses a file of another format version, whose keys would only
// produce noise.
func (l *loader) readable(root *yaml.Node) bool {
	var version int
	n := child(root, "recipe")
	if n == nil || l.refused[n] || n.Tag != "!!int" || n.Decode(&version) != nil || version == Version {
		return true
	}
	l.report(n, bad("recipe format %d is not supported", version).hinted("this awa reads format %d: write recipe: %[1]d, or update awa", Version))
	return false
}

// addParts puts the selectors and gates of each used part behind the recipe's own.
func (l *loader) addParts(root *yaml.Node, parts func(string) (File, bool)) {
	var used []string
	for _, name := range items(child(root, "use")) {
		if name.Kind != yaml.ScalarNode || isNull(name) || slices.Contains(used, name.Value) || l.full() {
			continue
		}
		used = append(used, name.Value)
		f, ok := File{}, false
		if parts != nil {
			f, ok = parts(name.Value)
		}
		if !ok {
			l.report(name, bad("unknown part %q", clip(name.Value)).hinted("the recipe reference lists the shared parts"))
			continue
		}
		part := l.parse(f)
		for key, value := range entries(part) {
			var t reflect.Type
			switch key.Value {
			case "selectors":
				t = reflect.TypeFor[map[Name][]Selector]()
			case "gates":
				t = reflect.TypeFor[[]Gate]()
			default:
				l.report(key, unknown("key of a part", key.Value, []string{"selectors", "gates"}))
				continue
			}
			own := child(root, key.Value)
			if own == nil {
				root.Content = append(root.Content, key, value)
				continue
			}
			root.Content[slices.Index(root.Content, own)] = l.join(t, own, value)
		}
	}
}

// complete fills in the defaults of a checked recipe.
func (r *Recipe) complete() {
	if strings.TrimSpace(r.Name) == "" {
		r.Name = r.ID
	}
	if r.Login == "" {
		r.Login = "none"
	}
	if !r.CanAsk() {
		return
	}
	if indexOf(r.Steps, "navigate") < 0 {
		r.Steps = slices.Insert(r.Steps, 0, Step{Navigate: r.URL})
	}
	if indexOf(r.Steps, "poll") < 0 {
		r.Steps = slices.Insert(r.Steps, indexOf(r.Steps, "extract"), Step{Poll: &Poll{}})
	}
}

// CanAsk reports whether the recipe has the steps of an ask.
func (r *Recipe) CanAsk() bool { return len(r.Steps) > 0 }
