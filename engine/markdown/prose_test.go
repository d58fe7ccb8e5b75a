package markdown_test

import "testing"

func TestTextThatNeedsNoEscape(t *testing.T) {
	var cases []golden
	for _, s := range []string{
		"snake_case and a_b_c", "see [1] and [2][3]", "a * b * c", "2*3", "*.go and *.js", "_private and _other",
		"a < b > c", "AT&T & co, a&b;", `C:\Users\me and \n`, "~5 or ~10", "$5 and $10", "#hashtag", "-1", "1.5 m", "a | b",
		"one ´ tick", "Hello!", "[1]: the first paper", "x <= 3", "👨\u200d👩\u200d👧 می\u200cخواهم", "a\u00a0b",
	} {
		cases = append(cases, golden{s, "<p>" + escapeHTML(s) + "</p>", s})
	}
	checkGolden(t, cases)
}

func TestEscapes(t *testing.T) {
	checkGolden(t, []golden{
		{"emphasis", "*a* and __init__", `\*a\* and \_\_init\_\_`},
		{"star beside real emphasis", "<b>Note</b>: 2*3", "**Note**: 2*3"},
		{"star inside real emphasis", "<i>2*3</i>", `*2\*3*`},
		{"link", "a[i](x)", `a\[i\](x)`},
		{"definition", "[1]: https://a.test", `\[1\]: https://a.test`},
		{"tag", "List&lt;String&gt;", `List\<String>`},
		{"entity", "&amp;amp; &amp;#35;", `\&amp; \&#35;`},
		{"backslash before punctuation", `a\.b`, `a\\.b`},
		{"line starts", "# a<br>- b<br>1. c<br>&gt; d<br>===", "\\# a  \n\\- b  \n1\\. c  \n\\> d  \n\\=\\=\\="},
		{"year", "<p>1984. A year</p>", `1984\. A year`},
		{"bang before a link", `Look!<a href="/x">x</a>`, `Look\![x](https://chat.test/x)`},
		{"heading", "<h2>C#</h2><h2>a #</h2><h2>#</h2>", "## C#\n\n## a \\#\n\n## \\#"},
		{"controls", "a\x1b[31mb\u009b\x07\x02c\u2060<pre>\x1b]0;x\x07</pre>", "a[31mbc\n\n´´´\n]0;x\n´´´"},
	})
}

func TestProse(t *testing.T) {
	checkGolden(t, []golden{
		{"white space", "<p>\n a\n  <b> b </b>\n c </p>\n<div>d</div>", "a **b** c\n\nd"},
		{"streamed spans", "<p><b>he</b><b>llo</b><span> wor</span><span>ld</span></p>", "**hello** world"},
		{"nested marks", "<b>a <i>b</i> <b>c</b></b> <s>d</s> x<sup>2</sup>", "**a *b* c** ~~d~~ x<sup>2</sup>"},
		{"marks across blocks", "<b><p>a</p><p>b<br>c</p></b>", "**a**\n\n**b**  \n**c**"},
		{"kept white space", "<p data-awa-pre><b>a</b>\n  b<br>\nc</p>", "**a**\n  b  \nc"},
		{"code spans", "<code>a´b</code> <code>´</code> <code>a  b</code> <kbd>C</kbd>", "´´a´b´´ ´´ ´ ´´ ´a  b´ ´C´"},
		{"furniture", `<h4 class="sr-only">Said</h4><p>Copy <button>Copy</button><svg><text>x</text></svg><i data-awa-hidden>y</i>it</p>`, "Copy it"},
		{"folded section", "<details><summary>More</summary><p data-awa-hidden>text</p></details>", "More\n\ntext"},
		{"quotes", "<blockquote><p>a</p><blockquote>b</blockquote></blockquote><hr>", "> a\n>\n> > b\n\n---"},
		{"nested lists", `<ol start="9"><li><p>a</p><ul><li>b</li></ul></li><li>c<ol start="2"><li>d</li></ol></li></ol>`, "9. a\n   - b\n10. c\n\n    2. d"},
		{"list beside its item", "<ul><li>a</li><ul><li>b</li></ul></ul>", "- a\n  - b"},
		{"lists that touch", "<ul><li>a</li></ul><ul><li>b</li></ul>", "- a\n\n* b"},
		{"list in pieces", `<ol><li>a</li></ol><ol start="2"><li>b</li></ol>`, "1. a\n2. b"},
		{"tasks", `<ul><li><p><input type="checkbox" checked> a</p></li><li><button role="checkbox" aria-checked="false"></button>b</li></ul>`, "- [x] a\n- [ ] b"},
		{
			"footnotes", `<p>a<sup><a data-footnote-ref>1</a></sup></p><section data-footnotes><ol><li>b <a data-footnote-backref>↩</a></li></ol></section>`,
			"a[^1]\n\n[^1]: b",
		},
	})
}

