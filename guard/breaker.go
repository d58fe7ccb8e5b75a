package guard

import (
	"context"
	"time"

	"github.com/awa-cli/awa/internal/fault"
)

// Trip opens the site's breaker after captcha_required or access_blocked;
// other codes do nothing. It stays open for reset, the time that the site
// named, or for Limits.Breaker if that is zero. Trip never shortens a pause.
func (g *Guard) Trip(site string, code fault.Code, reset time.Duration) error {
	if g.limits.Breaker <= 0 || code != fault.CaptchaRequired && code != fault.AccessBlocked {
		return nil
	}
	return g.update(context.Background(), site, 0, func(st *state) (bool, error) {
		old, fresh := &st.Block, trip{At: st.Now, Reset: min(max(reset, 0), longestReset)}
		if code == fault.CaptchaRequired {
			old = &st.Challenge
		}
		if g.limits.ends(fresh) > g.limits.ends(*old) {
			*old = fresh
		}
		return true, nil
	})
}

// Lift closes a breaker that a challenge opened. The site's own limit or
// block stays in force.
func (g *Guard) Lift(site string) error {
	ctx := context.Background()
	if st, err := g.view(ctx, site); err != nil || st.Challenge == (trip{}) {
		return err
	}
	return g.update(ctx, site, 0, func(st *state) (bool, error) {
		st.Challenge = trip{}
		return true, nil
	})
}

// ends returns when the pause after t is over, or 0 if there is none.
func (l Limits) ends(t trip) moment {
	switch {
	case t.At == 0 || l.Breaker <= 0:
		return 0
	case t.Reset > 0:
		return t.At + t.Reset
	default:
		return t.At + l.Breaker
	}
}

// breaker returns what holds the breaker open longest, or "" if it is closed.
func (l Limits) breaker(st *state) (fault.Code, moment) {
	challenge, block := l.ends(st.Challenge), l.ends(st.Block)
	switch {
	case max(challenge, block) <= st.Now:
		return "", 0
	case challenge > block:
		return fault.CaptchaRequired, challenge
	default:
		return fault.AccessBlocked, block
	}
}
