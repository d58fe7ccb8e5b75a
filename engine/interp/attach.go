package interp

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

// A File is one file to upload.
type File struct {
	Path string `json:"-"`
	Name string `json:"name"`
	Type string `json:"type"`
}

// StageUpload is the stage in which files are being uploaded.
const StageUpload = "upload"

func (s *Session) attach(ctx context.Context) error {
	a, files := s.recipe.Attach, s.ask.Files
	if a == nil {
		return nil
	}
	if err := s.clearChips(ctx, a); err != nil || len(files) == 0 {
		return err
	}
	s.enter(StageUpload, "uploading files")
	s.net.uploadState(true)
	for given := 0; given < len(files); {
		if err := s.steps(ctx, a.Open); fault.Is(err, fault.SelectorsStale) {
			return s.attachFault("offers no way to upload to this visitor")
		} else if err != nil {
			return err
		}
		n, err := s.upload(ctx, a.Input, files[given:])
		if err != nil {
			return err
		}
		given += n
		if err := s.uploaded(ctx, a, given); err != nil {
			return err
		}
		if a.Open != nil {
			if err := s.world.Press(ctx, "Escape"); err != nil {
				return err
			}
		}
	}
	return nil
}

// clearChips removes files that came back with a draft: they belong to another prompt.
func (s *Session) clearChips(ctx context.Context, a *dsl.Attach) error {
	if a.Chip == "" {
		return nil
	}
	chips := count(a.Chip)
	if err := s.glance(ctx, needs{chips}); err != nil {
		return err
	}
	for left := s.number(chips); left > 0; left = s.number(chips) {
		if a.Remove != "" {
			if chip, err := s.target(ctx, a.Chip, false); err == nil {
				_ = s.world.Hover(ctx, chip) // the remove control may show only then
			}
			_ = s.clickNow(ctx, a.Remove) // the count below decides
		}
		fewer, err := s.awaitFor(ctx, time.Second, needs{chips}, func() bool { return s.number(chips) < left })
		if err != nil {
			return err
		}
		if !fewer {
			return s.attachFault("holds a file from an earlier draft, which would go out with this prompt").
				WithFix("remove it by hand with awa login --site %s", s.recipe.ID)
		}
	}
	return nil
}

// upload gives files to an input that accepts them, and returns how many it took.
func (s *Session) upload(ctx context.Context, name dsl.Name, files []File) (int, error) {
	var input *struct {
		Ref      dom.Ref
		Multiple bool
	}
	start := time.Now()
	err := s.await(ctx, needs{count(name)}, func() (bool, error) {
		for _, batch := range [][]File{files, files[:1]} {
			if err := s.call(ctx, &input, "fileInput", name, batch); err != nil || input != nil {
				files = batch
				return true, err
			}
		}
		patience := staleAfter
		if s.number(count(name)) > 0 {
			patience = obstacleAfter
		}
		if s.lasted(s.idleFor(start), patience) {
			return false, s.attachFault("has no upload that takes " + files[0].Name)
		}
		return false, nil
	})
	if err != nil {
		return 0, err
	}
	if !s.recipe.Allows(s.seen.URL) {
		return 0, s.foreign()
	}
	if !input.Multiple {
		files = files[:1]
	}
	paths, types := make([]string, len(files)), make([]string, len(files))
	for i, f := range files {
		paths[i], types[i] = f.Path, f.Type
	}
	// Sites drop a file with no type, and the browser knows none for most source code.
	reader, err := s.world.Handle(ctx, "fileReader")
	if err == nil {
		err = proto.DOMSetFileInputFiles{Files: paths, ObjectID: reader}.Call(s.world.Page(ctx))
	}
	var given bool
	if err == nil {
		err = s.call(ctx, &given, "giveTyped", input.Ref, types)
	}
	if err == nil && !given {
		err = s.world.SetFiles(ctx, input.Ref, paths)
	}
	return len(files), err
}

// uploaded waits until the page holds n files and has sent them on.
func (s *Session) uploaded(ctx context.Context, a *dsl.Attach, n int) error {
	var resting, refused spell
	chips := count(a.Chip)
	return s.await(ctx, needs{chips}.and(a.Busy, a.Failed), func() (bool, error) {
		traffic := s.net.uploadState(false)
		busy := s.holds(a.Busy) || traffic.running > 0
		rest := resting.of(!busy)
		shown := a.Chip == "" || s.number(chips) == n
		// A failed request counts unless the page has made up for it.
		lost := traffic.failed > 0 && (traffic.done < n || a.Failed == nil)
		switch {
		case s.holds(a.Failed) || s.held(&refused, lost && !busy, retryGrace):
			return false, s.attachFault("failed to upload a file")
		case busy || lost:
			return false, nil
		case !shown && s.lasted(rest, staleAfter):
			return false, s.attachFault("does not show each file exactly once")
		case traffic.done >= n:
			return shown && s.lasted(rest, defaultStable), nil
		default:
			// A chip can come well before its upload starts, and some sites upload only on sending.
			return shown && s.lasted(rest, doubtStable/2), nil
		}
	})
}

func (s *Session) attachFault(what string) *fault.Error {
	return s.siteDid(fault.AttachmentFailed, what)
}
