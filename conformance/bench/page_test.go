package bench

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
)

const (
	docs = "docs.example.org"
	form = `<!doctype html><title>Form</title><label>Name <input id="name"></label>
<button id="add" onclick="clicks++">Add</button><script>var clicks = 0</script>`
)

// A driver runs the verbs, by the benchmark's names, through one tool's command line.
type driver func(b *testing.B, verb string, args ...string) *rig.Output

func awaDriver(r *rig.Rig) driver {
	commands := map[string]string{
		"open": "goto", "snapshot": "snapshot --max 0", "text": "read --max 0", "capped-text": "read", "unfiltered-text": "eval document.body.innerText --max 0",
		"markdown": "read --mode md --max 0", "fetch": "fetch --max 0",
		"screenshot": "screenshot", "click": "click", "fill": "type", "eval": "eval",
	}
	return func(b *testing.B, verb string, args ...string) *rig.Output {
		b.Helper()
		return r.With(b).Run(append(strings.Fields("page "+commands[verb]+" --text --timeout 110"), args...)...).WantSuccess()
	}
}

// agentBrowser runs the native program, not its Node launcher.
func agentBrowser(b *testing.B) tool {
	platform := runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	p := newPeer(b, installed(b, "node_modules/agent-browser/bin/agent-browser-"+platform))
	drive := func(b *testing.B, verb string, args ...string) *rig.Output {
		b.Helper()
		if strings.HasSuffix(verb, "text") { // it has no cap
			verb, args = "get", []string{"text", "body"}
		}
		return p.run(b, "", append([]string{"--cdp", p.port, verb}, args...)...)
	}
	b.Cleanup(func() { drive(b, "close") }) // ends its daemon
	return tool{"peer", p.rig, drive}
}

// BenchmarkVerbs gives whole processes: click and fill on a tiny form, the
// rest on the Go specification.
func BenchmarkVerbs(b *testing.B) {
	root, err := exec.CommandContext(b.Context(), "go", "env", "GOROOT").Output()
	check(b, err)
	spec, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "doc", "go_spec.html"))
	if err != nil {
		skip(b, err.Error())
	}
	own := rig.New(b)
	tools := []tool{agentBrowser(b), {"awa", own, awaDriver(own)}}
	for _, t := range tools {
		t.rig.Server.HandleHTML(docs+"/spec", string(spec)+"<p>"+lastWords+"</p>")
		t.rig.Server.HandleHTML(docs+"/form", form)
	}
	// The tools take turns, so that a busy moment slows both alike.
	row := func(verb, page string, round func(b *testing.B, t tool, n int) Figures) {
		b.Run(verb, func(b *testing.B) {
			n := 1
			for _, t := range tools {
				t.drive(b, "open", "https://"+docs+page)
				round(b, t, n) // the first use of a page is part of opening it
			}
			medians := Measure(b, 21, func() Figures {
				n++
				both := Figures{}
				for _, t := range tools {
					time.Sleep(breath)
					for unit, value := range round(b, t, n) {
						both[t.name+"-"+unit] = value
					}
				}
				return both
			})
			if medians["awa-controls"] < medians["peer-controls"] {
				b.Fatal("the peer lists more controls")
			}
			ours, theirs := Figures{"ms": medians["awa-ms"]}, Figures{"ms": medians["peer-ms"]}
			Excess(b, "ms-over-peer", ours, theirs)
			Ratio(b, "x-faster", theirs, ours)
		})
	}

	row("open", "/spec", func(b *testing.B, t tool, n int) Figures {
		out := t.drive(b, "open", fmt.Sprint("https://", docs, "/spec?", n))
		return t.after(b, out, `location.search === "?%d" && document.body.textContent.includes(%q)`, n, lastWords)
	})
	control := regexp.MustCompile(`(?m)^[ -]*(link|button|textbox|checkbox|radio|combobox)\b.*(@|ref=)e\d+`)
	row("snapshot", "/spec", func(b *testing.B, t tool, _ int) Figures {
		out := t.drive(b, "snapshot")
		figures := wantText(b, out, lastWords)
		figures["bytes"], figures["controls"] = float64(len(out.Stdout)), float64(len(control.FindAllString(out.Stdout, -1)))
		if figures["controls"] == 0 {
			b.Fatal("no control is listed")
		}
		return figures
	})
	row("capped-text", "/spec", func(b *testing.B, t tool, _ int) Figures {
		return wantText(b, t.drive(b, "capped-text"), "Introduction")
	})
	row("unfiltered-text", "/spec", func(b *testing.B, t tool, _ int) Figures {
		return wantText(b, t.drive(b, "unfiltered-text"), lastWords)
	})
	row("text", "/spec", func(b *testing.B, t tool, _ int) Figures { return wantText(b, t.drive(b, "text"), lastWords) })
	row("screenshot", "/spec", func(b *testing.B, t tool, n int) Figures {
		path := filepath.Join(t.rig.Home, fmt.Sprint(n, ".png"))
		out := t.drive(b, "screenshot", path)
		data, err := os.ReadFile(path)
		check(b, err)
		picture, err := png.DecodeConfig(bytes.NewReader(data))
		check(b, err)
		figures := wholeProcess(out)
		figures["pixels"] = float64(picture.Width * picture.Height)
		return figures
	})
	row("click", "/form", func(b *testing.B, t tool, n int) Figures {
		return t.after(b, t.drive(b, "click", "#add"), "clicks === %d", n)
	})
	row("fill", "/form", func(b *testing.B, t tool, n int) Figures {
		name := fmt.Sprint("Name ", n)
		return t.after(b, t.drive(b, "fill", "#name", name), `document.querySelector("#name").value === %q`, name)
	})
	row("eval", "/spec", func(b *testing.B, t tool, n int) Figures {
		return wantText(b, t.drive(b, "eval", fmt.Sprint(n, " * 1001")), fmt.Sprint(n*1001))
	})
}

