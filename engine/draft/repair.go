package draft

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

// A Change is one thing that a repair altered.
type Change struct {
	// Key is the place in the recipe, such as selectors.reply.
	Key string   `json:"key"`
	Was []string `json:"was"`
	// Now replaces a step. In a list it is added to what was there.
	Now []string `json:"now"`
}

// Repair finds what is stale in a recipe, and returns the user's file with
// that mended. shipped and user are the recipe's files, of which one may be nil.
func Repair(ctx context.Context, b Bench, recipe *dsl.Recipe, shipped, user *dsl.File) (*Outcome, error) {
	p := &probe{watch: watch{site: recipe}, known: recipe}
	found, err := b.probe(ctx, p)
	var changes []Change
	if fault.Is(err, fault.SessionModeUnknown) && fault.From(err).Sent == fault.SentNo {
		if user, changes, err = b.mendTemporary(ctx, recipe, shipped, user, err); err != nil {
			return nil, err
		}
		if recipe, err = b.Load(user.Data); err != nil {
			return nil, err
		}
		p = &probe{watch: watch{site: recipe}, known: recipe}
		found, err = b.probe(ctx, p)
	}
	if err != nil {
		return nil, err
	}
	return b.settle(ctx, p, found, func(found *finding, code codeRules) (*Outcome, error) {
		m := &mending{finding: found, recipe: recipe, fresh: maps.Clone(p.learnt), code: code}
		if err := m.findTurns(); err != nil {
			return nil, err
		}
		m.ending()
		o, err := newOverride(recipe.ID, shipped, user)
		if err != nil {
			return nil, err
		}
		return m.write(o, p.submit, slices.Clone(changes))
	})
}

// A mending weighs a recipe against a finding.
type mending struct {
	*finding
	recipe *dsl.Recipe
	// fresh holds the selectors that replace stale ones.
	fresh map[dsl.Name][]string
	reply finder
	// newPoll is the poll step, if the recipe's cannot be mended by selectors.
	newPoll string
	drop    []string
	code    codeRules
}

func (m *mending) step(has func(dsl.Step) bool) dsl.Step {
	if i := slices.IndexFunc(m.recipe.Steps, has); i >= 0 {
		return m.recipe.Steps[i]
	}
	return dsl.Step{}
}

// keep returns the recipe's selector if it is sound, and otherwise the one that was found.
func (m *mending) keep(name, foundAs dsl.Name, sound func(finder) bool) (finder, error) {
	if known := knownFinder(m.recipe, name); sound(known) {
		return known, nil
	}
	if m.selectors[foundAs] == nil {
		return nil, lacks(m.recipe, name)
	}
	m.fresh[name] = m.selectors[foundAs]
	return cssFinder(m.fresh[name][0]), nil
}

func (m *mending) findTurns() (err error) {
	if _, err = m.keep(dsl.UserTurn, dsl.UserTurn, m.userSound); err != nil {
		return err
	}
	if m.reply, err = m.keep(dsl.Reply, dsl.Reply, m.replySound); err != nil {
		return err
	}
	// A notice can stand where a reply would, but it is neither streamed nor written out.
	if m.fresh[dsl.Reply] != nil && len(m.recipe.Streams) > 0 && m.carrier == nil && len(m.writing) == 0 && m.finished == nil && m.stop == nil {
		return quoting(fault.New(fault.SiteError, "%s showed a notice in place of a reply.", m.recipe.Name), m.leaves).
			WithFix("deal with what it says, then run the command again").At("discover")
	}
	body := dsl.Body
	if extract := m.step(func(s dsl.Step) bool { return s.Extract != nil }).Extract; extract != nil {
		body = extract.From
	}
	drop := knownFinder(m.recipe, dropped)(m.end.frame, anywhere)
	if _, err = m.keep(body, dsl.Body, m.bodySound(m.reply(m.end.frame, m.end.afterUser), drop)); err != nil {
		return err
	}
	m.drop = filter(m.drops(), func(rule string) bool {
		return !every(cssFinder(rule)(m.end.frame, m.end.afterUser), func(n *node) bool { return anyEncloses(drop, n) })
	})
	return nil
}

// finder returns a selector as it will be after the repair.
func (m *mending) finder(name dsl.Name) finder {
	if fresh := m.fresh[name]; fresh != nil {
		return cssFinder(fresh[0])
	}
	return knownFinder(m.recipe, name)
}

// everMatched reports whether one of the recipe's selectors matched at any time.
func (m *mending) everMatched(name dsl.Name) bool {
	return slices.ContainsFunc(m.views, func(v *view) bool { return len(knownFinder(m.recipe, name)(v.frame, anywhere)) > 0 })
}

// asks reports whether a condition names a selector.
func asks(c *dsl.Cond, name dsl.Name) bool {
	return slices.ContainsFunc(c.Queries, func(q dsl.Query) bool { return q.Name == name })
}

