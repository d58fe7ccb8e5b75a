package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
	"github.com/awa-cli/awa/internal/fault"
)

func TestOnlyBodiesGiveText(t *testing.T) {
	doc := convert(t, `<h4>Bot said</h4><img class="avatar" src="/me.png" alt="Bot"><img src="/face.png">`+
		`<div class="think">Thinking<img src="/t.png" alt="A plan"></div>`+body(`Thinking is <span class="think">Thinking</span> fun.`)+
		`<div data-awa-hidden>`+body("Rival")+`</div><p>Status</p>`+body("Second")+`<button>Copy</button>`,
		markdown.Options{Rules: dsl.Markdown{Drop: []dsl.CSS{".think"}}})
	if doc.Text != "Thinking is fun.\n\nSecond" || len(doc.Notes) > 0 {
		t.Errorf("got %#v", doc)
	}
}

func TestUnrenderedReplyIsVerbatim(t *testing.T) {
	const text = "# Title\n\n- **a**\n\n```\n\tb  \n```"
	if got := convert(t, "<div data-awa-body data-awa-pre>"+text+"\n</div>", markdown.Options{}).Text; got != text {
		t.Errorf("got %q", got)
	}
}

func TestContentThatIsNotText(t *testing.T) {
	rules := dsl.Markdown{Files: []dsl.FileRule{{Match: ".card", Name: "b"}}}
	for _, c := range []struct{ name, html, text, note string }{
		{"image only", `<img src="/face.png">` + body("") + `<img src="/cat.png">`, "![](https://chat.test/cat.png)", "https://chat.test/cat.png"},
		{"image beside", body("Here") + `<img src="/cat.png" alt="A cat"><img src="/cat.png" alt="A cat">`, "Here\n\n![A cat](https://chat.test/cat.png)", "cat.png"},
		{"frame", body("Report") + `<iframe title="Sales" src="https://f.test/r"></iframe>`, "Report\n\n[Sales](https://f.test/r)", "https://f.test/r"},
		{"download", `<a download="a.csv" href="/f">Get</a>`, "[a.csv](https://chat.test/f)", "https://chat.test/f"},
		{"card", body("Done") + `<div class="card"><i>Document</i><b>Plan</b></div>`, "Done", "only in the page: Plan"},
		{"sandboxed file", body(`<a href="sandbox:/a.csv">a.csv</a>`), "a.csv", "only in the page: a.csv"},
		{"formula without TeX", body(`<span class="katex">x</span>`), "$x$", "no TeX"},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := convert(t, c.html, markdown.Options{Rules: rules})
			if doc.Text != c.text || len(doc.Notes) != 1 || !strings.Contains(doc.Notes[0], c.note) {
				t.Errorf("got %#v", doc)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for name, html := range map[string]string{
		"canvas":       body("<canvas></canvas>"),
		"inline image": body(`<img src="data:image/png;base64,AA">`),
		"blank frame":  `<iframe src="about:blank"></iframe>`,
		"no body":      "<p>An answer in new markup</p>",
		"missed body":  `<img src="/cat.png" alt="A cat">` + strings.Repeat("<p>An answer in new markup</p>", 10),
		"too deep":     body(strings.Repeat("<div>", 600) + "x"),
		"too large":    strings.Repeat("x", markdown.MaxBytes+1),
	} {
		if _, err := markdown.Reply(html, markdown.Options{}); !fault.Is(err, fault.ExtractionFailed) || fault.From(err).Fix == "" {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if doc, err := markdown.Reply("<h4>Bot said</h4>"+body(""), markdown.Options{}); err != nil || doc.Text != "" {
		t.Errorf("a reply that has not begun gives %q, %v", doc.Text, err)
	}
}

func TestSources(t *testing.T) {
	doc := convert(t, body(`<p>One <a class="chip" href="https://a.test/p?utm_source=bot&id=1#:~:text=x">a.test</a>.`+
		` Two<sup><a href="https://b.test/">[2]</a></sup> and <a href="https://out.test/?to=https%3A%2F%2Fc.test%2F%3Fref%3Dbot%26q%3Da+b">three</a>`+
		`<span class="chip" data-to="https://d.test">D<span>+1</span></span><span class="chip">Unlinked</span></p>`)+
		`<div class="chip" data-awa-hidden><a href="https://a.test/p?id=1"><b>The whole title</b>a.test</a></div>`,
		markdown.Options{Rules: dsl.Markdown{
			Citations: []dsl.CitationRule{{Match: ".chip", Attr: "data-to"}, {Match: "p > a", Keep: true}},
			Redirects: []dsl.Pattern{`^https://out\.test/\?to=([^&]+)`},
			Tracking:  []string{"ref=bot"},
		}})
	want := []markdown.Source{
		{Title: "The whole title", URL: "https://a.test/p?id=1"}, {Title: "b.test", URL: "https://b.test/"},
		{Title: "three", URL: "https://c.test/?q=a+b"}, {Title: "D", URL: "https://d.test"},
	}
	if doc.Text != "One. Two and [three](https://c.test/?q=a+b)" || !slices.Equal(doc.Sources, want) || len(doc.Notes) != 1 {
		t.Errorf("got %#v", doc)
	}
}

func TestRules(t *testing.T) {
	doc := convert(t, body(`<p><span class="b">a</span> <button class="word">b</button> <i tex="\(x^2\)">x2</i></p>`+
		`<div class="block"><b>main</b><u>Go</u><pre><i>c</i><i>d</i></pre></div>`+
		`<div html="&lt;h1&gt;e&lt;/h1&gt;">drawn</div><div html="">f</div>`),
		markdown.Options{Rules: dsl.Markdown{
			As:       []dsl.AsRule{{Match: ".b", Tag: "strong"}, {Match: ".word", Tag: "span"}},
			Math:     []dsl.MathRule{{Match: "[tex]", Attr: "tex"}},
			Code:     []dsl.CodeRule{{Block: ".block", Language: "u", Line: "i"}},
			Embedded: []dsl.EmbeddedRule{{Match: "[html]", Attr: "html"}},
		}})
	if want := "**a** b $x^2$\n\n```go\nc\nd\n```\n\n# e\n\nf"; doc.Text != want {
		t.Errorf("got %q, want %q", doc.Text, want)
	}
	if _, err := markdown.Reply("", markdown.Options{Rules: dsl.Markdown{Drop: []dsl.CSS{"["}}}); !fault.Is(err, fault.InvalidRecipe) {
		t.Errorf("a bad selector gives %v", err)
	}
}

func TestPage(t *testing.T) {
	prose := strings.Repeat("<p>Tides follow the moon, and to a lesser degree the sun, twice in each day.</p>", 12)
	page := `<head><title>Tides</title><base href="/docs/"></head><nav><a href="home">Home</a></nav><article><h1>Tides</h1>` + prose +
		"<div><div>Go<button>Copy</button></div><pre><span class=\"comment\">// high</span>\n\tx</pre></div>" +
		`<p>See <a href="more">more</a> on <span class="katex"><math><annotation encoding="application/x-tex">a^2</annotation></math><span aria-hidden="true">a2</span></span>.</p>` +
		`<p data-awa-hidden>Secret</p></article><footer>Imprint</footer>`
	for _, main := range []bool{false, true} {
		doc, err := markdown.Page(page, base, main)
		if err != nil {
			t.Fatal(err)
		}
		for s, want := range map[string]bool{
			"# Tides\n": true, "```go\n// high\n\tx\n```": true, "See [more](https://chat.test/docs/more) on $a^2$.": true,
			"[Home](https://chat.test/docs/home)": !main, "Imprint": !main, "Secret": false, "Copy": false,
		} {
			if strings.Contains(doc.Text, s) != want {
				t.Errorf("main %v: holding %q should be %v:\n%s", main, s, want, doc.Text)
			}
		}
		for source, want := range map[string]string{"": "", "<p>Short</p>": "Short"} {
			if doc, err := markdown.Page(source, "", main); err != nil || doc.Text != want {
				t.Errorf("main %v: %q gives %q, %v", main, source, doc.Text, err)
			}
		}
	}
}
