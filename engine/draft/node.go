package draft

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"
)

// A node is an element or a piece of text in one frame. Its ID is the same in
// every frame for as long as the page keeps the element.
type node struct {
	*record
	text   string
	frame  *frame
	parent *node
	kids   []*node
	html   *html.Node
	depth  int
	// first and last are the places of the node and of its last descendant in the frame.
	first, last int
	named       *string
}

func (n *node) encloses(other *node) bool {
	return n != nil && other != nil && n.first <= other.first && other.first <= n.last
}

// subtree returns n and all that is in it.
func (n *node) subtree() []*node { return n.frame.nodes[n.first : n.last+1] }

// closest returns the nearest of n and its ancestors that passes, or nil.
func (n *node) closest(test func(*node) bool) *node {
	for n != nil && !test(n) {
		n = n.parent
	}
	return n
}

// common returns the lowest node that holds both.
func (n *node) common(other *node) *node {
	return n.closest(func(above *node) bool { return above.encloses(other) })
}

// upTo returns n and its ancestors below top, lowest first.
func (n *node) upTo(top *node) []*node {
	var chain []*node
	for ; n != nil && n != top; n = n.parent {
		chain = append(chain, n)
	}
	return chain
}

// is reports whether the node has one of the tags, which spaces divide.
func (n *node) is(tags string) bool {
	for tag := range strings.SplitSeq(tags, " ") {
		if tag == n.Tag {
			return true
		}
	}
	return false
}

func (n *node) has(attribute string) bool {
	_, ok := n.Attrs[attribute]
	return ok
}

func (n *node) within(tags string) *node {
	return n.closest(func(above *node) bool { return above.is(tags) })
}

// shown reports whether n is text that a person can read.
func (n *node) shown() bool { return n.text != "" && n.parent.Drawn && !n.parent.Tucked }

func (n *node) allText() string {
	var all []string
	for _, each := range n.subtree() {
		if each.shown() {
			all = append(all, strings.TrimSpace(each.text))
		}
	}
	return strings.Join(all, " ")
}

func (n *node) isButton() bool {
	return n.Tag == "button" || n.Attrs["role"] == "button" || n.Tag == "input" && slices.Contains([]string{"submit", "button", "image"}, n.Attrs["type"])
}

// isControl also takes what only its cursor shows to be one.
func (n *node) isControl() bool {
	return n.isButton() || n.Pointer && n.parent != nil && !n.parent.Pointer
}

// name returns, as lower-case words, what the page's authors call the element.
func (n *node) name() string {
	if n.named == nil {
		parts := []string{n.Tag}
		for _, key := range slices.Sorted(maps.Keys(n.Attrs)) {
			switch value := n.Attrs[key]; {
			case key == "class":
				parts = append(parts, slices.DeleteFunc(strings.Fields(value), isUtility)...)
			case strings.HasPrefix(key, "data-") && value != "false":
				parts = append(parts, key, value)
			case slices.Contains([]string{"id", "name", "role", "part", "slot", "icon", "fonticon", "xlink:href"}, key):
				parts = append(parts, value)
			}
		}
		name := spaced(strings.Join(parts, " "))
		n.named = &name
	}
	return *n.named
}

// label returns, as lower-case words, what the page tells a person about the element.
func (n *node) label() string {
	return spaced(n.Attrs["aria-label"] + " " + n.Attrs["title"] + " " + n.Attrs["placeholder"] + " " + n.Attrs["alt"] + " " + n.Attrs["data-placeholder"])
}

// shape is the same for elements that one template made.
func (n *node) shape() string {
	parts := []string{n.Tag}
	for _, t := range tokensOf(n, nil) {
		if !t.varies {
			parts = append(parts, t.css)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, "")
}

// spaced splits names such as sendButton and send-button into lower-case words.
func spaced(s string) string {
	var b strings.Builder
	previous := ' '
	for _, r := range s {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			b.WriteByte(' ')
		}
		if r != ' ' || previous != ' ' {
			b.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.TrimSpace(b.String())
}

// letters reduces text to what survives Markdown, layout and escaping.
func letters(s string) string { return strings.ReplaceAll(spaced(s), " ", "") }

// A vocabulary is a pattern that is compiled on first use.
type vocabulary func() *regexp.Regexp

func pattern(source string) vocabulary {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}

// words matches any of the alternatives as whole words in spaced text.
func words(alternatives string) vocabulary { return pattern(`(?:^| )(?:` + alternatives + `)(?: |$)`) }

func (v vocabulary) in(s string) bool { return v != nil && v().MatchString(s) }

func filter[T any](list []T, keep func(T) bool) []T {
	var kept []T
	for _, each := range list {
		if keep(each) {
			kept = append(kept, each)
		}
	}
	return kept
}

// prefer narrows a list to those that pass, unless none does.
func prefer[T any](list []T, keep func(T) bool) []T {
	if kept := filter(list, keep); len(kept) > 0 {
		return kept
	}
	return list
}

func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(each T) bool { return !test(each) })
}

func anyEncloses(outer []*node, inner *node) bool {
	return slices.ContainsFunc(outer, func(n *node) bool { return n.encloses(inner) })
}
