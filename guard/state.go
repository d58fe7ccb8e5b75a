package guard

import (
	"context"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

const (
	stateVersion = 1
	stateFile    = "state.json"
	lockFile     = "state.lock"
	ticketPrefix = "ticket-"

	// leastLockWait lets a burst of callers through even with --wait 0.
	leastLockWait = 5 * time.Second
)

// A moment is a point on a site's own timeline, which starts at 1 and only
// moves forward, whatever the wall clock does.
type moment = time.Duration

// A state is what is known of one site. It records events, not deadlines, so
// a change of Limits applies at once.
type state struct {
	Now       moment   `json:"now"`
	Clock     reading  `json:"clock"` // the machine's clocks at Now
	Sends     []moment `json:"sends"` // oldest first
	Draw      uint64   `json:"draw"`  // seeds the jitter after the last send
	Queue     []ticket `json:"queue"`
	Challenge trip     `json:"challenge"`
	Block     trip     `json:"block"`

	site, dir string
	mended    bool // holds a repair that must be saved for time to run on from it
}

// A ticket stands for as long as its holder keeps its file locked.
type ticket struct {
	ID  string `json:"id"`
	Due moment `json:"due"`
}

type trip struct {
	At    moment        `json:"at"`
	Reset time.Duration `json:"reset"` // 0 unless the site named a time
}

// sealed catches damage that leaves the JSON valid.
type sealed struct {
	Sum   uint32          `json:"sum"`
	State json.RawMessage `json:"state"`
}

func (st *state) used() int {
	first, _ := slices.BinarySearch(st.Sends, st.Now-day+1)
	return len(st.Sends) - first
}

func (st *state) wallTime(m moment) time.Time { return time.Unix(0, st.Clock.Wall).Add(m - st.Now) }

func (st *state) ticketPath(id string) string { return filepath.Join(st.dir, ticketPrefix+id) }

// view returns the site's state. It takes no lock unless there is a repair
// to save, or on Windows, where an open file cannot be replaced.
func (g *Guard) view(ctx context.Context, site string) (st *state, err error) {
	if runtime.GOOS != "windows" {
		if st, err = g.load(site); err != nil || !st.mended {
			return st, err
		}
	}
	err = g.update(ctx, site, 0, func(locked *state) (bool, error) {
		st = locked
		return false, nil
	})
	return st, err
}

// update calls change under the site's lock, and saves the state if change
// succeeds and reports that it altered it.
func (g *Guard) update(ctx context.Context, site string, wait time.Duration, change func(*state) (bool, error)) error {
	dir, err := g.folder(site)
	if err != nil {
		return err
	}
	lock, err := store.Acquire(ctx, filepath.Join(dir, lockFile), max(wait, leastLockWait))
	if err != nil {
		return fault.From(err)
	}
	defer lock.Release()
	st, err := g.load(site)
	if err != nil {
		return err
	}
	changed, err := change(st)
	if changed && err == nil || st.mended {
		if err := st.save(); err != nil {
			return fault.From(err)
		}
	}
	if err != nil {
		return fault.From(err)
	}
	return nil
}

func (g *Guard) folder(site string) (string, error) {
	if !filepath.IsLocal(site) || filepath.Base(site) != site || site == "." {
		return "", fault.New(fault.InvalidInput, "%q is not a site id", site).WithFix("awa sites")
	}
	return filepath.Join(g.dir, site), nil
}

// load reads the site's state and brings it up to the present.
func (g *Guard) load(site string) (*state, error) {
	dir, err := g.folder(site)
	if err != nil {
		return nil, err
	}
	st, err := readState(dir)
	// The clock is read second, so that it is never behind the file.
	now := g.clock()
	if damaged := errors.Is(err, store.ErrDamaged); damaged || errors.Is(err, fs.ErrNotExist) {
		if st = readSummary(dir); st == nil {
			st = &state{Now: 1, Clock: now, Draw: rand.Uint64(), mended: damaged} //nolint:gosec // spacing, not secrecy
			if damaged {
				// Nothing says what was sent, so assume the most.
				st.Sends = slices.Repeat([]moment{st.Now}, min(max(g.limits.Daily, 1), mostAssumed))
			}
		}
	} else if err != nil {
		return nil, fault.From(err)
	}
	elapsed, steady := now.since(st.Clock)
	st.site, st.dir, st.Clock = site, dir, now
	st.Now += elapsed
	st.mended = st.mended || !steady
	st.Sends = st.Sends[max(len(st.Sends)-max(st.used(), g.limits.CooldownEvery, 1), 0):]
	st.Queue = slices.DeleteFunc(st.Queue, func(t ticket) bool {
		return st.Now > t.Due+lapse || !held(st.ticketPath(t.ID))
	})
	return st, nil
}

func readState(dir string) (*state, error) {
	var file sealed
	if err := store.Load(filepath.Join(dir, stateFile), stateVersion, &file); err != nil {
		return nil, err
	}
	st := new(state)
	if crc32.ChecksumIEEE(file.State) != file.Sum || json.Unmarshal(file.State, st) != nil {
		return nil, store.ErrDamaged
	}
	return st, nil
}

// held reports whether a ticket's holder lives. It asks the lock, not a
// process id, which a sandbox may hide and the system may reuse.
func held(path string) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	lock, err := store.AcquireShared(context.Background(), path, 0)
	lock.Release()
	return err != nil
}

// save needs the site's lock. It does not wait for the disk: the summary
// stands in for a file that a power cut damages.
func (st *state) save() error {
	data, err := json.Marshal(st)
	if err != nil {
		return err
	}
	if err := store.SaveQuick(filepath.Join(st.dir, stateFile), stateVersion, sealed{crc32.ChecksumIEEE(data), data}); err != nil {
		return err
	}
	summary := st.summary()
	if err := os.WriteFile(filepath.Join(st.dir, summary), nil, 0o600); err != nil {
		return err
	}
	keep := map[string]bool{summary: true}
	for _, t := range st.Queue {
		keep[ticketPrefix+t.ID] = true
	}
	entries, err := os.ReadDir(st.dir)
	for _, e := range entries {
		name := e.Name()
		if !keep[name] && (strings.HasPrefix(name, summaryPrefix) || strings.HasPrefix(name, ticketPrefix) || strings.HasPrefix(name, store.TempPrefix)) {
			_ = os.Remove(filepath.Join(st.dir, name)) // tried again at the next save
		}
	}
	return err
}
