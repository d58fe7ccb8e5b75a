package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/awa-cli/awa/engine"
)

// watchSignals returns a context that a signal cancels. An interrupt is a
// person giving up. The other signals come from a caller that may retry, so
// they leave a sent ask to be collected.
func watchSignals(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		select {
		case received := <-signals:
			if received == os.Interrupt {
				cancel(nil)
			} else {
				cancel(engine.ErrLeave)
			}
			// A later signal kills at once. One that follows closely does not:
			// wrappers often signal both the process and its group.
			time.AfterFunc(time.Second, func() { signal.Stop(signals) })
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}
