package markdown

import (
	"bytes"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/fault"
)

// render writes the canonical tree as Markdown.
//
// The library's passes before and after rendering would tidy what is already
// exact: they merge blank lines, trim spaces and turn U+F002 into a newline,
// in code too. So it is given an empty document, and the tree is rendered in
// that document's place.
func render(root *html.Node) (string, error) {
	conv := converter.NewConverter(
		converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(
			base.NewBasePlugin(),
			commonmark.NewCommonmarkPlugin(commonmark.WithHorizontalRule("---")),
			strikethrough.NewStrikethroughPlugin(),
			table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
		),
	)
	var text string
	conv.Register.Renderer(func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
		if n.Type == html.DocumentNode {
			text, _ = renderBlocks(ctx, root)
			return converter.RenderSuccess
		}
		return renderOwn(ctx, w, n)
	}, converter.PriorityEarly)
	if _, err := conv.ConvertNode(&html.Node{Type: html.DocumentNode}); err != nil {
		return "", fault.New(fault.Internal, "The Markdown converter failed: %w.", err)
	}
	return text, nil
}

// renderNode spares the commonest nodes the library's dispatch, which copies
// and sorts its handlers for each.
func renderNode(ctx converter.Context, w converter.Writer, n *html.Node) {
	if renderOwn(ctx, w, n) == converter.RenderTryNext {
		ctx.RenderNodes(ctx, w, n)
	}
}

func renderChildren(ctx converter.Context, w converter.Writer, n *html.Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		renderNode(ctx, w, c)
	}
}

// renderOwn renders the nodes for which the library would lose something: the
// bytes of code in a list or quote, a task's box, the spelling of an address.
func renderOwn(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	write := func(s string) { _, _ = w.WriteString(s) } // to a buffer
	switch {
	case n.Type == html.RawNode:
		write(n.Data)
	case n.Data == wrapTag:
		write(attr(n, "open"))
		renderChildren(ctx, w, n)
		write(attr(n, "close"))
	case n.Data == leafTag:
		where := inParagraph
		if is(n.Parent, "td", "th") {
			where = inCell
		} else if isProse(n.Parent) {
			where = inHeading
		}
		var buf bytes.Buffer
		renderChildren(ctx, &buf, n)
		write(escape(buf.Bytes(), where))
	case is(n, "td", "th"):
		renderChildren(ctx, w, n)
	case isProse(n) && n.Data[0] == 'h':
		// The library overwrites the character before a final #, as in C#.
		write(strings.Repeat("#", int(n.Data[1]-'0')) + " ")
		renderChildren(ctx, w, n)
	case n.Data == quoteTag:
		text, _ := renderBlocks(ctx, n)
		write(indent(text, "> ", "> "))
	case n.Data == listTag:
		separator := ""
		for item := range n.ChildNodes() {
			text, loose := renderBlocks(ctx, item)
			if is(item.FirstChild, "hr") {
				text = "___" + text[len("---"):] // dashes would join the marker
			}
			marker := attr(item, "marker")
			margin := len(marker)
			if marker[0] == '[' {
				margin = 4 // a footnote
			}
			write(separator + indent(attr(item, "task")+text, marker, strings.Repeat(" ", margin)))
			if separator = "\n"; loose {
				separator = "\n\n"
			}
		}
	default:
		return converter.RenderTryNext
	}
	return converter.RenderSuccess
}

// renderBlocks joins the blocks in n, and reports whether it put a blank line
// between any.
func renderBlocks(ctx converter.Context, n *html.Node) (text string, loose bool) {
	var out strings.Builder
	var buf bytes.Buffer
	for c := range n.ChildNodes() {
		buf.Reset()
		renderNode(ctx, &buf, c)
		if c != n.FirstChild {
			out.WriteByte('\n')
			if !is(n, itemTag) || !is(c.PrevSibling, leafTag) || !interrupts(c) {
				out.WriteByte('\n')
				loose = true
			}
		}
		out.Write(bytes.Trim(buf.Bytes(), "\n"))
	}
	return out.String(), loose
}

// interrupts reports whether n is a list that may follow a paragraph directly.
func interrupts(n *html.Node) bool {
	if !is(n, listTag) || n.FirstChild.FirstChild == nil {
		return false
	}
	marker := attr(n.FirstChild, "marker")
	return len(marker) == 2 || marker == "1. "
}

// indent puts first before the first line and rest before the others, with no
// trailing space on an empty line.
func indent(text, first, rest string) string {
	var out strings.Builder
	out.Grow(len(text) + len(first) + len(rest)*strings.Count(text, "\n"))
	prefix := first
	for line := range strings.SplitAfterSeq(text, "\n") {
		if line == "\n" || line == "" {
			prefix = strings.TrimRight(prefix, " ")
		}
		out.WriteString(prefix)
		out.WriteString(line)
		prefix = rest
	}
	return out.String()
}
