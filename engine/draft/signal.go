package draft

import (
	"slices"
)

var (
	stopWords     = words(`stop\w*|abort|cancel|interrupt|break|anhalten|arrêter|detener|\S*(?:停止|중지)\S*`)
	busyWords     = words(`busy|streaming|stream|typing|loading|generating|pending|progress|running|writing|spinner|cursor|disabled|readonly`)
	finishedWords = words(`copy\w*|complete\w*|done|finished|final|actions?|toolbar|regenerate|retry|like|feedback|streaming false|busy false`)
	// passingWords name what follows only some replies.
	passingWords = words(`suggest\w*|follow ?ups?|related|sources?|citations?|quick|scroll\w*|toast|tooltip`)
)

// A sign is something on the page that shows whether the reply has ended.
type sign struct {
	css string
	// inReply says that it is asked about with reply.has.
	inReply bool
	// proven says that it was seen to tell half an answer from a whole one.
	proven bool
}

// signs finds the signs of an exchange, given the selector of its reply.
type signs struct {
	*exchange
	reply finder
}

// atWork returns the views in which a sign of work must show: those with half an answer, or else the last with none.
func (s signs) atWork() []*view {
	if views := filter(s.unfinished, func(v *view) bool { return s.writing[v] != nil }); len(views) > 0 {
		return views
	}
	return s.unfinished[max(0, len(s.unfinished)-1):]
}

// onPage is the reach of visible and enabled.
func (s signs) onPage(v *view) func(*node) bool {
	turns := s.reply(v.frame, anywhere)
	return func(n *node) bool { return n.Visible && !anyEncloses(turns, n) }
}

// inReply is the reach of reply.has.
func (s signs) inReply(v *view) func(*node) bool {
	turns := s.reply(v.frame, v.afterUser)
	if len(turns) == 0 {
		return func(*node) bool { return false }
	}
	turn := turns[len(turns)-1]
	list := turn.common(v.user)
	end := list.last
	if i := slices.IndexFunc(v.nodes[turn.last:end+1], func(n *node) bool { return n.Editor || n.is("form textarea") }); i >= 0 {
		end = max(turn.last, turn.last+i-1)
	}
	return func(n *node) bool { return n.encloses(turn) || n.first >= turn.first && n.first <= end }
}

// changed returns the elements of v that have no like in other: they came, went or changed state.
func changed(v *view, other *view, reach, otherReach func(*node) bool) []*node {
	key := func(n *node) string {
		key := ""
		if n.Enabled {
			key = "+"
		}
		for _, t := range tokensOf(n, nil) {
			key += t.css
		}
		return key
	}
	same, keys := map[*record]bool{}, map[string]bool{}
	for _, n := range v.nodes {
		same[n.record] = true
	}
	kept := map[*record]bool{}
	for _, n := range other.nodes {
		if kept[n.record] = same[n.record]; n.Drawn && !kept[n.record] && otherReach(n) {
			keys[key(n)] = true
		}
	}
	return filter(v.nodes, func(n *node) bool { return n.Drawn && !kept[n.record] && reach(n) && !keys[key(n)] })
}

// working reports whether a selector matches while the site writes, and not once it has ended.
func (s signs) working(reach func(*view) func(*node) bool) func(finder) bool {
	return func(find finder) bool {
		return len(find(s.end.frame, reach(s.end))) == 0 && every(s.atWork(), func(v *view) bool { return len(find(v.frame, reach(v))) > 0 })
	}
}

// cached remembers a reach for each view, since a search asks for it often.
func cached(reach func(*view) func(*node) bool) func(*view) func(*node) bool {
	known := map[*view]func(*node) bool{}
	return func(v *view) func(*node) bool {
		if known[v] == nil {
			known[v] = reach(v)
		}
		return known[v]
	}
}

func (s signs) enabledOnPage(v *view) func(*node) bool {
	reach := s.onPage(v)
	return func(n *node) bool { return n.Enabled && reach(n) }
}

