package engine

import (
	"github.com/awa-cli/awa/engine/markdown"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// An Error is every error that this package returns. Its fields are:
//
//   - Code, to branch on;
//   - Message and Fix, for a person;
//   - Stage, where it failed;
//   - Retryable, if the same call may work later with nobody's help;
//   - Sent, "no", "yes" or "unknown": whether the prompt reached the site;
//   - Details, such as "partial", the text that had arrived.
//
// Its method RetryAfter says how long a refusal lasts, if that is known.
type Error = fault.Error

// A Code names a kind of failure, such as "login_required". They are listed in docs/errors.md.
type Code = fault.Code

// The statuses of results.
const (
	StatusSuccess = "success"
	StatusPending = "pending"
	StatusError   = "error"
	StatusPartial = "partial" // only of several together
)

// A Result is the outcome of an ask. Its JSON is what the command line prints.
type Result struct {
	Status   string   `json:"status"`
	Provider string   `json:"provider,omitempty"`
	Answer   string   `json:"answer,omitempty"`
	Sources  []Source `json:"sources,omitzero"`
	// Job names a pending ask, or one whose answer can still be collected.
	Job string `json:"job,omitempty"`
	// Plan is set by a dry run.
	Plan *Plan `json:"plan,omitempty"`
	// Error is set when Status is StatusError.
	*Error
	Meta Meta `json:"meta,omitzero"`
}

// Err returns the result's error, or nil.
func (r *Result) Err() error {
	if r.Error == nil {
		return nil
	}
	return r.Error
}

// offerJob names the job from which a failed ask's answer can still be collected.
func (r *Result) offerJob(id string) {
	r.Job, r.Error = id, r.WithFix("awa jobs wait %s", id).With("job", id)
}

// A Source is a page that an answer cites, by Title and URL.
type Source = markdown.Source

// Meta describes how an answer was got.
type Meta struct {
	URL       string `json:"url,omitempty"`
	Chars     int    `json:"chars"`
	ElapsedMs int64  `json:"elapsedMs"`
	Cached    bool   `json:"cached"`
	RequestID string `json:"requestId,omitempty"`
	// Conversation is temporary, new, saved or continued.
	Conversation   string `json:"conversation,omitempty"`
	ConversationID string `json:"conversationId,omitempty"`
	// Model is what the page shows.
	Model string `json:"model,omitempty"`
	// Completion is signal or stability.
	Completion string `json:"completion,omitempty"`
	Frontend   string `json:"frontend,omitempty"`
	// Collected marks the answer to an earlier, identical ask: nothing was sent again.
	Collected bool `json:"collected,omitempty"`
	// Revised marks an answer that the site rewrote after part of it was streamed.
	Revised bool `json:"revised,omitempty"`
	// Notes tell of anything that the answer links to but does not hold.
	Notes []string `json:"notes,omitempty"`
	// Artifacts is the folder that holds a failure's screenshot, page and summary.
	Artifacts string `json:"artifacts,omitempty"`
}

func failed(site string, err error) *Result {
	return &Result{Status: StatusError, Provider: text.Clip(site, 100), Error: fault.From(err)}
}

// public gives err the type that this package promises.
func public(err error) error {
	if err == nil {
		return nil
	}
	return fault.From(err)
}
