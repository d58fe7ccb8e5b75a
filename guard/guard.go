// Package guard decides whether an ask may go out. It paces sends, keeps a
// daily quota and a breaker for each site across all processes, caches
// answers and stops secrets. It knows no browser.
package guard

import (
	"context"
	"time"

	"github.com/awa-cli/awa/internal/fault"
)

// Limits holds the rules for each site. A zero turns its rule off.
type Limits struct {
	Interval      time.Duration // between two sends; zero turns Jitter off too
	Jitter        time.Duration // the most that is added to Interval at random
	CooldownEvery int           // sends in a row, with no rest as long as Cooldown between them
	Cooldown      time.Duration
	Daily         int           // sends in a rolling 24 hours
	Breaker       time.Duration // the pause after a challenge or a block
}

// A Guard applies Limits to the sends recorded in one folder. It is safe for
// concurrent use, and any number of processes may share the folder.
type Guard struct {
	dir    string
	limits Limits
	clock  func() reading
}

// New returns a Guard that keeps its state in dir. It touches no file.
func New(dir string, l Limits) *Guard {
	return &Guard{dir: dir, limits: l, clock: readClock}
}

// Check returns how long a slot would take, or the refusal that Reserve
// would give. It takes no slot.
func (g *Guard) Check(site string, wait time.Duration) (time.Duration, error) {
	st, err := g.view(context.Background(), site)
	if err != nil {
		return 0, err
	}
	at, err := g.limits.admit(st, wait)
	if err != nil {
		return 0, err
	}
	return at - st.Now, nil
}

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

// Usage is a site's standing against the limits.
type Usage struct {
	Site       string   `json:"provider"`
	Used       int      `json:"used"`             // sends in the last 24 hours
	Daily      int      `json:"daily"`            // 0 if there is no quota
	Remaining  int      `json:"remaining"`        // after the queued asks; -1 if there is no quota
	Queued     int      `json:"queued"`           // slots reserved and not yet used
	NextSlotMs int64    `json:"nextSlotMs"`       // until a new ask could be sent
	Reason     string   `json:"reason,omitempty"` // what delays it: interval, cooldown, daily or breaker
	Breaker    *Breaker `json:"breaker"`          // nil unless it is open
}

// A Breaker is an open breaker.
type Breaker struct {
	Code         fault.Code `json:"code"` // captcha_required or access_blocked
	Until        time.Time  `json:"until"`
	RetryAfterMs int64      `json:"retryAfterMs"`
}

// Usage returns the site's standing.
func (g *Guard) Usage(site string) (Usage, error) {
	st, err := g.view(context.Background(), site)
	if err != nil {
		return Usage{}, err
	}
	u := Usage{Site: site, Used: st.used(), Daily: max(g.limits.Daily, 0), Remaining: -1, Queued: len(st.Queue)}
	if u.Daily > 0 {
		u.Remaining = max(u.Daily-u.Used-u.Queued, 0)
	}
	at, reason := g.limits.project(st, st.Queue)
	if code, ends := g.limits.breaker(st); code != "" {
		u.Breaker = &Breaker{Code: code, Until: st.wallTime(ends).Round(time.Second), RetryAfterMs: ceil(ends-st.Now, time.Millisecond).Milliseconds()}
		at, reason = max(at, ends), byBreaker
	}
	u.NextSlotMs, u.Reason = ceil(at-st.Now, time.Millisecond).Milliseconds(), reason
	return u, nil
}
