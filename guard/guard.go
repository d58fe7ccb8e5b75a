// Package guard decides whether an ask may go out. It paces sends, keeps a
// daily quota and a breaker for each site across all processes, caches
// answers and stops secrets. It knows no browser.
package guard

import (
	"context"
	"time"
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
