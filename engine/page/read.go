package page

import (
	"context"
	"errors"
	"strings"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/markdown"
)

// The forms in which a page can be read.
const (
	ModeText     = "text"
	ModeMarkdown = "md"
	ModeHTML     = "html"
)

// unreadFrame stands in for a frame that does not answer.
const unreadFrame = "(this frame could not be read)"

// A Reading says what to read of a page.
type Reading struct {
	// Mode is text or md for what a person can see, or html for the markup.
	Mode string
	// Selector is a target; all its matches are read. Empty means the page.
	Selector string
	// Main keeps only the main content of Markdown.
	Main bool
	Cap  Cap
}

func (r *Reading) check(usual string) error {
	switch r.Mode {
	case "":
		r.Mode = usual
	case "markdown":
		r.Mode = ModeMarkdown
	case ModeText, ModeMarkdown, ModeHTML:
	default:
		return invalid("the mode is text, md or html").WithFix("use --mode text, --mode md or --mode html")
	}
	return nil
}

// Read returns the tab's content.
func (v Verbs) Read(ctx context.Context, r Reading) (*Result, error) {
	usual := ModeText
	if r.Main {
		usual = ModeMarkdown
	}
	if err := r.check(usual); err != nil {
		return nil, err
	}
	if r.Main && r.Mode != ModeMarkdown {
		return nil, invalid("the main content is given as Markdown only").WithFix("use --mode md, or leave out --main")
	}
	return v.look(ctx, func(ctx context.Context, t *tab) (any, error) { return t.read(ctx, r) })
}

func (t *tab) read(ctx context.Context, r Reading) (string, error) {
	var got content
	purpose := "read"
	if r.Mode == ModeHTML {
		purpose = "html"
	}
	err := t.study(ctx, r.Selector, purpose, func(m *match) (p place, err error) {
		got, p, err = t.contentOf(ctx, m, r, 0)
		return p, err
	})
	if err != nil {
		return "", err
	}
	if got.HTML != "" {
		document, err := markdown.Page(got.HTML, got.Base, r.Main)
		if err != nil {
			return "", err
		}
		got.Text = document.Text
		t.meta.Notes = append(t.meta.Notes, document.Notes...)
	}
	return r.Cap.cut(got.Text, got.More, false, &t.meta), nil
}

// A content is what contentOf in read.js gives.
type content struct {
	// Before holds the frames of other origins, each with the text that precedes it.
	Before []struct {
		Text  string
		Frame dom.Ref
	}
	Text, HTML, Base string
	More             bool
}

// contentOf reads a match, and puts the text of its frames in their places.
func (t *tab) contentOf(ctx context.Context, m *match, r Reading, nesting int) (content, place, error) {
	var reply struct {
		Place   place
		Content content
	}
	err := m.world.Call(ctx, &reply, "readPage", m.Refs, r.Mode, r.Cap.budget())
	got := reply.Content
	if err != nil || len(got.Before) == 0 {
		return got, reply.Place, err
	}
	var joined strings.Builder
	for _, part := range got.Before {
		joined.WriteString(part.Text)
		var inner content
		err := t.inFrame(ctx, m.world, part.Frame, nesting, func(ctx context.Context, frame *dom.World) (err error) {
			inner, _, err = t.contentOf(ctx, &match{world: frame}, r, nesting+1)
			return err
		})
		if err != nil {
			inner.Text = unreadFrame
		}
		if inner.Text != "" && joined.Len() > 0 {
			joined.WriteByte('\n')
		}
		joined.WriteString(inner.Text)
		if inner.More {
			return content{Text: joined.String(), More: true}, reply.Place, nil
		}
	}
	if joined.Len() > 0 && got.Text != "" && got.Text[0] != '\n' {
		joined.WriteByte('\n')
	}
	got.Text = joined.String() + got.Text
	return got, reply.Place, ctx.Err()
}

// study runs read on a selector's matches, or on the whole page for none. It
// does so again if the page turns out to be still arriving, or moves on.
func (t *tab) study(ctx context.Context, selector, purpose string, read func(*match) (place, error)) error {
	t.meta.Untrusted = true
	for waited := false; ; {
		m := &match{world: t.world}
		var err error
		if selector != "" {
			if m, err = t.find(ctx, Target{Query: selector}, purpose); err != nil {
				return err
			}
		}
		p, err := read(m)
		switch {
		case errors.Is(err, dom.ErrNavigated), errors.Is(err, dom.ErrStale):
		case err != nil:
			return err
		case p.State == "loading" && !waited:
			waited = true
			if err := t.call(ctx, nil, "reached", "interactive", left(ctx, drawPatience).Milliseconds()); err != nil {
				return err
			}
		default:
			if m.world == t.world {
				t.at(p)
			}
			return nil
		}
	}
}
