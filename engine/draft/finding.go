package draft

import (
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
)

const busy dsl.Name = "busy"

// A finding is what a film shows of how a site answers.
type finding struct {
	*exchange
	selectors map[dsl.Name][]string
	carrier   *carrier
	// stop, busy and finished are the signs of the end that were found.
	stop, busy, finished *sign
}

// study looks for selectors and signs. A selector that cannot be written is left out.
func study(x *exchange, t traffic, reply finder) *finding {
	f := &finding{exchange: x, carrier: t.carrierOf(x), selectors: map[dsl.Name][]string{dsl.UserTurn: x.userSelector(), dsl.Reply: x.replySelector()}}
	if reply == nil || !x.replySound(reply) {
		if f.selectors[dsl.Reply] == nil {
			return f
		}
		reply = cssFinder(f.selectors[dsl.Reply][0])
	}
	f.selectors[dsl.Body] = x.bodySelector(reply(x.end.frame, x.end.afterUser))
	s := signs{x, reply}
	f.stop, f.busy, f.finished = s.stop(), s.busy(), s.finished()
	if body := f.selectors[dsl.Body]; f.finished != nil && body != nil && slices.ContainsFunc(cssFinder(f.finished.css)(x.end.frame, x.end.afterUser), func(n *node) bool {
		return n.closest((*node).isControl) != nil
	}) {
		// A later answer's code blocks and tables may have the same control.
		f.finished.css += ":not(" + body[0] + " *)"
		if !s.finishing(s.inReply)(cssFinder(f.finished.css)) {
			f.finished.css = strings.TrimSuffix(f.finished.css, ":not("+body[0]+" *)")
		}
	}
	for name, found := range map[dsl.Name]*sign{dsl.Stop: f.stop, busy: f.busy, dsl.Finished: f.finished} {
		if found != nil {
			f.selectors[name] = []string{found.css}
		}
	}
	return f
}

// shownEnd reports whether the page itself is known to show the end of a reply.
func (f *finding) shownEnd() bool {
	return slices.ContainsFunc([]*sign{f.stop, f.busy, f.finished}, func(s *sign) bool { return s != nil && s.proven })
}

func (f *finding) streamEnd() bool { return f.carrier != nil && !f.carrier.endedAt.IsZero() }

// poll returns the condition for the end of a reply, or "" if no sign can be
// trusted, and how long it must hold. It asks for every sign at once: one too
// many can only make awa wait, while one too few can cut an answer.
func (f *finding) poll(name func(dsl.Name) dsl.Name) (until string, stable time.Duration) {
	if !f.shownEnd() && !f.streamEnd() {
		return "", 0
	}
	var parts []string
	ask := func(function string, of dsl.Name) { parts = append(parts, function+`("`+string(name(of))+`")`) }
	if f.streamEnd() {
		parts = append(parts, "request.done")
	}
	if f.finished != nil {
		ask("reply.has", dsl.Finished)
	}
	if f.busy != nil && f.busy.inReply {
		ask("!reply.has", busy)
	} else if f.busy != nil {
		ask("!visible", busy)
	}
	if f.stop != nil {
		ask("!enabled", dsl.Stop)
	}
	// Only a stream and a control together need no margin. A page draws behind its
	// stream, a control may flicker, and a mark of work may lapse during a pause.
	const margin = 500 * time.Millisecond
	firm := f.stop != nil && f.stop.proven || f.finished != nil && f.finished.proven
	switch {
	case !f.streamEnd():
		stable = margin
	case !firm:
		stable = max(margin, 3*f.lag()).Round(100 * time.Millisecond)
	}
	// A page that types the answer out by itself is slower to take it up again.
	if _, whole := f.span(); f.streamEnd() && whole.Sub(f.carrier.endedAt) > margin/2 && (f.finished == nil || !f.finished.proven) {
		stable = max(stable, 2*margin)
	}
	return strings.Join(parts, " && "), min(stable, blindQuiet)
}

// lag returns the longest that the page rested in its writing after the stream had ended.
func (f *finding) lag() time.Duration {
	var longest time.Duration
	for i, v := range f.unfinished {
		if next := f.views[i+1].at; f.writing[v] != nil && next.After(f.carrier.endedAt) {
			longest = max(longest, min(next.Sub(v.at), next.Sub(f.carrier.endedAt)))
		}
	}
	return longest
}

// differs says how an answer differs from what the page showed, or returns "".
func (x *exchange) differs(answer string) string {
	got, want := letters(answer), lettersOf(x.leaves)
	for _, leaf := range x.leaves {
		// Captions of code and tables, citations and formulas are rightly written another way.
		optional := !leaf.parent.is(proseTags) && !slices.Contains(x.bodies, leaf.parent) && len(leaf.text) < 20 && len(x.leaves) > 1 || leaf.closest(func(n *node) bool {
			return anyEncloses(x.bodies, n.parent) && (n.is("a math sup") || n.Attrs["aria-hidden"] == "true" || apartWords.in(n.name()))
		}) != nil
		if !optional && !strings.Contains(got, letters(leaf.text)) {
			return "lacks part of what the page showed"
		}
	}
	for _, leaf := range x.foreign {
		if text := letters(leaf.text); len(text) >= 3 && !anyEncloses(x.codeBlocks(), leaf) && strings.Count(letters(linkTarget().ReplaceAllString(answer, "")), text) > strings.Count(want, text) {
			return "holds text from around the reply"
		}
	}
	return ""
}

var (
	apartWords = words(`katex|mjx|math|cite|citation|gutters?|numbers|header|banner`)
	linkTarget = pattern("\\]\\([^)]*\\)|(?m)^\\s*`{3,}.*$")
)

// codeBlocks returns the parts of the answer that wrap code or a table, and may have captions.
func (x *exchange) codeBlocks() []*node {
	var blocks []*node
	for _, body := range x.bodies {
		blocks = append(blocks, filter(body.kids, func(n *node) bool {
			return slices.ContainsFunc(n.subtree(), func(each *node) bool { return each.is("pre code table") })
		})...)
	}
	return blocks
}
