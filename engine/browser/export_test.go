package browser

import "time"

// Impatient shortens the bounds on starting and stopping.
func Impatient(o Options, limit time.Duration) Options {
	o.patience = limit
	return o
}
