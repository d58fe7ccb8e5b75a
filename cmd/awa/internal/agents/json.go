package agents

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonFormat is JSON, with the comments and trailing commas that editors allow.
type jsonFormat struct{}

// parseJSON also returns the text that the offsets refer to, which has an
// empty object where source has no value at all.
func parseJSON(source string) (hujson.Value, string, error) {
	// hujson wants a line comment to end in a newline.
	root, err := hujson.Parse([]byte(source + "\n"))
	if err != nil && hujson.Extra(source+"\n").IsValid() {
		source = strings.TrimLeft(strings.TrimSpace(source)+"\n{}\n", "\n")
		root, err = hujson.Parse([]byte(source))
	}
	if err != nil {
		// The rest of the parser's message can quote the file, and so a key.
		place, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ":")
		return root, "", fmt.Errorf("it is not valid JSON at %s", place)
	}
	return root, source, nil
}

func (jsonFormat) decode(source string) (map[string]any, error) {
	root, _, err := parseJSON(source)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	var data map[string]any
	if json.Unmarshal(root.Pack(), &data) != nil || data == nil {
		return nil, errors.New("it does not hold a JSON object")
	}
	return data, nil
}

func (jsonFormat) set(source string, path []string, value any) (string, error) {
	node, source, err := parseJSON(source)
	if err != nil {
		return "", err
	}
	step := "  "
	if root, ok := node.Value.(*hujson.Object); ok && len(root.Members) > 0 {
		step = cmp.Or(indentAt(source, root.Members[0].Name.StartOffset), step)
	}
	for i, key := range path {
		object, ok := node.Value.(*hujson.Object)
		if !ok && node.Value.Kind() == 'n' {
			path = path[i:]
			return source[:node.StartOffset] + encodeJSON(path, value, indentAt(source, node.StartOffset), step) + source[node.EndOffset:], nil
		}
		if !ok {
			return "", fmt.Errorf("its %s is not an object", strings.Join(path[:i], "."))
		}
		member := lastMember(object, key)
		if member == nil {
			return addMember(source, node, path[i:], value, step), nil
		}
		node = *member
	}
	return source[:node.StartOffset] + encodeJSON(nil, value, "", step) + source[node.EndOffset:], nil
}

// lastMember returns the value of key. Of two, parsers take the last.
func lastMember(object *hujson.Object, key string) (value *hujson.Value) {
	for i, m := range object.Members {
		if m.Name.Value.(hujson.Literal).String() == key {
			value = &object.Members[i].Value
		}
	}
	return value
}

// addMember writes a new last member, after any comments that end the object.
func addMember(source string, node hujson.Value, path []string, value any, step string) string {
	object := node.Value.(*hujson.Object)
	outer := indentAt(source, node.StartOffset)
	indent, brace := outer+step, node.EndOffset-1
	before := strings.TrimRight(source[:brace], " \t\n")
	if n := len(object.Members); n > 0 {
		last := object.Members[n-1]
		if strings.Contains(source[node.StartOffset:last.Name.StartOffset], "\n") {
			indent = indentAt(source, last.Name.StartOffset)
		}
		if hasComma := last.Value.AfterExtra != nil; !hasComma {
			before = before[:last.Value.EndOffset] + "," + before[last.Value.EndOffset:]
		}
	}
	return fmt.Sprintf("%s\n%s%q: %s\n%s%s", before, indent, path[0], encodeJSON(path[1:], value, indent, step), outer, source[brace:])
}

// encodeJSON writes value, a string or a list, inside an object for each key of path.
func encodeJSON(path []string, value any, indent, step string) string {
	if len(path) > 0 {
		inner := indent + step
		return fmt.Sprintf("{\n%s%q: %s\n%s}", inner, path[0], encodeJSON(path[1:], value, inner, step), indent)
	}
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// indentAt returns the indentation of the line that holds offset.
func indentAt(source string, offset int) string {
	line := source[strings.LastIndexByte(source[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
