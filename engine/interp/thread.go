package interp

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Markdown and the page's text are compared by their letters and digits alone.
const (
	// telling is how many bytes of them show where a text came from.
	telling = 16
	// certain is how many show the very place in it.
	certain = 40
)

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func appendLetters(letters, text []byte) []byte {
	for _, r := range string(text) {
		if isLetter(r) {
			letters = utf8.AppendRune(letters, r)
		}
	}
	return letters
}

func lastBytes(text []byte, n int) []byte { return text[max(0, len(text)-n):] }

// A drawing is the two ends of the answer's text on the page, in letters.
type drawing struct{ head, tail []byte }

func drawingOf(text []uint16) drawing {
	letters := func(part []uint16) []byte { return appendLetters(nil, []byte(string(utf16.Decode(part)))) }
	const enough = 400
	head := letters(text[:min(len(text), enough)])
	return drawing{head[:min(len(head), telling)], lastBytes(letters(text[max(0, len(text)-enough):]), certain)}
}

// A thread is the text that frames of one shape add up to.
type thread struct {
	text      []byte
	pieces    int
	frame     int // the number of the latest
	startedAt time.Time

	seams   []seam
	figures [2][]uint32 // of the two latest frames

	letters []byte
	counted int // how much of text is in letters
	held    int // where in letters the page's text ends, or 0
}

// A seam is where a thread's message ends and another starts: a title, a second candidate, or one kept hidden.
type seam struct{ text, letters, frame int }

// renumbered takes the next frame's figures, and reports whether one that had
// stood still has changed, as a message's id or kind does and a counter does not.
func (t *thread) renumbered(next []uint32) bool {
	earlier, last := t.figures[0], t.figures[1]
	t.figures = [2][]uint32{last, next}
	if len(earlier) != len(next) || len(last) != len(next) {
		return false
	}
	for i := range next {
		if earlier[i] == last[i] && last[i] != next[i] {
			return true
		}
	}
	return false
}

// add takes a piece, which is apart if its frame belongs to another message than the last.
func (t *thread) add(piece []byte, frame int, apart bool) {
	// Some sites send all the text so far in each frame, and may mend its end.
	switch same := min(len(t.text), 2*telling); {
	case bytes.Equal(piece, t.text):
		return
	case bytes.HasPrefix(piece, t.text):
		t.text = append(t.text, piece[len(t.text):]...)
	case len(piece) > len(t.text)/2 && bytes.HasPrefix(piece, t.text[:same]):
		t.text, t.letters, t.counted, t.seams = append(t.text[:0], piece...), t.letters[:0], 0, nil
	default:
		if apart {
			t.count()
			t.seams = append(t.seams, seam{len(t.text), len(t.letters), t.frame})
		}
		t.text = append(t.text, piece...)
	}
	t.pieces, t.frame = t.pieces+1, frame
}

// streamed tells text that came in pieces from a label or a row of ids.
func (t *thread) streamed() bool {
	return t.pieces > 1 && bytes.ContainsFunc(t.text, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf })
}

func (t *thread) count() {
	t.letters, t.counted = appendLetters(t.letters, t.text[t.counted:]), len(t.text)
}

// holds looks for a few letters only at the start, since they are everywhere.
func (t *thread) holds(letters []byte) bool {
	t.count()
	t.held = 0
	if len(letters) >= telling {
		if index := bytes.LastIndex(t.letters, letters); index >= 0 {
			t.held = index + len(letters)
		}
	} else if bytes.HasPrefix(t.letters, letters) && (t.streamed() || len(letters) == len(t.letters)) {
		t.held = len(letters)
	}
	return t.held > 0
}

// seamFrom returns the first seam that has at least so many bytes of letters before it.
func (t *thread) seamFrom(letters int) (seam, bool) {
	if i := slices.IndexFunc(t.seams, func(s seam) bool { return s.letters >= letters }); i >= 0 {
		return t.seams[i], true
	}
	return seam{}, false
}

// answerFrame returns the number of the latest frame, but for messages that follow one which the page has drawn whole.
func (t *thread) answerFrame() int {
	if next, ok := t.seamFrom(t.held); ok && t.held > 0 && next.letters == t.held {
		return next.frame
	}
	return t.frame
}

// after returns the plain prose that follows the end of the page's text, in the same message.
func (t *thread) after(drawn drawing) string {
	letters := drawn.tail
	index := bytes.LastIndex(t.letters, letters)
	if index < 0 || index > 0 && (len(letters) < certain || !t.streamed() && !bytes.HasPrefix(t.letters, drawn.head)) {
		return ""
	}
	at := len(t.text)
	for left := len(t.letters) - index - len(letters); ; {
		r, size := utf8.DecodeLastRune(t.text[:at])
		if isLetter(r) {
			if left -= size; left < 0 {
				break
			}
		}
		at -= size
	}
	end := len(t.text)
	if next, ok := t.seamFrom(index + len(letters)); ok {
		if !bytes.HasPrefix(t.letters, drawn.head) {
			return "" // a hidden draft, perhaps
		}
		end = max(at, next.text)
	}
	return proseAfter(string(t.text[:at]), string(t.text[at:end]))
}

// proseAfter returns the start of rest, up to any markup, which a page may draw in any way or not at all.
func proseAfter(before, rest string) string {
	if fence := openFence(before); fence != "" {
		_, rest, _ = strings.Cut(rest, fence) // pages draw only some lines of long code
	} else if strings.Contains(before[strings.LastIndexAny(before, " \n")+1:], "/") {
		return "" // and shorten addresses
	}
	for i, r := range rest {
		if r == utf8.RuneError || r < '\t' || '\r' < r && r < ' ' {
			return "" // the fields of a binary frame only look like prose
		}
		plain := isLetter(r) || unicode.IsSpace(r) || unicode.IsMark(r) || strings.ContainsRune(".,;!?'‘’“”()*#-–—…。、，；：！？", r)
		if !plain && !strings.HasPrefix(rest[i:], ": ") && !strings.HasPrefix(rest[i:], ":\n") {
			// The word that markup starts in belongs to it.
			rest = strings.TrimRightFunc(rest[:i], isLetter)
			if strings.Contains(rest, "\n") && len(rest) < certain {
				rest, _, _ = strings.Cut(rest, "\n") // as does its heading
			}
			break
		}
	}
	if !strings.ContainsFunc(rest, unicode.IsLetter) || isEndWord([]byte(strings.ToUpper(strings.TrimSpace(rest)))) {
		return ""
	}
	return rest
}

// openFence returns the mark of the block of code that some Markdown ends in, if it does.
func openFence(markdown string) (open string) {
	for line := range strings.Lines(markdown) {
		line = strings.TrimLeft(line, " \t>-*.0123456789")
		info := strings.TrimLeft(line, "`~")
		switch mark := line[:len(line)-len(info)]; {
		case len(mark) < len("```"):
		case open == "" && !strings.Contains(info, "`"):
			open = mark
		case strings.HasPrefix(mark, open) && strings.TrimSpace(info) == "":
			open = ""
		}
	}
	return open
}
