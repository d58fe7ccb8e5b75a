package draft

import (
	"fmt"
	"slices"
)

var (
	userWords  = words(`user|human|me|self|mine|own|sent|send|outgoing|out|right|question|query|visitor|customer`)
	replyWords = words(`assistant|bot|ai|model|agent|received?|incoming|left|answer|response|reply`)
	bodyWords  = words(`markdown|md|prose|body|answer|content|text|bubble|message|msg`)
)

// thinkingCSS covers the usual names of a panel of reasoning, which a probe is often too easy to bring up.
const thinkingCSS = `[class*="thinking"], [class*="think-"], [class*="reasoning"], [class*="thought"]`

func topDown(chain []*node) []*node {
	slices.Reverse(chain)
	return chain
}

func (x *exchange) userChain() []*node  { return topDown(x.end.user.upTo(x.list)) }
func (x *exchange) replyChain() []*node { return topDown(x.bodies[0].upTo(x.list)) }

// userSound reports whether a selector finds the prompt's turn, and nothing that follows it.
func (x *exchange) userSound(find finder) bool {
	sound := func(v *view) bool {
		if v.user == nil {
			return true
		}
		found := find(v.frame, anywhere)
		own := slices.IndexFunc(found, func(n *node) bool { return n.encloses(v.user) || v.user.encloses(n) })
		return own >= 0 && every(found, func(n *node) bool { return n.first <= found[own].last }) &&
			(v != x.end || !found[own].encloses(x.bodies[0]))
	}
	return sound(x.end) && every(x.views, func(v *view) bool { return x.writing[v] == nil || sound(v) })
}

func (v *view) afterUser(n *node) bool { return v.user != nil && n.first > v.user.last }

// replySound reports whether a selector finds the turns that hold the answer, and no others.
func (x *exchange) replySound(find finder) bool {
	found := find(x.end.frame, x.end.afterUser)
	return every(x.bodies, func(body *node) bool {
		return anyEncloses(found, body) || anyEncloses(found, x.leaves[0]) && body.encloses(found[0])
	}) &&
		every(found, func(n *node) bool { return x.list.encloses(n) })
}

// turnPlaces tells turns apart where nothing but their order does.
func (x *exchange) turnPlaces(n *node) []string {
	if n.parent != x.list {
		return edges(n)[:2]
	}
	if len(x.bodies) > 1 {
		return []string{fmt.Sprintf(":nth-child(%d)", n.place()), fmt.Sprintf(":nth-child(n+%d)", n.place())}
	}
	return []string{":nth-child(odd)", ":nth-child(even)"}
}

func (x *exchange) userSelector() []string {
	s := search{targets: x.userChain(), step: 0.3, meaning: userWords, rivals: x.replyChain(), content: x.end.user, places: x.turnPlaces}
	// A later answer may hold any tag of Markdown, and so must not be what marks the user.
	s.sound = func(find finder) bool {
		return x.userSound(find) && !slices.ContainsFunc(find(x.end.frame, anywhere), func(n *node) bool {
			return n.first < x.list.first && !n.encloses(x.list) && n.within("nav aside") != nil
		})
	}
	return s.best()
}

func (x *exchange) replySelector() []string {
	s := search{targets: x.replyChain(), step: 0.5, meaning: replyWords, rivals: x.userChain(), content: x.bodies[0], places: x.turnPlaces}
	apart := func(find finder) bool {
		found := find(x.end.frame, x.end.afterUser)
		return x.replySound(find) && len(find(x.end.frame, func(n *node) bool { return n.encloses(x.end.user) || x.userChain()[0].encloses(n) })) == 0 &&
			every(found, func(n *node) bool {
				return slices.ContainsFunc(x.bodies, func(body *node) bool { return n.encloses(body) || body.encloses(n) }) ||
					slices.ContainsFunc(found, func(outer *node) bool { return outer != n && outer.encloses(n) })
			})
	}
	s.sound = func(find finder) bool {
		return apart(find) && every(x.unfinished, func(v *view) bool {
			return x.writing[v] == nil || anyEncloses(find(v.frame, v.afterUser), x.writing[v].kids[0])
		})
	}
	if found := s.best(); found != nil {
		return found
	}
	// Some pages write in one element, and swap in another at the end.
	s.sound = apart
	return s.best()
}

// bodySound reports whether a selector finds all of the answer within the turns, and no other text beside it.
func (x *exchange) bodySound(turns []*node, drop []*node) func(finder) bool {
	return func(find finder) bool {
		found := find(x.end.frame, func(n *node) bool { return anyEncloses(turns, n) && !anyEncloses(drop, n) })
		return every(x.leaves, func(leaf *node) bool { return anyEncloses(found, leaf) }) && every(x.foreign, func(leaf *node) bool {
			return !anyEncloses(found, leaf) || anyEncloses(x.bodies, leaf) || anyEncloses(drop, leaf) || leaf.closest((*node).isButton) != nil
		})
	}
}

func (x *exchange) bodySelector(turns []*node) []string {
	body := x.bodies[0]
	var rivals []*node
	for _, leaf := range first(x.thoughts, 1) {
		rivals = topDown(leaf.parent.upTo(leaf.common(body)))
	}
	s := search{
		targets: filter(body.upTo(x.list), func(n *node) bool { return anyEncloses(turns, n) }),
		step:    1.5, meaning: bodyWords, rivals: rivals, content: body, places: edges,
	}
	// It should hold in the whole row, since a fallback of the reply's may reach that far.
	for _, reach := range [][]*node{append(x.replyChain()[:1], turns...), turns} {
		sound := x.bodySound(reach, nil)
		s.sound = func(find finder) bool {
			found := find(x.end.frame, func(n *node) bool { return anyEncloses(reach, n) })
			tight := every(x.foreign, func(leaf *node) bool { return !anyEncloses(found, leaf) || anyEncloses(x.bodies, leaf) })
			return tight && sound(find) && every(x.bodies, func(b *node) bool { return anyEncloses(found, b) }) && every(found, func(n *node) bool {
				return anyEncloses(turns, n) && slices.ContainsFunc(x.bodies, func(b *node) bool { return n.encloses(b) || b.encloses(n) })
			})
		}
		if found := s.best(); found != nil {
			return found
		}
	}
	return nil
}

// drops returns rules for what lies in the body and is not the answer.
func (x *exchange) drops() []string {
	var rules []string
	for _, body := range x.bodies {
		for _, part := range body.kids {
			foreign := slices.ContainsFunc(x.foreign, func(leaf *node) bool { return part.encloses(leaf) && leaf.closest((*node).isButton) == nil })
			own, outer := tokensOf(part, nil), tokensOf(body, bodyWords)
			if !foreign || len(own) == 0 || len(outer) == 0 || slices.ContainsFunc(x.leaves, part.encloses) {
				continue
			}
			rule := outer[0].css + " > " + own[0].css
			switch {
			case !own[0].tag || part.is("time details"):
			case part.first < x.leaves[0].first:
				rule += fmt.Sprintf(":nth-child(%d)", part.place())
			default:
				rule += ":last-child"
			}
			if !slices.Contains(rules, rule) {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// mayDropThinking reports whether thinkingCSS spares the answer at every moment.
func (x *exchange) mayDropThinking() bool {
	find := cssFinder(thinkingCSS)
	spares := func(v *view, part *node) bool {
		return part == nil || !anyEncloses(find(v.frame, v.afterUser), part)
	}
	return every(x.bodies, func(body *node) bool { return spares(x.end, body) }) && every(x.unfinished, func(v *view) bool { return spares(v, x.writing[v]) })
}
