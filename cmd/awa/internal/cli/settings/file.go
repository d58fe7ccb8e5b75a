package settings

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/agext/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/text"
)

const (
	maxFileBytes = 1 << 20
	// fileVersion is the format of config.yaml, and of one that names none.
	fileVersion = 1
)

// A file is config.yaml with its keys checked and flattened. viper's own
// reader keeps no line numbers, and passes misspelt keys that have no value.
type file struct {
	path      string
	keys      []key
	values    map[string]any    // a string or a []string for each key
	places    map[string]string // file:line for each key
	providers []string          // the ids that have providers.ID.enabled
}

func readFile(path string) (*file, error) {
	f := &file{path: path, keys: keys(&Settings{}), values: map[string]any{}, places: map[string]string{}}
	source, err := text.ReadFile(path, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return f, nil
	}
	if err != nil {
		return nil, err
	}
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return f, nil
		}
		if err != nil {
			return nil, mistake("%s is not valid YAML: %s", path, strings.TrimPrefix(err.Error(), "yaml: ")).
				WithFix("correct that line; indent with spaces, and put text that holds punctuation in single quotes")
		}
		if err := f.takeVersion(document.Content[0]); err != nil {
			return nil, err
		}
		if err := f.section("", document.Content[0]); err != nil {
			return nil, err
		}
	}
}

// takeVersion checks and removes the version key. It comes first, since a
// later format's other keys would look like mistakes.
func (f *file) takeVersion(top *yaml.Node) error {
	for i := 0; top.Kind == yaml.MappingNode && i < len(top.Content); i += 2 {
		if !strings.EqualFold(top.Content[i].Value, "version") {
			continue
		}
		if version, _ := strconv.Atoi(top.Content[i+1].Value); version != fileVersion {
			return mistake("%s: this awa reads settings of version %d only", f.place(top.Content[i]), fileVersion).
				WithFix("update awa if a later one wrote the file; otherwise write version: %d, or remove the line", fileVersion).With("key", "version")
		}
		top.Content = slices.Delete(top.Content, i, i+2)
	}
	return nil
}

// section reads the keys below prefix, which is empty or ends in a dot.
func (f *file) section(prefix string, node *yaml.Node) error {
	if node.Tag == "!!null" {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		example := f.names(prefix)[0]
		return mistake("%s: expected settings here, such as %s", f.place(node), example).
			WithFix("write each setting on its own line, as %s: VALUE", example)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		name, value := prefix+strings.ToLower(pair[0].Value), pair[1]
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		var err error
		switch names := f.names(name); {
		case slices.Contains(names, name):
			err = f.value(name, f.place(pair[0]), value)
		case len(f.names(name+".")) > 0:
			err = f.section(name+".", value)
		default:
			err = f.unknown(name, f.place(pair[0]), value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// value records and checks one setting, even if a flag will override it.
func (f *file) value(name, place string, node *yaml.Node) error {
	if first, ok := f.places[name]; ok {
		return mistake("%s: %s is already set at %s", place, name, first).WithFix("keep one of the two lines")
	}
	var raw any
	switch {
	case node.Tag == "!!null":
		return nil
	case node.Kind == yaml.ScalarNode:
		raw = node.Value
	case node.Kind == yaml.SequenceNode:
		items := []string{}
		for _, item := range node.Content {
			items = append(items, item.Value) // empty, and so refused, unless a scalar
		}
		raw = items
	}
	f.values[name], f.places[name] = raw, place
	i := slices.IndexFunc(f.keys, func(k key) bool { return k.name == name })
	if i < 0 {
		f.providers = append(f.providers, strings.Split(name, ".")[1])
		return nil
	}
	return f.keys[i].apply(raw, Value{Source: "file", From: place}, filepath.Dir(f.path))
}

// names returns the full keys that begin with prefix.
func (f *file) names(prefix string) []string {
	var names []string
	for _, k := range f.keys {
		names = append(names, k.name)
	}
	if prefix == "" || prefix == "providers." {
		names = append(names, "providers.ID.enabled")
	} else if rest, ok := strings.CutPrefix(prefix, "providers."); ok {
		id, _, _ := strings.Cut(rest, ".")
		names = append(names, "providers."+id+".enabled")
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func (f *file) unknown(name, place string, value *yaml.Node) error {
	// A misspelt section is best matched together with its first key.
	full := name
	for depth := 0; depth < 2 && value.Kind == yaml.MappingNode && len(value.Content) > 0; depth++ {
		full, value = full+"."+value.Content[0].Value, value.Content[1]
	}
	names := f.names("")
	if parts := strings.Split(full, "."); len(parts) > 2 {
		names = append(f.names("providers."+parts[1]+"."), names...)
	}
	return unknownKey(place, name, nearest(full, names))
}

func unknownKey(place, name, near string) error {
	name = text.Clip(name, 80)
	return mistake("%s: unknown setting %q; the nearest known one is %q", place, name, near).
		WithFix("write %s, or remove the line; awa config lists every setting", near).With("key", name).With("nearest", near)
}

// nearest always names a key: one with the same last word, which is a key in
// the wrong section, or else the fewest edits away.
func nearest(name string, names []string) string {
	last := func(s string) string { return s[strings.LastIndex(s, ".")+1:] }
	name = text.Clip(name, 80)
	distance := func(candidate string) int {
		return min(levenshtein.Distance(name, candidate, nil), levenshtein.Distance(last(name), last(candidate), nil)+3)
	}
	return slices.MinFunc(names, func(a, b string) int { return distance(a) - distance(b) })
}

func (f *file) place(node *yaml.Node) string { return fmt.Sprintf("%s:%d", f.path, node.Line) }
