package state

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"strings"
	"time"

	"github.com/awa-cli/awa/engine/interp"
)

// A Job is the record of one ask. Whoever works on it holds its lock, so a
// job that has no result and is not locked has lost its process.
type Job struct {
	ID      string    `json:"id"`
	Site    string    `json:"site"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires"`
	// Deadline is when the process that holds the job will have given up.
	Deadline time.Time `json:"deadline,omitzero"`
	// Key is the same for identical asks.
	Key string `json:"key,omitempty"`
	// Named marks a job whose id someone may come back with.
	Named bool `json:"named,omitempty"`
	// Follows is the identical job whose outcome this one waits for.
	Follows string `json:"follows,omitempty"`
	// AnySite marks an ask that any site's answer will do for.
	AnySite bool `json:"anySite,omitempty"`
	// Orphan marks a job that has had to be collected, since its first caller left.
	Orphan bool `json:"orphan,omitempty"`
	// Turn is the same for the asks of one conversation.
	Turn string `json:"turn,omitempty"`

	Browser Browser `json:"browser"`
	Window  string  `json:"window,omitempty"`
	// Borrowed marks a kept window, which outlives the job.
	Borrowed bool `json:"borrowed,omitempty"`
	// Point is set from just before the prompt is sent.
	Point *interp.Checkpoint `json:"point,omitempty"`
	// After says what is to be done with the answer.
	After  After           `json:"after,omitzero"`
	Result json.RawMessage `json:"result,omitempty"`
}

// IsAsk tells an ask from a visit to a page, which has a record only so that its window is swept.
func (j *Job) IsAsk() bool { return j.Key != j.ID }

// Browser says which browser a window is in.
type Browser struct {
	Profile    string `json:"profile"`
	ProfileDir string `json:"profileDir,omitempty"`
	Port       int    `json:"port,omitempty"`
}

// After is what a job must do once it has its answer, whoever collects it.
type After struct {
	CacheKey string `json:"cacheKey,omitempty"`
	Keep     bool   `json:"keep,omitempty"`
	Name     string `json:"name,omitempty"`
}

// NewID returns an unused job id.
func NewID() string {
	var id [8]byte
	_, _ = rand.Read(id[:]) // it never fails
	return hex.EncodeToString(id[:])
}

// ValidID reports whether id can name a job.
func ValidID(id string) bool {
	return len(id) >= 8 && len(id) <= 64 && strings.Trim(id, "0123456789abcdef") == ""
}
