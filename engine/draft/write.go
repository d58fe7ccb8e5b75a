package draft

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/text"
)

const blindNote = "The site showed no sign of a reply's end, so awa takes 8s without change for it. A longer pause would cut an answer short: raise poll.stable if the site makes them."

// quoted writes one line of text as a YAML string.
func quoted(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

func quotedList(list []string) string {
	all := make([]string, len(list))
	for i, each := range list {
		all[i] = quoted(each)
	}
	return "[" + strings.Join(all, ", ") + "]"
}

// blankRecipe opens a page and knows the common gates. Its selectors match nothing.
func blankRecipe(id, address string) []byte {
	return fmt.Appendf(nil, `recipe: %d
id: %s
url: %s
use: [cloudflare, notices]
selectors: {composer: ':not(*)', user_turn: ':not(*)', reply: ':not(*)', body: ':not(*)'}
steps: [{fill: composer}, {submit: {press: Enter}}, {extract: body}]
`, dsl.Version, quoted(id), quoted(address))
}

func submitStep(submit dsl.Submit) string {
	if submit.Click != "" {
		return "{click: " + string(submit.Click) + "}"
	}
	return "{press: " + string(submit.Press) + "}"
}

func pollStep(until string, stable time.Duration) string {
	switch {
	case until == "":
		return "{stable: " + blindQuiet.String() + "}"
	case stable == 0:
		return quoted(until)
	}
	return "{until: " + quoted(until) + ", stable: " + stable.String() + "}"
}

func streamItem(s dsl.Stream) string {
	item := "{url: " + quoted(string(s.URL))
	if s.Socket != "" {
		item = "{socket: " + quoted(string(s.Socket))
	}
	if s.Done != "" {
		item += ", done: " + quoted(string(s.Done))
	}
	return item + "}"
}

func codeItem(rule dsl.CodeRule) string {
	if rule.Language == "" {
		return quoted(string(rule.Block))
	}
	return "{block: " + quoted(string(rule.Block)) + ", language: " + quoted(string(rule.Language)) + "}"
}

func selectorItem(s dsl.Selector) string {
	if s.Text == "" {
		return quoted(string(s.CSS))
	}
	return "{css: " + quoted(string(s.CSS)) + ", text: " + quoted(string(s.Text)) + "}"
}

// lacks returns the error for a finding without one of the selectors that no recipe can do without.
func lacks(site *dsl.Recipe, name dsl.Name) error {
	return undiscovered(site, "has nothing that tells its "+string(name)+" from other elements").With("selector", string(name))
}

// writeRecipe writes a whole recipe.
func (p *probe) writeRecipe(f *finding, code codeRules) (*Outcome, error) {
	for _, name := range []dsl.Name{dsl.UserTurn, dsl.Reply, dsl.Body} {
		if f.selectors[name] == nil {
			return nil, lacks(p.site, name)
		}
	}
	var b strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&b, format+"\n", args...) }
	address, _ := url.Parse(string(p.site.URL)) // the loader has checked it
	line("# Drafted by awa site new. After a change, run: awa doctor --site %s --send", p.site.ID)
	line("recipe: %d\nid: %s", dsl.Version, quoted(p.site.ID))
	line("name: %s", quoted(cmp.Or(text.Clip(strings.Map(printable, p.title), 40), address.Host)))
	line("url: %s", quoted(string(p.site.URL)))
	if p.origin != "" {
		line("origins: [%s]", quoted(p.origin))
	}
	line("evidence: {date: %s, basis: two round trips on the page}", time.Now().Format(time.DateOnly))
	line("use: [cloudflare, notices] # common checks, limits and errors")

	line("\nselectors: # fallbacks, best first")
	for _, s := range []struct {
		name    dsl.Name
		comment string
	}{
		{launcher, "opens the chat"}, {dsl.Composer, ""}, {dsl.Send, ""}, {dsl.Stop, "there only while the site writes"},
		{dsl.UserTurn, ""}, {dsl.Reply, ""}, {dsl.Body, "the answer, without what surrounds it"},
		{busy, "there only while the site writes"}, {dsl.Finished, "there only once the reply is whole"},
	} {
		if found := append(p.learnt[s.name], f.selectors[s.name]...); found != nil {
			line("  %s: %s%s", s.name, quotedList(found), strings.TrimSuffix(" # "+s.comment, " # "))
		}
	}
	if f.carrier != nil {
		line("\nstreams: # what carries the reply\n  - %s", streamItem(f.carrier.Stream))
	}
	if p.learnt[launcher] != nil {
		line("\ngates:\n  - {when: '!ask.sent && !visible(\"composer\") && visible(\"launcher\")', after: 300ms, click: launcher}")
	}

	until, stable := f.poll(func(name dsl.Name) dsl.Name { return name })
	line("\nsteps:\n  - fill: composer\n  - submit: %s", submitStep(p.submit))
	if until == "" {
		line("  # The page showed no sign of the end. Raise this if the site pauses for longer.")
	}
	line("  - poll: %s\n  - extract: body", pollStep(until, stable))

	drops := append(f.drops(), code.drop...)
	if f.mayDropThinking() {
		drops = append(drops, thinkingCSS)
	}
	if drops != nil || code.rule.Block != "" {
		line("\nmarkdown:")
	}
	if drops != nil {
		line("  drop: %s # not the answer", quotedList(drops))
	}
	if code.rule.Block != "" {
		line("  code: [%s]", codeItem(code.rule))
	}
	return &Outcome{File: []byte(b.String())}, nil
}

func printable(r rune) rune {
	if !strconv.IsPrint(r) {
		return ' '
	}
	return r
}
