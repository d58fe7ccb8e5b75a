package route

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Stand-ins for what a sentence quotes or points at, as the rules name them.
const (
	quoteMark = "§"
	pathMark  = "<path>"
	urlMark   = "<url>"
	idMark    = "<id>"
	nameMark  = "<name>"
	blankMark = "#"
)

// A sentence is text in the form that patterns match: lower case, the usual
// spelling, single spaces, and no punctuation but commas.
type sentence struct {
	text    string // with what it forbids blanked out
	head    string // text with its topics blanked out too
	words   []int  // where words start
	clauses []int  // where an order's verb may stand, in order
}

func (b *book) sentence(raw string) sentence {
	s := sentence{text: b.normalise(raw), clauses: []int{0}}
	for at := 0; at < len(s.text); at = nextWord(s.text, at) {
		s.words = append(s.words, at)
		if end := b.classes["@joint"].past(s.text, at); end >= 0 {
			s.clauses = append(s.clauses, end)
		}
		if end := b.classes["@opener"].past(s.text, at); end >= 0 && slices.Contains(s.clauses, at) {
			s.clauses = append(s.clauses, end)
		}
	}
	slices.Sort(s.clauses)
	s.clauses = slices.Compact(s.clauses)
	s.text = b.blank(s.text, s.clauses, b.cues["ban"])
	s.head = b.blank(s.text, s.words, b.cues["topic"])
	return s
}

// blank overwrites text from each start where the cue stands to the end of
// that clause. Every position stays where it was.
func (b *book) blank(text string, starts []int, cue *rule) string {
	for _, at := range starts {
		if !slices.ContainsFunc(cue.patterns, func(p pattern) bool { return fills(p.slots, text, at) }) {
			continue
		}
		end := nextWord(text, at)
		for end < len(text) && b.classes["@break"].past(text, end) < 0 {
			end = nextWord(text, end)
		}
		text = text[:at] + strings.Repeat(blankMark, end-at) + text[end:]
	}
	return text
}

// consistsOf reports whether the sentence has no word outside the class.
func (s sentence) consistsOf(c *class) bool {
	for at := 0; at < len(s.text); {
		if strings.ContainsAny(s.text[at:at+1], "0123456789"+blankMark) {
			at = nextWord(s.text, at)
		} else if at = c.past(s.text, at); at < 0 {
			return false
		}
	}
	return true
}

func (b *book) normalise(raw string) string {
	var out strings.Builder
	for raw != "" {
		n := len(raw) - len(strings.TrimLeftFunc(raw, func(r rune) bool { return r > ' ' && r < 0x7f }))
		if n == 0 {
			n = len(raw) - len(strings.TrimLeftFunc(raw, func(r rune) bool { return r <= ' ' || r >= 0x7f }))
		}
		if mark := b.reference(raw[:n]); mark != "" {
			out.WriteString(" " + mark + " ")
			if strings.HasSuffix(raw[:n], ",") {
				out.WriteString(", ")
			}
		} else {
			b.writePlain(&out, arrows().Replace(raw[:n]))
		}
		raw = raw[n:]
	}
	words := strings.Fields(out.String())
	for i, word := range words {
		words[i] = cmp.Or(b.spelling[word], word)
	}
	return strings.Join(words, " ")
}

// arrows spells out the signs that stand for words.
var arrows = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("->", " to ", "=>", " to ", "→", " to ", "&", " and ", "+", " and ", "--", " , ")
})

func (b *book) writePlain(out *strings.Builder, s string) {
	for _, r := range s {
		switch {
		case r == '\'' || r == '’':
			out.WriteByte('\'')
		case strings.ContainsRune(",;，；(（—–", r):
			out.WriteString(" , ")
		case unicode.Is(unicode.Han, r):
			out.WriteString(cmp.Or(b.spelling[string(r)], string(r)))
		case unicode.IsLetter(r) || unicode.IsDigit(r) || string(r) == quoteMark:
			out.WriteRune(unicode.ToLower(r))
		default:
			out.WriteByte(' ')
		}
	}
}

// isIdentifier holds for snake_case, camelCase, call() and --flag.
func isIdentifier(word string) bool {
	word = strings.Trim(word, "_.,:;?!")
	hump := strings.IndexFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	return strings.Contains(word, "_") || strings.Contains(word, "()") || len(word) > 3 && strings.HasPrefix(word, "--") && word[2] != '-' ||
		hump > 1 && hump < len(word)-2 && unicode.IsUpper(rune(word[hump])) && unicode.IsLower(rune(word[hump+1]))
}

// reference returns the mark for a word that is an address, a file's name, a
// ticket, a channel or an identifier, and otherwise "".
func (b *book) reference(word string) string {
	if project, number, ok := strings.Cut(strings.Replace(word, "#", "-", 1), "-"); ok && project == strings.ToUpper(project) &&
		number != "" && strings.Trim(number, "0123456789.,:?") == "" && strings.Trim(project, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
		return idMark
	}
	if len(word) > 2 && word[0] == '#' && unicode.IsLetter(rune(word[1])) {
		return idMark
	}
	if !strings.ContainsAny(word, `./\`) {
		if isIdentifier(word) {
			return nameMark
		}
		return ""
	}
	word = strings.ToLower(strings.TrimRight(strings.Trim(word, "\"'`()[]<>,;:?!*@"), "."))
	name, _, _ := strings.Cut(word, ":") // main.go:12
	host, _, _ := strings.Cut(word, "/")
	switch ext := strings.TrimPrefix(path.Ext(name), "."); {
	case strings.Contains(word, "@") || b.classes["@product"].has(word) || len(word) < 3:
		return ""
	case strings.Contains(word, "://") || strings.HasPrefix(word, "www.") || b.classes["@domain"].has(strings.TrimPrefix(path.Ext(host), ".")):
		return urlMark
	case b.classes["@extension"].has(ext), strings.Contains(word, `:\`), strings.HasSuffix(word, "/"),
		strings.Contains(word, "/") && (strings.ContainsAny(word[:1], "/.~") || b.classes["@folder"].has(host)):
		return pathMark
	default:
		return ""
	}
}
