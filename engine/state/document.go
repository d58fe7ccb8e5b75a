package state

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/awa-cli/awa/internal/store"
)

const documentVersion = 1

// A Document is one small state file that several processes update.
type Document[T any] struct{ Path string }

// Load returns the content, which is zero for a missing or damaged file.
func (d Document[T]) Load() (T, error) {
	var v, zero T
	err := store.Load(d.Path, documentVersion, &v)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, store.ErrDamaged) {
		return zero, nil
	}
	return v, err
}

// Update changes the content under a lock. A damaged file is set aside, not overwritten.
func (d Document[T]) Update(ctx context.Context, change func(*T) error) error {
	lock, err := store.Acquire(ctx, d.Path+".lock", 5*time.Second)
	if err != nil {
		return err
	}
	defer lock.Release()
	var v T
	switch err := store.Load(d.Path, documentVersion, &v); {
	case errors.Is(err, store.ErrDamaged):
		v = *new(T)
		if err := os.Rename(d.Path, d.Path+".damaged"); err != nil {
			return err
		}
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := change(&v); err != nil {
		return err
	}
	return store.Save(d.Path, documentVersion, v)
}
