package draft

import (
	"bytes"
	"errors"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/text"
)

// An override is the user's file for a site, edited as a tree so that its other keys and its comments stay.
type override struct {
	document *yaml.Node
	// shipped is the shipped recipe's top mapping. A list that an override replaces is first copied from there.
	shipped *yaml.Node
	err     error
}

func newOverride(id string, shipped, user *dsl.File) (*override, error) {
	if user == nil {
		user = &dsl.File{Data: []byte("# Written by awa doctor --repair. Delete this file to go back to the shipped recipe.\nid: " + quoted(id) + "\n")}
	}
	o := &override{shipped: &yaml.Node{}}
	o.document = o.parse(*user)
	if shipped != nil {
		o.shipped = o.parse(*shipped).Content[0]
	}
	return o, o.err
}

// parse returns a document with one node in it, also after an error.
func (o *override) parse(file dsl.File) *yaml.Node {
	var document yaml.Node
	source, err := text.Decode(file.Name, file.Data)
	if err == nil {
		err = yaml.Unmarshal([]byte(text.Newlines(source)), &document)
	}
	if o.err = errors.Join(o.err, err); len(document.Content) == 0 {
		document.Content = []*yaml.Node{{}}
	}
	return &document
}

func (o *override) value(source string) *yaml.Node {
	return o.parse(dsl.File{Data: []byte(source)}).Content[0]
}

// lookup returns the value at a path, or nil.
func lookup(n *yaml.Node, path ...string) *yaml.Node {
	if n == nil || len(path) == 0 {
		return n
	}
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == path[0] {
			return lookup(n.Content[i+1], path[1:]...)
		}
	}
	return nil
}

// list returns the list at a path of the user's file, making it if need be. One item may stand for a list.
func (o *override) list(path ...string) *yaml.Node {
	n := o.document.Content[0]
	for _, key := range path {
		if n.Kind != yaml.MappingNode {
			n.Kind, n.Tag, n.Value = yaml.MappingNode, "", ""
		}
		if lookup(n, key) == nil {
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"})
		}
		n = lookup(n, key)
	}
	if item := *n; n.Kind != yaml.SequenceNode {
		if *n = (yaml.Node{Kind: yaml.SequenceNode}); item.Tag != "!!null" {
			n.Content = []*yaml.Node{&item}
		}
	}
	return n
}

// inherited is list for a key at which the user's list replaces the shipped one.
func (o *override) inherited(path ...string) *yaml.Node {
	if base := lookup(o.shipped, path...); base != nil && lookup(o.document.Content[0], path...) == nil {
		*o.list(path...) = *base
	}
	return o.list(path...)
}

// prepend puts fallbacks in front of the user's own.
func (o *override) prepend(fallbacks []string, path ...string) {
	list := o.list(path...)
	kept := slices.DeleteFunc(list.Content, func(n *yaml.Node) bool {
		return slices.Contains(fallbacks, n.Value) && n.HeadComment+n.LineComment+n.FootComment == ""
	})
	list.Content = append(o.value(quotedList(fallbacks)).Content, kept...)
}

// mendSelector puts new fallbacks in front of a recipe's.
func (o *override) mendSelector(recipe *dsl.Recipe, name dsl.Name, fallbacks []string) Change {
	was := []string{}
	for _, s := range recipe.Selectors[name] {
		was = append(was, string(s.CSS))
	}
	o.prepend(fallbacks, "selectors", string(name))
	return Change{"selectors." + string(name), was, fallbacks}
}

// putFirst puts an item, which is YAML, at the front of a list.
func (o *override) putFirst(list *yaml.Node, item string) {
	list.Content = slices.Insert(list.Content, 0, o.value(item))
}

// set gives a key another value, which is YAML.
func (o *override) set(value string, path ...string) {
	old := lookup(o.document.Content[0], path...)
	if old == nil {
		old = o.list(path...)
	}
	o.replace(old, value)
}

func (o *override) replace(old *yaml.Node, value string) {
	comment := old.LineComment
	*old = *o.value(value)
	old.LineComment = comment
}

// extend adds items, which are YAML, to the end of a list.
func (o *override) extend(items []string, path ...string) {
	list := o.inherited(path...)
	for _, item := range items {
		list.Content = append(list.Content, o.value(item))
	}
}

// setStep gives the step with the verb another value, which is YAML.
func (o *override) setStep(verb, value string) {
	for _, step := range o.inherited("steps").Content {
		if old := lookup(step, verb); old != nil {
			o.replace(old, value)
		}
	}
}

func (o *override) bytes() ([]byte, error) {
	var b bytes.Buffer
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	err := errors.Join(o.err, encoder.Encode(o.document), encoder.Close())
	return b.Bytes(), err
}
