package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A token is one simple selector for an element. The lower its cost, the
// likelier it is to outlive a new build or a translation of the site.
type token struct {
	css  string
	cost float64
	tag  bool
	// varies marks what tells of a passing state, or of one element among its like.
	varies bool
}

// generic reports whether the token names only a kind of element.
func (t token) generic() bool {
	return t.tag && !strings.Contains(t.css, "-") || strings.HasSuffix(t.css, `="button"]`) || strings.Contains(t.css, "disabled") && t.css[0] == '['
}

const (
	costTestID  = 1
	costData    = 2
	costRole    = 3
	costClass   = 4
	costTag     = 5
	costLabel   = 6.5
	costUtility = 7.5
	costBareTag = 8.5
	costHash    = 10
	costPlace   = 12
)

var (
	plainName   = pattern(`^[A-Za-z_][\w-]*$`)
	segment     = pattern(`[A-Za-z0-9]+`)
	testID      = pattern(`^data-(test-?id|test|qa|cy|e2e)$`)
	identifier  = pattern(`(^|-)(uu|g|u)?id$|-key$`)
	jumbled     = pattern(`[A-Z][a-z]?([A-Z]|$)|^[a-z]{1,2}[A-Z]`)
	builtPrefix = pattern(`^(css|sc|svelte|jsx|emotion|astro|ng-tns|data-v|radix|headlessui|react-aria)-`)
	utility     = pattern(`[:\[!]|^-?([mp][trblxyse]?|[wh]|size|min|max|gap|space|text|font|leading|tracking|bg|border|rounded|shadow|ring|outline|items|justify|self|flex|grid|col|row|overflow|whitespace|break|inset|top|bottom|z|opacity|transition|duration|ease|cursor|select|pointer|d|align|shrink|grow)-|^(flex|grid|block|inline|inline-flex|inline-block|relative|absolute|sticky|fixed|group|border|rounded|shadow|grow|truncate|transition|contents|dark|light)$`)
	stateWords  = words(`active|focus|focused|hover|hovered|last|latest|first|single|new|fresh|empty|blank|selected|open|show|shown|visible|hidden|animat\w*|fade\w*|enter|entering|disabled|enabled|loading|a?waiting|pending|streaming|typing|busy|complete\w*|done|finished|dirty|pristine|touched|untouched|valid|invalid|state|status|theme|index|ltr|rtl|auto`)
	sideClass   = pattern(`^((justify|items|self)-(content-)?(start|end)|m[lrse]-auto|flex-row-reverse|text-right)$`)
	placement   = pattern(`(?:align-self|align-items|justify-content|text-align|flex-direction|float|background(?:-color)?): ?[^;"]+|margin-(?:left|right): ?auto`)
)

func isUtility(class string) bool { return utility.in(class) }

// generated reports whether a piece of a name looks like a hash or a counter.
func generated(piece string) bool {
	upper, vowels := 0, 0
	for _, r := range piece {
		switch {
		case unicode.IsDigit(r):
			return true
		case unicode.IsUpper(r):
			upper++
		}
		if strings.ContainsRune("aeiouyAEIOUY", r) {
			vowels++
		}
	}
	hex := len(piece) >= 6 && strings.Trim(piece, "abcdef") == ""
	return hex || len(piece) >= 5 && (vowels == 0 || upper < len(piece) && upper*3 >= len(piece))
}

// stem returns the longest stretch of a name that is not generated, and the
// operator that finds it in an attribute.
func stem(name string) (text, operator string) {
	if builtPrefix.in(name) {
		return "", ""
	}
	from, best := 0, [2]int{}
	for _, at := range append(segment().FindAllStringIndex(name, -1), []int{len(name), len(name)}) {
		if at[0] == len(name) || generated(name[at[0]:at[1]]) {
			if at[0]-from > best[1]-best[0] {
				best = [2]int{from, at[0]}
			}
			from = at[1]
		}
	}
	switch text = name[best[0]:best[1]]; {
	case text == name:
		return text, "="
	case len(letters(text)) < 4 || strings.Trim(strings.ToLower(text), "abcdef-_") == "":
		return "", ""
	case best[0] == 0:
		return text, "^="
	case best[1] == len(name):
		return text, "$="
	}
	return text, "*="
}

