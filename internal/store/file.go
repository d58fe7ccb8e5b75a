// Package store keeps awa's state in private, versioned files that are
// replaced atomically, under locks that the system releases.
package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/awa-cli/awa/internal/fault"
)

// TempPrefix starts the name of a file that is being written. A process that
// is killed in mid-write leaves one behind.
const TempPrefix = ".tmp-"

// ErrDamaged marks a file that exists but is not what Save wrote.
var ErrDamaged = errors.New("damaged state file")

// MkdirAll creates a folder, and its parents, for the owner alone.
func MkdirAll(dir string) error { return os.MkdirAll(dir, 0o700) }

// WriteFile replaces path with an owner-only file that holds data. Readers
// see the old content or the new, also after a power cut.
func WriteFile(path string, data []byte) error { return replace(path, data, true) }

func replace(path string, data []byte, durable bool) error {
	dir := filepath.Dir(path)
	if err := MkdirAll(dir); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, TempPrefix+"*")
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err == nil && durable {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}

type envelope[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// Save writes v as JSON under a format version, as WriteFile does.
func Save(path string, version int, v any) error { return save(path, version, v, true) }

// SaveQuick is Save without waiting for the disk. The file survives a killed
// process; after a power cut Load may find it damaged.
func SaveQuick(path string, version int, v any) error { return save(path, version, v, false) }

func save(path string, version int, v any, durable bool) error {
	data, err := json.Marshal(envelope[any]{version, v})
	if err != nil {
		return err
	}
	return replace(path, data, durable)
}

// Load reads what Save wrote into v. The error matches fs.ErrNotExist for a
// missing file and ErrDamaged for an unreadable one, of which v may then hold
// a part. A file from a later awa is a fault.Error: callers must leave such a
// file alone.
func Load(path string, version int, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	// The usual file is decoded in place, since unwrapping it first takes as long again.
	body, current := bytes.CutPrefix(data, fmt.Appendf(nil, `{"version":%d,"data":`, version))
	if body, whole := bytes.CutSuffix(body, []byte("}")); current && whole && json.Unmarshal(body, v) == nil {
		return nil
	}
	var e envelope[json.RawMessage]
	if json.Unmarshal(data, &e) != nil || e.Version < 1 {
		return fmt.Errorf("%w: %s", ErrDamaged, path)
	}
	if e.Version > version {
		return fault.New(fault.InvalidInput, "%s has format version %d, and this awa reads up to %d", path, e.Version, version).
			WithFix("update awa")
	}
	if json.Unmarshal(e.Data, v) != nil {
		return fmt.Errorf("%w: %s", ErrDamaged, path)
	}
	return nil
}
