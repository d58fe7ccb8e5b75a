package dsl

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"
)

const maxPattern = 2000

var compiledPatterns sync.Map // Pattern to *regexp.Regexp

// Regexp returns the pattern, compiled once. One that Load would refuse
// matches nothing.
func (p Pattern) Regexp() *regexp.Regexp {
	if re, ok := compiledPatterns.Load(p); ok {
		return re.(*regexp.Regexp)
	}
	re, err := regexp.Compile(string(p))
	if err != nil {
		re = regexp.MustCompile(`[^\s\S]`)
	}
	compiledPatterns.Store(p, re)
	return re
}

func (p Pattern) hasGroup() bool {
	re, err := syntax.Parse(string(p), syntax.Perl)
	return err == nil && re.MaxCap() > 0
}

func (p Pattern) check() problem {
	if p == "" || len(p) > maxPattern {
		return bad("a pattern takes from 1 to %d bytes", maxPattern).hinted("match a short, telling part")
	}
	// Folding case is the slow part of parsing, and cannot make a pattern invalid.
	s := strings.TrimPrefix(string(p), "(?i)")
	if _, err := syntax.Parse(s, syntax.Perl); err != nil {
		reason := err.Error()
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			reason = string(e.Code) + ": " + clip(e.Expr)
		}
		return bad("invalid pattern: %s", reason).hinted(`escape punctuation with \; look-arounds and back-references are not supported`)
	}
	if construct, instead := goOnly(s); construct != "" {
		return bad("%s in a pattern means something else to a browser", construct).hinted("%s", instead)
	}
	return problem{}
}

// goOnly finds, in a pattern that Go accepts, syntax that JavaScript refuses
// or reads differently.
func goOnly(s string) (construct, instead string) {
	inClass := false
	for i := 0; i < len(s); i++ {
		switch rest := s[i:]; {
		case rest[0] == '\\' && len(rest) > 1:
			switch c := rest[1]; {
			case c == 'A' || c == 'z':
				return rest[:2], "use ^ and $"
			case strings.IndexByte("aCQEpP01234567", c) >= 0 || strings.HasPrefix(rest, `\x{`):
				return rest[:2], `write the characters themselves, or a class such as [a-z]`
			}
			i++
		case inClass && strings.HasPrefix(rest, "[:"):
			return "[:name:]", `use \d, \w, \s or a range`
		case inClass:
			inClass = rest[0] != ']'
		case strings.HasPrefix(rest, "[]") || strings.HasPrefix(rest, "[^]"):
			return "a ] that opens a class", `write \]`
		case rest[0] == '[':
			inClass = true
		case strings.HasPrefix(rest, "(?") && !strings.HasPrefix(rest, "(?:") && !strings.HasPrefix(rest, "(?<"):
			return rest[:min(3, len(rest))], `only a leading (?i) is shared; use ( ) for a group and [\s\S] for any character`
		case len(rest) > 1 && (rest[0] == '^' || rest[0] == '$') && strings.IndexByte("*+?", rest[1]) >= 0:
			return rest[:2], "an anchor cannot be repeated"
		}
	}
	return "", ""
}
