package markdown_test

import (
	"slices"
	"testing"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
)

func TestCaptionStaysOutOfLinesOfNoKnownKind(t *testing.T) {
	doc, err := markdown.Reply(
		`<div data-awa-body><div role="group" data-awa-code="0"><div><div><span>Python</span></div><button></button><div>x = 1</div><div>y = 2</div></div></div></div>`,
		markdown.Options{Rules: dsl.Markdown{Code: []dsl.CodeRule{{Block: `[role="group"]`}}}})
	if want := "```python\nx = 1\ny = 2\n```"; err != nil || doc.Text != want || !slices.Equal(doc.Doubtful, []int{0}) {
		t.Errorf("got %+v, %v; want %q, to be copied", doc, err, want)
	}
}
