package guard

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/awa-cli/awa/internal/fault"
)

const site = "example"

// A machine is a Guard on the bubble's time, whose clocks a test can upset.
type machine struct {
	*Guard
	t      *testing.T
	boot   uint32
	booted time.Time
	skew   time.Duration
}

func simulate(t *testing.T, l Limits, test func(*testing.T, *machine)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		m := &machine{Guard: New(t.TempDir(), l), t: t, boot: 1, booted: time.Now()}
		m.clock = func() reading {
			return reading{Boot: m.boot, Up: time.Since(m.booted), Wall: time.Now().Add(m.skew).UnixNano()}
		}
		test(t, m)
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (m *machine) reserve(wait time.Duration) *Slot {
	m.t.Helper()
	s, err := m.Reserve(m.t.Context(), site, wait)
	must(m.t, err)
	m.t.Cleanup(s.Release)
	return s
}

// send returns how long the send had to wait.
func (m *machine) send(wait time.Duration) time.Duration {
	m.t.Helper()
	start, s := time.Now(), m.reserve(wait)
	must(m.t, s.Wait(m.t.Context()))
	must(m.t, s.Commit(m.t.Context()))
	return time.Since(start)
}

// refuses checks that Check and Reserve give the same refusal.
func (m *machine) refuses(wait time.Duration, reason string, retry time.Duration) fault.Error {
	m.t.Helper()
	_, checked := m.Check(site, wait)
	_, reserved := m.Reserve(m.t.Context(), site, wait)
	for _, err := range []error{checked, reserved} {
		e := fault.From(err)
		if e == nil || e.Code != fault.RateLimitedLocally || e.Details["reason"] != reason || e.RetryAfter() != retry || e.Fix == "" {
			m.t.Fatalf("got %#v, want a refusal by %s for %s", e, reason, retry)
		}
	}
	return *fault.From(reserved)
}

func TestZeroTurnsEachRuleOff(t *testing.T) {
	for _, l := range []Limits{{}, {Jitter: time.Hour}, {CooldownEvery: 2}, {Cooldown: time.Hour}} {
		simulate(t, l, func(t *testing.T, m *machine) {
			must(t, m.Trip(site, fault.AccessBlocked, time.Hour))
			for range 5 {
				if waited := m.send(0); waited != 0 {
					t.Fatalf("%+v: waited %s", l, waited)
				}
			}
		})
	}
}

func TestIntervalWithJitter(t *testing.T) {
	simulate(t, Limits{Interval: 2 * time.Second, Jitter: time.Second}, func(t *testing.T, m *machine) {
		m.send(0)
		seen := map[time.Duration]bool{}
		for range 20 {
			promised, err := m.Check(site, time.Minute)
			must(t, err)
			waited := m.send(time.Minute)
			if waited != promised || waited < 2*time.Second || waited >= 3*time.Second {
				t.Fatalf("waited %s, promised %s", waited, promised)
			}
			seen[waited] = true
		}
		if len(seen) < 15 {
			t.Errorf("only %d different gaps", len(seen))
		}
	})
}

func TestIntervalRunsBetweenActualSends(t *testing.T) {
	simulate(t, Limits{Interval: 20 * time.Second}, func(t *testing.T, m *machine) {
		start, slow, next := time.Now(), m.reserve(0), m.reserve(time.Minute)
		time.Sleep(15 * time.Second)
		must(t, slow.Commit(t.Context()))
		must(t, next.Wait(t.Context()))
		must(t, next.Commit(t.Context()))
		if got := time.Since(start); got != 35*time.Second {
			t.Errorf("second send after %s", got)
		}
		m.refuses(19*time.Second, byInterval, 20*time.Second)
		if other, err := m.Check("other", 0); other != 0 || err != nil {
			t.Errorf("another site: %s, %v", other, err)
		}
	})
}

func TestQueueKeepsOrderAndPace(t *testing.T) {
	simulate(t, Limits{Interval: 2 * time.Second}, func(t *testing.T, m *machine) {
		var wg sync.WaitGroup
		start, sent := time.Now(), make([]time.Duration, 4)
		for i := range sent {
			s := m.reserve(6 * time.Second)
			wg.Go(func() {
				if err := errors.Join(s.Wait(t.Context()), s.Commit(t.Context())); err != nil {
					t.Error(err)
				}
				sent[i] = time.Since(start).Truncate(time.Second)
			})
			synctest.Wait()
		}
		m.refuses(6*time.Second, byInterval, 8*time.Second)
		wg.Wait()
		if want := []time.Duration{0, 2 * time.Second, 4 * time.Second, 6 * time.Second}; !slices.Equal(sent, want) {
			t.Errorf("sent at %v", sent)
		}
	})
}

func TestCooldown(t *testing.T) {
	simulate(t, Limits{CooldownEvery: 3, Cooldown: 10 * time.Second}, func(t *testing.T, m *machine) {
		var waits []time.Duration
		for range 9 {
			waits = append(waits, m.send(time.Minute)/time.Second)
		}
		if want := []time.Duration{0, 0, 0, 10, 0, 0, 10, 0, 0}; !slices.Equal(waits, want) {
			t.Errorf("waits %d", waits)
		}
		m.refuses(0, byCooldown, 10*time.Second)
	})
}

func TestQuotaRolls(t *testing.T) {
	simulate(t, Limits{Daily: 2}, func(t *testing.T, m *machine) {
		m.send(0)
		time.Sleep(10 * time.Hour)
		m.send(0)
		m.refuses(time.Minute, byDaily, 14*time.Hour)
		time.Sleep(14*time.Hour - time.Second)
		if waited := m.send(time.Minute); waited != time.Second {
			t.Errorf("waited %s", waited)
		}
		u, err := m.Usage(site)
		must(t, err)
		if want := (Usage{Site: site, Used: 2, Daily: 2, NextSlotMs: (10 * time.Hour).Milliseconds(), Reason: byDaily}); u != want {
			t.Errorf("usage %+v", u)
		}
	})
}

func TestUnsentSlotsComeBack(t *testing.T) {
	simulate(t, Limits{Interval: time.Minute, Daily: 1}, func(t *testing.T, m *machine) {
		s := m.reserve(0)
		m.refuses(0, byDaily, day)
		s.Release()
		if s.Commit(t.Context()) == nil {
			t.Error("a released slot was committed")
		}
		s = m.reserve(0)
		must(t, s.Commit(t.Context()))
		s.Release()
		m.refuses(0, byDaily, day)
		must(t, s.Refund())
		m.send(0)
		must(t, s.Refund())
		m.refuses(0, byDaily, day)
	})
}

func TestWaiterMovesUpOrIsCancelled(t *testing.T) {
	simulate(t, Limits{Interval: time.Minute}, func(t *testing.T, m *machine) {
		start, ahead, s := time.Now(), m.reserve(0), m.reserve(time.Hour)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := s.Wait(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		time.AfterFunc(time.Second, ahead.Release)
		must(t, s.Wait(t.Context()))
		if got := time.Since(start); got > 3*time.Second {
			t.Errorf("waited %s", got)
		}
	})
}

func TestHungHolderLosesItsPlaceButCannotOverdraw(t *testing.T) {
	simulate(t, Limits{Daily: 1}, func(t *testing.T, m *machine) {
		hung := m.reserve(0)
		time.Sleep(lapse + time.Second)
		m.send(0)
		if err := hung.Commit(t.Context()); !fault.Is(err, fault.RateLimitedLocally) {
			t.Errorf("got %v", err)
		}
	})
}

func TestBreaker(t *testing.T) {
	simulate(t, Limits{Interval: time.Minute, Breaker: 30 * time.Minute}, func(t *testing.T, m *machine) {
		ready, queued := m.reserve(0), m.reserve(time.Hour)
		must(t, m.Trip(site, fault.CaptchaRequired, 0))
		for _, err := range []error{ready.Commit(t.Context()), queued.Wait(t.Context())} {
			if !fault.Is(err, fault.RateLimitedLocally) {
				t.Errorf("a slot reserved earlier: %v", err)
			}
		}
		ready.Release()
		queued.Release()
		if e := m.refuses(time.Hour, byBreaker, 30*time.Minute); e.Fix != "awa login --site example" || e.Details["cause"] != "captcha_required" {
			t.Errorf("got %#v", e)
		}
		must(t, m.Lift(site))
		must(t, m.Trip(site, fault.Timeout, 0))
		m.send(0)

		must(t, m.Trip(site, fault.AccessBlocked, 3*time.Hour))
		must(t, m.Trip(site, fault.AccessBlocked, 0))
		must(t, m.Trip(site, fault.CaptchaRequired, 0))
		must(t, m.Lift(site))
		m.refuses(0, byBreaker, 3*time.Hour)
		if u, err := m.Usage(site); err != nil || u.Breaker == nil || !u.Breaker.Until.Equal(time.Now().Add(3*time.Hour)) {
			t.Errorf("usage %+v, %v", u, err)
		}
		time.Sleep(3 * time.Hour)
		m.send(0)
	})
}

func TestClockJumps(t *testing.T) {
	for name, upset := range map[string]func(*machine){
		"forward":         func(m *machine) { m.skew = 400 * day },
		"back":            func(m *machine) { m.skew = -400 * day },
		"reboot":          func(m *machine) { m.boot, m.booted = 2, time.Now() },
		"reboot and back": func(m *machine) { m.boot, m.booted, m.skew = 2, time.Now(), -400*day },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, Limits{Daily: 1}, func(_ *testing.T, m *machine) {
				m.send(0)
				upset(m)
				m.refuses(0, byDaily, day)
				m.skew = 0 // and the clock is put right
				time.Sleep(day - time.Hour)
				m.refuses(0, byDaily, time.Hour)
				time.Sleep(time.Hour)
				m.send(0)
			})
		})
	}
}

