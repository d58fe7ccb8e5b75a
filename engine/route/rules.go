package route

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The top of words.txt describes the language of all three files.
var (
	//go:embed words.txt
	wordsFile string
	//go:embed delegate.txt
	delegateFile string
	//go:embed keep.txt
	keepFile string
)

// gapBytes is how much "~" may skip: about eight words, or sixteen Chinese
// characters.
const gapBytes = 48

// A pattern is a row of slots. A slot lists the phrases that may fill it; a
// nil slot is a gap.
type pattern struct {
	anchored bool
	slots    [][]string
}

type rule struct {
	name, reason string
	weight       int
	flags        []string
	patterns     []pattern
}

type book struct {
	classes map[string][]string
	cues    map[string]*rule
	rules   []*rule
}

var rulebook = sync.OnceValue(readBook)

func readBook() *book {
	b := &book{classes: map[string][]string{}, cues: map[string]*rule{}}
	var current *rule
	for _, file := range []string{wordsFile, delegateFile, keepFile} {
		for line := range strings.Lines(file) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				current = b.addRule(line)
			case strings.Contains(line, " = "):
				name, phrases, _ := strings.Cut(line, " = ")
				b.classes[name] = append(b.classes[name], b.slot(phrases)...)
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

func (b *book) pattern(line string) (p pattern) {
	for field := range strings.FieldsSeq(line) {
		switch field {
		case "^":
			p.anchored = true
		case "~":
			p.slots = append(p.slots, nil)
		default:
			p.slots = append(p.slots, b.slot(field))
		}
	}
	return p
}

func (b *book) slot(field string) []string {
	if class, ok := b.classes[field]; ok {
		return class
	}
	phrases := make([]string, 0, strings.Count(field, "|")+1)
	for phrase := range strings.SplitSeq(strings.ReplaceAll(field, "_", " "), "|") {
		if class, ok := b.classes[phrase]; ok {
			phrases = append(phrases, class...)
		} else {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func (r *rule) has(flag string) bool { return slices.Contains(r.flags, flag) }

func (r *rule) matches(s sentence) bool {
	for _, p := range r.patterns {
		starts := s.words
		if p.anchored {
			starts = s.clauses
		}
		for _, phrase := range p.slots[0] {
			// Most phrases are nowhere in the sentence.
			if !strings.Contains(s.text, strings.TrimSuffix(phrase, "*")) {
				continue
			}
			for _, at := range starts {
				if end := after(s.text, at, phrase); end >= 0 && fills(p.slots[1:], s.text, end) {
					return true
				}
			}
		}
	}
	return false
}

// fills reports whether the text from at on fills the slots in order.
func fills(slots [][]string, text string, at int) bool {
	if len(slots) == 0 {
		return true
	}
	if slots[0] == nil {
		for next := at; next <= min(at+gapBytes, len(text)); next++ {
			if startsWord(text, next) && fills(slots[1:], text, next) {
				return true
			}
		}
		return false
	}
	for _, phrase := range slots[0] {
		if end := after(text, at, phrase); end >= 0 && fills(slots[1:], text, end) {
			return true
		}
	}
	return false
}

// after returns where the next word starts if phrase stands at at, or -1.
func after(text string, at int, phrase string) int {
	if phrase == "$" && at == len(text) {
		return at
	}
	if at >= len(text) || text[at] != phrase[0] {
		return -1
	}
	stem, open := strings.CutSuffix(phrase, "*")
	if !strings.HasPrefix(text[at:], stem) {
		return -1
	}
	end := at + len(stem)
	for open && end < len(text) && isLatin(text[end]) {
		end++
	}
	switch {
	case end == len(text):
		return end
	case text[end] == ' ':
		return end + 1
	case isLatin(text[end-1]) && isLatin(text[end]):
		return -1
	default:
		return end
	}
}

// startsWord holds at every Chinese character, as any may begin a word.
func startsWord(text string, at int) bool {
	return at == len(text) || text[at] != ' ' && text[at]&0xc0 != 0x80 && (at == 0 || !isLatin(text[at-1]) || !isLatin(text[at]))
}

func isLatin(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '\'' }
