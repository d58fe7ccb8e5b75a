package guard

import (
	"time"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// breakerRefusal returns nil while the breaker is closed. slot is the moment
// that the other rules allow, which may be later than the breaker's end.
func (l Limits) breakerRefusal(st *state, slot moment) error {
	code, ends := l.breaker(st)
	if code == "" {
		return nil
	}
	left := max(ends, slot) - st.Now
	if code == fault.CaptchaRequired {
		return refusal(byBreaker, left, "%s showed a challenge, so asks to it are paused for %s", st.site, rounded(left)).
			With("cause", string(code)).WithFix("awa login --site %s", st.site)
	}
	return refusal(byBreaker, left, "%s reported a limit or a block, so asks to it are paused for %s", st.site, rounded(left)).
		With("cause", string(code)).WithFix("ask again in %s, or use another site with --site auto", rounded(left))
}

func (l Limits) slotRefusal(st *state, at moment, reason string) error {
	left := at - st.Now
	if reason == byDaily {
		return refusal(reason, left, "the quota of %d asks in 24 hours to %s is taken; the next is free in %s", l.Daily, st.site, rounded(left)).
			With("daily", l.Daily).With("used", st.used()).With("queued", len(st.Queue)).
			WithFix("ask again in %s, or use another site with --site auto", rounded(left))
	}
	return refusal(reason, left, "the next slot for %s is in %s (guard.%s), which is longer than this ask may wait", st.site, rounded(left), reason).
		With("queued", len(st.Queue)).
		WithFix("ask again in %[1]s, or queue with --wait %[1]s", rounded(left))
}

func refusal(reason string, left time.Duration, format string, args ...any) *fault.Error {
	return fault.New(fault.RateLimitedLocally, format, args...).At("guard").
		With("reason", reason).WithRetryAfter(ceil(left, time.Millisecond))
}

func rounded(d time.Duration) string { return text.Duration(ceil(d, time.Second)) }

// ceil rounds up, so that whoever waits as long as they were told is let in.
func ceil(d, unit time.Duration) time.Duration { return (d + unit - 1).Truncate(unit) }
