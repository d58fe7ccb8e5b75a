package guard

import (
	"hash/crc32"
	"sync"
	"time"
)

// A reading is the machine's clocks at one instant.
type reading struct {
	Boot uint32        `json:"boot"` // tells one boot from another; 0 if unknown
	Up   time.Duration `json:"up"`   // since boot, sleep included; nobody can set it
	Wall int64         `json:"wall"` // Unix nanoseconds
}

var thisBoot = sync.OnceValue(func() uint32 { return crc32.ChecksumIEEE([]byte(bootID())) })

func readClock() reading {
	r := reading{Wall: time.Now().UnixNano()}
	if up, ok := uptime(); ok {
		r.Boot, r.Up = thisBoot(), up
	}
	return r
}

// since returns the time that has passed from then to r, never less than
// zero. The wall clock counts only across a reboot, when nothing else knows
// how long the machine was off. If steady is false, later readings should be
// measured from r.
func (r reading) since(then reading) (elapsed time.Duration, steady bool) {
	if r.Boot != 0 && r.Boot == then.Boot && r.Up >= then.Up {
		return r.Up - then.Up, true
	}
	elapsed = time.Unix(0, r.Wall).Sub(time.Unix(0, then.Wall))
	// No rule looks back a year, and the cap keeps a wild date from overflowing.
	return min(max(elapsed, 0), 365*day), r.Boot == 0 && elapsed >= 0
}
