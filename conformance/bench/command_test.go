package bench

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/engine/state"
)

// timeCommand adds a row for a whole process, whose every output must be right.
func timeCommand(b *testing.B, r *rig.Rig, name string, rounds int, right func(*rig.Output) bool, args ...string) {
	b.Run(name, func(b *testing.B) {
		Measure(b, rounds, func() Figures {
			out := r.With(b).Run(args...)
			if !right(out) {
				b.Fatalf("wrong output\n%s", out)
			}
			return wholeProcess(out)
		})
	})
}

// cacheAnswer asks for an answer of a usual size, and returns its prompt and the check of a hit.
func cacheAnswer(r *rig.Rig, site *standin.Site) (prompt string, hit func(*rig.Output) bool) {
	prompt, answer := exchange{answer: 3 * kb}.stage(site)
	r.Ask(site, prompt).WantAnswer(answer)
	return prompt, func(out *rig.Output) bool { return out.WantAnswer(answer).Meta.Cached }
}

// BenchmarkCommand gives whole processes that need no browser.
func BenchmarkCommand(b *testing.B) {
	const rounds = 51
	r := rig.New(b, rig.Set("guard.daily", 1))
	site := r.Site(classic)
	prompt, hit := cacheAnswer(r, site)
	r.Run("browser", "stop").WantSuccess()

	timeCommand(b, r, "version", rounds, func(out *rig.Output) bool {
		return strings.Contains(out.WantSuccess().Stdout, "awa")
	}, "--version")
	timeCommand(b, r, "route", rounds, func(out *rig.Output) bool {
		return out.Get("decision") == "delegate"
	}, "route", "Explain the difference between TCP and UDP")
	timeCommand(b, r, "cache-hit", rounds, hit, "ask", "--site", site.Recipe, prompt)
	timeCommand(b, r, "refusal", rounds, func(out *rig.Output) bool {
		return out.Code == "rate_limited_locally"
	}, "ask", "--site", site.Recipe, rig.Prompt())
}

// BenchmarkState gives commands in a home with so many cache entries, and a
// tenth as many finished jobs and saved conversations.
func BenchmarkState(b *testing.B) {
	const rounds = 9
	r := rig.New(b, rig.Spare())
	site := r.Site(classic)
	prompt, hit := cacheAnswer(r, site)
	entry := only(b, r, "cache/*.json")
	job := r.Ask(site, rig.Prompt(), "--detach").WantSuccess().Job
	r.Run("jobs", "wait", job).WantSuccess()
	r.Ask(site, rig.Prompt(), "--saved", "--name", "topic").WantSuccess()

	for _, entries := range []int{10, 1000, 10_000} {
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			jobs := entries / 10
			multiply(b, entry, entries)
			multiply(b, filepath.Join(r.Home, "jobs", job+".json"), jobs)
			multiplyConversations(b, only(b, r, "chats/*/conversations.json"), jobs)

			for _, listing := range []struct {
				command, path string
				least         int
			}{
				{"jobs", "jobs", jobs}, {"status", "jobs.done", jobs}, {"cache", "entries", entries},
				{"sites", "sites", 10}, {"limits", "sites", 10}, {"conversations", "conversations", jobs},
			} {
				timeCommand(b, r, listing.command, rounds, func(out *rig.Output) bool {
					return amount(out.WantSuccess().Get(listing.path)) >= listing.least
				}, listing.command)
			}
			timeCommand(b, r, "cache-hit", rounds, hit, "ask", "--site", site.Recipe, prompt)
			b.Run("ask", func(b *testing.B) { Measure(b, 3, func() Figures { return short.ask(b, r, site) }) })
		})
	}
}

// amount returns a JSON number, or a list's length.
func amount(value any) int {
	if list, ok := value.([]any); ok {
		return len(list)
	}
	number, _ := value.(float64)
	return int(number)
}

// only returns the one file under the home that matches.
func only(b *testing.B, r *rig.Rig, pattern string) string {
	b.Helper()
	paths, _ := filepath.Glob(filepath.Join(r.Home, filepath.FromSlash(pattern)))
	if len(paths) != 1 {
		b.Fatalf("%s matches %q", pattern, paths)
	}
	return paths[0]
}

// multiply makes n of a record, ID.json, and of the files ID.* beside it, each with an id of its own.
func multiply(b *testing.B, record string, n int) {
	stem := strings.TrimSuffix(record, ".json")
	id := filepath.Base(stem)
	paths, _ := filepath.Glob(stem + ".*")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(b, err)
		for i := 1; i < n; i++ {
			other := fmt.Sprintf("%0*x", len(id), i)
			check(b, os.WriteFile(strings.Replace(path, id, other, 1), bytes.ReplaceAll(data, []byte(id), []byte(other)), 0o600))
		}
	}
}

func multiplyConversations(b *testing.B, path string, n int) {
	check(b, state.Document[[]engine.Conversation]{Path: path}.Update(b.Context(), func(all *[]engine.Conversation) error {
		for i := len(*all); i < n; i++ {
			other := (*all)[0]
			other.Name, other.ID = fmt.Sprint("topic-", i), fmt.Sprintf("%036x", i)
			*all = append(*all, other)
		}
		return nil
	}))
}
