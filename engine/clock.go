package engine

import (
	"context"
	"errors"
	"time"
)

// forever stands in for a timeout that is turned off.
const forever = 10 * 365 * 24 * time.Hour

// errTimedOut is the cause with which an ask's own clock ends it.
var errTimedOut = errors.New("the ask timed out")

// A clock times an ask, and can stand still while the guard holds it back.
type clock struct {
	timer *time.Timer
	ends  time.Time
}

func withClock(ctx context.Context, timeout time.Duration) (context.Context, *clock, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	timeout = orForever(timeout)
	c := &clock{time.AfterFunc(timeout, func() { cancel(errTimedOut) }), time.Now().Add(timeout)}
	return ctx, c, func() { c.timer.Stop(); cancel(nil) }
}

func (c *clock) pausedFor(wait func() error) error {
	left := time.Until(c.ends)
	c.timer.Stop()
	err := wait()
	c.ends = time.Now().Add(left)
	c.timer.Reset(left)
	return err
}

// tidying returns a context for work that must go on after ctx has ended.
func tidying(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), limit)
}

func orForever(d time.Duration) time.Duration {
	if d <= 0 {
		return forever
	}
	return d
}