// ending mends the signs of the end. Where the recipe's condition cannot be
// made true to the film again, it gives way to the one that was found.
func (m *mending) ending() {
	poll := m.step(func(s dsl.Step) bool { return s.Poll != nil }).Poll
	if poll == nil || poll.Until == nil {
		return
	}
	s := signs{m.exchange, m.reply}
	if asks(poll.Until, dsl.Stop) && !m.everMatched(dsl.Stop) && m.stop != nil && m.stop.proven {
		m.fresh[dsl.Stop] = m.selectors[dsl.Stop]
	}
	unproven := false
	if asks(poll.Until, dsl.Finished) && m.finished != nil && len(m.finder(dsl.Finished)(m.end.frame, s.inReply(m.end))) == 0 {
		m.fresh[dsl.Finished], unproven = m.selectors[dsl.Finished], !m.finished.proven
	}
	ends, known := m.holds(poll.Until, s, m.end)
	early := unproven || slices.ContainsFunc(m.unfinished, func(v *view) bool {
		holds, _ := m.holds(poll.Until, s, v)
		return holds && m.writing[v] != nil
	})
	// A named request keeps a reply unfinished, whatever the condition says.
	bound := m.streamEnd() && m.carrier.URL != "" && len(m.recipe.Streams) > 0
	if !known || ends && (!early || bound) {
		return
	}
	if m.fresh[dsl.Finished] != nil && !m.shownEnd() && !m.streamEnd() {
		delete(m.fresh, dsl.Finished)
	}
	m.newPoll = pollStep(m.poll(func(name dsl.Name) dsl.Name {
		if known := knownFinder(m.recipe, name); m.everMatched(name) &&
			(name == dsl.Stop && s.working(s.enabledOnPage)(known) || name == dsl.Finished && s.finishing(s.inReply)(known)) {
			return name
		}
		// An old fallback that still matches something would count behind the new one.
		own := name
		for m.everMatched(own) {
			own += "_new"
		}
		m.fresh[own] = m.selectors[name]
		return own
	}))
}

// holds judges a condition on a view, if it asks only what a film can tell.
func (m *mending) holds(c *dsl.Cond, s signs, v *view) (holds, known bool) {
	facts := dsl.Facts{URL: v.url, Title: v.title, ReplyExists: true, Ask: dsl.Ask{Sent: true}, Answers: map[dsl.Query]any{}}
	over := m.streamEnd() && v == m.end
	facts.Request = dsl.Request{Seen: m.carrier != nil, Open: m.carrier != nil && !over, Done: over}
	for _, q := range c.Queries {
		reach, ok := map[string]func(*view) func(*node) bool{"visible": s.onPage, "enabled": s.enabledOnPage, "reply.has": s.inReply}[q.Func]
		if !ok {
			return false, false
		}
		facts.Answers[q] = len(m.finder(q.Name)(v.frame, reach(v))) > 0
	}
	holds, err := c.Eval(&facts)
	unfilmed := strings.Contains(c.Source, "frontend") || strings.Contains(c.Source, "request.status") || m.carrier == nil && strings.Contains(c.Source, "request.")
	return holds, err == nil && !unfilmed
}

// namesCarrier reports whether one of the recipe's streams is the one that carried the reply.
func (m *mending) namesCarrier() bool {
	return m.carrier != nil && slices.ContainsFunc(m.recipe.Streams, func(s dsl.Stream) bool {
		bare, _, _ := strings.Cut(m.carrier.address, "?")
		address := (s.URL + s.Socket).Regexp()
		return address.MatchString(m.carrier.address) || address.MatchString(bare)
	})
}

func (m *mending) write(o *override, submit dsl.Submit, changes []Change) (*Outcome, error) {
	for _, name := range slices.Sorted(maps.Keys(m.fresh)) {
		changes = append(changes, o.mendSelector(m.recipe, name, m.fresh[name]))
	}
	if old := m.step(func(s dsl.Step) bool { return s.Submit != nil }).Submit; old.Click != submit.Click {
		o.setStep("submit", submitStep(submit))
		changes = append(changes, Change{"steps.submit", []string{submitStep(*old)}, []string{submitStep(submit)}})
	}
	if m.newPoll != "" {
		old := m.step(func(s dsl.Step) bool { return s.Poll != nil }).Poll
		o.setStep("poll", m.newPoll)
		changes = append(changes, Change{"steps.poll", []string{pollStep(old.Until.Source, old.Stable)}, []string{m.newPoll}})
	}
	// A stream that has moved is mended. One that was never named is added only beside other changes.
	if m.carrier != nil && !m.namesCarrier() && len(changes)+len(m.recipe.Streams) > 0 {
		item := streamItem(m.carrier.Stream)
		o.extend([]string{item}, "streams")
		changes = append(changes, Change{"streams", []string{}, []string{item}})
	}
	if m.code.rule.Block != "" {
		item := codeItem(m.code.rule)
		o.putFirst(o.inherited("markdown", "code"), item)
		changes = append(changes, Change{"markdown.code", []string{}, []string{item}})
	}
	if m.drop = append(m.drop, m.code.drop...); m.drop != nil {
		var items []string
		for _, rule := range m.drop {
			items = append(items, quoted(rule))
		}
		o.extend(items, "markdown", "drop")
		changes = append(changes, Change{"markdown.drop", []string{}, m.drop})
	}
	if changes == nil {
		return &Outcome{}, nil
	}
	file, err := o.bytes()
	outcome := &Outcome{File: file, Changes: changes}
	if rules := m.recipe.Markdown; m.fresh[dsl.Body] != nil && len(rules.Math)+len(rules.Citations) > 0 {
		outcome.Notes = []string{"A probe cannot check the rules for formulas and citations, which may be stale too. Look over the first answer that has any."}
	}
	return outcome, err
}
