package engine

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/awa-cli/awa/dsl"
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

func (q *question) stamp(r *Result) *Result {
	r.Meta.ElapsedMs = time.Since(q.started).Milliseconds()
	if r.Error != nil {
		r.Error = r.At("ask")
	}
	return r
}
