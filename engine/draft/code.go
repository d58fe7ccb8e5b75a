package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
)

const codeNote = "awa found no rule that reads this site's code blocks exactly. Look over the first answer that has code; docs/recipes.md describes markdown.code."

var (
	codeWords     = words(`code\w*|snippet|highlight|source`)
	languageWords = words(`lang|language`)
)

// codeRules are what a recipe's Markdown rules lack for the site's code blocks. The zero value is nothing.
type codeRules struct {
	rule dsl.CodeRule
	drop []string
}

func (c codeRules) addedTo(rules dsl.Markdown) dsl.Markdown {
	rules.Code = append([]dsl.CodeRule{c.rule}, rules.Code...)
	rules.Drop = slices.Clone(rules.Drop)
	for _, css := range c.drop {
		rules.Drop = append(rules.Drop, dsl.CSS(css))
	}
	return rules
}

// learnCode returns what rules lack to read the snippets as the page showed
// them. It reports false if they are misread and nothing helps.
func learnCode(rules dsl.Markdown, snippets []*snippet) (codeRules, bool) {
	snippets = filter(snippets, func(s *snippet) bool { return s.html != "" })
	misread := func(rules dsl.Markdown) int {
		return slices.IndexFunc(snippets, func(s *snippet) bool { return !s.readBy(rules) })
	}
	i := misread(rules)
	if i < 0 {
		return codeRules{}, true
	}
	s := snippets[i]
	if rule := s.rule(snippets); rule.Block != "" {
		for _, c := range []codeRules{{rule: rule}, {rule, s.drops(rule.Block, snippets)}} {
			if misread(c.addedTo(rules)) < 0 {
				return c, true
			}
		}
	}
	return codeRules{}, false
}

// readBy reports whether the rules make one fence of the block, with its language, lines and indentation.
func (s *snippet) readBy(rules dsl.Markdown) bool {
	doc, err := markdown.Reply(s.html, markdown.Options{Rules: rules})
	opening, rest, _ := strings.Cut(strings.TrimSpace(doc.Text), "\n")
	language := strings.TrimLeft(opening, "`")
	code, closed := strings.CutSuffix(rest, "\n"+strings.TrimSuffix(opening, language))
	if err != nil || language == opening || !closed || letters(code) != lettersOf(s.text()) {
		return false
	}
	label := s.label()
	if language == "" && label != nil || language != "" && !languageName.in(language) && slices.ContainsFunc(s.captions, func(leaf *node) bool { return letters(leaf.text) == letters(language) }) {
		return false
	}
	return slices.EqualFunc(linesOf(s.shown), linesOf(code), func(shown, read string) bool {
		number, ok := strings.CutSuffix(shown, read)
		return ok && (number == "" || s.numbers != nil && strings.TrimSpace(number) != "")
	})
}

// linesOf leaves out blank lines and numbers, which layout adds and removes.
func linesOf(code string) []string {
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(code, "\u00a0", " ")) {
		if !onlyNumbers.in(line) {
			lines = append(lines, strings.TrimRight(line, " \t\r\n"))
		}
	}
	return lines
}

// confined returns a test that a selector's matches in this block pass, and
// that it has none elsewhere in the turn but in other blocks.
func (s *snippet) confined(all []*snippet, pass func(found []*node) bool) func(finder) bool {
	return func(find finder) bool {
		return pass(find(s.turn.frame, s.block.encloses)) && every(find(s.turn.frame, s.turn.encloses), func(n *node) bool {
			return slices.ContainsFunc(all, func(each *snippet) bool { return each.block.encloses(n) })
		})
	}
}

func oneOf(targets ...*node) func([]*node) bool {
	return func(found []*node) bool { return len(found) == 1 && slices.Contains(targets, found[0]) }
}

// ownTokens lists, best first, what tells the elements from any div or span.
func ownTokens(elements ...*node) []token {
	var tokens []token
	for _, n := range elements {
		tokens = append(tokens, filter(tokensOf(n, codeWords), func(t token) bool { return telling(t) && !t.varies })...)
	}
	slices.SortStableFunc(tokens, func(a, b token) int { return cmp.Compare(a.cost, b.cost) })
	return tokens
}

// blockSelector returns CSS for the block, or "". It avoids naming the
// block's parent, which is another one where the block is in a list.
func (s *snippet) blockSelector(all []*snippet) string {
	wrappers := filter(s.code.upTo(s.block.parent), func(n *node) bool { return every(s.captions, n.encloses) })
	sound := s.confined(all, oneOf(wrappers...))
	// A later answer's table or picture may get the same wrapper.
	holding := ""
	if own := ownTokens(s.code); len(s.captions) > 0 && s.code.is("pre code") {
		holding = ":has(" + s.code.Tag + ")"
	} else if len(s.captions) > 0 && own != nil {
		holding = ":has(" + own[0].css + ")"
	}
	for _, t := range ownTokens(wrappers...) {
		if sound(cssFinder(t.css + holding)) {
			return t.css + holding
		}
	}
	if found := (search{targets: wrappers, content: s.code, sound: sound}).best(); found != nil && holding != "" {
		return found[0] + holding + ":not(:has(p))"
	}
	return ""
}

func (s *snippet) rule(all []*snippet) dsl.CodeRule {
	rule := dsl.CodeRule{Block: dsl.CSS(s.blockSelector(all))}
	if label := s.label(); label != nil {
		found := search{targets: []*node{label.parent}, meaning: languageWords, content: s.code, places: edges, sound: func(find finder) bool {
			return oneOf(label.parent)(find(s.turn.frame, s.block.encloses))
		}}.best()
		if found != nil {
			rule.Language = dsl.CSS(found[0])
		}
	}
	return rule
}

// drops returns rules for the captions and the numbers. Each holds only inside a block.
func (s *snippet) drops(block dsl.CSS, all []*snippet) []string {
	var rules []string
	for _, leaf := range slices.Concat(s.captions, first(s.numbers, 1)) {
		part := leaf.parent
		for !s.code.encloses(part) && !part.encloses(s.code) && !part.parent.encloses(s.code) {
			part = part.parent
		}
		var candidates []string
		for _, t := range ownTokens(part) {
			candidates = append(candidates, string(block)+" "+t.css)
		}
		for _, place := range edges(part) {
			candidates = append(candidates, string(block)+" > "+part.Tag+place)
		}
		sound := s.confined(all, func(found []*node) bool {
			return slices.Contains(found, part) && every(s.text(), func(code *node) bool { return !anyEncloses(found, code) })
		})
		if i := slices.IndexFunc(candidates, func(css string) bool { return sound(cssFinder(css)) }); i >= 0 && !slices.Contains(rules, candidates[i]) {
			rules = append(rules, candidates[i])
		}
	}
	return rules
}
