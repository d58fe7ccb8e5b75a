package batch

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/store"
)

const recordVersion = 1

// Retention is how long an unfinished batch is remembered after its last
// run. Jobs alone would not do: a file larger than the quota takes days.
const Retention = 7 * 24 * time.Hour

// A record is what is known of one item. It is written before the item is
// asked, and expires Retention after its file's modification time.
type record struct {
	Job string `json:"job"`
	// Result is set once the prompt may have reached the site. While it names
	// a job, that job may still hold a better one.
	Result *engine.Result `json:"result,omitempty"`
}

// A journal is the folder that holds the records of all batches.
type journal string

func openJournal(stateDir string) journal { return journal(filepath.Join(stateDir, "batches")) }

func (j journal) path(key string) string { return filepath.Join(string(j), key+".json") }

// load returns an empty record for an item never asked.
func (j journal) load(key string) (r record, err error) {
	err = store.Load(j.path(key), recordVersion, &r)
	if errors.Is(err, store.ErrDamaged) {
		return r, ways.Invalid("the record of what this batch has sent is unreadable: %w", err).
			WithFix("delete that file to ask its line again, or add --restart to ask every line again")
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return r, err
}

func (j journal) save(key string, r record) error { return store.Save(j.path(key), recordVersion, r) }

// claim returns the item's record, with a new job if it has none or has the
// spent one. Two runs at once get the same job, and so send one prompt.
func (j journal) claim(ctx context.Context, key, spent string) (record, error) {
	lock, err := store.Acquire(ctx, string(j)+".lock", time.Minute)
	if err != nil {
		return record{}, err
	}
	defer lock.Release()
	r, err := j.load(key)
	if err != nil || r.Job != "" && r.Job != spent {
		return r, err
	}
	id := make([]byte, 8)
	_, _ = rand.Read(id) // never fails
	r = record{Job: hex.EncodeToString(id)}
	return r, j.save(key, r)
}

// keep makes a record, if there is one, expire after d.
func (j journal) keep(key string, d time.Duration) {
	_ = os.Chtimes(j.path(key), time.Time{}, time.Now().Add(d-Retention))
}

// Tidy is Sweep, at most once in a while.
func Tidy(stateDir string) {
	if state.Due(string(openJournal(stateDir)), 10*time.Minute) {
		Sweep(stateDir)
	}
}

// Sweep deletes the expired records of every batch, and no other file.
func Sweep(stateDir string) {
	dir := string(openJournal(stateDir))
	entries, _ := os.ReadDir(dir)
	own := regexp.MustCompile(`^([0-9a-f]{32}-\d+\.json$|` + regexp.QuoteMeta(store.TempPrefix) + `)`)
	for _, entry := range entries {
		if !own.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > Retention {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// keys names each item by what it asks and not by its line, so that editing
// other lines changes nothing. Identical lines are told apart by their order.
func keys(o Options, items []Item) []string {
	scope := o.Source + "\x00" + o.Config.Profile + "\x00" + o.Config.Browser.ProfileDir
	names := make([]string, len(items))
	seen, digests := map[[sha256.Size]byte]int{}, map[string]string{}
	for i, item := range items {
		r := item.Request
		identity := []any{scope, cmp.Or(r.Site, o.Config.Site), r.Prompt, r.Model, r.Think, r.Search, r.Saved, r.Name, r.Resume, r.Keep, r.Reuse}
		for _, path := range r.Attach {
			if digests[path] == "" {
				digests[path] = digest(path)
			}
			identity = append(identity, path, digests[path])
		}
		data, _ := json.Marshal(identity) // strings and booleans cannot fail
		sum := sha256.Sum256(data)
		names[i] = fmt.Sprintf("%x-%d", sum[:16], seen[sum])
		seen[sum]++
	}
	return names
}

// digest leaves the complaint about an unusable file to the ask.
func digest(path string) string {
	hash := sha256.New()
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() <= engine.MaxAttachmentBytes {
		if f, err := os.Open(path); err == nil {
			defer f.Close()
			_, _ = io.Copy(hash, f)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
