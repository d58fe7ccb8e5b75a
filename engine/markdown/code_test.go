package markdown_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
)

func TestCode(t *testing.T) {
	const two = "´´´go\na\n\n  b\n´´´"
	checkGolden(t, []golden{
		{"exact bytes", "<pre><code>\n\ta  \n\n\n\u00a0b\uf002\u200b &lt;\n\n</code></pre>", "´´´\n\n\ta  \n\n\n\u00a0b\uf002\u200b <\n\n´´´"},
		{"fences", "<pre><code class=\"language-md\">´´´go\nx\n´´´</code></pre>", "´´´´md\n´´´go\nx\n´´´\n´´´´"},
		{"in a list and a quote", "<blockquote><ul><li>x<pre>a  \n\n\n \n\tb</pre></li></ul></blockquote>", "> - x\n>\n>   ´´´\n>   a  \n>\n>\n>    \n>   \tb\n>   ´´´"},
		{"header inside", "<pre><div><div>Go</div><button>Copy</button><div><code>a\n\n  b</code></div></div></pre>", two},
		{"header without code element", "<pre><div class=\"code-header\">Go<button>Copy</button></div><span>a\n\n  b</span></pre>", two},
		{"header outside", "<div><div><span>Go</span><button>Copy</button></div><div><pre>a\n\n  b</pre></div></div>", two},
		{"a word is no header", "<div><div>Output</div><pre>a</pre></div>", "Output\n\n´´´\na\n´´´"},
		{"a paragraph is no header", "<div><p>Go</p><button>Copy</button><pre>a</pre></div>", "Go\n\n´´´\na\n´´´"},
		{"a drawn control is no label", `<pre><div><div>Copy</div></div><code>a</code></pre>`, "´´´\na\n´´´"},
		{"drawn controls outside", `<div><div><div>Copy</div><span>Download</span></div><pre>a</pre></div>`, "´´´\na\n´´´"},
		{"a control by its class", `<div><div class="header"><div class="copy-btn">Kopeeri</div></div><pre>a</pre></div>`, "´´´\na\n´´´"},
		{"a label after a drawn control", "<pre><div><div>Run</div><div>Go</div></div><code>a\n\n  b</code></pre>", two},
		{"a label beside a drawn control", "<div><div><span>Go</span><div>Copy code</div></div><pre>a\n\n  b</pre></div>", two},
		{"a label above a drawn control", "<div><div class=header>Go</div><div><div>Copy</div><pre>a\n\n  b</pre></div></div>", two},
		{"a verb is no header", "<div><div>Run</div><pre>a</pre></div>", "Run\n\n´´´\na\n´´´"},
		{"data-language", "<div data-language=\"go\"><pre>a\n\n  b</pre></div>", two},
		{"no pre", "<div><code class=\"language-go\">a\n\n  b</code></div>", two},
		{"br", `<pre class="language-go">a<br><br>  b</pre>`, two},
		{"div lines", "<pre class=\"language-go\"><div>a</div>\n<div><br></div><div>  b</div></pre>", two},
		{"empty div line", `<pre class="language-go"><div>a</div><div></div><div>  b</div></pre>`, two},
		{"span lines", `<pre class="language-go"><code><span class="line">a</span><span class="line"></span><span class="line">  b</span></code></pre>`, two},
		{"span lines with newlines", "<pre class=\"language-go\"><code><span class=\"line\">a</span>\n<span class=\"line\"></span>\n<span class=\"line\">  b</span>\n</code></pre>", two},
		{"Streamdown", `<div data-streamdown="code-block" data-language="go"><pre><code><span>a</span><span></span><span>  b</span></code></pre></div>`, two},
		{"tokens are not lines", "<pre><code><span>f</span><span>(1)</span></code></pre>", "´´´\nf(1)\n´´´"},
		{"gutter", "<pre class=\"language-go line-numbers\"><code><span class=\"linenumber\">1</span>a\n\n<span aria-hidden=\"true\">3 </span>  b</code></pre>", two},
		{
			"lines with a gutter's class", `<pre><div class="ln">a</div><div class="ln"><br></div><div class="ln hot">42</div><div class="ln"></div><div class="ln">b</div></pre>`,
			"´´´\na\n\n42\n\nb\n´´´",
		},
		{"only numbers in such lines", `<pre><div class="ln">7</div><div class="ln"><br></div><div class="ln">9</div></pre>`, "´´´\n7\n\n9\n´´´"},
		{"empty gutter cells", `<pre><div><div class="ln"><br></div><div>a</div></div><div><div class="ln"></div><div>b</div></div></pre>`, "´´´\na\nb\n´´´"},
		{"digits are code", `<pre class="line-numbers"><code class="line-numbers">42</code></pre>`, "´´´\n42\n´´´"},
		{"gutter column", "<table><tr><td class=\"linenos\"><pre>1\n2\n3</pre></td><td><pre class=\"language-go\">a\n\n  b</pre></td></tr></table>", two},
		{"collapsed", "<pre><div>Go</div><div data-awa-hidden><code>a\n\n  b</code></div></pre>", two},
		{"hidden with its header", "<p>x</p><div data-awa-code=\"0\"><div data-awa-hidden>Go<pre>a</pre></div></div>", "x"},
		{
			"CodeMirror", `<div class="cm-editor"><div class="cm-gutters"><div>1</div></div><div class="cm-content" data-language="go">` +
				`<div class="cm-line">a</div><div class="cm-line"><br></div><div class="cm-line">  b</div></div></div>`, two,
		},
	})
}

