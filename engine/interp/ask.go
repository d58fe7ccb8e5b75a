package interp

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/markdown"
	"github.com/awa-cli/awa/internal/fault"
)

// The kinds of chat that an ask goes into.
const (
	Temporary = "temporary"
	Fresh     = "new"
	Saved     = "saved"
	Continued = "continued"
)

// An Ask is what a session is to do. The hooks may be nil.
type Ask struct {
	Prompt string
	// Mode Temporary gives way to Fresh on a page that has no such mode,
	// unless MustBeTemporary is set.
	Mode            string
	MustBeTemporary bool
	// Conversation is the site's id of the chat to continue, if it has one.
	Conversation string
	// Address is where that chat was last seen, since a site can have several kinds of address.
	Address string
	// Loaded says that the page is already where the first navigate would take it.
	Loaded bool

	Model         string
	Think, Search bool
	Files         []File
	// Undo returns what other asks have changed and the site may have
	// remembered. It is called once the page has loaded, so that none is missed.
	Undo func() Changes

	OnStage func(stage, message string)
	OnText  func(piece string)
	// OnChange is called before a setting that the site may remember is changed.
	OnChange func(Changes) error
	// BeforeSend is called once, with all ready. Its error stops the sending.
	BeforeSend   func(context.Context, Checkpoint) error
	OnCheckpoint func(Checkpoint)
}

// Changes are settings that an ask moved away from the person's own.
type Changes struct {
	// Models lists those that were replaced. The first that is still offered is the person's own.
	Models []string `json:"models,omitempty"`
	Think  bool     `json:"think,omitempty"`
	Search bool     `json:"search,omitempty"`
}

// An Answer is a whole reply.
type Answer struct {
	markdown.Document
	URL          string
	Mode         string
	Conversation string // the site's lasting id
	Model        string
	Frontend     string
	Completion   string // signal or stability
	Revised      bool   // the pieces given to OnText do not add up to Text
}

// Ask runs the recipe's steps. A *fault.Error says whether the prompt was
// sent; after any other error, such as ErrLost or ctx's cause, use Explain.
func (s *Session) Ask(ctx context.Context, ask Ask) (*Answer, error) {
	s.adopt(ask)
	ctx, release := s.bind(ctx)
	defer release()
	return s.conclude(ctx, s.steps(ctx, s.recipe.Steps))
}

func (s *Session) adopt(ask Ask) {
	s.ask, s.point.Prompt = ask, headOf(ask.Prompt)
	s.run = rand.Text() // the probe must learn the prompt
}

// StartURL returns the address that the ask opens first.
func (a Ask) StartURL(recipe *dsl.Recipe) string {
	switch {
	case a.Conversation != "" && recipe.Allows(a.Address) && ConversationIn(recipe, a.Address) == a.Conversation:
		return a.Address
	case a.Conversation != "" && recipe.Conversation != nil:
		return recipe.Conversation.URL.Expand(map[string]string{"id": a.Conversation})
	case a.Mode == Temporary && recipe.Temporary != nil && recipe.Temporary.URL != "":
		return string(recipe.Temporary.URL)
	}
	for _, step := range recipe.Steps {
		if step.Navigate != "" {
			return string(step.Navigate)
		}
	}
	return string(recipe.URL)
}

// ConversationIn returns the lasting id in an address, or "".
func ConversationIn(recipe *dsl.Recipe, address string) string {
	if recipe.Conversation == nil {
		return ""
	}
	if m := recipe.Conversation.ID.Regexp().FindStringSubmatch(address); len(m) > 1 {
		return m[1]
	}
	return ""
}

func (s *Session) conclude(ctx context.Context, err error) (*Answer, error) {
	if err == nil && s.answer.Text == "" {
		err = fault.New(fault.InvalidRecipe, "the steps of %s ended without extracting an answer", s.recipe.ID).
			WithFix("check their if conditions with awa site show %s", s.recipe.ID)
	}
	if err == nil && s.ask.Mode == Saved && ConversationIn(s.recipe, s.seen.URL) == "" {
		// The answer is in hand, so nothing that happens now may lose it.
		_, _ = s.awaitFor(ctx, 5*time.Second, nil, func() bool { return ConversationIn(s.recipe, s.seen.URL) != "" })
	}
	if err != nil {
		return nil, s.failure(ctx, err)
	}
	s.answer.URL, s.answer.Mode = s.seen.URL, s.ask.Mode
	if s.ask.Mode != Temporary {
		s.answer.Conversation = ConversationIn(s.recipe, s.seen.URL)
	}
	if s.ask.OnText != nil {
		s.answer.Revised = !s.settled.finish(s.answer.Text, s.ask.OnText)
	}
	return &s.answer, nil
}
