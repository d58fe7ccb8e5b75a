package guard

import (
	"fmt"
	"os"
	"slices"
)

// The summary is a second, coarser copy of a state, kept in the name of an
// empty file, which outlives whatever truncates or overwrites contents. It
// knows how many sends there were but dates them all as the last one, so it
// can only be stricter than the state that it stands in for.
const (
	summaryPrefix = "summary1_" // the digit is the format's version
	summaryFormat = summaryPrefix + "%x_%x_%x_%x_%x_%x_%x_%x_%x_%x_%x"

	mostAssumed = 100_000 // sends that a repair will make up
)

func (st *state) summary() string {
	var last moment
	if n := len(st.Sends); n > 0 {
		last = st.Sends[n-1]
	}
	return fmt.Sprintf(summaryFormat, int64(st.Now), st.Clock.Boot, int64(st.Clock.Up), st.Clock.Wall, st.used(), int64(last), st.Draw,
		int64(st.Challenge.At), int64(st.Challenge.Reset), int64(st.Block.At), int64(st.Block.Reset))
}

// readSummary returns the state that the newest summary in dir implies, or
// nil if there is none.
func readSummary(dir string) *state {
	var newest *state
	entries, _ := os.ReadDir(dir) // no folder, no summary
	for _, e := range entries {
		var (
			st   = &state{mended: true}
			used uint
			last moment
		)
		_, err := fmt.Sscanf(e.Name(), summaryFormat, &st.Now, &st.Clock.Boot, &st.Clock.Up, &st.Clock.Wall, &used, &last, &st.Draw,
			&st.Challenge.At, &st.Challenge.Reset, &st.Block.At, &st.Block.Reset)
		if err == nil && (newest == nil || st.Now > newest.Now) {
			st.Sends = slices.Repeat([]moment{last}, int(min(used, mostAssumed)))
			newest = st
		}
	}
	return newest
}
