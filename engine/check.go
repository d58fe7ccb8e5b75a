package engine

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// A question is a request that has passed the checks that hold for every site.
type question struct {
	Request
	files   []attachment
	started time.Time
	// trial, if set, is used in place of the site's own recipe, with no cache and no spare page.
	trial *dsl.Recipe
	// answered, if set, sees the page once it holds the whole answer.
	answered func(*interp.Session)
}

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

func (c *Client) check(req Request) (*question, error) {
	q := &question{Request: req, started: time.Now()}
	q.Timeout, q.Wait = cmp.Or(q.Timeout, c.cfg.Timeout), cmp.Or(q.Wait, c.cfg.Wait)
	q.Saved = q.Saved || q.Name != ""
	if err := q.validate(); err != nil {
		return q, err.At("validate")
	}
	// Editors hold only \n, and drop a byte-order mark.
	q.Prompt = strings.ReplaceAll(text.Newlines(q.Prompt), "\ufeff", "")
	if !q.AllowSecrets {
		if err := guard.CheckSecrets("the prompt", q.Prompt); err != nil {
			return q, fault.From(err).At("secrets")
		}
	}
	var err error
	if q.files, err = readAttachments(q.Attach, q.AllowSecrets); err != nil {
		return q, fault.From(err).At("validate")
	}
	return q, nil
}

func (q *question) validate() *fault.Error {
	invalid := func(message, fix string) *fault.Error {
		return fault.New(fault.InvalidInput, "%s", message).WithFix("%s", fix)
	}
	modes := 0
	for _, set := range []bool{q.Temporary, q.Saved, q.Resume != "", q.Reuse} {
		if set {
			modes++
		}
	}
	switch {
	case strings.TrimSpace(q.Prompt) == "":
		return invalid("the prompt is empty", `give one, as in: awa ask "Why are there tides?"`)
	case len(q.Prompt) > MaxPromptBytes:
		return fault.New(fault.PromptTooLong, "the prompt has %d bytes, and awa takes at most %d", len(q.Prompt), MaxPromptBytes).
			WithFix("shorten it, or give the material with --attach")
	case !utf8.ValidString(q.Prompt) || strings.ContainsRune(q.Prompt, 0):
		return invalid("the prompt is not text in UTF-8", "convert it to UTF-8, or give a binary file with --attach")
	case modes > 1:
		return invalid("a chat is only one of temporary, saved, resumed and reused", "give one of --temporary, --saved, --resume and --reuse")
	case len(q.Name) > 200 || q.Name != text.Clip(q.Name, 200):
		return invalid("a conversation's name is one line of at most 200 bytes", "choose a shorter --name")
	case q.Timeout < 0 || q.Wait < 0:
		return invalid("a timeout or wait cannot be negative", "give a duration such as 90s or 2m")
	case q.Job != "" && !state.ValidID(q.Job):
		return invalid("a job id is 8 to 64 lower-case hex digits", "leave the id out, and awa makes one")
	case q.Site == AutoSite && (q.Reuse || q.Model != ""):
		return invalid("--reuse and --model belong to one site", "name it with --site")
	}
	return nil
}

// lasting reports whether the chat matters beyond its answer, so that no other ask's answer will do.
func (q *question) lasting() bool { return q.Saved || q.Keep || q.Reuse || q.Resume != "" }

// keyFor covers everything that shapes an answer.
func (c *Client) keyFor(q *question, site string) string {
	digests := make([]string, len(q.files))
	for i, f := range q.files {
		digests[i] = f.Name + "/" + f.digest
	}
	key := hash(c.ownBrowser(), c.cfg.Browser.Preferred, site, q.Prompt, digests, strings.ToLower(q.Model), q.Think, q.Search, q.Saved, q.Name, q.Resume, q.Keep, q.Reuse)
	if q.trial != nil {
		key = hash(key, q.trial.Digest)
	}
	return key[:32]
}

// recipe loads the recipe of a site that the user has not turned off.
func (c *Client) recipe(site string) (*dsl.Recipe, error) {
	recipe, err := c.cfg.Catalog().Load(site)
	if err == nil && slices.Contains(c.cfg.Disabled, site) {
		err = fault.New(fault.ProviderDisabled, "%s is turned off in the settings", site).
			WithFix("set providers.%s.enabled to true in config.yaml, or ask another site", site)
	}
	return recipe, err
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
	if length, limit := dom.Length(o.ask.Prompt), o.recipe.MaxPrompt; limit > 0 && length > limit {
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