// breath lets one tool's browser finish drawing before the other tool is timed.
const breath = 50 * time.Millisecond

// A tool is awa or its peer, with a browser of its own.
type tool struct {
	name  string
	rig   *rig.Rig
	drive driver
}

// after times a verb whose effect a script must then find in the page.
func (t tool) after(b *testing.B, out *rig.Output, script string, args ...any) Figures {
	b.Helper()
	wantText(b, t.drive(b, "eval", fmt.Sprintf(script, args...)), "true")
	return wholeProcess(out)
}

// lastWords end every page, so that a result which holds them is not cut short.
const lastWords = "These are the last words of the page."

func wantText(b *testing.B, out *rig.Output, text string) Figures {
	b.Helper()
	if !strings.Contains(out.Stdout, text) {
		b.Fatalf("want %q in %d bytes that end in %q", text, len(out.Stdout), out.Stdout[max(0, len(out.Stdout)-300):])
	}
	return wholeProcess(out)
}

// BenchmarkReading gives whole processes that read all of a page.
func BenchmarkReading(b *testing.B) {
	const section = `<section><h2>Part %[1]d</h2><p>The parser keeps its <em>state</em> between calls, so a second call goes on where
the first one stopped. That costs a little memory and saves reading the input again, which matters once a file outgrows the cache.
See <a href="/guide/%[1]d">the guide</a> for the cases in which it must be reset.</p>
<ul><li>Read one token at a time</li><li>Keep the offset of each</li></ul><pre><code>total += p.Size(%[1]d)</code></pre></section>`
	r := rig.New(b)
	drive, tenth := awaDriver(r), map[string]Figures{}
	for _, size := range []int{10 * kb, 100 * kb, mb, 10 * mb} {
		b.Run(sizeName(size), func(b *testing.B) {
			page := docs + "/" + sizeName(size)
			r.Server.HandleHTML(page, padded("<!doctype html><title>Guide</title><article>", section, size)+"<p>"+lastWords+"</p></article>")
			drive(b, "open", "https://"+page)
			r.With(b).Run("page", "wait", "--load", "--timeout", "110").WantSuccess()
			for _, args := range [][]string{{"snapshot"}, {"text"}, {"markdown"}, {"fetch", "https://" + page}} {
				b.Run(args[0], func(b *testing.B) {
					row := Measure(b, roundsFor(size), func() Figures { return wantText(b, drive(b, args[0], args[1:]...), lastWords) })
					Ratio(b, "x-tenth", row, tenth[args[0]])
					tenth[args[0]] = row
				})
			}
		})
	}
}
