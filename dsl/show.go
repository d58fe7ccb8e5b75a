package dsl

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// Show returns, as one YAML file that needs no parts, the recipe that Load
// makes of the same files. Comments say which file each piece came from.
func Show(parts func(name string) (File, bool), files ...File) (string, error) {
	l, root, err := load(parts, files)
	if err != nil {
		return "", err
	}
	if i, ok := indexEntries(root)["use"]; ok {
		root.Content = slices.Delete(root.Content, i, i+2)
	}
	l.annotate(root, l.origin[root])

	var b strings.Builder
	b.WriteString("# " + credit(l.origin[root]) + ", except where noted\n")
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	if err := encoder.Encode(root); err != nil {
		return "", fault.From(err)
	}
	return b.String(), nil
}

func credit(s *source) string { return "from " + text.Clip(s.name, 1000) }

// annotate comments on each piece of n that is not from the file home, and
// reports whether there was one. Such a piece needs a line of its own.
func (l *loader) annotate(n *yaml.Node, home *source) (mixed bool) {
	note := func(head, value *yaml.Node) {
		from := l.origin[value]
		if value.Kind == yaml.SequenceNode && value.Tag == "" { // joined from two files
			from = home
		}
		if from != home {
			head.HeadComment = strings.TrimSpace(head.HeadComment + "\n# " + credit(from))
		}
		mixed = l.annotate(value, from) || from != home || mixed
	}
	for key, value := range entries(n) {
		note(key, value)
	}
	if n.Kind == yaml.SequenceNode {
		for _, item := range n.Content {
			note(item, item)
		}
	}
	if mixed {
		n.Style &^= yaml.FlowStyle
	}
	return mixed
}
