package route

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An instruction stands at one end of a task, so only the ends are read.
const (
	firstPieces = 40
	lastPieces  = 8
	pieceBytes  = 1000
)

// parts is a task taken apart.
type parts struct {
	instruction []sentence
	material    bool // the task brings text to work on
	code        bool // some of which is source code
}

// What ends a piece, from the weakest break to the strongest.
const (
	atStop = iota
	atLine
	atParagraph
	atColon
)

// A piece is a sentence of the task, with the break that follows it.
type piece struct {
	raw  string
	ends int
	read func() sentence
}

// split tells the instruction from the material. When in doubt it counts text
// as instruction, which can only add reasons to keep the task.
func (b *book) split(task string) parts {
	text, p := b.withoutQuotes(task)
	pieces := b.pieces(text)
	p.material = p.material || len(text) > 4*pieceBytes
	if from := b.closingInstruction(pieces); from > 0 {
		p.material = true
		for _, pc := range pieces[from:] {
			p.instruction = append(p.instruction, pc.read())
		}
		return p
	}
	for i, pc := range pieces {
		p.instruction = append(p.instruction, pc.read())
		if b.isLight(pc.read()) || pc.ends == atColon && b.cue("handover", pc) && b.asksLater(pieces[i+1:]) {
			b.readOn(&p, pieces[i:])
			return p
		}
	}
	return p
}

func (b *book) cue(name string, pc piece) bool { return b.cues[name].matches(pc.read()) }

func (b *book) isLight(s sentence) bool {
	return slices.ContainsFunc(b.rules, func(r *rule) bool { return r.weight > 0 && r.matches(s) })
}

func (b *book) asksLater(pieces []piece) bool {
	return len(pieces) > 0 && b.isLight(pieces[len(pieces)-1].read())
}

// closingInstruction returns where an instruction that follows its material
// starts, or 0.
func (b *book) closingInstruction(pieces []piece) int {
	for i := len(pieces) - 1; i > 0 && i >= len(pieces)-3; i-- {
		if !b.isLight(pieces[i].read()) || b.cue("sequel", pieces[i]) && !b.cue("above", pieces[i]) {
			continue
		}
		first := pieces[0]
		if first.ends == atColon && !b.cue("handover", first) && (b.cue("order", first) || b.isLight(first.read())) {
			return 0
		}
		if slices.ContainsFunc(pieces[:min(i, 2)], b.opensTask) {
			return 0
		}
		apart := pieces[i-1].ends >= atLine || first.ends == atColon && b.cue("handover", first)
		pointsBack := b.cue("pointer", pieces[i]) || len(pieces[i].read().words) <= 4
		if b.cue("above", pieces[i]) || apart && pointsBack && pieces[i].ends != atColon && !b.cue("order", first) && !b.isLight(first.read()) {
			return i
		}
	}
	return 0
}

// opensTask holds for a first sentence that cannot be material: it asks for
// work on what follows, or is short and says where to find something.
func (b *book) opensTask(pc piece) bool {
	return b.cue("below", pc) && b.isLight(pc.read()) || b.cue("whereabouts", pc) && len(pc.read().words) <= 10
}

// isLabel holds for a few words that name something outside the task, where
// material would say something.
func (b *book) isLabel(pc piece) bool {
	return len(pc.read().words) <= 8 && !strings.ContainsAny(pc.raw, ".!?") && b.cue("label", pc) && !b.cue("statement", pc)
}

// readOn sorts what follows the lead, the piece that asks for text work.
func (b *book) readOn(p *parts, pieces []piece) {
	lead, quoted := pieces[0], p.material
	inMaterial := false
	for i := 1; i < len(pieces); i++ {
		pc, before := pieces[i], pieces[i-1]
		s := pc.read()
		if strings.Trim(s.text, quoteMark+" ,") == "" && !inMaterial {
			p.material = true
			pieces[i].ends = atStop // the material was enclosed, and is over
			continue
		}
		opens := !inMaterial && (before.ends >= atParagraph && !b.cue("sequel", pc) || before.ends == atColon)
		var instructs bool
		switch {
		case !p.material && (s.consistsOf(b.classes["@reference"]) || i == len(pieces)-1 && b.isLabel(pc)):
			instructs = true // not the material, but where to find it
		case !p.material && before.ends != atColon && b.cue("whereabouts", pc):
			instructs = true
		case inMaterial:
			instructs = b.cue("sequel", pc) && (b.cue("result", pc) || before.ends == atParagraph && i >= len(pieces)-2) ||
				i == len(pieces)-1 && before.ends == atParagraph && b.cue("order", pc) && b.cue("result", pc)
		case opens:
			instructs = strings.HasPrefix(s.text, quoteMark) || before.ends != atColon && quoted && b.cue("order", pc)
		case !p.material && before.ends == atLine && b.cue("in-hand", lead):
			instructs = b.cue("sequel", pc) || b.cue("order", pc) && b.cue("result", pc)
		case before.ends == atStop && (b.cue("demand", pc) || pc.ends >= atParagraph && i < len(pieces)-1 && b.cue("below", lead)):
			instructs = true
		default:
			instructs = !b.cue("pointer", lead) && before.ends != atLine || quoted || b.cue("order", pc) || b.cue("sequel", pc)
		}
		if instructs {
			p.instruction = append(p.instruction, s)
		} else {
			p.material, inMaterial = true, inMaterial || opens || before.ends == atLine
		}
	}
}

// pieces cuts text at sentence ends, line breaks and colons.
func (b *book) pieces(text string) []piece {
	var list []piece
	for text != "" {
		n, ends := nextBreak(text)
		raw, rest := text[:n], strings.TrimLeftFunc(text[n:], unicode.IsSpace)
		ends = max(ends, min(strings.Count(text[n:len(text)-len(rest)], "\n"), atParagraph))
		text = rest
		if !strings.ContainsFunc(raw, func(r rune) bool { return unicode.IsLetter(r) || string(r) == quoteMark }) {
			if last := len(list) - 1; last >= 0 && len(raw) >= 3 { // a rule such as ---
				list[last].ends = max(list[last].ends, atParagraph)
			}
			continue
		}
		if len(list) == firstPieces+lastPieces {
			list = slices.Delete(list, firstPieces, firstPieces+1)
		}
		list = append(list, piece{raw: raw, ends: ends})
	}
	for i := range list {
		raw := list[i].raw
		if len(raw) > pieceBytes {
			raw = raw[:pieceBytes/2] + " , " + raw[len(raw)-pieceBytes/2:]
		}
		var s sentence
		list[i].read = func() sentence {
			if s.clauses == nil {
				s = b.sentence(raw)
			}
			return s
		}
	}
	return list
}

// nextBreak returns the length of the first piece, which is never 0.
func nextBreak(text string) (n, ends int) {
	for i, r := range text {
		next := i + utf8.RuneLen(r) // only used where r is valid
		switch r {
		case '\n':
			if i > 0 {
				return i, atLine
			}
		case '：':
			return next, atColon
		case '。', '？', '！':
			return next, atStop
		case ':':
			if next == len(text) || text[next] <= ' ' || text[next] >= utf8.RuneSelf || i > 0 && text[i-1] >= utf8.RuneSelf {
				return next, atColon
			}
		case '.', '?', '!':
			if (next == len(text) || text[next] <= ' ') && !strings.HasSuffix(text[:i], "e.g") && !strings.HasSuffix(text[:i], "i.e") {
				return next, atStop
			}
		}
	}
	return len(text), atStop
}
