package interp

import (
	"cmp"
	"context"
	"mime"
	"path/filepath"
	"slices"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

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
	return slices.ContainsFunc(action.Steps, isSubmit)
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
