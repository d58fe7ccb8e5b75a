package draft

import (
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// limitNotice is the selector under which recipes list the wordings of a limit.
const limitNotice dsl.Name = "limit_notice"

// refusal returns the error for a site that did not take the prompt, or broke off.
func (w *watch) refusal(t traffic, now *view) error {
	if code := wallOn(now.frame); code != "" && len(now.passages) == 0 || code == fault.LoginRequired {
		return wall(code, w.site)
	}
	asked := filter(t, func(x transfer) bool { return x.asks && !x.Socket })
	if len(asked) == 0 || !every(asked, func(x transfer) bool { return x.Status >= 400 || x.Broken && x.Status > 0 }) {
		return nil
	}
	if status := asked[len(asked)-1].Status; status >= 400 {
		return w.s.StatusError(status)
	}
	return fault.New(fault.AnswerInterrupted, "%s broke off its reply to the probe.", w.site.Name).WithFix("run the command again")
}

// silence returns the error for a page that shows no reply, once it has had its time.
func (w *watch) silence(now *view, quiet time.Duration, stirred bool) error {
	composer := findComposer(now.frame)
	switch {
	case now.user == nil && !stirred && composer != nil && composer.Filled && quiet > guessQuiet:
		return quoting(undiscovered(w.site, "did not react when awa tried to send, and awa does not try twice"), w.news(now))
	case now.user == nil && quiet > blindQuiet && (!stirred || quiet > busyQuiet):
		return quoting(undiscovered(w.site, "did not show the probe as a message"), w.news(now))
	case quiet > busyQuiet:
		return quoting(undiscovered(w.site, "showed no reply to the probe"), w.news(now))
	}
	return nil
}

// news returns the text that has come up since the sending, apart from the prompt and controls.
func (w *watch) news(now *view) []*node {
	return filter(now.nodes, func(n *node) bool {
		return n.shown() && !w.reader.old[n.text] && !inEditor(n) && !now.user.encloses(n) && n.closest((*node).isButton) == nil
	})
}

// limit returns a new element that is worded as a limit, whatever its markup, or nil.
func (w *watch) limit(now *view) *node {
	for _, leaf := range w.news(now) {
		if slices.ContainsFunc(w.site.Selectors[limitNotice], func(s dsl.Selector) bool {
			return s.Text != "" && s.Text.Regexp().MatchString(strings.TrimSpace(leaf.text))
		}) {
			return leaf.parent
		}
	}
	return nil
}

// quoting adds to an error what the page says, if it says anything.
func quoting(e *fault.Error, leaves []*node) *fault.Error {
	words := text.Clip(wordsOf(leaves), 300)
	if words == "" {
		return e
	}
	e.Message += " It says: " + words
	return e.With("siteMessage", words)
}

func wall(code fault.Code, site *dsl.Recipe) *fault.Error {
	what := "is not signed in"
	if code == fault.CaptchaRequired {
		what = "asks for a human check, which awa does not touch"
	}
	return fault.New(code, "%s %s.", site.Name, what).WithFix("awa login --site %s", site.ID).At("detect")
}

// byHand is the fix where discovery has nothing more to try.
const byHand = "write the selectors yourself: docs/adding-a-site.md shows how, and awa site check FILE checks them"

func undiscovered(site *dsl.Recipe, what string) *fault.Error {
	e := fault.New(fault.SelectorsStale, "%s %s.", site.Name, what).WithFix(byHand).At("discover")
	e.Retryable = false
	return e
}
