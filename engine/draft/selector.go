package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"

	"github.com/awa-cli/awa/dsl"
)

// A finder is a selector as the interpreter would apply it to a frame: it
// returns the matches of the first fallback that has any within reach.
type finder func(f *frame, reach func(*node) bool) []*node

// knownFinder applies a selector of the recipe that the camera was given.
func knownFinder(recipe *dsl.Recipe, name dsl.Name) finder {
	return func(f *frame, reach func(*node) bool) []*node {
		for i, matches := range f.matches[name] {
			found := filter(matches, func(n *node) bool { return (n.Drawn || recipe.Selectors[name][i].Hidden) && reach(n) })
			if len(found) > 0 {
				return found
			}
		}
		return nil
	}
}

func cssFinder(css string) finder {
	selector, err := cascadia.Compile(css)
	return func(f *frame, reach func(*node) bool) []*node {
		return filter(f.nodes, func(n *node) bool { return err == nil && n.Drawn && selector.Match(n.html) && reach(n) })
	}
}

func anywhere(*node) bool { return true }

func visible(n *node) bool { return n.Visible }

// A search looks for selectors that find one of some elements.
type search struct {
	targets []*node
	// step is added to the cost for each place further down in targets.
	step    float64
	meaning vocabulary
	// rivals are elements whose marks may be excluded.
	rivals []*node
	// content is the element whose inside changes from one message to the next.
	content *node
	// places are positions that may be used when all else fails, such as :last-child.
	places func(*node) []string
	// pressed says that the element gets clicked, so that a fallback must hold a word of meaning.
	pressed bool
	// sound says whether a selector does its job throughout the film.
	sound func(finder) bool
}

type candidate struct {
	css    string
	cost   float64
	target *node
	uses   []string
}

// best returns the most durable sound selector and, if there is one, a
// fallback that depends on other marks.
func (s search) best() []string {
	var all []candidate
	for i, target := range s.targets {
		for _, c := range s.candidates(target) {
			c.cost += s.step * float64(i)
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	var chosen []string
	var used []string
	tried := map[string]bool{}
	for _, c := range all {
		if len(chosen) == 2 || len(chosen) == 1 && c.cost >= costLabel {
			break
		}
		// A fallback counts when the element is missing, which is when a bare tag finds another.
		if len(chosen) > 0 && (c.css == c.target.Tag && !strings.Contains(c.css, "-") || s.pressed && !s.meaning.in(spaced(c.css))) {
			continue
		}
		if tried[c.css] || slices.ContainsFunc(c.uses, func(css string) bool { return slices.Contains(used, css) }) {
			continue
		}
		if selector, err := cascadia.Parse(c.css); err != nil || !selector.Match(c.target.html) {
			continue
		}
		if tried[c.css] = true; s.sound(cssFinder(c.css)) {
			chosen, used = append(chosen, c.css), c.uses
		}
	}
	return chosen
}

func (s search) candidates(target *node) []candidate {
	var all []candidate
	own := first(tokensOf(target, s.meaning), 8)
	if i := slices.IndexFunc(own, func(t token) bool { return t.tag }); i < 0 && plainName.in(target.Tag) {
		own = append(own, token{css: target.Tag, cost: costBareTag, tag: true})
	}
	above, inside, rivals := s.ancestors(target), s.descendants(target), s.rivalTokens()
	for i, a := range own {
		// A selector is as frail as its frailest part.
		with := func(format string, b token, extra float64) {
			cost := max(a.cost, b.cost) + max(min(a.cost, b.cost), 0)/4 + extra
			all = append(all, candidate{fmt.Sprintf(format, a.css, b.css), cost, target, []string{a.css, b.css}})
		}
		alone := candidate{a.css, a.cost, target, []string{a.css}}
		if a.generic() {
			alone.cost += 4 // the page may show another of its kind at any time
		}
		all = append(all, alone)
		for _, b := range own[i+1:] {
			if b.tag {
				with("%[2]s%[1]s", b, 0.5)
			} else {
				with("%s%s", b, 0.5)
			}
		}
		for level, tokens := range above {
			for _, b := range tokens {
				if level == 0 {
					with("%[2]s > %[1]s", b, 1)
				} else if !a.tag || a.cost < costBareTag {
					with("%[2]s %[1]s", b, 1+float64(level)/4)
				} else if level == 1 {
					with("%[2]s > * > %[1]s", b, 2)
				}
			}
		}
		for _, b := range inside {
			with("%s:has(%s)", b, 2)
		}
		for _, b := range rivals {
			with("%s:not(%s)", b, 1.5)
			with("%s:not(%s *)", b, 2)
			with("%s:not(:has(%s))", b, 3)
		}
		if s.places == nil || len(above) == 0 {
			continue
		}
		for rank, place := range s.places(target) {
			if !a.tag {
				all = append(all, candidate{a.css + place, costPlace + float64(rank) + a.cost/4, target, nil})
			}
			for _, b := range above[0] {
				all = append(all, candidate{b.css + " > " + a.css + place, costPlace + float64(rank) + (a.cost+b.cost)/4, target, nil})
			}
		}
	}
	return all
}

// ancestors returns the best tokens of the nearest ancestors in the same root, nearest first.
func (s search) ancestors(n *node) [][]token {
	var levels [][]token
	for ; n.parent != nil && n.parent.html == n.html.Parent && len(levels) < 5; n = n.parent {
		levels = append(levels, first(filter(tokensOf(n.parent, s.meaning), telling), 4))
	}
	return levels
}

func telling(t token) bool { return !t.tag || t.cost < costBareTag }

func (s search) descendants(n *node) []token {
	var tokens []token
	for _, each := range n.subtree()[1:] {
		if each.Tag != "" && len(tokens) < 24 && (each == s.content || !s.content.encloses(each)) {
			tokens = append(tokens, first(filter(tokensOf(each, s.meaning), func(t token) bool { return telling(t) && (!t.tag || !each.is(proseTags)) }), 3)...)
		}
	}
	return tokens
}

func (s search) rivalTokens() []token {
	var tokens []token
	for _, rival := range first(s.rivals, 12) {
		tokens = append(tokens, first(filter(tokensOf(rival, nil), func(t token) bool { return telling(t) && !t.varies && (!t.tag || !rival.is(proseTags)) }), 4)...)
	}
	return tokens
}

// place returns the element's number among its parent's elements, from 1.
func (n *node) place() int {
	place := 0
	for h := n.html; h != nil; h = h.PrevSibling {
		place++
	}
	return place
}

// edges are the places of an element that has a fixed one in its parent.
func edges(n *node) []string {
	return []string{":last-child", ":first-child", ":last-of-type", fmt.Sprintf(":nth-child(%d)", n.place())}
}
