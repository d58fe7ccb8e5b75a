package interp

import (
	"context"
	"fmt"
	"time"

	"github.com/awa-cli/awa/dsl"
)

// listEnds is how long scrolling must bring nothing new for a list to count as ended.
const listEnds = 3 * time.Second

// listStalls is how long a list has to draw more rows before it is scrolled beyond its last.
const listStalls = time.Second

// A Row holds the fields of a collect step: strings, and booleans for exists.
type Row map[string]any

func (s *Session) collect(ctx context.Context, step *dsl.Collect) error {
	s.enter("collect", "reading")
	fields := map[string]any{}
	for name, f := range step.Fields {
		fields[name] = map[string]any{"css": f.CSS, "attr": f.Attr, "exists": f.Exists}
	}
	limit, scroll := s.args[step.Limit].(int)
	s.rows = []Row{}
	places := map[string]int{}
	grew := time.Now()
	idle := func() time.Duration { return min(time.Since(grew), s.net.idleFor(true)) }
	err := s.await(ctx, needs{count(step.Rows), textOf(step.Rows)}, func() (bool, error) {
		var read []Row
		var onward map[string]any
		if scroll {
			onward = map[string]any{"key": step.Key, "push": idle() >= listStalls || time.Since(grew) >= 2*listEnds}
		}
		if err := s.call(ctx, &read, "readRows", step.Rows, fields, step.Except, onward); err != nil {
			return false, err
		}
		for _, row := range read {
			key := finishRow(row, step)
			if at, seen := places[key]; seen {
				s.rows[at] = row // a row can be drawn before its content
			} else if key != "" {
				places[key], s.rows, grew = len(s.rows), append(s.rows, row), time.Now()
			}
		}
		if len(s.rows) == 0 {
			return false, s.missing(step.Rows, grew)
		}
		s.lookAgainIn(100 * time.Millisecond)
		return !scroll || len(s.rows) >= limit || s.lasted(idle(), listEnds), nil
	})
	if scroll {
		s.rows = s.rows[:min(len(s.rows), max(limit, 0))]
	}
	return err
}

// finishRow applies the fields' patterns, and returns what tells the row from others, or "" to skip it.
func finishRow(row Row, step *dsl.Collect) string {
	for name, f := range step.Fields {
		if text, ok := row[name].(string); ok && f.Match != "" {
			row[name] = ""
			if m := f.Match.Regexp().FindStringSubmatch(text); m != nil {
				row[name] = m[min(1, len(m)-1)]
			}
		}
	}
	if step.Key == "" {
		return fmt.Sprint(row)
	}
	return fmt.Sprint(row[step.Key])
}
