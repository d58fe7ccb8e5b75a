package interp

import (
	"cmp"
	"context"
	"fmt"
	"mime"
	"path/filepath"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

// listEnds is how long scrolling must bring nothing new for a list to count as ended.
const listEnds = 3 * time.Second

// A Row holds the fields of a collect step: strings, and booleans for exists.
type Row map[string]any

// Act runs an action, and returns what its last collect step read. args holds
// every declared argument. Of hooks, only OnStage and BeforeSend are used.
func (s *Session) Act(ctx context.Context, action *dsl.Action, args map[string]any, hooks Ask) ([]Row, error) {
	s.action, s.args, s.ask = action, args, hooks
	ctx, release := s.bind(ctx)
	defer release()
	if err := s.steps(ctx, action.Steps); err != nil {
		return nil, s.failure(ctx, err)
	}
	return s.rows, nil
}

// Submits reports whether an action has a submit step, at which BeforeSend is called.
func Submits(action *dsl.Action) bool {
	return slices.ContainsFunc(action.Steps, func(step dsl.Step) bool { return step.Submit != nil })
}

// needsProof reports whether only the recipe's own proof shows a sending: a
// request that has left is not yet a post.
func (s *Session) needsProof() bool {
	return s.action != nil && (!Submits(s.action) || slices.ContainsFunc(s.action.Steps, func(step dsl.Step) bool {
		return step.Submit != nil && step.Submit.Proof != nil
	}))
}

// noteEffect owns up that in an action which publishes with no submit step, any input may be what does it.
func (s *Session) noteEffect(step dsl.Step) {
	if s.action != nil && s.action.Publishes && !Submits(s.action) && (step.Click != "" || step.Press != "") {
		s.sent = fault.SentUnknown
	}
}

func (s *Session) uploadArg(ctx context.Context, step *dsl.Upload) error {
	path, _ := s.args[step.Arg].(string)
	if path == "" {
		return nil
	}
	s.enter(StageUpload, "uploading a file")
	s.net.uploadState(true)
	file := File{Path: path, Name: filepath.Base(path), Type: cmp.Or(mime.TypeByExtension(filepath.Ext(path)), "application/octet-stream")}
	if _, err := s.upload(ctx, step.Input, []File{file}); err != nil {
		return err
	}
	return s.uploaded(ctx, &dsl.Attach{}, 1)
}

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
	err := s.await(ctx, needs{count(step.Rows), textOf(step.Rows)}, func() (bool, error) {
		var read []Row
		if err := s.call(ctx, &read, "readRows", step.Rows, fields, step.Except, scroll); err != nil {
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
		return !scroll || len(s.rows) >= limit || s.lasted(min(time.Since(grew), s.net.idleFor(true)), listEnds), nil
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
