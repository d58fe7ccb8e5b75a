package dsl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// maxMistakes bounds the report on a file that is no recipe at all.
const maxMistakes = 100

// A Mistake is one thing wrong with a recipe. Load lists them in its error's
// details, under "mistakes".
type Mistake struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

// String gives file:line:column: message, with the hint on a line of its own.
func (m Mistake) String() string {
	s := fmt.Sprintf("%s:%d:%d: %s", m.File, m.Line, m.Column, m.Message)
	if m.Hint != "" {
		s += "\n  hint: " + m.Hint
	}
	return text.Printable(s)
}

// A problem is a mistake that has no place yet. The zero value is none.
type problem struct{ message, hint string }

func bad(format string, args ...any) problem {
	return problem{message: fmt.Sprintf(format, args...)}
}

func (p problem) hinted(format string, args ...any) problem {
	p.hint = fmt.Sprintf(format, args...)
	return p
}

// unknown describes a word that is not among the known ones.
func unknown(kind, word string, known []string) problem {
	p := bad("unknown %s %q", kind, clip(word))
	if near := text.Nearest(word, known); near != "" {
		return p.hinted("did you mean %q?", near)
	}
	if len(known) == 0 {
		return p.hinted("none is declared")
	}
	return p.hinted("choose from %s", text.Clip(strings.Join(known, ", "), 400))
}

func clip(s string) string { return text.Clip(s, 80) }

func (l *loader) full() bool { return len(l.mistakes) >= maxMistakes }

func (l *loader) reportAt(file string, line, column int, p problem) {
	if p.message != "" && !l.full() {
		l.mistakes = append(l.mistakes, Mistake{file, line, column, p.message, p.hint})
	}
}

// report places a problem at a node, unless that node was already refused
// as YAML and so does not hold what its author wrote.
func (l *loader) report(n *yaml.Node, p problem) {
	if p.message != "" && !l.refused[n] {
		l.reportAt(l.origin[n].name, n.Line, n.Column, p)
	}
}

// failure returns the mistakes, in reading order, as one error; nil if there are none.
func (l *loader) failure() error {
	if len(l.mistakes) == 0 {
		return nil
	}
	full := l.full()
	slices.SortStableFunc(l.mistakes, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	mistakes := slices.Compact(l.mistakes)
	var lines []string
	for _, m := range mistakes {
		lines = append(lines, m.String())
	}
	if full {
		lines = append(lines, "too many mistakes to list them all")
	}
	return fault.New(fault.InvalidRecipe, "%s", strings.Join(lines, "\n")).
		WithFix("correct the file, then run: awa site check %s", text.Printable(l.subject)).
		With("mistakes", mistakes)
}
