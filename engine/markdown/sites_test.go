package markdown_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/engine/markdown"
)

// The shipped rules, on markup that the captures do not have. Each reply's
// body is a main element.
func TestShippedRules(t *testing.T) {
	const code = "\n\n```go\na\n  b\n```"
	for _, c := range []struct{ site, html, text, source string }{
		{
			"chatgpt", `<main><p><span data-d-default-strong>Yes</span> <span data-d-component="badge">Site</span>.</p>` +
				"<div data-markdown-copy=\"code-block\"><div data-markdown-copy=\"exclude\">Go<button aria-label=\"Copy\"></button></div><code>a\n  b</code></div></main>",
			"**Yes**." + code, "",
		},
		{
			"claude", `<div data-cds="TurnStatus"><img alt="A plan" src="/p.png"></div><main><p>Yes.<span data-not-prose><a href="https://a.test">A</a></span></p>` +
				"<div role=\"group\" aria-label=\"go code\"><div>go</div><pre><code>a\n  b</code></pre></div></main>",
			"Yes." + code, "A https://a.test",
		},
		{
			"copilot", `<main><p>Yes.</p><div class="scriptor-component-code-block"><div data-testid="one-copilot-code-identity"><span>Go</span></div>` +
				`<div data-line-index="0">a</div><div data-line-index="1">&nbsp;&nbsp;b</div></div></main>`,
			"Yes." + code, "",
		},
		{
			"deepseek", `<main><p>Yes.<a href="https://a.test"><span class="ds-markdown-cite">1</span></a></p><div class="md-code-block">` +
				"<div class=\"md-code-block-banner-wrap\"><span>go</span><div role=\"button\">Copy</div></div><pre><span>a\n  b</span></pre></div></main>",
			"Yes." + code, "a.test https://a.test",
		},
		{
			"doubao", `<main><p><a href="https://link.wtturl.cn/?target=https%3A%2F%2Fa.test&amp;aid=1">Yes</a> <span copy-text="\(x^2\)"><span class="katex">x2</span></span></p>` +
				"<div class=\"code-block-element-a1\"><div>go</div><pre><code>a\n  b</code></pre></div></main>",
			"[Yes](https://a.test) $x^2$" + code, "",
		},
		{
			"duckai", `<main><h1 id="heading-1">Heading 1</h1><p>Yes <a href="https://a.test" aria-label="A" tabindex="0"><span>a.test</span></a></p></main>` +
				`<section><h4>Read More</h4><a data-handled-by-react href="https://a.test"><span>A page<span>a.test</span></span></a></section>`,
			"# Heading 1\n\nYes", "A page https://a.test",
		},
		{
			"gemini", `<main><p><a href="https://www.google.com/search?q=https://a.test">Yes</a><source-footnote><sup>1</sup></source-footnote></p>` +
				"<code-block><div class=\"code-block-decoration\"><span>Code snippet</span></div><pre><code>a</code></pre></code-block></main>",
			"[Yes](https://a.test)\n\n```\na\n```", "",
		},
		{
			"grok", `<main class="response-content-markdown"><p><a href="https://a.test">Yes</a></p>` +
				"<div data-markdown-code data-code-card><div><bdi>Go</bdi></div><pre><code><span>a\n  b</span></code></pre></div></main>",
			"[Yes](https://a.test)" + code, "Yes https://a.test",
		},
		{
			"kimi", `<main><div class="paragraph">Yes.<a class="pua-ref-cite-tag" href="https://a.test" data-site-name="A"></a></div>` +
				`<div class="markdown-table"><header>Table</header><table><tr><th>a</th></tr></table></div></main>`,
			"Yes.\n\n| a |\n|---|", "A https://a.test",
		},
		{
			"mistral", `<main><div data-rich-table-inner-html="&lt;table&gt;&lt;tr&gt;&lt;th&gt;a"><div role="table"><div role="cell">drawn</div></div></div>` +
				"<div data-testid=\"code-block\"><div data-exclude-copy=\"true\">go</div><pre><code>a\n  b</code></pre></div></main>",
			"| a |\n|---|" + code, "",
		},
		{
			"perplexity", `<main><p>Yes.<span class="citation-nbsp">&nbsp;</span><span class="citation" data-pplx-citation-url="https://a.test">a<span>+1</span></span></p>` +
				"<pre><div class=\"codeWrapper\"><div data-testid=\"code-language-indicator\">go</div><code>a\n  b</code></div></pre></main>",
			"Yes." + code, "a https://a.test",
		},
		{
			"qwen", `<main><div>Yes.<span class="qwen-markdown-citation">a.test</span></div><pre class="qwen-markdown-code"><div class="qwen-markdown-code-header"><div>go</div></div>` +
				`<div class="monaco-editor"><div class="line-numbers">1</div><div class="line-numbers">2</div><div class="view-lines" aria-hidden="true" style="height:40px">` +
				`<div class="view-line" style="top:20px">&nbsp;&nbsp;b</div><div class="view-line" style="top:0px">a</div></div></div></pre></main>`,
			"Yes." + code, "",
		},
		{
			"zai", `<main><div><div class="thinking-chain-container">Plan</div><h1>Yes</h1><div><button class="copy-code-button">Copy</button><div class="language-go">` +
				`<div class="cm-editor"><div class="cm-content"><div class="cm-line">a</div><div class="cm-line">  b</div></div></div></div></div></div></main>`,
			"# Yes" + code, "",
		},
	} {
		t.Run(c.site, func(t *testing.T) {
			turn, err := html.Parse(strings.NewReader(c.html))
			if err != nil {
				t.Fatal(err)
			}
			rules := shipped(t, c.site)
			doc := convert(t, serialize(t, turn, "main", rules), markdown.Options{Rules: rules})
			var sources []string
			for _, s := range doc.Sources {
				sources = append(sources, s.Title, s.URL)
			}
			if doc.Text != c.text || strings.Join(sources, " ") != c.source || len(doc.Partial) > 0 {
				t.Errorf("got %#v", doc)
			}
		})
	}
}
