//go:build !linux && !darwin && !windows

package guard

import "time"

func bootID() string { return "" }

func uptime() (time.Duration, bool) { return 0, false }
