package markdown_test

import (
	"strings"
	"testing"

	"github.com/awa-cli/awa/engine/markdown"
)

const base = "https://chat.test/c/1"

func body(html string) string { return "<div data-awa-body>" + html + "</div>" }

// ticks lets a raw string hold backticks, written as ´.
func ticks(s string) string { return strings.ReplaceAll(s, "´", "`") }

func convert(t testing.TB, html string, o markdown.Options) markdown.Document {
	t.Helper()
	o.BaseURL = base
	doc, err := markdown.Reply(html, o)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

type golden struct{ name, html, want string }

func checkGolden(t *testing.T, cases []golden) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if got := convert(t, body(ticks(c.html)), markdown.Options{}).Text; got != ticks(c.want) {
				t.Errorf("got\n%s\n(%q), want\n%s", got, got, ticks(c.want))
			}
		})
	}
}
