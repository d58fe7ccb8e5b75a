package doctor

import (
	"context"
	"slices"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/markdown"
	"github.com/awa-cli/awa/internal/fault"
)

// What became of a selector.
const (
	Matched    = "matched"     // by its first fallback
	Fallback   = "fallback"    // by a later one: the site has drifted, or serves another front end
	Stale      = "stale"       // the recipe needs it, and nothing matches
	NeedsReply = "needs_reply" // only a reply can prove it
	Absent     = "absent"      // it is for something that the page does not show now, such as a gate
)

// A Report is the outcome of trying a recipe on a page.
type Report struct {
	Status   string `json:"status"`
	Provider string `json:"provider"`
	*fault.Error
	URL      string `json:"url,omitempty"`
	Frontend string `json:"frontend,omitempty"`
	// Login is signed_in, signed_out or unknown.
	Login string `json:"login,omitempty"`
	// Gate is the code of the gate that the page shows, if any.
	Gate      fault.Code        `json:"gate,omitempty"`
	Selectors []Selector        `json:"selectors,omitempty"`
	Answer    string            `json:"answer,omitempty"`
	Sources   []markdown.Source `json:"sources,omitempty"`
	Notes     []string          `json:"notes,omitempty"`
	// TimingsMs gives a round trip's time by stage, and its total.
	TimingsMs map[string]int64 `json:"timingsMs,omitempty"`
}

// A Selector says which of a selector's fallbacks matched.
type Selector struct {
	Name  dsl.Name `json:"name"`
	State string   `json:"state"`
	// Fallback counts from 1, Of is how many there are, and CSS is the one that matched.
	Fallback int     `json:"fallback,omitempty"`
	Of       int     `json:"of"`
	CSS      dsl.CSS `json:"css,omitempty"`
	Count    int     `json:"count"`
}

// Err returns the report's error, or nil.
func (r *Report) Err() error {
	if r.Error == nil {
		return nil
	}
	return r.Error
}

// Conclude sets the report's status from err, and returns the report.
func (r *Report) Conclude(err error) *Report {
	r.Status, r.Error = "success", fault.From(err)
	if r.Error == nil {
		return r
	}
	r.Status = "error"
	switch r.Code {
	case fault.LoginRequired:
		r.Gate, r.Login = r.Code, "signed_out"
	case fault.CaptchaRequired, fault.AccessBlocked:
		r.Gate = r.Code
	default:
	}
	for i, s := range r.Selectors {
		if r.Code == fault.SelectorsStale && r.Details["selector"] == string(s.Name) {
			r.Selectors[i].State = Stale
		}
	}
	return r
}

// Visit opens the live site, tries the composer and sends nothing.
func (r *Report) Visit(ctx context.Context, recipe *dsl.Recipe, s *interp.Session) error {
	visit, err := s.Visit(ctx)
	r.URL, r.Frontend, r.Login = visit.URL, visit.Frontend, visit.Login
	var matches []interp.Match
	if err == nil && recipe.CanAsk() {
		matches, err = s.TryComposer(ctx)
	} else {
		matches, _ = s.Matches(ctx) // they only add detail to the outcome
	}
	r.Match(recipe, matches, false)
	return err
}

// Match adds what the selectors matched on one page. replied says whether that page holds a reply.
func (r *Report) Match(recipe *dsl.Recipe, matches []interp.Match, replied bool) {
	earlier := r.Selectors
	r.Selectors = nil
	for _, m := range matches {
		fallbacks := recipe.Selectors[m.Name]
		s := Selector{Name: m.Name, State: Absent, Of: len(fallbacks), Count: m.Count}
		before := slices.IndexFunc(earlier, func(s Selector) bool { return s.Name == m.Name && s.Count > 0 })
		switch {
		case m.Fallback >= 0:
			s.State, s.Fallback, s.CSS = Matched, m.Fallback+1, fallbacks[m.Fallback].CSS
			if m.Fallback > 0 {
				s.State = Fallback
			}
		case before >= 0:
			s = earlier[before]
		case !replied && slices.Contains(ofExchange, m.Name):
			s.State = NeedsReply
		}
		r.Selectors = append(r.Selectors, s)
	}
	order := slices.Concat([]dsl.Name{dsl.Composer, dsl.Send}, ofExchange)
	rank := func(s Selector) int { return (slices.Index(order, s.Name) + len(order) + 1) % (len(order) + 1) }
	slices.SortStableFunc(r.Selectors, func(a, b Selector) int { return rank(a) - rank(b) })
}

// ofExchange lists the selectors for what a page shows only once a prompt is sent.
var ofExchange = []dsl.Name{dsl.Stop, dsl.UserTurn, dsl.Reply, dsl.Body, dsl.Finished}
