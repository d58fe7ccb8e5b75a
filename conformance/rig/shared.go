package rig

import (
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/awa-cli/awa/conformance/standin"
)

const (
	// sharedBrowsers is how many tests can use one site at the same time.
	sharedBrowsers = 3
	// parallelTests exceeds the cores, because most tests wait on a staged page.
	parallelTests = "6"
)

// A lease is one host of one shared rig.
type lease struct {
	rig  int
	host string
}

var pool = struct {
	*sync.Cond
	rigs  [sharedBrowsers]*Rig
	taken map[lease]bool
}{Cond: sync.NewCond(&sync.Mutex{}), taken: map[lease]bool{}}

// Shared lends a test one site, freshly reset, of a rig that other tests are
// using for other sites. That saves starting a browser. The test must leave the
// home's files and the browser alone, and must not repeat another test's
// prompt: see Prompt. The cache is off. The package's TestMain must call Main.
func Shared(t testing.TB, name string) (*Rig, *standin.Site) {
	t.Helper()
	host := standin.Lookup(name).Host()
	pool.L.Lock()
	defer pool.L.Unlock()
	for {
		for i := range pool.rigs {
			l := lease{i, host}
			if pool.taken[l] {
				continue
			}
			if pool.rigs[i] == nil {
				pool.rigs[i] = start(t, []Option{Set("cache.ttl", "0s")})
			}
			pool.taken[l] = true
			t.Cleanup(l.release)
			site := pool.rigs[i].Site(name)
			site.Reset()
			return pool.rigs[i].With(t), site
		}
		pool.Wait()
	}
}

func (l lease) release() {
	pool.L.Lock()
	defer pool.L.Unlock()
	delete(pool.taken, l)
	pool.Broadcast()
}

// Main runs a package's tests, stops the shared browsers and returns the exit code.
func Main(m *testing.M) int {
	_ = flag.Set("test.parallel", parallelTests) // the command line, parsed later, still wins
	code := m.Run()
	for _, r := range pool.rigs {
		if r == nil {
			continue
		}
		if err := r.close(); err != nil {
			_, _ = fmt.Fprintln(os.Stderr, err)
			code = 1
		}
	}
	return code
}
