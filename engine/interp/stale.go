package interp

import (
	"maps"
	"net/http"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

const (
	// staleAfter is how long a page must have had nothing to do before a
	// selector that does not match is blamed.
	staleAfter = 10 * time.Second
	// obstacleAfter is how long a dialog, an error page or a foreign address may take to pass.
	obstacleAfter = 3 * time.Second
)

// loading reports whether the document is still on its way. The requests of
// a page that began to load before this session are unknown, so only its
// load event will do.
func (s *Session) loading() bool {
	return s.seen.State == "loading" || s.ask.Loaded && s.seen.State != "complete"
}

// idleFor returns how long the page has been loaded with nothing left to
// fetch, counting from start at the earliest.
func (s *Session) idleFor(start time.Time) time.Duration {
	if s.loading() {
		return 0
	}
	// A page that already shows an editor is not waiting for its data.
	return min(time.Since(start), s.net.idleFor(!s.seen.AnyEditor))
}

// missing is called while a wait that began at start is unmet. It returns
// the reason once there is one, blaming the selector last.
func (s *Session) missing(name dsl.Name, start time.Time) error {
	idle := s.idleFor(start)
	if status := s.net.documentStatus(); status >= http.StatusBadRequest && !s.seen.AnyEditor && s.lasted(idle, refusalGrace) {
		// A check for humans often comes as a 403, and draws itself a little later.
		if status != http.StatusForbidden || s.lasted(idle, obstacleAfter) {
			return s.statusFault(status, "")
		}
	}
	if s.seen.Password && s.lasted(idle, refusalGrace) {
		return s.siteFault(fault.LoginRequired, "")
	}
	if !s.lasted(idle, obstacleAfter) {
		return nil
	}
	if !s.recipe.Allows(s.seen.URL) {
		return s.foreign()
	}
	if s.seen.Dialog != "" && (s.seen.Composer != "" || idle >= staleAfter) {
		return s.covered(s.seen.Dialog)
	}
	// A page with no editor of any kind may be a shell that is still starting.
	if !s.lasted(idle, staleAfter) || name == dsl.Composer && !s.seen.AnyEditor && !s.lasted(idle, staleAfter+2*time.Second) {
		return nil
	}
	if name == dsl.Composer && s.seen.Composer != "" {
		return s.siteDid(fault.SiteError, "keeps its composer disabled").WithFix("see why with awa login --site %s", s.recipe.ID)
	}
	return s.stale(name, "matched nothing")
}

func (s *Session) stale(name dsl.Name, how string) *fault.Error {
	tried := make([]string, 0, len(s.recipe.Selectors[name]))
	for _, selector := range s.recipe.Selectors[name] {
		tried = append(tried, string(selector.CSS))
	}
	return fault.New(fault.SelectorsStale, "Selector %q %s on %s; the site may have changed.", name, how, s.recipe.Name).
		WithFix("awa doctor --site %s --repair", s.recipe.ID).With("selector", string(name)).With("tried", tried)
}

// lacking names a selector whose absence keeps c from holding. It returns ""
// when c is held back by something that is there, such as a busy mark.
func (s *Session) lacking(c *dsl.Cond) dsl.Name {
	var absent []dsl.Query
	for _, q := range c.Queries {
		if answer, ok := s.seen.facts.Answers[q].(bool); ok && !answer && q.Name != "" {
			absent = append(absent, q)
		}
	}
	// Every subset, which for a hand-written condition is a handful.
	absent = absent[:min(len(absent), 8)]
	for subset := 1; subset < 1<<len(absent); subset++ {
		facts := s.seen.facts
		facts.Answers = maps.Clone(facts.Answers)
		var name dsl.Name
		for i, q := range absent {
			if subset>>i&1 == 1 {
				facts.Answers[q] = true
				if name == "" || q.Name == dsl.Finished {
					name = q.Name
				}
			}
		}
		if holdsOn(c, &facts) {
			return name
		}
	}
	return ""
}