func TestTimeSwitchedOffCounts(t *testing.T) {
	simulate(t, Limits{Daily: 1}, func(_ *testing.T, m *machine) {
		m.send(0)
		time.Sleep(20 * time.Hour)
		m.boot, m.booted = 2, time.Now()
		m.refuses(0, byDaily, 4*time.Hour)
	})
}

func TestDamagedState(t *testing.T) {
	for name, damage := range map[string]func(string) string{
		"emptied":   func(string) string { return "" },
		"truncated": func(s string) string { return s[:len(s)/2] },
		"zeroed":    func(s string) string { return strings.Repeat("\x00", len(s)) },
		"hollow":    func(string) string { return `{"version":1,"data":{}}` },
		"altered":   func(s string) string { return strings.Replace(s, "sends", "sands", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, Limits{Daily: 3, Breaker: time.Hour}, func(t *testing.T, m *machine) {
				m.send(0)
				m.send(0)
				must(t, m.Trip(site, fault.AccessBlocked, 0))
				files, _ := filepath.Glob(filepath.Join(m.dir, site, "*"))
				for _, file := range files {
					data, err := os.ReadFile(file)
					must(t, errors.Join(err, os.WriteFile(file, []byte(damage(string(data))), 0o600)))
				}
				m.refuses(0, byBreaker, time.Hour)
				time.Sleep(time.Hour)
				m.send(0)
				must(t, os.Remove(filepath.Join(m.dir, site, stateFile)))
				m.refuses(0, byDaily, day)
				time.Sleep(day)
				m.send(0)
			})
		})
	}
}

