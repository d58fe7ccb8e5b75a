package interp

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

func (s *Session) failure(ctx context.Context, err error) error {
	var e *fault.Error
	switch {
	case errors.As(err, &e):
	case ctx.Err() != nil:
		return context.Cause(ctx)
	default:
		return err
	}
	if s.sent == fault.SentUnknown {
		s.settleSent(ctx, e.Code)
	}
	return s.Explain(ctx, e)
}

// Explain adds to e what the session knows: the stage, the address, whether
// the prompt was sent, and the text so far. ctx bounds a last look at the page.
func (s *Session) Explain(ctx context.Context, e *fault.Error) *fault.Error {
	e = e.At(s.stage)
	e.Sent = s.sent
	if s.seen.URL != "" {
		e = e.With("url", Redact(s.seen.URL))
	}
	if s.answer.Frontend != "" {
		e = e.With("frontend", s.answer.Frontend)
	}
	if s.sent == fault.SentNo {
		return e
	}
	partial := strings.TrimSpace(text.Printable(string(utf16.Decode(s.text))))
	ctx, release := s.bind(ctx)
	defer release()
	if reply, err := s.harvest(ctx, ""); err == nil && reply.Bodies {
		if doc, err := reply.document(); err == nil && doc.Text != "" {
			partial = doc.Text
		}
	}
	if partial != "" {
		e = e.With("partial", partial)
	}
	return e
}

// Redact drops the parts of an address that can hold a token.
func Redact(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.User, u.RawQuery, u.Fragment = nil, "", ""
	return u.String()
}

// siteFault words an error that the site caused, quoting the site if it spoke.
func (s *Session) siteFault(code fault.Code, words string) *fault.Error {
	login := "awa login --site " + s.recipe.ID
	what, fix := "reported an error", "try again later, or ask another site"
	switch code {
	case fault.LoginRequired:
		what, fix = "is not signed in", login
	case fault.CaptchaRequired:
		what, fix = "asks for a human check, which awa does not touch", login
	case fault.AccessBlocked:
		what, fix = "has reached a usage limit or blocked the request", "wait until the limit resets, or ask another site; do not retry now"
	case fault.AnswerInterrupted:
		what, fix = "broke off before the answer was whole", "ask again; details.partial holds what arrived"
	case fault.PromptTooLong:
		what, fix = "does not take a prompt this long", "shorten the prompt, or ask another site"
	case fault.AttachmentFailed:
		what, fix = "did not take a file", "check the file's type and size, or leave it out"
	case fault.ModelUnavailable:
		what, fix = "does not offer that model", "choose another with --model, or leave it out"
	case fault.ConversationMismatch:
		what, fix = "did not open that conversation", "list the saved ones with awa conversations, or start a new one with --saved"
	case fault.ExtractionFailed:
		what, fix = "gave a reply that awa cannot read whole", "ask for plain text in the chat, or read it on the page with --keep"
	default:
	}
	words = text.Clip(words, 400)
	message := s.recipe.Name + " " + what + "."
	// A prompt never goes into a message, also not by way of the site's words.
	if prompt := text.Clip(s.ask.Prompt, 60); words != "" && (len(prompt) < 20 || !strings.Contains(words, strings.TrimSuffix(prompt, "…"))) {
		message += " It says: " + words
	}
	e := fault.New(code, "%s", message).WithFix("%s", fix)
	if words != "" {
		e = e.With("siteMessage", words)
	}
	return e
}

// siteDid is siteFault with another account of what the site did.
func (s *Session) siteDid(code fault.Code, what string) *fault.Error {
	e := s.siteFault(code, "")
	e.Message = s.recipe.Name + " " + what + "."
	return e
}

func (s *Session) covered(by string) *fault.Error {
	e := fault.New(fault.SiteError, "Something that the recipe does not know is in the way on %s: %s.", s.recipe.Name, by).
		WithFix("close it once by hand with awa login --site %s, or add a gate that clicks it", s.recipe.ID).With("cover", by)
	e.Retryable = false
	return e
}

// foreign explains a page that has settled on an origin where the recipe may not type.
func (s *Session) foreign() *fault.Error {
	address, err := url.Parse(s.seen.URL)
	if err != nil || address.Host == "" || address.Scheme == "chrome-error" {
		return s.unreachable("the page did not load")
	}
	where := strings.ToLower(address.Host + address.Path)
	for _, sign := range []string{"login", "signin", "sign-in", "sign_in", "auth", "account"} {
		if strings.Contains(where, sign) {
			return s.siteFault(fault.LoginRequired, "")
		}
	}
	origin := address.Scheme + "://" + address.Host
	e := fault.New(fault.SiteError, "%s led to %s, which its recipe does not list, so awa typed nothing there.", s.recipe.Name, origin).
		WithFix("if the site has moved there, add it to origins in an override of %s; if it wants a login, run awa login --site %[1]s", s.recipe.ID)
	e.Retryable = false
	return e
}

func (s *Session) unreachable(why string) *fault.Error {
	return fault.New(fault.SiteError, "%s cannot be reached: %s.", s.recipe.Name, why).WithFix("check the network, then try again")
}

func (s *Session) statusFault(status int, words string) *fault.Error {
	code := fault.SiteError
	switch status {
	case http.StatusTooManyRequests, http.StatusForbidden, http.StatusPaymentRequired:
		code = fault.AccessBlocked
	case http.StatusUnauthorized:
		code = fault.LoginRequired
	case http.StatusRequestEntityTooLarge:
		code = fault.PromptTooLong
	}
	e := s.siteFault(code, words).With("httpStatus", status)
	e.Message += " (HTTP " + strconv.Itoa(status) + ")"
	if after := s.net.retryAfter(); after > 0 {
		e = e.WithRetryAfter(after)
	}
	return e
}

// scriptFault explains a selector that the loader let pass and the browser does not.
func (s *Session) scriptFault(err error) error {
	if message := err.Error(); strings.Contains(message, "is not a valid selector") || strings.Contains(message, "Invalid regular expression") {
		return fault.New(fault.InvalidRecipe, "the browser refuses part of the recipe %s: %w", s.recipe.ID, err).
			WithFix("find it with awa site show %s, and correct it", s.recipe.ID)
	}
	return err
}

func (s *Session) empty() error {
	return s.siteDid(fault.ExtractionFailed, "finished a reply that holds no text")
}
