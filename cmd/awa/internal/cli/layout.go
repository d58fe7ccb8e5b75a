package cli

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/awa-cli/awa/internal/text"
)

// table writes rows in aligned columns.
func table(w io.Writer, rows [][]string) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = text.Clip(cell, math.MaxInt) // on one line, but whole
		}
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	_ = columns.Flush()
}

// count returns a phrase such as "1 job" or "3 jobs".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// roughly rounds a duration up to what a person wants to read.
func roughly(d time.Duration) string {
	unit := time.Second
	if d > 10*time.Minute {
		unit = time.Minute
	}
	return text.Duration((max(d, 0) + unit - 1).Truncate(unit))
}

// fields writes pairs of a label and a value, leaving out empty values.
func fields(w io.Writer, pairs ...string) {
	var rows [][]string
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			rows = append(rows, []string{pair[0] + ":", pair[1]})
		}
	}
	table(w, rows)
}

// ago says how long ago something happened.
func ago(t time.Time) string {
	if days := int(time.Since(t).Hours() / 24); days >= 2 {
		return count(days, "day") + " ago"
	}
	return roughly(time.Since(t)) + " ago"
}
