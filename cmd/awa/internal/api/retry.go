package api

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// How long the same request counts as a retry, and not as a new question.
const (
	// retryWindow follows an attempt whose client has no answer.
	retryWindow = 10 * time.Minute
	// lostWindow follows an answer, which may have been lost on its way.
	lostWindow = 30 * time.Second
)

// attempts gives a request and its retries one job, for which the engine
// sends at most once. They are known by their content, since a retry need not
// say that it is one: LangChain, for one, marks each as a first attempt.
type attempts struct {
	mu    sync.Mutex
	byKey map[[sha256.Size]byte]*attempt
}

type attempt struct {
	job     string
	running int
	// ended is when the outcome last changed. Retries that only read it do not
	// move this, so that a failure is not replayed for ever.
	ended            time.Time
	answered, failed bool
}

// begin returns the attempt that a request belongs to. Call end with its outcome.
func (a *attempts) begin(req engine.Request, header http.Header) *attempt {
	idempotencyKey := header.Get("Idempotency-Key")
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %t %t %s", idempotencyKey, req.Site, req.Model, req.Think, req.Search, req.Prompt))
	if idempotencyKey != "" {
		return &attempt{job: jobID(key[:]), running: 1}
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	maps.DeleteFunc(a.byKey, func(_ [sha256.Size]byte, old *attempt) bool {
		return old.running == 0 && time.Since(old.ended) > retryWindow
	})
	current := a.byKey[key]
	if current == nil || current.running == 0 && current.answered && !mayBeRetry(header, time.Since(current.ended)) {
		current = &attempt{job: jobID([]byte(rand.Text()))}
		if a.byKey == nil {
			a.byKey = map[[sha256.Size]byte]*attempt{}
		}
		a.byKey[key] = current
	}
	current.running++
	return current
}

// mayBeRetry judges a request whose twin was answered some time ago.
func mayBeRetry(header http.Header, since time.Duration) bool {
	switch header.Get("X-Stainless-Retry-Count") { // sent by OpenAI's clients
	case "":
		return since < lostWindow
	case "0":
		return false
	default:
		return true
	}
}

// end records an outcome, and whether the client was still there to take it.
func (a *attempts) end(current *attempt, r *engine.Result, delivered bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	current.running--
	answered := delivered && r.Error == nil
	failed := delivered && r.Error != nil && r.Sent != fault.SentNo && r.Code != fault.Timeout
	if replay := answered && current.answered || failed && current.failed; !replay {
		current.ended, current.answered, current.failed = time.Now(), answered, failed
	}
}

func jobID(seed []byte) string {
	sum := sha256.Sum256(seed)
	return hex.EncodeToString(sum[:8])
}
