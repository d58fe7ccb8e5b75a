package page

import "unicode/utf8"

// DefaultMax is the usual cap on a result, in bytes: agents' clients cut or
// set aside output that is much longer.
const DefaultMax = 8000

// bytesPerToken turns a limit in tokens into one that can be measured here.
// Outlines and prose come to three or four bytes a token.
const bytesPerToken = 3

// A Cap chooses a part of a long result. Its zero value chooses all of it.
type Cap struct {
	// Offset is how many characters to skip.
	Offset int
	// Max is the most characters to give, and Bytes the most bytes; 0 for no limit.
	Max, Bytes int
}

// NewCap returns the cap for what a user gave: nil for a limit left unsaid, 0 for none.
func NewCap(offset int, chars, tokens *int) (Cap, error) {
	const most = 1 << 28
	c := Cap{Offset: offset}
	if chars != nil {
		c.Max = min(*chars, most)
	}
	if tokens != nil {
		c.Bytes = max(-1, min(*tokens, most)) * bytesPerToken
	}
	if chars == nil && tokens == nil {
		c.Bytes = DefaultMax
	}
	if c.Offset < 0 || c.Offset > most || c.Max < 0 || c.Bytes < 0 {
		return c, invalid("an offset or a limit is out of range").WithFix("give 0 or more; a limit of 0 means none")
	}
	return c, nil
}

// budget is how many UTF-16 units certainly hold more than the part, or 0
// if there is no limit. The page stops reading there.
func (c Cap) budget() int {
	length := c.Max
	if length == 0 || c.Bytes > 0 && c.Bytes < length {
		length = c.Bytes
	}
	if length == 0 {
		return 0
	}
	return 2 * (c.Offset + length + 2)
}

// cut returns the chosen part of s, and declares any cut in meta. more says
// that s is itself only a beginning. With lines, the part ends with a line
// if it holds one.
func (c Cap) cut(s string, more, lines bool, meta *Meta) string {
	total := 0
	if !more {
		total = utf8.RuneCountInString(s)
	}
	s = s[prefix(s, c.Offset):]
	end := len(s)
	if c.Max > 0 {
		end = prefix(s, c.Max)
	}
	if c.Bytes > 0 && end > c.Bytes {
		for end = c.Bytes; end > 0 && !utf8.RuneStart(s[end]); end-- {
		}
		end = max(end, prefix(s, 1))
	}
	if end == len(s) {
		return s
	}
	for i := end; lines && i > 0; i-- {
		if s[i-1] == '\n' {
			end = i
			break
		}
	}
	meta.Truncated, meta.NextOffset, meta.TotalChars = true, c.Offset+utf8.RuneCountInString(s[:end]), total
	return s[:end]
}

// prefix returns how many bytes the first n characters of s take.
func prefix(s string, n int) int {
	for i := range s {
		if n--; n < 0 {
			return i
		}
	}
	return len(s)
}
