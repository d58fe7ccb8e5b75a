package guard

import (
	"math/rand/v2"
	"slices"
	"time"
)

const day = 24 * time.Hour

// The rules that can delay a send, as details.reason names them.
const (
	byInterval = "interval"
	byCooldown = "cooldown"
	byDaily    = "daily"
	byBreaker  = "breaker"
)

// pace returns the earliest moment that the interval and the cooldown allow
// after sends, or 0 if neither applies. The jitter is a function of draw, so
// that every process finds the same moment and a retry cannot roll again.
func (l Limits) pace(sends []moment, draw uint64) (at moment, reason string) {
	n := len(sends)
	if n == 0 {
		return 0, ""
	}
	if l.Interval > 0 {
		at, reason = sends[n-1]+l.Interval, byInterval
		if l.Jitter > 0 {
			at += time.Duration(rand.New(rand.NewPCG(draw, draw)).Int64N(int64(l.Jitter))) //nolint:gosec // spacing, not secrecy
		}
	}
	if l.CooldownEvery <= 0 || l.Cooldown <= 0 {
		return at, reason
	}
	run := 1
	for run < min(n, l.CooldownEvery) && sends[n-run]-sends[n-run-1] < l.Cooldown {
		run++
	}
	if rested := sends[n-1] + l.Cooldown; run == l.CooldownEvery && rested > at {
		return rested, byCooldown
	}
	return at, reason
}

// quota returns the earliest moment at which one more send fits in the day.
func (l Limits) quota(sends []moment) moment {
	if l.Daily <= 0 || len(sends) < l.Daily {
		return 0
	}
	return sends[len(sends)-l.Daily] + day
}

// project returns when a send could follow the tickets ahead of it, if each
// goes as early as it may, and the rule that sets that moment.
func (l Limits) project(st *state, ahead []ticket) (at moment, reason string) {
	sends, draw := slices.Clone(st.Sends), st.Draw
	for range len(ahead) + 1 {
		at, reason = l.pace(sends, draw)
		if free := l.quota(sends); free > at {
			at, reason = free, byDaily
		}
		if at <= st.Now {
			at, reason = st.Now, ""
		}
		sends, draw = append(sends, at), draw+1
	}
	return at, reason
}

// admit returns the moment for a new ticket, or the refusal.
func (l Limits) admit(st *state, wait time.Duration) (moment, error) {
	at, reason := l.project(st, st.Queue)
	if err := l.breakerRefusal(st, at); err != nil {
		return 0, err
	}
	if at-st.Now > max(wait, 0) {
		return 0, l.slotRefusal(st, at, reason)
	}
	return at, nil
}
