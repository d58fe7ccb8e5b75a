package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func digest(i int) string { return fmt.Sprintf("%064x", i) }

// age makes every file of the cache older by d.
func age(t *testing.T, c *Cache, d time.Duration) {
	t.Helper()
	files, err := os.ReadDir(c.dir)
	must(t, err)
	for _, f := range files {
		info, err := f.Info()
		must(t, err)
		must(t, os.Chtimes(filepath.Join(c.dir, f.Name()), time.Time{}, info.ModTime().Add(-d)))
	}
}

func onDisk(c *Cache) []string {
	files, _ := filepath.Glob(filepath.Join(c.dir, "*"+entrySuffix))
	return files
}

func TestCacheKeepsPrivateEntries(t *testing.T) {
	c := NewCache(filepath.Join(t.TempDir(), "cache"), time.Hour)
	var got string
	if stats, err := c.Stats(); err != nil || stats.Entries != 0 || c.Get(digest(1), &got) {
		t.Fatalf("a new cache: %+v, %v", stats, err)
	}
	must(t, c.Put(digest(1), "one"))
	must(t, c.Put(digest(2), "two"))
	if !c.Get(digest(1), &got) || got != "one" {
		t.Errorf("got %q", got)
	}
	for _, path := range append(onDisk(c), c.dir) {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	must(t, os.Truncate(onDisk(c)[0], 9))
	if c.Get(digest(1), &got) || c.Put("../up", "x") == nil {
		t.Error("a damaged entry or a path as a key was taken")
	}
	if n, err := c.Clear(); n != 2 || err != nil || len(onDisk(c)) != 0 {
		t.Errorf("cleared %d, %v", n, err)
	}
}

func TestCacheExpiresOnDisk(t *testing.T) {
	c := NewCache(t.TempDir(), time.Hour)
	var got int
	must(t, c.Put(digest(1), 1))
	age(t, c, 40*time.Minute)
	must(t, c.Put(digest(2), 2))
	for _, want := range []int{1, 0} {
		age(t, c, 40*time.Minute)
		if c.Get(digest(9), &got); len(onDisk(c)) != want {
			t.Errorf("left %v, want %d", onDisk(c), want)
		}
	}
	for _, d := range []time.Duration{time.Hour, -time.Hour} {
		must(t, c.Put(digest(3), 3))
		if age(t, c, d); c.Get(digest(3), &got) {
			t.Errorf("a hit at the age of %s", d)
		}
	}
	must(t, c.Put(digest(4), 4))
	must(t, NewCache(c.dir, 0).Put(digest(5), 5))
	if len(onDisk(c)) != 0 {
		t.Errorf("with the cache off: %v", onDisk(c))
	}
}

func TestCacheDropsTheOldestPastItsSize(t *testing.T) {
	c := NewCache(t.TempDir(), time.Hour)
	c.blocks = 32
	value := strings.Repeat("x", blockSize)
	for i := range 40 {
		must(t, c.Put(digest(i), value))
		age(t, c, time.Second)
		if n := len(onDisk(c)); n > 16 {
			t.Fatalf("%d entries of two blocks", n)
		}
	}
	if c.Get(digest(0), &value) || !c.Get(digest(30), &value) {
		t.Error("the wrong entries went")
	}
}

func BenchmarkCache(b *testing.B) {
	for _, n := range []int{10, 10_000} {
		c, value := NewCache(b.TempDir(), time.Hour), strings.Repeat("answer ", 200)
		for i := range n {
			must(b, c.Put(digest(i), value))
		}
		b.Run(fmt.Sprint("get/", n), func(b *testing.B) {
			for b.Loop() {
				c.Get(digest(1), &value)
			}
		})
		b.Run(fmt.Sprint("put/", n), func(b *testing.B) {
			for b.Loop() {
				must(b, c.Put(digest(1), value))
			}
		})
	}
}
