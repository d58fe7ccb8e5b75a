package route

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Stand-ins for what a sentence quotes or points at, as the rules name them.
const (
	quoteMark = "§"
	pathMark  = "<path>"
	urlMark   = "<url>"
	idMark    = "<id>"
)

// A sentence is text in the form that patterns match: lower case, single
// spaces, and no punctuation but commas.
type sentence struct {
	text    string
	head    string // text up to where it names a topic
	words   []int  // where words start
	clauses []int  // where an order's verb may stand
}

func (b *book) sentence(raw string) sentence {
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
			writePlain(&out, raw[:n])
		}
		raw = raw[n:]
	}
	s := sentence{text: strings.Join(strings.Fields(out.String()), " "), clauses: []int{0}}
	for at := range len(s.text) {
		if !startsWord(s.text, at) {
			continue
		}
		s.words = append(s.words, at)
		if end := b.past("@joint", s.text, at); end >= 0 {
			s.clauses = append(s.clauses, end)
		}
		if end := b.past("@opener", s.text, at); end >= 0 && slices.Contains(s.clauses, at) {
			s.clauses = append(s.clauses, end)
		}
	}
	s.head = b.withoutTopic(s)
	return s
}

// withoutTopic cuts a sentence where it names its subject, unless another
// clause follows.
func (b *book) withoutTopic(s sentence) string {
	for _, at := range s.words {
		if at > slices.Max(s.clauses) && b.past("@topic", s.text, at) >= 0 {
			return strings.TrimSpace(s.text[:at])
		}
	}
	return s.text
}

// past returns the end of the class's longest phrase at at, or -1.
func (b *book) past(class, text string, at int) int {
	end := -1
	for _, phrase := range b.classes[class] {
		end = max(end, after(text, at, phrase))
	}
	return end
}

func writePlain(out *strings.Builder, s string) {
	for _, r := range s {
		switch {
		case r == '\'' || r == '’':
			out.WriteByte('\'')
		case strings.ContainsRune(",;，；、(（—&", r):
			out.WriteString(" , ")
		case unicode.IsLetter(r) || unicode.IsDigit(r) || string(r) == quoteMark:
			out.WriteRune(unicode.ToLower(r))
		default:
			out.WriteByte(' ')
		}
	}
}

// reference returns the mark for a word that is an address, a file's name or
// a ticket's number, and otherwise "".
func (b *book) reference(word string) string {
	if project, number, ok := strings.Cut(strings.Replace(word, "#", "-", 1), "-"); ok && project == strings.ToUpper(project) &&
		number != "" && strings.Trim(number, "0123456789.,:?") == "" && strings.Trim(project, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
		return idMark
	}
	if !strings.ContainsAny(word, `./\`) {
		return ""
	}
	word = strings.ToLower(strings.TrimRight(strings.Trim(word, "\"'`()[]<>,;:?!*@"), "."))
	name, _, _ := strings.Cut(word, ":") // main.go:12
	host, _, _ := strings.Cut(word, "/")
	switch ext := strings.TrimPrefix(path.Ext(name), "."); {
	case strings.Contains(word, "@") || slices.Contains(b.classes["@product"], word) || len(word) < 3:
		return ""
	case strings.Contains(word, "://") || strings.HasPrefix(word, "www.") || slices.Contains(b.classes["@domain"], strings.TrimPrefix(path.Ext(host), ".")):
		return urlMark
	case slices.Contains(b.classes["@extension"], ext), strings.Contains(word, `:\`), strings.HasSuffix(word, "/"),
		strings.Contains(word, "/") && (strings.ContainsAny(word[:1], "/.~") || slices.Contains(b.classes["@folder"], host)):
		return pathMark
	default:
		return ""
	}
}