// attribute writes an attribute selector. The page's text stays inside the string.
func attribute(name, operator, value string) string {
	var b strings.Builder
	for _, r := range value {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&b, `\%x `, r)
		default:
			b.WriteRune(r)
		}
	}
	return "[" + name + operator + `"` + b.String() + `"]`
}

// tokensOf lists an element's tokens, best first. Those that hold a word of meaning cost less.
func tokensOf(n *node, meaning vocabulary) []token {
	var tokens []token
	add := func(css string, cost float64) {
		said := spaced(css)
		t := token{css: css, cost: cost, tag: css == n.Tag, varies: stateWords.in(said) && cost != costTestID && cost != costLabel}
		if meaning.in(said) && cost != costUtility && cost <= costHash {
			t.cost -= 2.5
			// A state that is itself the meaning, as in a sign of work, is no flaw.
			said = meaning().ReplaceAllString(meaning().ReplaceAllString(said, " "), " ")
		}
		if t.varies && stateWords.in(said) {
			t.cost += 7
		}
		tokens = append(tokens, t)
	}
	switch {
	case !plainName.in(n.Tag):
	case strings.Contains(n.Tag, "-"):
		add(n.Tag, costData)
	case n.Tag == "button":
		add(n.Tag, costUtility)
	case n.is("div span p svg"):
		add(n.Tag, costBareTag)
	default:
		add(n.Tag, costTag)
	}
	for name, value := range n.Attrs {
		if plainName.in(name) {
			attributeTokens(name, value, add)
		}
	}
	slices.SortFunc(tokens, func(a, b token) int { return cmp.Or(cmp.Compare(a.cost, b.cost), cmp.Compare(a.css, b.css)) })
	return tokens
}

func attributeTokens(name, value string, add func(css string, cost float64)) {
	valued := func(cost float64) bool {
		text, operator := stem(value)
		// A short random id can pass for a word, but hardly for several.
		serial := identifier.in(name) && !testID.in(name) && len(segment().FindAllString(text, 2)) < 2 && operator == "=" && (name != "id" || jumbled.in(value))
		switch {
		case serial || text == "" || len(value) > 80 || strings.Count(value, " ") > 1:
			return false
		case name == "id" && operator == "=" && plainName.in(value):
			add("#"+value, cost)
		case operator == "=":
			add(attribute(name, operator, text), cost)
		default:
			add(attribute(name, operator, text), cost+2.5)
		}
		return true
	}
	switch name {
	case "class":
		for class := range strings.FieldsSeq(value) {
			classTokens(class, add)
		}
	case "id", "name", "part", "slot":
		if !valued(costData+0.5) && name == "name" && value != "" {
			add(attribute(name, "=", value), costHash)
		}
	case "role", "type", "aria-busy", "aria-disabled", "fonticon", "icon":
		if value == "button" {
			valued(costUtility)
		} else {
			valued(costRole)
		}
	case "contenteditable":
		add(attribute(name, "=", value), costClass)
	case "disabled", "readonly":
		add("["+name+"]", costRole)
	case "aria-label", "title", "placeholder", "alt":
		if value != "" && len(value) <= 40 && !strings.ContainsAny(value, "0123456789") {
			add(attribute(name, "=", value), costLabel)
		}
	case "style":
		for _, rule := range placement().FindAllString(value, -1) {
			add(attribute(name, "*=", rule), costHash)
		}
	default:
		if !strings.HasPrefix(name, "data-") {
			return
		}
		cost := float64(costData)
		if _, operator := stem(name); testID.in(name) {
			cost = costTestID
		} else if operator != "=" {
			cost = costHash
		}
		if !valued(cost) && cost == costTestID {
			add(attribute(name, "=", value), costHash)
		}
		if cost != costTestID && value != "false" {
			add("["+name+"]", cost+2.5)
		}
	}
}

func classTokens(class string, add func(css string, cost float64)) {
	css := "." + class
	if !plainName.in(class) {
		css = attribute("class", "~=", class)
	}
	switch text, operator := stem(class); {
	case sideClass.in(class):
		add(css, costUtility-1)
	case isUtility(class) && !strings.HasPrefix(class, "bg-"):
		add(css, costHash+1) // any code block or table of a later answer may have it too
	case isUtility(class):
		add(css, costUtility)
	case operator == "=":
		add(css, costClass)
	case text != "":
		add(attribute("class", "*=", text), costClass+1.5)
	default:
		add(css, costHash)
	}
}
