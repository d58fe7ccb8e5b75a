package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// classic is the stand-in that has all that oracle expects of ChatGPT.
const classic = "chatgpt-classic"

// BenchmarkAsk gives the time added to the site's own, with the browser running.
func BenchmarkAsk(b *testing.B) {
	for _, e := range usual {
		b.Run(e.name, func(b *testing.B) {
			var oracle Figures
			b.Run("oracle", func(b *testing.B) { oracle = measureOracle(b, e) })
			awa := func(options ...rig.Option) func(*testing.B) {
				return func(b *testing.B) {
					r := rig.New(b, options...)
					site := warm(r, classic)
					Ratio(b, "x-faster", oracle, Measure(b, 5, func() Figures { return e.ask(b, r, site) }))
				}
			}
			b.Run("awa", awa(rig.Spare()))
			b.Run("no-spare", awa())
		})
	}
}

func measureOracle(b *testing.B, e exchange) Figures {
	script := installed(b, "node_modules/@steipete/oracle/dist/bin/oracle-cli.js")
	p := newPeer(b, installed(b, "node/bin/node"))
	p.env = append(p.env, "ORACLE_NO_DETACH=1")
	site, output := warm(p.rig, classic), filepath.Join(p.dir, "answer.md")
	return Measure(b, 3, func() Figures {
		prompt, answer := e.stage(site)
		time.Sleep(Pause)
		out := p.run(b, prompt, script, "--engine", "browser", "--remote-chrome", "127.0.0.1:"+p.port,
			"--browser-model-strategy", "ignore", "--browser-archive", "never",
			"--no-notify", "--force", "--wait", "--write-output", output, "-p", "-")
		got, err := os.ReadFile(output)
		check(b, err)
		check(b, os.Remove(output))
		if got := strings.TrimSpace(string(got)); got != answer {
			b.Fatalf("wrong answer: %s\n%.3000s", rig.Difference(got, answer), out.Stdout)
		}
		// It does not promise to keep white space.
		if got := lastPrompt(b, site); !slices.Equal(strings.Fields(got), strings.Fields(prompt)) {
			b.Fatalf("wrong prompt: %s", rig.Difference(got, prompt))
		}
		return Added(b, site, out.Started, out.Ended)
	})
}

// BenchmarkFill gives the time from awa's start, with the page loaded ahead,
// until the site has a long prompt. Filling is all of it that grows.
func BenchmarkFill(b *testing.B) {
	r := rig.New(b, rig.Spare())
	r.Write("sites/gemini.yaml", "recipe: 1\nid: gemini\nmax_prompt: 1000000\n")
	for _, name := range []string{"example", "mistral", "perplexity", "gemini"} {
		b.Run(standin.Lookup(name).Editor, func(b *testing.B) {
			r.Site(name).Stage(standin.Page{CutAt: mb, RefuseOver: mb})
			site := warm(r.With(b), name)
			tenfold(b, 20*kb, func(b *testing.B, size int) Figures {
				return Figures{"ms": exchange{prompt: size}.ask(b, r, site)["ms-to-send"]}
			})
		})
	}
}

// BenchmarkExtract gives the time from a long answer's last word until awa
// has ended. That includes the recipe's quiet time and the page's own layout.
func BenchmarkExtract(b *testing.B) {
	r := rig.New(b, rig.Spare())
	site := warm(r, classic)
	for _, kind := range []string{"prose", "code"} {
		b.Run(kind, func(b *testing.B) {
			tenfold(b, 100*kb, func(b *testing.B, size int) Figures {
				return Figures{"ms": exchange{answer: size, prose: kind == "prose"}.ask(b, r, site)["ms-to-finish"]}
			})
		})
	}
}

// tenfold measures a size and ten times it.
func tenfold(b *testing.B, size int, round func(b *testing.B, size int) Figures) {
	var tenth Figures
	for _, size := range []int{size, 10 * size} {
		b.Run(sizeName(size), func(b *testing.B) {
			row := Measure(b, roundsFor(size), func() Figures { return round(b, size) })
			Ratio(b, "x-tenth", row, tenth)
			tenth = row
		})
	}
}

// BenchmarkThreeSites gives whole asks of sites that each take two seconds.
func BenchmarkThreeSites(b *testing.B) {
	r := rig.New(b, rig.Spare())
	ids := []string{"duckai", "chatgpt", "claude"}
	answer := func(id, prompt string) string { return id + " says: " + standin.DefaultAnswer(prompt) }
	for _, id := range ids {
		warm(r, id).AnswerWith(func(p standin.Prompt) []standin.Beat {
			return []standin.Beat{standin.Type(answer(id, p.Text), 21, 100*time.Millisecond)}
		})
	}
	measure := func(b *testing.B, ids ...string) Figures {
		return Measure(b, 3, func() Figures {
			prompt := rig.Prompt()
			time.Sleep(Pause)
			out := r.With(b).Run("ask", "--site", strings.Join(ids, ","), prompt).WantSuccess()
			results := out.Results
			if len(ids) == 1 {
				results = []rig.Result{out.Result}
			}
			if !slices.EqualFunc(results, ids, func(got rig.Result, id string) bool { return got.Answer == answer(id, prompt) }) {
				b.Fatalf("wrong answers\n%s", out)
			}
			return wholeProcess(out)
		})
	}
	var slowest Figures
	for _, id := range ids {
		b.Run(id, func(b *testing.B) {
			if row := measure(b, id); row["ms"] > slowest["ms"] {
				slowest = row
			}
		})
	}
	b.Run("together", func(b *testing.B) { Ratio(b, "x-slowest", measure(b, ids...), slowest) })
}
