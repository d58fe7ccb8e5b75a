package markdown_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
)

var everyRule = dsl.Markdown{
	Drop:      []dsl.CSS{".drop"},
	As:        []dsl.AsRule{{Match: ".item", Tag: "li"}, {Match: ".list", Tag: "ol"}, {Match: ".mono", Tag: "code"}},
	Code:      []dsl.CodeRule{{Block: ".block", Language: "b", Line: "i", Copy: "button"}},
	Math:      []dsl.MathRule{{Match: ".tex", Attr: "title"}},
	Citations: []dsl.CitationRule{{Match: ".chip", Attr: "src", Title: "alt"}, {Match: "a", Keep: true}},
	Files:     []dsl.FileRule{{Match: ".file"}},
	Embedded:  []dsl.EmbeddedRule{{Match: ".embed", Attr: "title"}},
	Redirects: []dsl.Pattern{`to=(.*)`},
}

// checkAnyHTML holds for all input: no panic, no control character, no blow-up.
func checkAnyHTML(t *testing.T, source string) {
	t.Helper()
	reply, _ := markdown.Reply(source+body(source), markdown.Options{BaseURL: base, Rules: everyRule})
	page, _ := markdown.Page(source, base, len(source)%2 == 0)
	all := fmt.Sprint(reply, page)
	if strings.ContainsFunc(all, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
		t.Errorf("%q gives a control character: %q", source, all)
	}
	if len(all) > 200*len(source)+1000 {
		t.Errorf("%q grows to %d bytes", source, len(all))
	}
}

// soup writes elements that the converter knows, in no sensible order.
func (a author) soup(depth int) string {
	return a.several(3, "", func() string {
		if depth == 0 || a.IntN(4) == 0 {
			return a.pick("a", " ", "\n", "1", "go", "#", "\x1b\x02", "\u00a0", "\u200b", "*[|`", "<br>", "<hr>", "")
		}
		tag := a.pick(strings.Fields("div div div span span p pre code a b i del sup h1 ul ol li blockquote table tr td th caption " +
			"button img iframe video svg math mfrac msup mtable input details base article")...)
		attrs := a.several(2, " ", func() string {
			return a.pick("", "", `class="`+a.pick(strings.Fields("drop item list mono block tex chip file embed line gutter header katex mfrac msupsub "+
				"vlist vlist-t op-limits sqrt mtable cm-editor cm-content cm-line monaco-editor view-lines view-line CodeMirror footnotes language-\x1b")...)+`"`,
				`role="`+a.pick("table", "row", "cell", "columnheader", "button", "checkbox", "list", "listitem", "separator")+`"`,
				a.pick("href", "src", "data-url", "title", "alt")+`="`+a.pick("", " ", "#\x1b", "/%", "https://a.test/?to=https://b/%1b", "x:", "<li>\x01a")+`"`,
				a.pick("data-awa-body", "data-awa-pre", "data-awa-hidden", `data-awa-code="1"`, "data-line-index", "data-footnote-ref",
					"download", `colspan="3"`, `rowspan="0"`, `data-checked="true"`, `value="99999999999"`))
		})
		return "<" + tag + " " + attrs + ">" + a.soup(depth-1) + "</" + tag + ">"
	})
}

func TestTagSoup(t *testing.T) {
	for seed := range uint64(1500) {
		checkAnyHTML(t, author{rand.New(rand.NewPCG(seed, 3))}.soup(5))
	}
}

func FuzzConvert(f *testing.F) {
	for seed := range uint64(50) {
		f.Add(author{rand.New(rand.NewPCG(seed, 4))}.soup(3))
	}
	f.Fuzz(checkAnyHTML)
}
