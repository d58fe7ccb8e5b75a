// Package markdown turns the HTML of a reply or a page into faithful Markdown.
//
// One pass over the parsed HTML applies a recipe's rules and the defaults for
// common markup, and builds a small canonical tree. html-to-markdown renders
// that tree. Time and memory are linear in the input, and a block never
// depends on what follows it, so the text of a growing reply only grows.
package markdown

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

// MaxBytes is the size of the largest HTML that is converted.
const MaxBytes = 32 << 20

// maxCaption is the most text that a reply with no body may have beside its
// images and files. More than that is an answer that was missed.
const maxCaption = 160

// Unmarked stands in Document.Partial for a block that matches no code rule,
// so that its whole text cannot be supplied.
const Unmarked = -1

// The attributes that the in-page serializer adds.
const (
	bodyAttr   = "data-awa-body"   // holds the answer
	hiddenAttr = "data-awa-hidden" // is not displayed
	preAttr    = "data-awa-pre"    // keeps line breaks, or with "off" no longer does
	flowAttr   = "data-awa-flow"   // is laid out as a "block" or "inline", against its tag
	codeAttr   = "data-awa-code"   // numbers a match of a code rule
)

// Options says how to read a reply.
type Options struct {
	Rules dsl.Markdown
	// BaseURL is the page's address, against which links are resolved.
	BaseURL string
	// Code holds the whole text of partly drawn blocks, by mark.
	Code map[int]string
}

// A Source is a page that a reply cites.
type Source struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}

// A Document is converted HTML.
type Document struct {
	Text    string
	Sources []Source
	// Partial lists the marks of code blocks that are not known to be whole.
	// Text holds what the page had drawn of them.
	Partial []int
	// Doubtful lists the marks of blocks that look whole, but whose kind can
	// hide a lost tail or tabs. They are best copied.
	Doubtful []int
	// Notes describes content that Text links to or lacks.
	Notes []string
}

// Reply converts reply turns as the in-page serializer writes them. Text comes
// from the elements marked data-awa-body; the rest gives only sources, images,
// frames and files. It fails with extraction_failed past the limits, or when
// the reply has content but none can be given or linked.
func Reply(source string, o Options) (Document, error) {
	r, err := compile(o.Rules)
	if err != nil {
		return Document{}, err
	}
	root, err := parse(source)
	if err != nil {
		return Document{}, err
	}
	w := newWalker(r, o.BaseURL)
	w.reply, w.copied = true, o.Code
	w.findCode(root)
	w.turn(root, style{})
	if !w.given {
		w.lastResort()
	}
	doc, err := w.document()
	switch {
	case err != nil:
		return Document{}, err
	case !w.sawBody && (w.strayText > maxCaption || w.strayText > 0 && !w.given):
		return Document{}, fault.New(fault.ExtractionFailed, "The reply has text, but not where the recipe looks for it.").
			WithFix("run awa doctor --site ID --repair, with this site's id, to mend the body selector")
	case !w.given && w.lost && len(doc.Partial) == 0:
		return Document{}, fault.New(fault.ExtractionFailed, "The reply has content, but none that can be given as text or as a link.").
			With("notes", doc.Notes).
			WithFix("ask for the answer as plain text in the chat, or ask with --keep and read it in the window")
	}
	return doc, nil
}

func parse(source string) (*html.Node, error) {
	const fix = "ask for a shorter answer, or read part of the page with awa page read --selector"
	if len(source) > MaxBytes {
		return nil, fault.New(fault.ExtractionFailed, "The HTML is over the limit of %d MB.", MaxBytes>>20).WithFix(fix)
	}
	root, err := html.Parse(strings.NewReader(strings.ToValidUTF8(source, "\uFFFD")))
	if err != nil {
		return nil, fault.New(fault.ExtractionFailed, "The HTML cannot be read: %w.", err).WithFix(fix)
	}
	return root, nil
}