func TestPartlyDrawnCode(t *testing.T) {
	monaco := func(height int, tops ...int) string {
		s := fmt.Sprintf(`<div class="monaco-editor"><div class="view-lines" aria-hidden="true" style="height:%dpx">`, height)
		for _, top := range tops {
			s += fmt.Sprintf(`<div class="view-line" style="top:%dpx;height:20px">&nbsp;%d</div>`, top, top)
		}
		return s + "</div></div>"
	}
	indexed := func(indexes ...int) (s string) {
		for _, i := range indexes {
			s += fmt.Sprintf(`<div data-line-index="%d">&nbsp;%d</div>`, i, i)
		}
		return s
	}
	for _, c := range []struct {
		name, html, text  string
		partial, doubtful bool
	}{
		{"Monaco out of order", monaco(52, 20, 0), " 0\n 20", false, true},
		{"Monaco without its head", monaco(60, 20, 40), " 20\n 40", true, false},
		{"Monaco without its middle", monaco(60, 0, 40), " 0\n 40", true, false},
		{"Monaco without its tail", monaco(60, 0, 20), " 0\n 20", true, false},
		{"CodeMirror", `<div class="cm-content"><div class="cm-line">a</div></div>`, "a", false, false},
		{"CodeMirror with a gap", `<div class="cm-content"><div class="cm-line">a</div><div class="cm-gap"></div></div>`, "a", true, false},
		{"indexed", indexed(0, 1), " 0\n 1", false, true},
		{"indexed with a gap", indexed(0, 2), " 0\n 2", true, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			html := body(`<div data-awa-code="7">` + c.html + "</div>")
			doc := convert(t, html, markdown.Options{})
			if doc.Text != "```\n"+c.text+"\n```" || slices.Contains(doc.Partial, 7) != c.partial || slices.Contains(doc.Doubtful, 7) != c.doubtful {
				t.Errorf("got %#v", doc)
			}
			doc = convert(t, html, markdown.Options{Code: map[int]string{7: "\tall\r\nof it\n"}})
			if doc.Text != "```\n\tall\nof it\n```" || len(doc.Partial)+len(doc.Doubtful) > 0 {
				t.Errorf("with the copied text, got %#v", doc)
			}
			doc = convert(t, body("<div>"+c.html+"</div>"), markdown.Options{})
			if slices.Contains(doc.Partial, markdown.Unmarked) != c.partial {
				t.Errorf("with no rule, got %#v", doc)
			}
		})
	}
}

func TestNestedMatchesOfACodeRule(t *testing.T) {
	const block = `<div data-awa-code="%d"><button>Copy</button><div class="cm-content">x<i class="cm-gap"></i></div></div>`
	doc := convert(t, body(`<div data-awa-code="0"><h1>a</h1>`+fmt.Sprintf(block+block, 1, 2)+"</div>"),
		markdown.Options{Rules: dsl.Markdown{Code: []dsl.CodeRule{{Block: "div:has(.cm-content)", Copy: "button"}}}})
	if doc.Text != "# a\n\n```\nx\n```\n\n```\nx\n```" || !slices.Equal(doc.Partial, []int{1, 2}) {
		t.Errorf("got %#v", doc)
	}
}

func TestCaptionStaysOutOfLinesOfNoKnownKind(t *testing.T) {
	doc, err := markdown.Reply(
		`<div data-awa-body><div role="group" data-awa-code="0"><div><div><span>Python</span></div><button></button><div>x = 1</div><div>y = 2</div></div></div></div>`,
		markdown.Options{Rules: dsl.Markdown{Code: []dsl.CodeRule{{Block: `[role="group"]`}}}})
	if want := "```python\nx = 1\ny = 2\n```"; err != nil || doc.Text != want || !slices.Equal(doc.Doubtful, []int{0}) {
		t.Errorf("got %+v, %v; want %q, to be copied", doc, err, want)
	}
}
