package guard

import (
	"context"
	"time"

	"github.com/awa-cli/awa/internal/fault"
)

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
