package draft

import (
	"maps"
	"slices"
	"strings"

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

// leaves returns the text that n shows.
func (n *node) leaves() []*node { return filter(n.subtree(), (*node).shown) }

func (n *node) allText() string { return wordsOf(n.leaves()) }

func wordsOf(leaves []*node) string {
	all := make([]string, len(leaves))
	for i, leaf := range leaves {
		all[i] = strings.TrimSpace(leaf.text)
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

func anyEncloses(outer []*node, inner *node) bool {
	return slices.ContainsFunc(outer, func(n *node) bool { return n.encloses(inner) })
}
