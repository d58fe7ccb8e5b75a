package route

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The top of words.txt describes the language of all four files.
var (
	//go:embed words.txt
	wordsFile string
	//go:embed cues.txt
	cuesFile string
	//go:embed delegate.txt
	delegateFile string
	//go:embed keep.txt
	keepFile string
)

type rule struct {
	name, reason string
	weight       int
	flags        []string
	patterns     []pattern
}

type book struct {
	classes  map[string]*class
	cues     map[string]*rule
	rules    []*rule
	spelling map[string]string // a word or Chinese character, and how the rules spell it
}

var rulebook = sync.OnceValue(readBook)

func readBook() *book {
	b := &book{classes: map[string]*class{}, cues: map[string]*rule{}, spelling: make(map[string]string, 400)}
	var current *rule
	for _, file := range []string{wordsFile, cuesFile, delegateFile, keepFile} {
		for line := range strings.Lines(file) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				current = b.addRule(line)
			case line[0] == '=':
				for pair := range strings.FieldsSeq(line[1:]) {
					variant, usual, _ := strings.Cut(pair, ">")
					b.spelling[variant] = usual
				}
			case strings.Contains(line, " = "):
				name, phrases, _ := strings.Cut(line, " = ")
				b.extend(b.class(name), phrases)
			default:
				current.patterns = append(current.patterns, b.pattern(line))
			}
		}
	}
	return b
}

// addRule reads a heading: [name weight flags] reason, or [name] for a cue.
func (b *book) addRule(line string) *rule {
	heading, reason, _ := strings.Cut(line[1:], "]")
	fields := strings.Fields(heading)
	r := &rule{name: fields[0], reason: strings.TrimSpace(reason)}
	if len(fields) == 1 {
		b.cues[r.name] = r
		return r
	}
	r.weight, _ = strconv.Atoi(fields[1]) // a test holds that none is 0
	r.flags = fields[2:]
	b.rules = append(b.rules, r)
	return r
}

func (b *book) pattern(line string) pattern {
	p := pattern{slots: make([]slot, 0, strings.Count(line, " ")+1)}
	for field := range strings.SplitSeq(line, " ") {
		switch {
		case field == "^":
			p.anchored = true
		case field == "+":
			p.slots = append(p.slots, slot{'+', b.class("@small")})
		case field == "~", field == "?", field == "!":
			p.slots = append(p.slots, slot{sign: field[0]})
		case field[0] == '!', field[0] == '-':
			p.slots = append(p.slots, slot{field[0], b.extend(&class{}, field[1:])})
		default:
			p.slots = append(p.slots, slot{class: b.extend(&class{}, field)})
		}
	}
	return p
}

// class returns the class of that name, which may be filled later.
func (b *book) class(name string) *class {
	if b.classes[name] == nil {
		b.classes[name] = &class{}
	}
	return b.classes[name]
}

func (b *book) extend(c *class, field string) *class {
	c.phrases = slices.Grow(c.phrases, strings.Count(field, "|")+1)
	for phrase := range strings.SplitSeq(strings.ReplaceAll(field, "_", " "), "|") {
		if phrase[0] == '@' {
			c.nested = append(c.nested, b.class(phrase))
		} else {
			c.phrases = append(c.phrases, phrase)
		}
	}
	return c
}

func (r *rule) has(flag string) bool { return slices.Contains(r.flags, flag) }

func (r *rule) matches(s sentence) bool {
	return slices.ContainsFunc(r.patterns, func(p pattern) bool { return p.matches(s) })
}
