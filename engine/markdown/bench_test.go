package markdown_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/awa-cli/awa/engine/markdown"
)

// A workload is an opening followed by one unit over and over.
type workload struct{ name, open, unit string }

var workloads = []workload{
	{"answer", "", `<h2>Tides</h2><p>Tides follow the <strong>moon</strong>, and to a lesser degree the sun, as <a href="/t">this page</a> says of <code>high_water</code>.</p>` +
		`<ul><li><p>Spring tides come at the new and the full moon.</p></li><li><p>Neap tides come between them.</p></li></ul>` +
		"<pre><code class=\"language-go\"><span class=\"kw\">for</span> range day {\n\trise()\n}\n</code></pre>" +
		`<table><tr><th>Port</th><th>Range</th></tr><tr><td>Brest</td><td>7 m</td></tr></table>`},
	{"brackets", "<p>", "["},
	{"delimiters", "<p>", "*a_ `[x]( &a &lt;b "},
	{"kept lines", "<p data-awa-pre>", "[a]: b\n\n- c\n"},
	{"marks", "<p>", "<b>a</b><i>b</i><code>c</code>"},
	{"quotes", strings.Repeat("<blockquote>", 400), "<p>a</p>"},
	{"lists", strings.Repeat("<ul><li>", 200), "<li>a</li>"},
	{"wrappers", "", strings.Repeat(`<div role="button" class="gutter">`, 400) + "<pre>1</pre>" + strings.Repeat("</div>", 400)},
	{"code lines", "<pre>", `<span class="line">a</span>`},
	{"code blocks", "<div>", "<pre>a</pre>"},
	{"rows", "<table>", `<tr><td rowspan="0" colspan="999">a</td></tr>`},
	{"cells", "<table><tr>", "<td>a</td>"},
	{"tables", strings.Repeat("<table><tr><td>", 100), "<p>a</p>"},
	{"citations", "<p>", `a<sup><a href="https://a.test/">1</a></sup>`},
}

func (w workload) html(size int) string {
	return body(w.open + strings.Repeat(w.unit, max(1, size/len(w.unit))))
}

func BenchmarkReply(b *testing.B) {
	for _, w := range workloads {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%dKB", w.name, size/1000), func(b *testing.B) {
				html := w.html(size)
				b.SetBytes(int64(len(html)))
				for b.Loop() {
					convert(b, html, markdown.Options{})
				}
			})
		}
	}
}

func BenchmarkPage(b *testing.B) {
	for _, main := range []bool{false, true} {
		for _, size := range []int{100_000, 1_000_000, 10_000_000} {
			b.Run(fmt.Sprintf("main=%v/%dKB", main, size/1000), func(b *testing.B) {
				html := workloads[0].html(size)
				b.SetBytes(int64(len(html)))
				for b.Loop() {
					if _, err := markdown.Page(html, base, main); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