func TestDamagedStateWithNoSummary(t *testing.T) {
	simulate(t, Limits{Daily: 3}, func(t *testing.T, m *machine) {
		must(t, os.Mkdir(filepath.Join(m.dir, site), 0o700))
		must(t, os.WriteFile(filepath.Join(m.dir, site, stateFile), []byte("{"), 0o600))
		m.refuses(0, byDaily, day)
		time.Sleep(day)
		m.send(0)
	})
}

func TestPaceOnTheRealClock(t *testing.T) {
	const interval = 30 * time.Millisecond
	m := &machine{Guard: New(t.TempDir(), Limits{Interval: interval}), t: t}
	start := time.Now()
	for range 4 {
		m.send(time.Minute)
	}
	// One interval is left for the tick of a coarse clock.
	if got := time.Since(start); got < 2*interval {
		t.Errorf("four sends in %s", got)
	}
}

func TestFilesStayFew(t *testing.T) {
	simulate(t, Limits{}, func(t *testing.T, m *machine) {
		_, err := m.Check(site, 0)
		must(t, errors.Join(err, m.Lift(site)))
		if files, _ := os.ReadDir(m.dir); len(files) != 0 {
			t.Errorf("looking made %v", files)
		}
		for range 10 {
			m.send(0)
		}
		if files, _ := os.ReadDir(filepath.Join(m.dir, site)); len(files) != 3 {
			t.Errorf("files %v", files)
		}
		if _, err := m.Reserve(t.Context(), "../x", 0); !fault.Is(err, fault.InvalidInput) {
			t.Errorf("a path as a site: %v", err)
		}
	})
}

func BenchmarkSend(b *testing.B) {
	g := New(b.TempDir(), Limits{Daily: 40})
	for b.Loop() {
		s, err := g.Reserve(b.Context(), site, 0)
		must(b, err)
		must(b, s.Commit(b.Context()))
		b.StopTimer()
		must(b, s.Refund())
		b.StartTimer()
	}
}

func BenchmarkRefusal(b *testing.B) {
	g := New(b.TempDir(), Limits{Breaker: time.Hour})
	must(b, g.Trip(site, fault.AccessBlocked, 0))
	for b.Loop() {
		if _, err := g.Reserve(b.Context(), site, 0); err == nil {
			b.Fatal("not refused")
		}
	}
}
