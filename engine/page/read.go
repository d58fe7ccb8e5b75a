package page

import (
	"context"
	"errors"

	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/markdown"
)

// The forms in which a page can be read.
const (
	ModeText     = "text"
	ModeMarkdown = "md"
	ModeHTML     = "html"
)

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
	var got struct {
		Text, HTML, Base string
		More             bool
	}
	purpose := "read"
	if r.Mode == ModeHTML {
		purpose = "html"
	}
	err := t.study(ctx, r.Selector, purpose, func(m *match) (place, error) {
		reply := struct {
			Place   place
			Content any
		}{Content: &got}
		err := m.world.Call(ctx, &reply, "readPage", m.Refs, r.Mode, r.Cap.budget())
		return reply.Place, err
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
