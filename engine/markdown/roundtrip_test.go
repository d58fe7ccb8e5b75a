package markdown_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/engine/markdown"
)

var escapeHTML = html.EscapeString

// An author writes random Markdown, full of text that looks like markup.
type author struct{ *rand.Rand }

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a author) several(most int, separator string, write func() string) string {
	parts := make([]string, 1+a.IntN(most))
	for i := range parts {
		parts[i] = write()
	}
	return strings.Join(parts, separator)
}

func (a author) text() string {
	var b strings.Builder
	for _, r := range a.several(4, "", func() string {
		return a.pick("word", "x", "潮", " a ", "snake_case", "*", "**", "_", "__", "`", "```", "~", "~~~", "[", "]", "(", ")", "[1]", ":", "!",
			"<", ">", "<b>", "&", "&amp;", "#", "# ", "- ", "+ ", "---", "=", "1. ", "2) ", "|", `\`, "$", ".")
	}) {
		if r < unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return strings.TrimSpace(b.String())
}

func (a author) inline() string {
	return a.several(4, " ", func() string {
		switch a.IntN(9) {
		case 0:
			mark := a.pick("*", "**", "***", "~~")
			return mark + "a " + a.text() + " z" + mark
		case 1:
			return "`` " + a.pick("a`b", "*x*", "a  b", "<i>", `\`, "[a](b)") + " ``"
		case 2:
			return "[" + a.text() + "](https://a.test/" + a.pick("", "f(x)", "a_b_c?x=1&y=2") + ")"
		case 3:
			return "![" + a.pick("cat", "a b") + "](https://a.test/i.png)"
		}
		return a.text()
	})
}

func (a author) block(depth int) string {
	prefix := func(s, first, rest string) string { return first + strings.ReplaceAll(s, "\n", "\n"+rest) }
	switch kind := a.IntN(9); {
	case kind == 0:
		return a.pick("# ", "### ") + a.inline()
	case kind == 1:
		return "~~~~~" + a.pick("", "go", "c++") + "\n" + a.pick("x\n", "\nx\n") + a.several(5, "\n", func() string {
			return a.pick("", "\tx", "  y  ", "```", "````go", "\u00a0z", "<b>&amp;", "> - q", "\uf002")
		}) + "\n~~~~~"
	case kind == 2:
		row := func() string { return "| " + a.inline() + " | " + a.inline() + " |" }
		return row() + "\n|---|" + a.pick("---", ":-:", "--:") + "|\n" + a.several(3, "\n", row)
	case kind == 3:
		return "___"
	case kind == 4 && depth < 3:
		return prefix(a.blocks(depth+1), "> ", "> ")
	case kind == 5 && depth < 3:
		marker := a.pick("- ", "1. ", "9. ")
		return a.several(3, "\n", func() string {
			return prefix(a.pick("", "", "[x] a\n\n", "[ ] b\n\n")+a.blocks(depth+1), marker, strings.Repeat(" ", len(marker)))
		})
	}
	return a.several(3, "  \n", a.inline)
}

func (a author) blocks(depth int) string {
	return a.several(3, "\n\n", func() string { return a.block(depth) })
}

func toHTML(t testing.TB, source string) string {
	t.Helper()
	var out bytes.Buffer
	md := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.TaskList),
		goldmark.WithRendererOptions(goldhtml.WithUnsafe()),
	)
	if err := md.Convert([]byte(source), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// structure spells out HTML without what Markdown leaves to taste: white space
// in prose, and whether a list is loose.
func structure(t testing.TB, source string) string {
	t.Helper()
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	var walk func(n *html.Node, code bool)
	walk = func(n *html.Node, code bool) {
		switch {
		case n.Type == html.TextNode && code:
			fmt.Fprintf(&b, "%q", n.Data)
		case n.Type == html.TextNode:
			if s := strings.Join(strings.Fields(n.Data), " "); s != "" {
				fmt.Fprintf(&b, "%q", s)
			}
		default:
			shown := n.Data != "p" || n.Parent.Data != "li"
			if shown {
				fmt.Fprintf(&b, "<%s%v", n.Data, n.Attr)
			}
			for c := range n.ChildNodes() {
				walk(c, n.Data == "code")
			}
			if shown {
				b.WriteString(">\n")
			}
		}
	}
	walk(root, false)
	return b.String()
}

func TestRoundTrip(t *testing.T) {
	failures := 0
	for seed := range uint64(1500) {
		source := author{rand.New(rand.NewPCG(seed, 1))}.blocks(0)
		page := toHTML(t, source)
		got := convert(t, body(page), markdown.Options{}).Text
		want, have := strings.Split(structure(t, page), "\n"), strings.Split(structure(t, toHTML(t, got)), "\n")
		if slices.Equal(want, have) {
			continue
		}
		i := 0
		for i < min(len(want), len(have))-1 && want[i] == have[i] {
			i++
		}
		t.Errorf("seed %d: %s became %s in\n%.300s", seed, want[i], have[i], got)
		if failures++; failures == 8 {
			return
		}
	}
}

func TestGrowingReplyKeepsItsStart(t *testing.T) {
	for seed := range uint64(100) {
		a := author{rand.New(rand.NewPCG(seed, 2))}
		page, before := "", ""
		for range 8 {
			page += toHTML(t, a.block(0))
			text := convert(t, body(page), markdown.Options{}).Text
			if !strings.HasPrefix(text, before) {
				t.Fatalf("seed %d: %q grew into %q", seed, before, text)
			}
			before = text
		}
	}
}