func TestLinks(t *testing.T) {
	checkGolden(t, []golden{
		{"relative", `<a href="../a b?z=1&a=%2f">x</a>`, "[x](https://chat.test/a%20b?z=1&a=%2f)"},
		{"its own text", `<a href="https://a.test/_x_">https://a.test/_x_</a>`, "<https://a.test/_x_>"},
		{"the author's parameters", `<a href="https://a.test/?utm_source=x">x</a>`, "[x](https://a.test/?utm_source=x)"},
		{"parentheses", `<a href="https://a.test/f(x)">a</a> <a href="https://a.test/)">b</a>`, "[a](https://a.test/f(x)) [b](https://a.test/%29)"},
		{"brackets", `<a href="/x">[1] a]</a>`, `[[1] a\]](https://chat.test/x)`},
		{"payloads", "<a href=\" Java\nScript:x()\">a</a> <a href=\"data:text/html,x\">b</a> <img src=\"data:image/png;base64,AA\" alt=\"c\">", "a b"},
		{"button with an address", `<span role="button" data-url="https://a.test">a</span> <span role="button" data-url="ca://x">b</span>`, "[a](https://a.test) b"},
		{"image", `<button><img src="/i.png" alt="A cat">Zoom</button><img src="/favicon.ico" alt="">`, "![A cat](https://chat.test/i.png)"},
	})
}

func TestTables(t *testing.T) {
	const head = "| a | b |\n|---|---|\n"
	table := func(rows string) string { return "<table><tr><th>a</th><th>b</th></tr>" + rows + "</table>" }
	checkGolden(t, []golden{
		{"pipes", table("<tr><td>x|y</td><td><code>x|y</code></td></tr>"), head + `| x\|y | ´x\|y´ |`},
		{"lines", table("<tr><td>x<br>y</td><td><p>x</p><ol><li>y</li><li><p>z</p></li></ol></td></tr>"), head + "| x<br>y | x<br>1. y<br>2. z |"},
		{"code block", table("<tr><td><pre>x\n  y</pre></td><td>z</td></tr>"), head + "| ´x´<br>´  y´ | z |"},
		{"spans", table(`<tr><td rowspan="2">x</td><td>y</td></tr><tr><td>z</td></tr><tr><td colspan="2">w</td></tr>`), head + "| x | y |\n|  | z |\n| w |  |"},
		{"huge span", table(`<tr><td colspan="1000" rowspan="1000">x</td><td>y</td></tr>`), head + "| x | y |"},
		{"alignment", `<table><tr><th align="right">a</th><th style="text-align: center">b</th></tr></table>`, "| a | b |\n|--:|:-:|"},
		{"no header", "<table><caption>c</caption><tr><td>x</td><td>y</td></tr></table>", "c\n\n|  |  |\n|---|---|\n| x | y |"},
		{
			"flat grid", `<div role="table"><div role="columnheader"><button>a</button></div><div role="columnheader">b<button>Copy</button></div>` +
				`<div role="cell">x</div><div role="cell">y</div></div>`, head + "| x | y |",
		},
		{
			"grid with rows", `<div role="grid"><div role="row"><i role="columnheader">a</i><i role="columnheader">b</i></div>` +
				`<div role="row"><i role="rowheader">x</i><i role="gridcell">y</i></div></div>`, head + "| x | y |",
		},
		{"layout", "<table><tr><td><h1>a</h1></td><td><p>b</p></td></tr></table>", "# a\n\nb"},
	})
}

func TestMath(t *testing.T) {
	const katex = `<span class="katex"><span class="katex-mathml"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x_1 * y_2</annotation>` +
		`</semantics></math></span><span class="katex-html">x1</span></span>`
	layers := func(class string, parts ...string) string {
		s := `<span class="vlist-t ` + class + `"><span class="vlist-r"><span class="vlist">`
		for _, part := range parts {
			s += "<span>" + part + "</span>"
		}
		return s + "</span></span></span>"
	}
	checkGolden(t, []golden{
		{"KaTeX", "<p>a " + katex + `.</p><span class="katex-display">` + katex + "</span>", "a $x_1 * y_2$.\n\n$$\nx_1 * y_2\n$$"},
		{"bare TeX", `<span class="katex"><math><mi>x</mi>\alpha</math></span>`, `$\alpha$`},
		{"attribute", `<div class="math-block" data-math="a^2"><span class="katex">a2</span></div>`, "$$\na^2\n$$"},
		{"MathJax 2", `<span class="MathJax_Preview">a</span><span class="MathJax">a</span><script type="math/tex">a^2</script>`, "$a^2$"},
		{
			"MathJax 3", `<mjx-container><mjx-math>x</mjx-math><mjx-assistive-mml><math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math></mjx-assistive-mml></mjx-container>`,
			`$\frac{1}{x^{2}}$`,
		},
		{
			"glyphs", `<span class="katex"><span class="mfrac">` + layers("vlist-t2", "2", "", "1") + `</span>x<span class="msupsub">` + layers("", "3") +
				`</span>y<span class="msupsub">` + layers("vlist-t2", "i") + "</span></span>", `$\frac{1}{2}x^{3}y_{i}$`,
		},
	})
}