// stop finds the control that is there only while the site writes.
func (s signs) stop() *sign {
	views := s.atWork()
	if len(views) == 0 {
		return nil
	}
	v, reach := views[len(views)-1], cached(s.enabledOnPage)
	var targets []*node
	for _, n := range changed(v, s.end, reach(v), reach(s.end)) {
		if (n.closest((*node).isControl) != nil || stopWords.in(n.name()+" "+n.label())) && n.live() && !passingWords.in(n.controlName()) {
			targets = append(targets, n)
		}
	}
	working := s.working(reach)
	found := search{targets: first(prefer(targets, func(n *node) bool { return stopWords.in(n.controlName()) }), 6), step: 0.2, meaning: stopWords, sound: func(find finder) bool {
		return working(find) && len(find(s.before, func(n *node) bool { return n.Visible && n.Enabled })) == 0
	}}.best()
	if found == nil {
		return nil
	}
	named := slices.ContainsFunc(cssFinder(found[0])(v.frame, reach(v)), func(n *node) bool { return stopWords.in(n.controlName()) })
	return &sign{css: found[0], proven: len(s.writing) > 0 || named}
}

// busy finds a mark that is there only while the site writes, on the reply or else on the page.
func (s signs) busy() *sign {
	views := s.atWork()
	if len(views) == 0 {
		return nil
	}
	v := views[len(views)-1]
	for i, reach := range []func(*view) func(*node) bool{cached(s.inReply), cached(s.onPage)} {
		targets := filter(changed(v, s.end, reach(v), reach(s.end)), func(n *node) bool {
			// A mark without a name may be chance, such as a scroll bar's.
			// In a reply, what is disabled may be a later answer's checkbox.
			return n.within("pre code") == nil && (n.Enabled || i > 0) && slices.ContainsFunc(tokensOf(n, nil), func(t token) bool { return busyWords.in(spaced(t.css)) })
		})
		found := search{targets: first(targets, 8), step: 0.2, meaning: busyWords, content: s.writing[v], sound: s.working(reach)}.best()
		if found != nil && busyWords.in(spaced(found[0])) {
			return &sign{css: found[0], inReply: i == 0, proven: len(s.writing) > 0}
		}
	}
	return nil
}

// finishing reports whether a selector matches in the whole reply, and never before.
func (s signs) finishing(reach func(*view) func(*node) bool) func(finder) bool {
	return func(find finder) bool {
		return len(find(s.end.frame, reach(s.end))) > 0 && every(s.unfinished, func(v *view) bool { return len(find(v.frame, reach(v))) == 0 })
	}
}

// finished finds what the reply gains when it is whole.
func (s signs) finished() *sign {
	reach := cached(s.inReply)
	inContent := func(n *node) bool {
		return !slices.Contains(s.bodies, n) && anyEncloses(s.bodies, n)
	}
	targets := filter(s.end.nodes, func(n *node) bool { return n.Drawn && reach(s.end)(n) })
	if views := s.atWork(); len(s.writing) > 0 {
		v := views[len(views)-1]
		targets = changed(s.end, v, reach(s.end), reach(v))
	}
	targets = filter(targets, func(n *node) bool {
		passing := slices.ContainsFunc(n.upTo(n.common(s.bodies[0])), func(above *node) bool { return passingWords.in(above.name()) })
		named := slices.ContainsFunc(tokensOf(n, nil), func(t token) bool { return finishedWords.in(spaced(t.css)) })
		// A control with a sentence on it is a suggestion, and one before the answer folds the thinking.
		tool := n.isControl() && len(n.allText()) < 16 && n.first > s.bodies[0].first
		toolbar := n.allText() == "" && n.first > s.bodies[0].last && len(n.kids) > 0 && len(s.writing) > 0
		// Unless it was seen to change, a mark on the reply itself may have been there all along.
		named = named && (len(s.writing) > 0 || !n.encloses(s.bodies[0]))
		return !inContent(n) && !passing && !s.isThought(n) && (named || tool || toolbar)
	})
	finishing := s.finishing(reach)
	found := search{targets: first(targets, 12), step: 0.1, meaning: finishedWords, content: s.bodies[0], rivals: s.bodies[:1], sound: func(find finder) bool {
		return finishing(find) && !slices.ContainsFunc(find(s.end.frame, reach(s.end)), inContent)
	}}.best()
	if found == nil {
		return nil
	}
	return &sign{css: found[0], inReply: true, proven: len(s.writing) > 0}
}

// seemsBusy reports whether something new on the page is named for work in progress.
func seemsBusy(before, now *frame) bool {
	count := func(f *frame) int {
		return len(filter(f.nodes, func(n *node) bool {
			return n.Visible && (n.Attrs["aria-busy"] == "true" || n.isControl() && n.live() && stopWords.in(n.name()+" "+n.label()+" "+spaced(n.allText())))
		}))
	}
	return count(now) > count(before)
}
