package agents

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

type tomlFormat struct{}

func (tomlFormat) decode(source string) (map[string]any, error) {
	data := map[string]any{}
	err := toml.Unmarshal([]byte(source), &data)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := at.Position()
		return nil, fmt.Errorf("it is not valid TOML at line %d, column %d", line, column)
	}
	return data, err
}

func (f tomlFormat) set(source string, path []string, value any) (string, error) {
	parent, name := path[:len(path)-1], path[len(path)-1]
	var (
		parser unstable.Parser
		table  []string
		insert = -1 // within the last line of the parent's table
	)
	parser.Reset([]byte(source))
	for parser.NextExpression() {
		e := parser.Expression()
		key, keyEnd := tomlKey(e)
		end := int(e.Raw.Offset + e.Raw.Length)
		if e.Kind != unstable.KeyValue {
			table, key, end = key, nil, keyEnd
		}
		if slices.Equal(table, parent) {
			insert = end
		}
		full := slices.Concat(table, key)
		if key == nil || len(full) > len(path) || !slices.Equal(full, path[:len(full)]) {
			continue
		}
		if len(full) < len(path) {
			// The value lies in an inline table, which is written again whole.
			data, _ := f.decode(source)
			if _, ok := lookup(data, full...).(map[string]any); !ok {
				return "", fmt.Errorf("its %s is not a table", strings.Join(full, "."))
			}
			if old := source[keyEnd:end]; strings.Contains(old, "\n") && strings.Contains(old, "#") {
				return "", fmt.Errorf("its %s is an inline table with comments", strings.Join(full, "."))
			}
			assign(data, path, value)
			value = lookup(data, full...)
		}
		return source[:keyEnd] + tomlAssignment(value) + source[end:], nil
	}
	if source != "" && !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	line := name + tomlAssignment(value) + "\n"
	if insert < 0 {
		if source != "" {
			source += "\n"
		}
		return source + "[" + strings.Join(parent, ".") + "]\n" + line, nil
	}
	insert += strings.IndexByte(source[insert:], '\n') + 1
	return source[:insert] + line + source[insert:], nil
}

// tomlKey returns the parts of an expression's key, and where the key ends.
func tomlKey(e *unstable.Node) (parts []string, end int) {
	for keys := e.Key(); keys.Next(); {
		part := keys.Node()
		parts, end = append(parts, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return parts, end
}

// tomlAssignment returns what follows a key that is set to value.
func tomlAssignment(value any) string {
	var b strings.Builder
	_ = toml.NewEncoder(&b).SetTablesInline(true).Encode(map[string]any{"v": value})
	return strings.TrimSuffix(strings.TrimPrefix(b.String(), "v"), "\n")
}
