// Package state holds what the engine remembers between commands: jobs,
// windows that stay open, conversations, changed settings and checks.
package state

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/awa-cli/awa/internal/store"
)

const jobVersion = 1

// Jobs is the folder of job records. Beside ID.json lie ID.lock and the
// notes ID.wanted, ID.named and ID.cancel; live/KEY.ID lists the jobs that have a
// window or an outcome that nobody has taken, so that an ask never has to
// read the rest.
type Jobs struct{ Dir string }

func (s Jobs) path(id, ext string) string { return filepath.Join(s.Dir, id+"."+ext) }

func (s Jobs) livePath(j *Job) string { return filepath.Join(s.Dir, "live", j.Key+"."+j.ID) }

// Lock takes a job's lock, which need not have a record yet.
func (s Jobs) Lock(ctx context.Context, id string, wait time.Duration) (*store.Lock, error) {
	return store.Acquire(ctx, s.path(id, "lock"), wait)
}

// Load returns a job, or nil if there is none or it is damaged.
func (s Jobs) Load(id string) (*Job, error) {
	var j Job
	err := store.Load(s.path(id, "json"), jobVersion, &j)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, store.ErrDamaged) || err == nil && j.ID != id {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	j.Named = j.Named || j.Result == nil && s.Noted(id, Named)
	return &j, nil
}

// Save writes a job. Its window dies with the machine, so only an answer
// that someone will come back for waits for the disk.
func (s Jobs) Save(j *Job) error {
	if j.Named && j.Result != nil {
		return store.Save(s.path(j.ID, "json"), jobVersion, j)
	}
	return store.SaveQuick(s.path(j.ID, "json"), jobVersion, j)
}

// Enter lists j as live, unless join accepts a live job with the same key:
// then it returns that job's id, and the job is kept for the caller to read.
func (s Jobs) Enter(ctx context.Context, j *Job, join func(id string) bool) (string, error) {
	lock, err := s.lockIndex(ctx)
	if err != nil {
		return "", err
	}
	defer lock.Release()
	for _, live := range s.Live() {
		if live.Key == j.Key && live.ID != j.ID && join(live.ID) {
			return live.ID, s.Note(live.ID, Wanted)
		}
	}
	if err := s.Save(j); err != nil {
		return "", err
	}
	if err := store.MkdirAll(filepath.Dir(s.livePath(j))); err != nil {
		return "", err
	}
	return "", os.WriteFile(s.livePath(j), nil, 0o600)
}

// Claim makes sure that a job's outcome will be kept, and reports false if it is too late for that.
func (s Jobs) Claim(ctx context.Context, id string) (bool, error) {
	lock, err := s.lockIndex(ctx)
	if err != nil {
		return false, err
	}
	defer lock.Release()
	if j, err := s.Load(id); j == nil || err != nil {
		return false, err
	}
	return true, s.Note(id, Named)
}

// Finish is Leave for a job that has ended. If nobody has come to want the
// job, it deletes the record and returns false.
func (s Jobs) Finish(j *Job) bool {
	lock, _ := s.lockIndex(context.Background()) // as in Leave
	defer lock.Release()
	_ = os.Remove(s.livePath(j))
	if j.Named = j.Named || s.Noted(j.ID, Named); j.Named || s.Noted(j.ID, Wanted) {
		return true
	}
	_ = os.Remove(s.path(j.ID, "json"))
	return false
}

// Leave takes j off the live list, so that no identical ask joins it.
func (s Jobs) Leave(j *Job) {
	// Without the lock, the worst is that a newcomer finds no record and asks for itself.
	lock, _ := s.lockIndex(context.Background())
	defer lock.Release()
	_ = os.Remove(s.livePath(j))
}

func (s Jobs) lockIndex(ctx context.Context) (*store.Lock, error) {
	return store.Acquire(ctx, filepath.Join(s.Dir, "live.lock"), 5*time.Second)
}

// Live returns the ids and keys of the live jobs.
func (s Jobs) Live() []Job {
	entries, _ := os.ReadDir(filepath.Join(s.Dir, "live"))
	var jobs []Job
	for _, entry := range entries {
		if key, id, ok := strings.Cut(entry.Name(), "."); ok && ValidID(id) {
			jobs = append(jobs, Job{ID: id, Key: key})
		}
	}
	return jobs
}

// A Note is a message to the process that holds a job.
type Note string

// The notes.
const (
	Wanted Note = "wanted" // keep the record: someone waits for its outcome
	Named  Note = "named"  // keep it until it expires: its id has been given out
	Cancel Note = "cancel" // stop
)

// recordExts are the endings of a job's files, apart from its lock.
var recordExts = []string{"json", string(Wanted), string(Named), string(Cancel)}

// Note leaves a note on a job.
func (s Jobs) Note(id string, note Note) error {
	return os.WriteFile(s.path(id, string(note)), nil, 0o600)
}

// Noted reports whether a job has the note.
func (s Jobs) Noted(id string, note Note) bool {
	_, err := os.Stat(s.path(id, string(note)))
	return err == nil
}

// Unnote takes a note back.
func (s Jobs) Unnote(id string, note Note) { _ = os.Remove(s.path(id, string(note))) }

// Delete removes a job that the caller has locked and that has left the live
// list. Its lock file goes too, unless someone may be waiting on it.
func (s Jobs) Delete(j *Job, lock *store.Lock) {
	for _, ext := range recordExts {
		_ = os.Remove(s.path(j.ID, ext))
	}
	lock.Release()
	if !j.Named || time.Now().After(j.Expires) {
		_ = os.Remove(s.path(j.ID, "lock"))
	}
}

// All returns every job, and the paths of the files that belong to none and are older than age.
func (s Jobs) All(age time.Duration) (jobs []*Job, litter []string, err error) {
	entries, err := os.ReadDir(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	var ids []string
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), ".json"); ok && ValidID(id) {
			ids = append(ids, id)
		}
	}
	known := map[string]bool{}
	loaded, failures := s.loadEach(ids)
	for i, j := range loaded {
		// One that cannot be read just now, or comes from a later awa, is not litter.
		known[ids[i]] = j != nil || failures[i] != nil
		if j != nil {
			jobs = append(jobs, j)
		}
	}
	for _, entry := range entries {
		id, ext, _ := strings.Cut(entry.Name(), ".")
		ofJob := ValidID(id) && (ext == "lock" || slices.Contains(recordExts, ext))
		if known[id] || !ofJob && !strings.HasPrefix(entry.Name(), store.TempPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > age {
			litter = append(litter, filepath.Join(s.Dir, entry.Name()))
		}
	}
	return jobs, litter, err
}

// loadEach is Load for many jobs, on every core: each holds a whole answer to decode.
func (s Jobs) loadEach(ids []string) ([]*Job, []error) {
	jobs, failures := make([]*Job, len(ids)), make([]error, len(ids))
	var loading sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), len(ids))
	for first := range workers {
		loading.Go(func() {
			for i := first; i < len(ids); i += workers {
				jobs[i], failures[i] = s.Load(ids[i])
			}
		})
	}
	loading.Wait()
	return jobs, failures
}

// Due reports whether a folder has gone unswept for every, and if so restarts that time.
func Due(dir string, every time.Duration) bool {
	stamp := filepath.Join(dir, "swept")
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < every {
		return false
	}
	return os.WriteFile(stamp, []byte{'\n'}, 0o600) == nil
}
