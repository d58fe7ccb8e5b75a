package interp

import (
	"bytes"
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

	letters []byte
	counted int // how much of text is in letters
}

func (t *thread) add(piece []byte, frame int) {
	// Some sites send all the text so far in each frame, and may mend its end.
	switch same := min(len(t.text), 2*telling); {
	case bytes.Equal(piece, t.text):
		return
	case bytes.HasPrefix(piece, t.text):
		t.text = append(t.text, piece[len(t.text):]...)
	case len(piece) > len(t.text)/2 && bytes.HasPrefix(piece, t.text[:same]):
		t.text, t.letters, t.counted = append(t.text[:0], piece...), t.letters[:0], 0
	default:
		t.text = append(t.text, piece...)
	}
	t.pieces, t.frame = t.pieces+1, frame
}

// streamed tells text that came in pieces from a label or a row of ids.
func (t *thread) streamed() bool {
	return t.pieces > 1 && bytes.ContainsFunc(t.text, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf })
}

// holds looks for a few letters only at the start, since they are everywhere.
func (t *thread) holds(letters []byte) bool {
	t.letters, t.counted = appendLetters(t.letters, t.text[t.counted:]), len(t.text)
	if len(letters) < telling {
		return len(letters) > 0 && bytes.HasPrefix(t.letters, letters) && (t.streamed() || len(letters) == len(t.letters))
	}
	return bytes.LastIndex(t.letters, letters) >= 0
}

// after returns the plain prose that follows the end of the page's text. It
// stops at markup, which a page may draw in any way or not at all.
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
	before, rest := string(t.text[:at]), string(t.text[at:])
	const fence = "```"
	if strings.Count(before, fence)%2 == 1 {
		_, rest, _ = strings.Cut(rest, fence) // pages draw only some lines of long code
	} else if strings.Contains(before[strings.LastIndexAny(before, " \n")+1:], "/") {
		return "" // and shorten addresses
	}
	for i, r := range rest {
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
	if !strings.ContainsFunc(rest, unicode.IsLetter) {
		return ""
	}
	return rest
}
