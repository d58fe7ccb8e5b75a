// Package bench times the built awa against stand-in sites, beside its peers.
// Its benchmarks check every answer that they time. To run them:
//
//	make bench                    # all, with the peers installed in bin/tools
//	make bench BENCH=Ask/short    # some, as by go test -bench
//	make bench BENCH_ROUNDS=1     # one round each, to see that they work
//
// Each benchmark takes a fixed number of rounds and reports their median, so
// go test needs -benchtime 1x. A figure in "x-ROW" or "ms-over-ROW" compares
// with an earlier row, and is left out when that row did not run.
package bench

import (
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/standin"
)

// Pause comes before each timed ask. Real asks lie further apart, and in this
// time the browser loads the spare page and falls idle.
const Pause = 700 * time.Millisecond

// Figures are what a round measured, by unit.
type Figures map[string]float64

// Millis returns a duration in milliseconds.
func Millis(d time.Duration) float64 { return d.Seconds() * 1000 }

// Took returns the figures of a round that measured one duration.
func Took(d time.Duration) Figures { return Figures{"ms": Millis(d)} }

// Measure runs so many rounds, or BENCH_ROUNDS, then reports and returns the
// median of each figure.
func Measure(b *testing.B, rounds int, round func() Figures) Figures {
	b.Helper()
	if n, err := strconv.Atoi(os.Getenv("BENCH_ROUNDS")); err == nil && n > 0 {
		rounds = n
	}
	samples := map[string][]float64{}
	for b.Loop() {
		for range rounds {
			for unit, value := range round() {
				samples[unit] = append(samples[unit], value)
			}
		}
	}
	b.ReportMetric(0, "ns/op") // hides it: it would count the pauses and the site's time
	medians := Figures{}
	for unit, values := range samples {
		slices.Sort(values)
		medians[unit] = (values[(len(values)-1)/2] + values[len(values)/2]) / 2
		b.ReportMetric(medians[unit], unit)
	}
	return medians
}

// Ratio reports how many times as long one row took as another, if both ran.
func Ratio(b *testing.B, unit string, row, other Figures) {
	if row["ms"] > 0 && other["ms"] > 0 {
		b.ReportMetric(row["ms"]/other["ms"], unit)
	}
}

// Excess reports how much longer one row took than another, if both ran.
func Excess(b *testing.B, unit string, row, other Figures) {
	if row["ms"] > 0 && other["ms"] > 0 {
		b.ReportMetric(row["ms"]-other["ms"], unit)
	}
}

// Added returns the time that the site's latest ask added to the site's own:
// from its start until the site had the prompt, and from the last word on the
// page until its end.
func Added(b *testing.B, site *standin.Site, started, ended time.Time) Figures {
	b.Helper()
	n := len(site.Prompts())
	if n == 0 || site.AwaitPrompt(b, n).Received.Before(started) {
		b.Fatalf("%s was not asked", site.Name)
	}
	p := site.AwaitPainted(b, n)
	before, after := Millis(p.Received.Sub(started)), Millis(ended.Sub(p.Painted))
	return Figures{"ms": before + after, "ms-to-send": before, "ms-to-finish": after}
}
