package route

import "strings"

const (
	// gapBytes is how much "~" may skip: about eight words, or sixteen
	// Chinese characters.
	gapBytes = 48
	// maxModifiers is how many words "+" may skip.
	maxModifiers = 4
)

// A class is a set of phrases: its own, and those of the classes it names.
type class struct {
	phrases []string
	nested  []*class
}

// A slot is one field of a pattern. Its sign is the field's first character
// as words.txt describes it, or 0 for plain phrases.
type slot struct {
	sign byte
	*class
}

type pattern struct {
	anchored bool
	slots    []slot
}

// some reports whether any phrase satisfies ok.
func (c *class) some(ok func(phrase string) bool) bool {
	for _, phrase := range c.phrases {
		if ok(phrase) {
			return true
		}
	}
	for _, n := range c.nested {
		if n.some(ok) {
			return true
		}
	}
	return false
}

func (c *class) has(word string) bool {
	return c.some(func(phrase string) bool { return phrase == word })
}

// past returns the end of the longest phrase that stands at at, or -1.
func (c *class) past(text string, at int) int {
	end := -1
	for _, phrase := range c.phrases {
		if at == len(text) || phrase[0] == text[at] {
			end = max(end, after(text, at, phrase))
		}
	}
	for _, n := range c.nested {
		end = max(end, n.past(text, at))
	}
	return end
}

func (p pattern) matches(s sentence) bool {
	starts := s.words
	if p.anchored {
		starts = s.clauses
	}
	for _, at := range starts {
		if fills(p.slots, s.text, at) {
			return true
		}
	}
	return false
}

// fills reports whether the text from at on fills the slots in order.
func fills(slots []slot, text string, at int) bool {
	if len(slots) == 0 {
		return true
	}
	s, rest := slots[0], slots[1:]
	switch s.sign {
	case '~':
		for next := at; next <= min(at+gapBytes, len(text)); next++ {
			if startsWord(text, next) && fills(rest, text, next) {
				return true
			}
		}
		return false
	case '+':
		for range maxModifiers {
			if fills(rest, text, at) {
				return true
			}
			if at == len(text) || s.past(text, at) >= 0 {
				return false
			}
			at = nextWord(text, at)
		}
		return fills(rest, text, at)
	case '?':
		return at < len(text) && fills(rest, text, nextWord(text, at))
	case '!':
		if s.class == nil {
			return !fills(rest, text, at)
		}
		return s.past(text, at) < 0 && fills(rest, text, at)
	case '-':
		before := strings.TrimSuffix(text[:at], " ")
		return fills(rest, text, at) && !s.some(func(phrase string) bool {
			return strings.HasSuffix(before, phrase) && startsWord(before, len(before)-len(phrase))
		})
	default:
		return s.leadsTo(rest, text, at)
	}
}

// leadsTo reports whether a phrase stands at at with rest after it.
func (c *class) leadsTo(rest []slot, text string, at int) bool {
	for _, phrase := range c.phrases {
		if at < len(text) && phrase[0] != text[at] {
			continue
		}
		if end := after(text, at, phrase); end >= 0 && fills(rest, text, end) {
			return true
		}
	}
	for _, n := range c.nested {
		if n.leadsTo(rest, text, at) {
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
	last := phrase[len(phrase)-1]
	if last == '*' || last == '%' {
		phrase = phrase[:len(phrase)-1]
	}
	if !strings.HasPrefix(text[at:], phrase) {
		return -1
	}
	end := at + len(phrase)
	for last == '*' && end < len(text) && isLatin(text[end]) {
		end++
	}
	if last == '%' {
		for _, ending := range [...]string{"es", "s'", "'s", "s"} {
			if strings.HasPrefix(text[end:], ending) {
				end += len(ending)
				break
			}
		}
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

// nextWord returns where the word after the one at at starts.
func nextWord(text string, at int) int {
	for at++; !startsWord(text, at); at++ {
	}
	return at
}

// startsWord holds at every Chinese character, as any may begin a word.
func startsWord(text string, at int) bool {
	return at == len(text) || text[at] != ' ' && text[at]&0xc0 != 0x80 && (at == 0 || !isLatin(text[at-1]) || !isLatin(text[at]))
}

func isLatin(c byte) bool { return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '\'' }
