package dsl

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// MaxFileSize is the largest recipe file, in bytes.
const MaxFileSize = 256 << 10

const (
	maxDepth  = 32
	quoteHint = "put the whole value in single quotes"
)

// A File is a recipe, an override or a shared part, as stored.
type File struct {
	Name string // shown in mistakes
	Data []byte
}

// ID returns the id that the file declares, even if the rest of it is
// broken, or "" if it declares none.
func (f File) ID() string {
	content, err := text.Decode(f.Name, f.Data)
	if err != nil {
		return ""
	}
	for line := range strings.Lines(content) {
		if strings.HasPrefix(line, "id:") && strings.TrimSpace(line) != "id:" {
			content = line
			break
		}
	}
	var doc yaml.Node
	if len(content) > MaxFileSize || yaml.Unmarshal([]byte(content), &doc) != nil || len(doc.Content) == 0 {
		return ""
	}
	if id := child(doc.Content[0], "id"); id != nil {
		return id.Value
	}
	return ""
}

// A source is the text of one file.
type source struct {
	name  string
	lines []string
	runes map[int][]rune // lines already split, since columns count characters
}

// from returns the rest of a node's first line.
func (s *source) from(n *yaml.Node) []rune {
	if n.Line < 1 || n.Line > len(s.lines) {
		return nil
	}
	line, ok := s.runes[n.Line]
	if !ok {
		line = []rune(s.lines[n.Line-1])
		s.runes[n.Line] = line
	}
	return line[min(max(n.Column-1, 0), len(line)):]
}

// place returns where the character at offset in a scalar's value stands in
// the file, or where the scalar starts if escapes or folding hide that.
func (s *source) place(n *yaml.Node, offset int) (line, column int) {
	rest, value, quote := s.from(n), []rune(n.Value), 0
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		quote = 1
	}
	if offset <= len(value) && quote+offset <= len(rest) && string(rest[quote:quote+offset]) == string(value[:offset]) {
		return n.Line, n.Column + quote + offset
	}
	return n.Line, n.Column
}

// parse reads one file into a mapping. It returns nil, having said why, if
// the file cannot be read at all.
func (l *loader) parse(f File) *yaml.Node {
	whole := func(p problem) *yaml.Node {
		l.reportAt(f.Name, 1, 1, p)
		return nil
	}
	if len(f.Data) > MaxFileSize {
		return whole(bad("the file is over the limit of %d bytes", MaxFileSize).hinted("a recipe is a few kilobytes of YAML"))
	}
	content, err := text.Decode("the file", f.Data)
	if err != nil {
		return whole(problem{fault.From(err).Message, fault.From(err).Fix})
	}
	fmt.Fprintf(l.digest, "%d:%s", len(content), content)
	src := &source{name: f.Name, lines: strings.Split(content, "\n"), runes: map[int][]rune{}}

	var doc yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(content))
	if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
		return whole(bad("the file is empty").hinted("a recipe starts with recipe: 1, an id and a url"))
	} else if err != nil {
		l.syntaxError(src, err)
		return nil
	}
	for {
		var extra yaml.Node
		if err := decoder.Decode(&extra); err != nil {
			if !errors.Is(err, io.EOF) {
				l.syntaxError(src, err)
			}
			break
		}
		if !isNull(extra.Content[0]) {
			l.reportAt(f.Name, extra.Line, extra.Column, bad("a second YAML document starts here").hinted("a file holds one recipe: remove the ---"))
			break
		}
	}
	root := doc.Content[0]
	if root.Kind != yaml.MappingNode {
		return whole(bad("a recipe is a mapping of keys, not %s", kindOf(root)).hinted("start with recipe: 1, an id and a url"))
	}
	l.vet(src, root, 0)
	return root
}

