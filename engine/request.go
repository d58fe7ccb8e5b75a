package engine

import "time"

// Limits on what one ask may carry.
const (
	MaxPromptBytes     = 4 << 20
	MaxAttachments     = 20
	MaxAttachmentBytes = 100 << 20
)

// AutoSite, as a site, stands for the first in Config.Auto that can serve.
const AutoSite = "auto"

// A Request is one question to one site. Only Prompt is needed.
type Request struct {
	Prompt string
	// Site is a recipe's id, AutoSite, or empty for the configured one.
	Site string
	// Attach lists files by path.
	Attach []string
	// Model must match one of the site's choices exactly.
	Model  string
	Think  bool
	Search bool

	// Temporary demands a chat that the site does not keep. That is also the
	// default, but only where the site has the mode.
	Temporary bool
	// Saved keeps the chat in the site's history, under Name if that is set.
	Saved bool
	Name  string
	// Resume continues a saved conversation, by name or by the site's id.
	Resume string
	// Keep leaves the chat's window open, and Reuse continues such a window.
	Keep  bool
	Reuse bool

	// Timeout and Wait replace the configured values when positive.
	Timeout time.Duration
	Wait    time.Duration
	// Job, if set, is the ask's job id: 8 to 64 hex digits. It makes the ask
	// safe to repeat, since a job whose prompt was sent gives its outcome
	// again, until it expires, and sends nothing.
	Job string
	// NoCache asks the site even if the answer is cached.
	NoCache bool
	// DryRun makes every check and returns the plan, with no browser or quota.
	DryRun bool
	// AllowSecrets skips the secret check. Set it only on a person's word.
	AllowSecrets bool

	// OnProgress is told what the ask is waiting for. It must not block.
	OnProgress func(Progress) `json:"-"`
	// OnText receives the answer in pieces as it settles. On success the
	// pieces add up to the answer, unless Meta.Revised is set.
	OnText func(piece string) `json:"-"`
}

// Progress says what an ask is waiting for.
type Progress struct {
	Site string
	// Job is the id under which the ask can be collected, once it has one.
	Job string
	// Stage is one of slot, browser, navigate, options, upload, fill, submit, poll and extract.
	Stage string
	// Message is a short phrase for a person, such as "waiting for the answer".
	Message string
	// Until is when the wait ends, if that is known.
	Until time.Time
}
