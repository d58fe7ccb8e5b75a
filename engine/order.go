package engine

import (
	"slices"
	"strings"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
)

// An order is a question fitted to one site.
type order struct {
	*question
	site    string
	recipe  *dsl.Recipe
	ask     interp.Ask
	inlined []string
	key     string
	after   state.After
}

// fit checks that a site can do all that is asked, before any browser starts.
func (c *Client) fit(q *question, site string) (*order, error) {
	o := &order{question: q, site: site, recipe: q.trial, key: c.keyFor(q, site)}
	var err error
	if o.recipe == nil {
		if o.recipe, err = c.recipe(site); err != nil {
			return nil, err
		}
	}
	if err := c.able(o); err != nil {
		return nil, err
	}
	o.ask = interp.Ask{Mode: interp.Fresh, MustBeTemporary: q.Temporary, Model: q.Model, Think: q.Think, Search: q.Search}
	switch {
	case q.Resume != "":
		o.ask.Mode = interp.Continued
		if o.ask.Conversation, o.ask.Address, err = c.findConversation(o.recipe, q.Resume); err != nil {
			return nil, err
		}
	case q.Reuse:
		o.ask.Mode = interp.Continued
	case q.Saved:
		o.ask.Mode = interp.Saved
	case o.recipe.Temporary != nil:
		o.ask.Mode = interp.Temporary
	}
	if err := o.placeFiles(); err != nil {
		return nil, err
	}
	if length, limit := dom.Length(o.ask.Prompt), o.recipe.MaxPrompt; !takes(o.recipe, length) {
		return nil, c.suggestRoomier(fault.New(fault.PromptTooLong, "the prompt has %d characters, and %s takes at most %d", length, o.recipe.Name, limit).
			With("chars", length).With("limit", limit), o)
	}
	o.after = state.After{Keep: q.Keep || q.Reuse, Name: q.Name}
	if !q.lasting() && q.trial == nil {
		o.after.CacheKey = hash(o.key, o.recipe.Digest)
	}
	return o, nil
}

func (c *Client) able(o *order) error {
	r := o.recipe
	lacks := func(code fault.Code, what, ability, flag string) error {
		fix := "leave out " + flag
		if others := c.sitesWhere(r.ID, func(other *dsl.Recipe) bool { return slices.Contains(abilities(other), ability) }); len(others) > 0 {
			fix += ", or pass --site one of: " + strings.Join(others, ", ")
		}
		return fault.New(code, "%s has no %s that awa can use", r.Name, what).WithFix("%s", fix)
	}
	switch {
	case !r.CanAsk():
		return fault.New(fault.InvalidInput, "%s is not a chat", r.Name).WithFix("see its actions with awa run %s --help", r.ID)
	case o.Temporary && r.Temporary == nil:
		return lacks(fault.SessionModeUnknown, "temporary chat", "temporary", "--temporary")
	case (o.Name != "" || o.Resume != "") && r.Conversation == nil:
		return lacks(fault.ConversationMismatch, "address for a saved chat", "resume", "--name and --resume")
	case o.Model != "" && (r.Model == nil || r.Model.Option == ""):
		return lacks(fault.ModelUnavailable, "choice of models", "model", "--model")
	case o.Think && r.Think == nil:
		return lacks(fault.ModelUnavailable, "switch for thinking", "think", "--think")
	case o.Search && r.Search == nil:
		return lacks(fault.ModelUnavailable, "switch for search", "search", "--search")
	}
	return nil
}

// accepts reports whether the answer to an identical ask will do.
func (o *order) accepts(r *Result) bool {
	return !o.Temporary || r.Meta.Conversation == interp.Temporary
}

// suggestRoomier names the sites whose recipes know no limit below the prompt's length.
func (c *Client) suggestRoomier(e *fault.Error, o *order) *fault.Error {
	length := dom.Length(o.ask.Prompt)
	others := c.sitesWhere(o.site, func(r *dsl.Recipe) bool { return takes(r, length) })
	if len(others) == 0 {
		return e.WithFix("shorten the prompt")
	}
	return e.WithFix("shorten the prompt, or pass --site one of: %s", strings.Join(others, ", ")).With("sites", others)
}

func takes(r *dsl.Recipe, length int) bool { return r.MaxPrompt == 0 || length <= r.MaxPrompt }