// syntaxError places the parser's complaint, which has a line at best.
func (l *loader) syntaxError(src *source, err error) {
	message, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if _, err := fmt.Sscanf(message, "line %d:", &line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	// The parser counts lines from 0 and its scanner from 1.
	if strings.HasPrefix(message, "did not find expected ") && !strings.Contains(message, "alphabetic") &&
		!strings.Contains(message, "whitespace") && !strings.Contains(message, "hexdecimal") && strings.Contains(err.Error(), "line ") {
		line++
	}
	if _, anchor, ok := strings.Cut(message, "unknown anchor '"); ok {
		anchor, _, _ = strings.Cut(anchor, "'")
		for i, s := range src.lines {
			if strings.Contains(s, "*"+anchor) {
				line = i + 1
				break
			}
		}
	}
	line = min(max(line, 1), len(src.lines))
	line, column, hint := likelyCause(src.lines, line)
	l.reportAt(src.name, line, column, problem{"not valid YAML: " + text.Clip(message, 160), hint})
}

// likelyCause looks, from the line that the parser names, for the unquoted
// selector or condition that usually lies behind a syntax error.
func likelyCause(lines []string, from int) (line, column int, hint string) {
	for i := from - 1; i < len(lines); i++ {
		s := lines[i]
		if strings.HasPrefix(strings.TrimLeft(s, " "), "\t") {
			return i + 1, strings.IndexByte(s, '\t') + 1, "indent with spaces, not tabs"
		}
		for _, trap := range []string{"[#", ", #", "{css: #", ": !", ": *", "- *", "[*"} {
			at := strings.Index(s, trap)
			if at < 0 || strings.Count(s[:at], "'")%2 == 1 || strings.Count(s[:at], `"`)%2 == 1 || strings.Contains(s[:at], "# ") ||
				strings.HasPrefix(s[at:], ", # ") {
				continue
			}
			return i + 1, utf8.RuneCountInString(s[:at+len(trap)]), fmt.Sprintf("YAML gives an unquoted %s a meaning of its own: %s", trap[len(trap)-1:], quoteHint)
		}
	}
	s := lines[from-1]
	return from, len(s) - len(strings.TrimLeft(s, " ")) + 1, "check the indentation and brackets from here on, and put selectors and conditions in single quotes"
}

// vet notes where each node came from, and refuses the parts of YAML that
// silently change what was written.
func (l *loader) vet(src *source, n *yaml.Node, depth int) {
	l.origin[n] = src
	refuse := func(p problem) {
		l.report(n, p)
		l.refused[n] = true
		n.Kind, n.Content = yaml.ScalarNode, nil
	}
	switch {
	case depth > maxDepth:
		refuse(bad("nested more than %d levels deep", maxDepth).hinted("no recipe key goes that deep"))
	case n.Kind == yaml.AliasNode:
		refuse(bad("aliases are not supported").hinted("write the value out; if the * belongs to it, %s", quoteHint))
	case n.Style&yaml.TaggedStyle != 0 || n.Kind == yaml.ScalarNode && startsWith(src.from(n), '!'):
		refuse(bad("an unquoted ! starts a YAML tag, and would be lost").hinted(quoteHint))
	case n.Anchor != "":
		l.report(n, bad("anchors are not supported").hinted("remove &%s", clip(n.Anchor)))
	}
	for _, c := range n.Content {
		l.vet(src, c, depth+1)
	}
	if n.Kind != yaml.MappingNode {
		return
	}
	seen, kept := map[string]int{}, n.Content[:0]
	for key, value := range entries(n) {
		switch first := seen[key.Value]; {
		case l.refused[key]:
		case key.Kind != yaml.ScalarNode:
			l.report(key, bad("a key must be a word, not %s", kindOf(key)).hinted(quoteHint))
		case key.Value == "<<":
			l.report(key, bad("merge keys are not supported").hinted("write the keys out"))
		case first != 0:
			l.report(key, bad("duplicate key %q", clip(key.Value)).hinted("it is also on line %d", first))
		default:
			seen[key.Value] = key.Line
			kept = append(kept, key, value)
		}
	}
	n.Content = kept
}

func startsWith(s []rune, r rune) bool { return len(s) > 0 && s[0] == r }
