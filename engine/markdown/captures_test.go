package markdown_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
	"github.com/awa-cli/awa/sites"
)

// shapes says where the captures of each site have replies, and their bodies.
var shapes = map[string]struct{ reply, body string }{
	"chatgpt":    {`[data-turn="assistant"], [data-message-author-role="assistant"]`, `.markdown`},
	"claude":     {`[data-is-streaming], .font-claude-message`, `.standard-markdown, .grid-cols-1.grid`},
	"copilot":    {`[data-content="ai-message"]`, `[class~="group/ai-message-item"]`},
	"gemini":     {`model-response`, `message-content .markdown`},
	"grok":       {`div[id^="response-"].items-start`, `.response-content-markdown`},
	"perplexity": {`div.prose`, `div.prose`},
}

func shipped(t *testing.T, id string) dsl.Markdown {
	t.Helper()
	recipe, err := sites.Catalog{Dir: t.TempDir()}.Load(id)
	if err != nil {
		t.Fatal(err)
	}
	return recipe.Markdown
}

func outermost(n *html.Node, css string) (found []*html.Node) {
	match := cascadia.MustCompile(css)
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if match(n) {
			found = append(found, n)
			return
		}
		for c := range n.ChildNodes() {
			walk(c)
		}
	}
	walk(n)
	return found
}

// serialize marks a turn as the in-page serializer would.
func serialize(t *testing.T, turn *html.Node, body string, rules dsl.Markdown) string {
	t.Helper()
	for _, n := range outermost(turn, body) {
		n.Attr = append(n.Attr, html.Attribute{Key: "data-awa-body"})
	}
	mark := 0
	for _, rule := range rules.Code {
		for _, n := range outermost(turn, string(rule.Block)) {
			n.Attr = append(n.Attr, html.Attribute{Key: "data-awa-code", Val: strconv.Itoa(mark)})
			mark++
		}
	}
	var b strings.Builder
	if err := html.Render(&b, turn); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// Every reply in the captures converts whole, and the last meets its
// expectations. With -v the test prints them all.
func TestCaptures(t *testing.T) {
	pages, _ := filepath.Glob("../../../shared/captures/*/*.html")
	if len(pages) == 0 {
		t.Skip("there are no captures in ../shared beside the checkout")
	}
	for _, page := range pages {
		site := filepath.Base(filepath.Dir(page))
		shape, ok := shapes[site]
		if !ok {
			continue
		}
		t.Run(site+"/"+filepath.Base(page), func(t *testing.T) {
			root, err := html.Parse(strings.NewReader(read(t, page)))
			if err != nil {
				t.Fatal(err)
			}
			rules := shipped(t, site)
			last := ""
			for i, turn := range outermost(root, shape.reply) {
				if len(outermost(turn, shape.body)) == 0 {
					continue
				}
				doc, err := markdown.Reply(serialize(t, turn, shape.body, rules), markdown.Options{Rules: rules, BaseURL: "https://chat.test/"})
				if err != nil || len(doc.Partial) > 0 {
					t.Errorf("reply %d: error %v, partial %v", i, err, doc.Partial)
				}
				t.Logf("reply %d:\n%s\nsources: %v\nnotes: %q", i, doc.Text, doc.Sources, doc.Notes)
				last = doc.Text
			}
			var expect struct {
				Last struct{ Contains, Lacks []string } `json:"last_reply"`
			}
			if err := json.Unmarshal([]byte(read(t, strings.TrimSuffix(page, ".html")+".expect.json")), &expect); err != nil {
				t.Fatal(err)
			}
			for _, want := range expect.Last.Contains {
				if !strings.Contains(last, want) {
					t.Errorf("the last reply lacks %q", want)
				}
			}
			for _, unwanted := range expect.Last.Lacks {
				if strings.Contains(last, unwanted) {
					t.Errorf("the last reply has %q", unwanted)
				}
			}
		})
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
