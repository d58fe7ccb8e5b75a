package store

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/awa-cli/awa/internal/fault"
)

// A Lock is a held file lock. It excludes other goroutines and processes,
// and the system releases it when its holder dies.
type Lock struct{ file *flock.Flock }

// Acquire takes the exclusive lock at path. It tries once even when wait is
// zero, and fails with lock_timeout when wait has passed.
func Acquire(ctx context.Context, path string, wait time.Duration) (*Lock, error) {
	return acquire(ctx, path, wait, (*flock.Flock).TryLock)
}

// AcquireShared is Acquire for a lock that many may hold at once.
func AcquireShared(ctx context.Context, path string, wait time.Duration) (*Lock, error) {
	return acquire(ctx, path, wait, (*flock.Flock).TryRLock)
}

// Release gives the lock up. It may be called twice, and on nil.
func (l *Lock) Release() {
	if l != nil {
		_ = l.file.Close()
	}
}

func acquire(ctx context.Context, path string, wait time.Duration, try func(*flock.Flock) (bool, error)) (*Lock, error) {
	if err := MkdirAll(filepath.Dir(path)); err != nil {
		return nil, err
	}
	file := flock.New(path, flock.SetPermissions(0o600))
	start := time.Now()
	for pause := time.Millisecond; ; pause = min(pause*2, 25*time.Millisecond) {
		held, err := try(file)
		if held {
			return &Lock{file}, nil
		}
		if err != nil {
			return nil, errors.Join(err, file.Close())
		}
		if time.Since(start) >= wait {
			return nil, fault.New(fault.LockTimeout, "another awa process still holds %s", filepath.Base(path)).
				WithFix("let it finish, or allow more time with --wait").At("lock")
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause):
		}
	}
}
