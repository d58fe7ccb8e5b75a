package route

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// enclosures pairs what opens quoted material with what closes it.
var enclosures = [...][2]string{
	{"```", "```"}, {"~~~", "~~~"}, {`"""`, `"""`}, {"'''", "'''"}, {"`", "`"}, {`"`, `"`}, {"'", "'"},
	{"“", "”"}, {"‘", "’"}, {"「", "」"}, {"『", "』"}, {"«", "»"},
	{"<text>", "</text>"}, {"<document>", "</document>"}, {"<article>", "</article>"},
}

// withoutQuotes puts quoteMark in the place of fenced blocks, quotations and
// quoted lines, and notes whether any was material, or source code. A
// quoted address or file name stays, since it points outside the task.
func (b *book) withoutQuotes(task string) (text string, p parts) {
	var (
		out      strings.Builder
		unclosed [len(enclosures)]bool // searched for to the end once, in vain
	)
	for at := 0; at < len(task); {
		n := strings.IndexAny(task[at:], "`~\"'<>{“‘「『«")
		if n < 0 {
			out.WriteString(task[at:])
			break
		}
		out.WriteString(task[at : at+n])
		at += n
		inner, end := enclosed(task, at, &unclosed)
		switch {
		case end == 0:
			_, size := utf8.DecodeRuneInString(task[at:])
			end = at + size
			out.WriteString(task[at:end])
		case !strings.ContainsFunc(inner, unicode.IsSpace) && b.reference(inner) != "":
			out.WriteString(" " + inner + " ")
		default:
			out.WriteString(" " + quoteMark + " ")
			p.material = p.material || len(inner) >= 24 || strings.Contains(inner, "\n")
			p.code = p.code || task[at] == '`' && b.isCode(inner)
		}
		at = end
	}
	return out.String(), p
}

// isCode judges a fenced block by its language, or else by its operators.
func (b *book) isCode(block string) bool {
	language, _, _ := strings.Cut(block, "\n")
	return b.classes["@proglang"].has(strings.TrimSpace(language)) ||
		slices.ContainsFunc([]string{" = ", " := ", "()", ");", ") {", "):\n"}, func(sign string) bool { return strings.Contains(block, sign) })
}

// enclosed returns the quotation that opens at at and where it ends, or 0.
func enclosed(task string, at int, unclosed *[len(enclosures)]bool) (inner string, end int) {
	if task[at] == '>' && (at == 0 || task[at-1] == '\n') {
		line, _, _ := strings.Cut(task[at:], "\n")
		return line + "\n", at + len(line)
	}
	if strings.HasPrefix(task[at:], `{"`) { // JSON, to the last brace of its line
		line, _, _ := strings.Cut(task[at:], "\n")
		n := cmp.Or(strings.LastIndexByte(line, '}')+1, len(line))
		return line[:n] + "\n", at + n
	}
	inWord := func(i int) bool {
		return i >= 0 && i < len(task) && (isLatin(task[i]|0x20) && task[i] > ' ' && task[i] != '\'')
	}
	for i, pair := range enclosures {
		// A mark that ends a word is an apostrophe, or means inches.
		if unclosed[i] || !strings.HasPrefix(task[at:], pair[0]) || len(pair[0]) == 1 && inWord(at-1) {
			continue
		}
		start := at + len(pair[0])
		for from := start; ; {
			n := strings.Index(task[from:], pair[1])
			if n < 0 {
				unclosed[i] = true
				break
			}
			from += n + len(pair[1])
			if pair[1] != "'" && pair[1] != "’" || !inWord(from) {
				return task[start : from-len(pair[1])], from
			}
		}
		if pair[0] == "```" { // a fence left open runs to the end
			return task[start:], len(task)
		}
	}
	return "", 0
}
