//go:build unix

package guard

import (
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/awa-cli/awa/internal/fault"
)

func TestSuspendedHolderKeepsItsQuotaAndBlocksNobody(t *testing.T) {
	dir := t.TempDir()
	holder, other := start(t, dir), start(t, dir)
	holder.expect(t, "reserve", "ok")
	must(t, holder.Process.Signal(syscall.SIGSTOP))
	for range 9 {
		other.expect(t, "send", "ok")
	}
	other.expect(t, "send", "rate_limited_locally")
	must(t, holder.Process.Signal(syscall.SIGCONT))
	holder.expect(t, "commit", "ok")
}

func TestSuspendedInsideTheLock(t *testing.T) {
	dir := t.TempDir()
	holder := start(t, dir)
	holder.expect(t, "lock", "ok")
	must(t, holder.Process.Signal(syscall.SIGSTOP))
	synctest.Test(t, func(t *testing.T) {
		g := New(dir, tenADay)
		if _, err := g.Reserve(t.Context(), site, 10*time.Second); !fault.Is(err, fault.LockTimeout) {
			t.Errorf("got %v", err)
		}
		_, err := g.Usage(site)
		must(t, err)
	})
}
