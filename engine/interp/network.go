package interp

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
)

// network watches a page's traffic: whether the page is still loading,
// whether uploads run, and, in stream.go and carrier.go, what carries the reply.
// It only listens; it never changes or makes a request.
type network struct {
	rules []dsl.Stream
	frame string

	mu      sync.Mutex
	pending map[string]*request
	// scriptAt and dataAt are when a script, and a slow fetch, last ended.
	scriptAt, dataAt time.Time
	status           int // of the main document
	retry            time.Duration
	uploads          uploads

	armed    bool // the prompt is about to be sent, or has been
	needle   string
	wrote    bool // something that could carry the prompt has left since
	patterns []dsl.Pattern
	sockets  map[string]socket
	streams  []*stream
	carrier  *stream // the one last seen to hold the page's text
	failures []logEntry
	strays   map[string]bool // whether each request that ended, with no start seen, had failed
	version  int
	notify   func()

	watchesSockets bool
	calling        bool // events are waiting behind a call to the page
}

type request struct {
	kind    string
	started time.Time
	main    bool
	upload  bool
	after   bool // made after arming
	writes  bool // not a mere GET
	replied bool
	status  int
	url     string

	scripted bool
	// Its response is text, of frames, of no stated length.
	text, events, endless bool
}

type uploads struct {
	running, done int
	failed        int
}

func newNetwork(recipe *dsl.Recipe, frame proto.PageFrameID) *network {
	return &network{rules: recipe.Streams, frame: string(frame), pending: map[string]*request{}, sockets: map[string]socket{}, strays: map[string]bool{}}
}

func (n *network) handle(page *rod.Page, event *rod.Message) {
	var (
		sent     requestSent
		response responseReceived
		data     dataReceived
		finished loadingFinished
		failed   loadingFailed
	)
	// Calls to the page are made outside the lock, and before later events are read.
	var after func()
	n.mu.Lock()
	switch {
	case event.Load(&data):
		after = n.received(page, data)
	case event.Load(&sent):
		n.started(&sent)
	case event.Load(&response):
		after = n.responded(page, &response)
	case event.Load(&finished):
		n.ended(finished.RequestID, false)
		after = n.streamFinished(page, finished.RequestID)
	case event.Load(&failed):
		n.ended(failed.RequestID, !failed.Canceled)
		n.streamFailed(failed)
	default:
		after = n.handleOther(page, event)
	}
	n.calling = after != nil
	n.mu.Unlock()
	if after == nil {
		return
	}
	after()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.calling = false
	n.changed()
}

func (n *network) started(e *requestSent) {
	if _, redirected := n.pending[e.RequestID]; redirected {
		return
	}
	if e.Type == "EventSource" {
		n.sockets[e.RequestID] = socket{e.Request.URL, n.armed}
	}
	scripted := e.scripted()
	writes := e.Request.Method != http.MethodGet && e.Request.Method != http.MethodOptions
	r := &request{kind: e.Type, started: time.Now(), url: e.Request.URL, main: e.Type == "Document" && e.FrameID == n.frame, after: n.armed, writes: writes, scripted: scripted}
	if r.main {
		// What the old document had under way is never reported as ended.
		clear(n.pending)
		n.status, n.uploads.running = 0, 0
	}
	if r.upload = scripted && writes && isUpload(e); r.upload {
		n.uploads.running++
	}
	if scripted || r.main || e.Type == "Script" {
		n.pending[e.RequestID] = r
	}
	if n.armed && (writes || scripted || r.main) {
		n.wrote = true
		n.streamStarted(e, writes)
	}
}

// isUpload tells a file's journey from the telemetry that runs beside it.
func isUpload(e *requestSent) bool {
	path, _, _ := strings.Cut(strings.ToLower(e.Request.URL), "?")
	return e.Request.Method == http.MethodPut || strings.HasPrefix(header(e.Request.Headers, "Content-Type"), "multipart/") ||
		strings.Contains(path, "upload") || strings.Contains(path, "/file") || strings.Contains(path, "attach")
}

func header(headers map[string]any, name string) string {
	for key, value := range headers {
		if text, ok := value.(string); ok && strings.EqualFold(key, name) {
			return text
		}
	}
	return ""
}

func (n *network) responded(page *rod.Page, e *responseReceived) func() {
	status := int(e.Response.Status)
	r := n.pending[e.RequestID]
	if r != nil {
		r.replied, r.status = true, status
		if r.main {
			n.status = status
		}
	}
	if r != nil && status >= http.StatusBadRequest && !r.main {
		// A page need not read a refusal's body, and then no end is ever reported.
		n.ended(e.RequestID, true)
	}
	if seconds, err := strconv.Atoi(header(e.Response.Headers, "Retry-After")); err == nil && status >= http.StatusBadRequest {
		n.retry = time.Duration(min(seconds, 7*24*3600)) * time.Second
	}
	return n.streamResponded(page, e, r)
}

func (n *network) ended(id string, failed bool) {
	r := n.pending[id]
	if r == nil {
		if n.armed && len(n.strays) < 1000 {
			n.strays[id] = failed
		}
		return
	}
	delete(n.pending, id)
	switch {
	case r.kind == "Script" || r.main:
		n.scriptAt = time.Now()
		if !n.loadingCode() {
			n.changed()
		}
	case time.Since(r.started) > time.Second:
		n.dataAt = time.Now()
	}
	if r.upload {
		n.uploads.running--
		if failed || r.status >= http.StatusBadRequest {
			n.uploads.failed++
		} else {
			n.uploads.done++
		}
		n.changed()
	}
}

func (n *network) loadingCode() bool {
	for _, r := range n.pending {
		if r.kind == "Script" || r.main {
			return true
		}
	}
	return false
}

// idleFor returns how long no script has been loading, nor, if data counts,
// a slow fetch been awaited.
func (n *network) idleFor(data bool) time.Duration {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.loadingCode() {
		return 0
	}
	if !data {
		return time.Since(n.scriptAt)
	}
	for _, r := range n.pending {
		if !r.replied && time.Since(r.started) > time.Second {
			return 0
		}
	}
	return min(time.Since(n.scriptAt), time.Since(n.dataAt))
}

// fetching reports whether the page waits for a script, or with data, for any answer.
func (n *network) fetching(data bool) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, r := range n.pending {
		if data && !r.replied {
			return true
		}
	}
	return n.loadingCode()
}

func (n *network) documentStatus() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.status
}

func (n *network) retryAfter() time.Duration {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.retry
}

// uploadState returns the uploads' state, and with reset starts counting anew.
func (n *network) uploadState(reset bool) uploads {
	n.mu.Lock()
	defer n.mu.Unlock()
	if reset {
		n.uploads = uploads{running: n.uploads.running}
	}
	return n.uploads
}

// onChange calls notify, once, when the state is no longer that of version.
func (n *network) onChange(version int, notify func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.notify = notify
	if n.version != version {
		notify()
	}
}

func (n *network) changed() {
	n.version++
	if n.notify != nil {
		n.notify()
		n.notify = nil
	}
}
