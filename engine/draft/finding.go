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
	// turns are the elements of the reply.
	turns []*node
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
	f.turns = reply(x.end.frame, x.end.afterUser)
	f.selectors[dsl.Body] = x.bodySelector(f.turns)
	s := signs{x, reply}
	f.stop, f.busy, f.finished = s.stop(), s.busy(), s.finished()
	if f.stop != nil && f.busy != nil && f.stop.css == f.busy.css {
		f.busy = nil
	}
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
		stable = max(margin, 3*f.longestPause(f.carrier.endedAt)).Round(100 * time.Millisecond)
	}
	// A page that types the answer out by itself is slower to take it up again.
	if _, whole := f.span(); f.streamEnd() && whole.Sub(f.carrier.endedAt) > margin/2 && (f.finished == nil || !f.finished.proven) {
		stable = max(stable, 2*margin)
	}
	return strings.Join(parts, " && "), min(stable, blindQuiet)
}

// longestPause returns the longest that the page rested in its writing, after a moment.
func (x *exchange) longestPause(since time.Time) time.Duration {
	var longest time.Duration
	for i, v := range x.unfinished {
		if next := x.views[i+1].at; x.writing[v] != nil && next.After(since) {
			longest = max(longest, min(next.Sub(v.at), next.Sub(since)))
		}
	}
	return longest
}
