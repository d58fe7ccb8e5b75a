package guard

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

//go:embed tokens.txt
var tokenTable string

// A tokenRule is one line of tokens.txt.
type tokenRule struct {
	kind     string
	keywords []string
	rest     func() *regexp.Regexp
}

var tokenRules = sync.OnceValue(func() (rules []tokenRule) {
	for line := range strings.Lines(tokenTable) {
		fields := strings.Split(strings.TrimSpace(line), " | ")
		if len(fields) == 3 && line[0] != '#' {
			rules = append(rules, tokenRule{fields[0], strings.Fields(fields[1]), text.Pattern(`^(?:` + fields[2] + `)`)})
		}
	}
	return rules
})

// CheckSecrets returns secret_detected if text holds a private key, a token
// or a password. The error gives the kind and line of the first, never its
// value. name says what text is: "the prompt", or a file's name.
func CheckSecrets(name, text string) error {
	kind, first := "", len(text)
	// Of two finds on one line the earlier rule wins, being the more specific.
	found := func(k string, at int) {
		kind, first = k, strings.LastIndexByte(text[:at], '\n')+1
	}
	for _, rule := range tokenRules() {
		if at := rule.find(text, first); at >= 0 {
			found(rule.kind, at)
		}
	}
	lower := lowerASCII(text[:first])
	for _, rule := range contextRules {
		for _, keyword := range rule.keywords {
			for at := range occurrences(lower[:first], keyword) {
				if k := rule.check(text, at, at+len(keyword)); k != "" {
					found(k, at)
					break
				}
			}
		}
	}
	if kind == "" {
		return nil
	}
	line := strings.Count(text[:first], "\n") + 1
	return fault.New(fault.SecretDetected, "%s seems to hold a secret on line %d: %s", name, line, kind).
		WithFix("remove it or put a placeholder such as <REDACTED> in its place; if the user says that it is no secret, run awa ask with --allow-secrets").
		At("secrets").With("kind", kind).With("line", line).With("source", name)
}

// find returns where a token starts before limit, or -1.
func (r tokenRule) find(text string, limit int) int {
	first := -1
	for _, keyword := range r.keywords {
		skipTo := 0
		for at := range occurrences(text[:limit], keyword) {
			if at < skipTo || isAlnum(keyword[0]) && !startsWord(text, at) {
				continue
			}
			rest := text[at+len(keyword):]
			m := r.rest().FindStringSubmatch(rest[:min(len(rest), reach)])
			if m != nil && !madeUp(m[len(m)-1]) {
				first, limit = at, at
				break
			}
			// Trying again at every keyword of one long word would be slow.
			if n := len(head(rest, isWord)); n > 32 {
				skipTo = at + n
			}
		}
	}
	return first
}

// startsWord also holds after an escape such as \n or %20, and not inside
// base64, where any short prefix turns up by chance.
func startsWord(text string, at int) bool {
	if at == 0 || at > 1 && text[at-2] == '\\' || at > 2 && text[at-3] == '%' {
		return true
	}
	return !isAlnum(text[at-1]) && text[at-1] != '+'
}
