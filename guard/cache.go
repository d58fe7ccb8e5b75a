package guard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

const (
	cacheVersion = 1
	entrySuffix  = ".json"

	// The cache holds cacheBlocks blocks, 256 MB. An entry takes at least
	// one, which bounds their number too.
	blockSize   = 16 << 10
	cacheBlocks = 16 << 10

	// Two marker files say when a sweep is worth its cost, so that each entry
	// is looked at a bounded number of times in its life.
	oldestFile  = "oldest"  // as old as the oldest entry
	writtenFile = "written" // one byte for each block written since the last sweep
)

// A Cache keeps values for a while, each in a private file whose time says
// how old it is. Using it also deletes what has expired and, past its size,
// the oldest. It is safe for concurrent use, across processes too.
type Cache struct {
	dir    string
	ttl    time.Duration
	blocks int64
}

// CacheStats describes the entries that have not expired.
type CacheStats struct {
	Entries int    `json:"entries"`
	Bytes   int64  `json:"bytes"`
	TTLMs   int64  `json:"ttlMs"`
	Dir     string `json:"dir"`
}

// NewCache returns the cache in dir. It touches no file. With a ttl of zero
// the cache keeps nothing.
func NewCache(dir string, ttl time.Duration) *Cache {
	return &Cache{dir: dir, ttl: ttl, blocks: cacheBlocks}
}

// Get decodes the entry for key, a hex digest, into v. A missing, expired or
// damaged entry is a miss.
func (c *Cache) Get(key string, v any) bool {
	c.Tidy()
	if !isDigest(key) {
		return false
	}
	path := filepath.Join(c.dir, key+entrySuffix)
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	if expired(info, c.ttl) {
		_ = os.Remove(path) // the next sweep tries again
		return false
	}
	return store.Load(path, cacheVersion, v) == nil
}

// Put stores v as JSON under key, a hex digest.
func (c *Cache) Put(key string, v any) error {
	if !isDigest(key) {
		return fault.From(errors.New("a cache key must be a hex digest"))
	}
	c.Tidy()
	if c.ttl <= 0 {
		return nil
	}
	if err := c.put(filepath.Join(c.dir, key+entrySuffix), v); err != nil {
		return fault.From(err)
	}
	return nil
}

func (c *Cache) put(path string, v any) error {
	if err := store.SaveQuick(path, cacheVersion, v); err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return ignoreMissing(err) // cleared meanwhile
	}
	if _, err := c.mark(oldestFile, 0); err != nil {
		return err
	}
	written, err := c.mark(writtenFile, blocksOf(info))
	if err == nil && written > c.blocks/8 {
		_, _, err = c.sweep(c.ttl)
	}
	return err
}

// Tidy deletes expired entries once the oldest is a tenth past its time, and
// otherwise costs one stat. Get and Put call it.
func (c *Cache) Tidy() {
	if info, err := os.Stat(filepath.Join(c.dir, oldestFile)); err == nil && expired(info, c.ttl+c.ttl/10) {
		_, _, _ = c.sweep(c.ttl) // an ask must not fail for it; Stats reports the error
	}
}

// Stats deletes what has expired and describes the rest.
func (c *Cache) Stats() (CacheStats, error) {
	stats, _, err := c.sweep(c.ttl)
	if err != nil {
		return stats, fault.From(err)
	}
	return stats, nil
}

// Clear deletes every entry and returns how many there were.
func (c *Cache) Clear() (int, error) {
	_, removed, err := c.sweep(0)
	if err != nil {
		return removed, fault.From(err)
	}
	return removed, nil
}

// sweep keeps the newest entries that are younger than ttl and fit.
func (c *Cache) sweep(ttl time.Duration) (kept CacheStats, removed int, err error) {
	kept = CacheStats{TTLMs: c.ttl.Milliseconds(), Dir: c.dir}
	remove := func(name string) bool {
		failure := os.Remove(filepath.Join(c.dir, name))
		if err == nil {
			err = ignoreMissing(failure)
		}
		return failure == nil
	}
	// The markers go first, so that a Put that the listing misses sets them anew.
	remove(oldestFile)
	remove(writtenFile)
	files, failure := os.ReadDir(c.dir)
	if failure != nil {
		return kept, 0, ignoreMissing(failure)
	}
	var entries []fs.FileInfo
	for _, f := range files {
		info, failure := f.Info()
		key, named := strings.CutSuffix(f.Name(), entrySuffix)
		switch {
		case failure != nil: // deleted meanwhile
		case named && isDigest(key):
			entries = append(entries, info)
		case strings.HasPrefix(f.Name(), store.TempPrefix) && expired(info, time.Minute):
			remove(f.Name())
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var oldest time.Time
	room := c.blocks - c.blocks/8 // the rest is for what is written before the next sweep
	for _, e := range entries {
		if size := blocksOf(e); size <= room && !expired(e, ttl) {
			room, oldest = room-size, e.ModTime()
			kept.Entries++
			kept.Bytes += e.Size()
		} else if remove(e.Name()) {
			removed++
		}
	}
	if kept.Entries > 0 {
		_, failure = c.mark(oldestFile, 0)
		err = errors.Join(err, failure, ignoreMissing(os.Chtimes(filepath.Join(c.dir, oldestFile), oldest, oldest)))
	}
	return kept, removed, err
}

// mark creates a marker file if need be, adds n bytes and returns its size.
func (c *Cache) mark(name string, n int64) (size int64, err error) {
	f, err := os.OpenFile(filepath.Join(c.dir, name), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	if n == 0 {
		return 0, nil
	}
	if _, err := f.Write(make([]byte, n)); err != nil {
		return 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// expired also holds for a file from the future, whose age is unknown since
// the clock was set back.
func expired(info fs.FileInfo, ttl time.Duration) bool {
	age := time.Since(info.ModTime())
	return ttl <= 0 || age >= ttl || age < -time.Minute
}

func blocksOf(info fs.FileInfo) int64 { return info.Size()/blockSize + 1 }

func isDigest(key string) bool {
	return len(key) >= 32 && len(key) <= 128 && strings.Trim(key, "0123456789abcdefABCDEF") == ""
}

func ignoreMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
