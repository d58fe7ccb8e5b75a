package guard

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/awa-cli/awa/internal/fault"
)

var tenADay = Limits{Daily: 10}

// TestMain lets the test binary stand in for another awa process, which obeys
// one order a line and answers each with "ok" or an error code.
func TestMain(m *testing.M) {
	dir := os.Getenv("GUARD_TEST_DIR")
	if dir == "" {
		os.Exit(m.Run())
	}
	var (
		g, ctx = New(dir, tenADay), context.Background()
		slot   *Slot
		err    error
	)
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		switch order := in.Text(); order {
		case "reserve", "send":
			if slot, err = g.Reserve(ctx, site, time.Minute); err == nil && order == "send" {
				err = slot.Commit(ctx)
			}
		case "commit":
			err = slot.Commit(ctx)
		case "lock":
			err = g.update(ctx, site, 0, func(*state) (bool, error) {
				fmt.Println("ok")
				return in.Scan(), nil
			})
		}
		if err != nil {
			fmt.Println(fault.From(err).Code)
		} else {
			fmt.Println("ok")
		}
	}
}

type process struct {
	*exec.Cmd
	in  io.Writer
	out *bufio.Reader
}

func start(t *testing.T, dir string) *process {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "GUARD_TEST_DIR="+dir)
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	p := &process{cmd, in, bufio.NewReader(out)}
	t.Cleanup(p.kill)
	p.expect(t, "ready", "ok")
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

func (p *process) order(order string) { _, _ = fmt.Fprintln(p.in, order) }

func (p *process) answer() string {
	line, _ := p.out.ReadString('\n')
	return strings.TrimSpace(line)
}

func (p *process) expect(t *testing.T, order, want string) {
	t.Helper()
	p.order(order)
	if got := p.answer(); got != want {
		t.Fatalf("%s: got %q, want %q", order, got, want)
	}
}

func TestProcessesShareOneQuota(t *testing.T) {
	dir, all := t.TempDir(), make([]*process, 32)
	for i := range all {
		all[i] = start(t, dir)
	}
	for _, p := range all {
		p.order("send")
	}
	answers := map[string]int{}
	for _, p := range all {
		answers[p.answer()]++
	}
	if answers["ok"] != 10 || answers["rate_limited_locally"] != 22 {
		t.Errorf("answers %v", answers)
	}
	if u, err := New(dir, tenADay).Usage(site); err != nil || u.Used != 10 || u.Queued != 0 {
		t.Errorf("usage %+v, %v", u, err)
	}
}

func TestGoroutinesShareOneQuota(t *testing.T) {
	var (
		g    = New(t.TempDir(), tenADay)
		wg   sync.WaitGroup
		sent atomic.Int32
	)
	for range 32 {
		wg.Go(func() {
			s, err := g.Reserve(t.Context(), site, time.Minute)
			defer s.Release()
			if err == nil {
				err = s.Commit(t.Context())
			}
			if err == nil {
				sent.Add(1)
			} else if !fault.Is(err, fault.RateLimitedLocally) {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if sent.Load() != 10 {
		t.Errorf("%d sent", sent.Load())
	}
}

func TestKilledHolderFreesOnlyWhatItDidNotSend(t *testing.T) {
	dir := t.TempDir()
	holder, other := start(t, dir), start(t, dir)
	for range 9 {
		holder.expect(t, "send", "ok")
	}
	holder.expect(t, "reserve", "ok")
	other.expect(t, "send", "rate_limited_locally")
	holder.expect(t, "lock", "ok")
	other.order("send")
	holder.kill()
	// The system may free the dead holder's two locks in either order.
	if other.answer() != "ok" {
		other.expect(t, "send", "ok")
	}
	other.expect(t, "send", "rate_limited_locally")
}
