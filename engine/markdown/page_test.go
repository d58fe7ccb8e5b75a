package markdown_test

import (
	"strings"
	"testing"

	"github.com/awa-cli/awa/engine/markdown"
)

func checkPage(t *testing.T, source string, main bool, holds, lacks []string) {
	t.Helper()
	doc, err := markdown.Page(source, "https://site.test/", main)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range holds {
		if strings.Count(doc.Text, s) != 1 {
			t.Errorf("%q should be there once:\n%s", s, doc.Text)
		}
	}
	for _, s := range lacks {
		if strings.Contains(doc.Text, s) {
			t.Errorf("%q should not be there:\n%s", s, doc.Text)
		}
	}
}

var paragraphs = strings.Repeat("<p>Dough rises slowly in the cold, and gains flavour, strength and colour as it does so, which is why bakers leave it overnight, covered, on the lowest shelf of the larder.</p>", 12)

func TestMainContentIsWhole(t *testing.T) {
	for name, c := range map[string]struct {
		body  string
		holds []string
	}{
		"sections beside the longest": {
			`<div class=part><h2>Usage</h2><div><pre>bake -n</pre></div></div><div class=part><h2>Rising</h2><b>Be patient.</b><div>` + paragraphs + `</div></div>
<div class=part id=related><h2>See also</h2><a href=rye>Rye</a></div>`,
			[]string{"# Bread\n", "## Usage\n\n```\nbake -n\n```", "## Rising\n\n**Be patient.**", "[Rye](https://site.test/rye)"},
		},
		"names that sound like clutter": {
			`<article><h1>Bread</h1><div class=header><h2>Crust<a href=#crust>¶</a></h2></div>` + paragraphs +
				`<p>Add <span class=extra>more</span> salt, says <button>Chef</button> today.<div id=comments-example><pre># knead</pre></div>
<p><a href="javascript:note()">Wait an hour.</a><aside class=footnote>Or two.</aside><p>Flours to try:</p><div><ul><li><a href=spelt>Spelt</a></ul></div></article>`,
			[]string{"# Bread\n\n## Crust\n", "Add more salt, says Chef today.", "# knead", "Wait an hour.", "Or two.", "- [Spelt]"},
		},
		"a table that lays the page out": {
			`<table><tr><td><td>` + paragraphs + `<pre>proof 2h</pre><tr><td><td>Imprint</table>`,
			[]string{"```\nproof 2h\n```"},
		},
		"an introduction": {
			`<div><h2>Bread</h2><p>In short.</p><div><div>` + paragraphs + `</div></div></div>`,
			[]string{"# Bread\n\nIn short."},
		},
		"a form around it all": {
			`<form>` + strings.Repeat("<input type=hidden>", 150) + paragraphs + `<p>Serve it warm, with butter.</form>`,
			[]string{"Serve it warm"},
		},
		"signs and a speaker that are content": {
			`<article>` + paragraphs + `<p>See <a href=law#5>§</a> 5.<blockquote><p>Let them eat it.<footer>A queen</footer></blockquote></article>`,
			[]string{"See [§](https://site.test/law#5) 5.", "> A queen"},
		},
		"a table of data": {
			`<article>` + paragraphs + `<table><tr><th>Flour<th>Note<th>Water<tr><td>Rye<td class=remark>dense<td>80</table></article>`,
			[]string{"| Rye | dense | 80 |"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			source := `<title>Bread</title><nav><a href=/>Home</a></nav><a href=/ aria-label=Home></a>` + c.body + `<div class=sidebar><h3>Offers</h3><p>Buy an oven</div><footer>Imprint</footer>`
			checkPage(t, source, true, c.holds, []string{"Home", "Offers", "Imprint"})
		})
	}
}

func TestShortPageIsNotItsMenu(t *testing.T) {
	menu := "<p>" + strings.Repeat(`<a href=/>Loaves, rolls, buns</a> `, 9)
	checkPage(t, `<div><div>`+menu+`</div></div><main><h1>Closed</h1>Back in May</main><footer><p>Baked by hand, daily, since the mill, the barn, and the shop were built.</footer>`,
		true, []string{"# Closed\n\nBack in May"}, []string{"Loaves", "Baked"})
}

func TestShortPageMayLieInADialogOrPanel(t *testing.T) {
	const notice = `<p>The bakery is closed today, for the oven, the flue and the roof are being mended.</p>`
	for _, around := range []string{`<div role=dialog>%s</div>`, `<aside class=content>%s</aside>`, `<main><div role=search>%s</div></main>`, `<main></main><div role=dialog>%s</div>`} {
		checkPage(t, `<nav><a href=/>Home</a></nav>`+strings.Replace(around, "%s", notice, 1)+`<div>Share</div>`, true, []string{"closed today"}, nil)
	}
}

func TestWholePageKeepsLabels(t *testing.T) {
	checkPage(t, `<div><button>Buy</button><button>Sell</button></div><div role=button><div>A card</div><div>Its teaser</div></div>
<div><button>Copy</button></div><p>Ask <button>Chef</button>'s advice.<div role=toolbar><button>Bold</button><span class="sr-only md:not-sr-only">Wide</span></div>
<svg><text>In<tspan>put</tspan></text><g><text><tspan x=0>Two</tspan><tspan x=0>lines</tspan></text></g><style>g{}</style><foreignObject><p>Boxed</p></foreignObject></svg>
<img alt=Loaf srcset="a.png 1x, b.png 2x">`, false,
		[]string{"Buy Sell", "A card\n\nIts teaser", "Ask Chef's advice.", "Bold Wide", "Input Two lines\n\nBoxed", "![Loaf](https://site.test/a.png)"}, []string{"Copy", "g{}"})
}
