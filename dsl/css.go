package dsl

import (
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/text"
)

// checkCSS checks a selector's grammar. A browser takes far more than
// cascadia does, so only the Markdown rules, which run there, are held to it.
func checkCSS(css CSS, inCascadia bool) problem {
	p := cssParser{rest: string(css)}
	p.list(false, 0)
	if p.rest != "" {
		p.unexpected()
	}
	if p.problem.message != "" {
		p.problem.message = "invalid CSS: " + p.problem.message
		return p.problem
	}
	if inCascadia {
		if _, err := cascadia.ParseGroup(string(css)); err != nil {
			return bad("the Markdown rules cannot use this CSS: %s", clip(err.Error())).
				hinted("they run outside the browser, without :is, :where or a combinator at the start of :has")
		}
	}
	return problem{}
}

// checkBrackets catches an attribute selector such as [contenteditable],
// which YAML reads as a list that holds a tag name.
func (l *loader) checkBrackets(n *yaml.Node) {
	if n.Kind != yaml.SequenceNode || n.Style&yaml.FlowStyle == 0 || len(n.Content) != 1 || !isPlain(n.Content[0]) {
		return
	}
	item := n.Content[0]
	name, _, valued := strings.Cut(item.Value, "=")
	if valued && isWord(name, "-_~|^$*") || isWord(name, "-_") && (strings.HasPrefix(name, "data-") || strings.HasPrefix(name, "aria-") ||
		slices.Contains(strings.Fields("contenteditable role hidden disabled href placeholder name id class type tabindex open autofocus"), name)) {
		l.report(n, bad("a selector in unquoted brackets is read as a list").hinted("put it in single quotes: '[%s]'", clip(item.Value)))
		l.refused[item] = true
	}
}

// A cssParser recognises the grammar of Selectors Level 4. At the first
// problem it drops the rest of its input, which ends every loop.
type cssParser struct {
	rest    string
	problem problem
}

func (p *cssParser) fail(why problem) {
	if p.problem.message == "" {
		p.problem = why
	}
	p.rest = ""
}

func (p *cssParser) unexpected() {
	why := bad("unexpected %q", text.Clip(p.rest, 24))
	if p.rest == "" {
		why = bad("it ends too soon")
	}
	p.fail(why.hinted(`write a selector as for querySelector, such as button[type="submit"]`))
}

func (p *cssParser) take(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *cssParser) expect(ok bool) {
	if !ok {
		p.unexpected()
	}
}

func (p *cssParser) comments() {
	for p.take("/*") {
		_, p.rest, _ = strings.Cut(p.rest, "*/")
	}
}

// space skips white space and comments, and reports whether there were any.
func (p *cssParser) space() bool {
	before := len(p.rest)
	for n := -1; n != len(p.rest); p.comments() {
		n = len(p.rest)
		p.rest = strings.TrimLeft(p.rest, " \t\n\r\f")
	}
	return len(p.rest) < before
}

func (p *cssParser) combinator() bool {
	ok := p.take(">") || p.take("+") || p.take("~")
	p.space()
	return ok
}

func (p *cssParser) list(relative bool, depth int) {
	if depth > maxDepth {
		p.fail(bad("nested more than %d levels deep", maxDepth).hinted("split it into fallbacks"))
	}
	for more := true; more; more = p.take(",") {
		if p.space(); relative {
			p.combinator()
		}
		for {
			p.expect(p.compound(depth))
			spaced := p.space()
			if p.rest == "" || p.rest[0] == ',' || p.rest[0] == ')' {
				break
			}
			p.expect(p.combinator() || spaced)
		}
	}
}

func (p *cssParser) compound(depth int) bool {
	found := p.take("*") || p.ident() != ""
	if p.take("|") {
		found = p.take("*") || p.ident() != ""
	}
	for ; ; found = true {
		switch {
		case p.take("#") || p.take("."):
			p.expect(p.ident() != "")
		case p.take("["):
			p.attribute()
		case p.take(":"):
			p.pseudo(depth)
		case p.take("&"):
		default:
			return found
		}
	}
}

func (p *cssParser) ident() string {
	s, i := p.rest, 0
	if first := strings.TrimPrefix(s, "-"); first == "" || first[0] >= '0' && first[0] <= '9' {
		return ""
	}
	for i < len(s) {
		c := s[i]
		if c == '\\' && i+1 < len(s) {
			escape := s[i+1 : min(i+7, len(s))]
			digits := len(escape) - len(strings.TrimLeft(escape, "0123456789abcdefABCDEF"))
			if i += 1 + max(digits, 1); digits > 0 && i < len(s) && s[i] == ' ' {
				i++
			}
		} else if c >= 0x80 || c == '-' || c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' {
			i++
		} else {
			break
		}
	}
	p.rest = s[i:]
	return s[:i]
}

func (p *cssParser) quoted() bool {
	if p.rest == "" || p.rest[0] != '"' && p.rest[0] != '\'' {
		return false
	}
	for i := 1; i < len(p.rest) && p.rest[i] != '\n'; i++ {
		switch p.rest[i] {
		case '\\':
			i++
		case p.rest[0]:
			p.rest = p.rest[i+1:]
			return true
		}
	}
	p.fail(bad("a quote is never closed").hinted("close it"))
	return true
}

func (p *cssParser) attribute() {
	p.space()
	_ = p.take("*|") || p.take("|")
	p.expect(p.ident() != "")
	p.space()
	if slices.ContainsFunc([]string{"=", "~=", "|=", "^=", "$=", "*="}, p.take) {
		p.space()
		p.expect(p.quoted() || p.ident() != "")
		p.space()
		_ = slices.ContainsFunc([]string{"i", "I", "s", "S"}, p.take)
		p.space()
	}
	p.expect(p.take("]"))
}

func (p *cssParser) pseudo(depth int) {
	element := p.take(":")
	name := strings.ToLower(p.ident())
	p.expect(name != "")
	if !element {
		if why := checkPseudoClass(name); why.message != "" {
			p.fail(why)
		}
	}
	if !p.take("(") {
		return
	}
	switch name {
	case "not", "has", "is", "where":
		p.list(name == "has", depth+1)
	default:
		for open := 0; p.rest != "" && (open > 0 || p.rest[0] != ')'); {
			switch {
			case p.quoted():
			case p.take("("):
				open++
			case p.take(")"):
				open--
			default:
				p.rest = p.rest[1:]
			}
		}
	}
	p.expect(p.take(")"))
}

// checkPseudoClass refuses the inventions of jQuery and Playwright, and slips
// for the common long names. It passes any other name, as browsers keep adding them.
func checkPseudoClass(name string) problem {
	switch name {
	case "not", "has", "is", "where":
		return problem{}
	case "contains", "containsown", "has-text", "text", "text-is", "text-matches":
		return bad("browsers have no :%s", name).hinted("filter by text with {css: 'button', text: '^Agree'}")
	case "visible", "hidden":
		return bad("browsers have no :%s", name).hinted("selectors match visible elements unless they say hidden: true")
	case "eq", "gt", "lt", "first", "last", "even", "odd", "nth-match":
		return bad("browsers have no :%s", name).hinted("use :first-child, :last-child or :nth-child()")
	}
	known := strings.Fields(`first-child last-child only-child nth-child nth-last-child first-of-type last-of-type only-of-type
		nth-of-type nth-last-of-type disabled enabled checked first-line`)
	if near := text.Nearest(name, known); near != "" && near != name && name != "unchecked" && name != "nth-last-col" {
		return bad("browsers have no :%s", clip(name)).hinted("did you mean :%s?", near)
	}
	return problem{}
}
