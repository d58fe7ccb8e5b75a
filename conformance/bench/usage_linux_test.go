package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// BenchmarkMemory gives the peak resident memory of an ask, and of the relay up to then.
func BenchmarkMemory(b *testing.B) {
	r := rig.New(b, rig.Spare())
	site := warm(r, classic)
	relay := relayOf(b, r)
	for _, e := range usual {
		b.Run(e.name, func(b *testing.B) {
			Measure(b, 3, func() Figures {
				prompt, answer := e.stage(site)
				ask := r.With(b).Asking(site, prompt).Start()
				// A child's rusage would not do: its peak starts at its parent's.
				var peak float64
				for tick := time.Tick(time.Millisecond); ; {
					select {
					case <-tick:
						peak = max(peak, peakMB(ask.Pid()))
					case <-ask.Done():
						ask.Wait().WantAnswer(answer)
						return Figures{"MB": peak, "MB-relay": peakMB(relay)}
					}
				}
			})
		})
	}
}

// BenchmarkThinking gives the share of one core that awa and the relay take
// while a site thinks for ten seconds, in silence or with five thoughts a second.
func BenchmarkThinking(b *testing.B) {
	const thoughts, gap = 50, 200 * time.Millisecond
	r := rig.New(b, rig.Spare())
	site := warm(r, classic)
	relay := relayOf(b, r)
	for _, name := range []string{"silent", "aloud"} {
		b.Run(name, func(b *testing.B) {
			Measure(b, 1, func() Figures {
				prompt, thinking, measured := rig.Prompt(), make(chan struct{}), make(chan struct{})
				beats := []standin.Beat{standin.Think("Let me see. "), standin.Drawn(), standin.Pause(Pause), standin.Do(func() { close(thinking) })}
				if name == "aloud" {
					for range thoughts {
						beats = append(beats, standin.Think("One more thought. "), standin.Pause(gap))
					}
				}
				site.Answer(append(beats, standin.Hold(measured), standin.Say(standin.DefaultAnswer(prompt)))...)
				ask := r.With(b).Asking(site, prompt).Start()
				select {
				case <-thinking:
				case <-ask.Done():
					b.Fatalf("awa did not wait\n%s", ask.Wait())
				}
				started, own, relays := time.Now(), cpuTime(b, ask.Pid()), cpuTime(b, relay)
				time.Sleep(thoughts * gap)
				share := func(used time.Duration) float64 { return 100 * used.Seconds() / time.Since(started).Seconds() }
				figures := Figures{"%core": share(cpuTime(b, ask.Pid()) - own), "%core-relay": share(cpuTime(b, relay) - relays)}
				close(measured)
				ask.Wait().WantAnswer(standin.DefaultAnswer(prompt))
				return figures
			})
		})
	}
}

// relayOf returns the id of the relay that works in the rig's home.
func relayOf(b *testing.B, r *rig.Rig) int {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if dir, _ := os.Readlink(process + "/cwd"); !strings.HasPrefix(dir, r.Home+"/") {
			continue
		}
		if args, _ := os.ReadFile(process + "/cmdline"); strings.HasSuffix(string(args), "\x00awa-relay\x00") {
			pid, _ := strconv.Atoi(filepath.Base(process))
			return pid
		}
	}
	b.Fatal("the browser has no relay")
	return 0
}

// peakMB returns 0 for a process that has ended.
func peakMB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / mb
}

// cpuTime returns a process's user and system time, to 10 ms.
func cpuTime(b *testing.B, pid int) time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	check(b, err)
	_, afterName, _ := strings.Cut(string(stat), ") ")
	var user, system int64
	_, err = fmt.Sscan(strings.Join(strings.Fields(afterName)[11:13], " "), &user, &system)
	check(b, err)
	return time.Duration(user+system) * 10 * time.Millisecond
}
