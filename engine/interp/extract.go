package interp

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/markdown"
	"github.com/awa-cli/awa/internal/fault"
)

//go:embed copy.js
var copyJS string

// harvested is the reply as read from the page.
type harvested struct {
	HTML, Base string
	Bodies     bool
	Code       []dom.Ref // the code blocks, by mark
	Version    string    // changes with the page
	// document converts it, once, when first called.
	document func() (markdown.Document, error)
}

// harvest reads the reply. With a look's key, it returns nil if the page has changed since.
func (s *Session) harvest(ctx context.Context, key string) (*harvested, error) {
	var reply *harvested
	var had string
	if s.lastRead != nil {
		had = s.lastRead.Version
	}
	err := s.call(ctx, &reply, "harvest", append([]dsl.Query{}, s.seen.queries...), key, had)
	if err != nil && strings.Contains(err.Error(), "elements deep") {
		return nil, s.siteFault(fault.ExtractionFailed, "")
	}
	if err != nil || reply == nil {
		return nil, err
	}
	if reply.Version != had {
		reply.document = sync.OnceValues(func() (markdown.Document, error) { return s.convert(reply, nil) })
		s.lastRead = reply
	}
	return s.lastRead, nil
}

// readAhead reads and converts a long reply while its quiet time runs. If the
// page then stays as it is, that work is done.
func (s *Session) readAhead(ctx context.Context) {
	const long = 12 // in the bits of its length: 2,048 characters
	if s.seen.Written < long || s.lastRead != nil {
		return
	}
	if reply, _ := s.harvest(ctx, ""); reply != nil { // the next look meets any error
		go reply.document() //nolint:errcheck // extract gets the same result
	}
	s.lookAgainIn(0)
}

func (s *Session) convert(reply *harvested, code map[int]string) (markdown.Document, error) {
	return markdown.Reply(reply.HTML, markdown.Options{Rules: s.recipe.Markdown, BaseURL: reply.Base, Code: code})
}

func (s *Session) extract(ctx context.Context) error {
	if s.reply == nil {
		if err := s.poll(ctx, &dsl.Poll{}); err != nil {
			return err
		}
	}
	if m := s.recipe.Model; m != nil && s.ask.Model == "" {
		s.noteModel(s.words(textOf(m.Current)))
	}
	s.enter("extract", "reading the answer")
	doc, err := s.reply.document()
	if err == nil && len(doc.Partial)+len(doc.Doubtful) > 0 && !s.saved {
		doc, err = s.convert(s.reply, s.copyCode(ctx, slices.Concat(doc.Partial, doc.Doubtful)))
	}
	switch {
	case err != nil:
		return err
	case len(doc.Partial) > 0:
		return s.siteDid(fault.ExtractionFailed, "draws only part of a code block, and its Copy button did not give the rest")
	case strings.TrimSpace(doc.Text) == "" && !s.reply.Bodies:
		return s.stale(s.bodyName(), "matched nothing in the reply")
	case strings.TrimSpace(doc.Text) == "":
		return s.empty()
	}
	s.answer.Document = doc
	return nil
}

// copyCode returns what the Copy buttons of the marked blocks would write, for those that answer.
func (s *Session) copyCode(ctx context.Context, marks []int) map[int]string {
	var rules []map[string]dsl.CSS
	for _, rule := range s.recipe.Markdown.Code {
		rules = append(rules, map[string]dsl.CSS{"block": rule.Block, "copy": rule.Copy})
	}
	code := map[int]string{}
	for _, mark := range marks {
		if mark < 0 || mark >= len(s.reply.Code) {
			continue
		}
		var button dom.Ref
		if err := s.call(ctx, &button, "copyButton", s.reply.Code[mark], rules); err != nil || button == "" {
			continue
		}
		if text, err := s.catchCopy(ctx, s.reply.Code[mark], button); err == nil && text != "" {
			code[mark] = text
		}
	}
	return code
}

// catchCopy presses a Copy button with the clipboard stood in for, so that the user's own stays untouched.
func (s *Session) catchCopy(ctx context.Context, block, button dom.Ref) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	page := s.world.Page(ctx)
	trap, err := proto.RuntimeEvaluate{Expression: copyJS}.Call(page)
	if err != nil || trap.ExceptionDetails != nil {
		return "", errors.Join(err, errors.ErrUnsupported)
	}
	if err = s.world.Click(ctx, button); dom.Unacted(err) && s.world.Hover(ctx, block) == nil {
		err = s.world.Click(ctx, button) // some show only under the mouse
	}
	// Awaited even after a failed click: the next trap must not be laid over this one.
	caught, waitErr := proto.RuntimeCallFunctionOn{
		ObjectID: trap.Result.ObjectID, FunctionDeclaration: "function () { return this.text }", AwaitPromise: true, ReturnByValue: true,
	}.Call(page)
	if err = errors.Join(err, waitErr); err != nil {
		return "", err
	}
	text, _ := caught.Result.Value.Val().(string)
	return text, nil
}
