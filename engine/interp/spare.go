package interp

import (
	"context"
	"time"

	"github.com/awa-cli/awa/sites"
)

// Preload starts to load address in place of the finished chat, for the next
// ask, and does not wait for the site. It returns a name for the document
// that is being left, which Preloaded takes.
func (s *Session) Preload(ctx context.Context, address string) (string, error) {
	ctx, release := s.bind(ctx)
	defer release()
	var left string
	if err := s.call(ctx, &left, "restart", address); err != nil {
		return "", err
	}
	if !sites.Embedded(s.recipe) {
		return left, nil
	}
	// Nobody else would serve it.
	s.gates = nil
	_, err := s.awaitFor(ctx, time.Second, nil, func() bool { return s.seen.Document != left })
	return left, err
}

// Preloaded reports whether the page is a new one that is ready, or may yet
// become so. It waits for a load that is under way.
func (s *Session) Preloaded(ctx context.Context, left string) bool {
	ctx, release := s.bind(ctx)
	defer release()
	gates := s.gates
	defer func() { s.gates = gates }()
	s.gates = nil
	fresh, err := s.awaitFor(ctx, obstacleAfter, nil, func() bool { return s.seen.Document != left })
	return err == nil && fresh && s.recipe.Allows(s.seen.URL) && (s.seen.Editable || s.seen.Loaded.duration() < 2*time.Second)
}
