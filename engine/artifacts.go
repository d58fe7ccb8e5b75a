package engine

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/store"
)

const (
	bundleVersion = 1
	// bundleStamp starts a bundle's name, so that names sort by age.
	bundleStamp = "20060102-150405-"
	maxBundles  = 20
	bundleTTL   = 7 * 24 * time.Hour
	// replayStyle gives a saved page back what its style sheets said, for doctor --page.
	replayStyle = "<style>[data-awa-hidden]{display:none!important}[data-awa-pre]{white-space:pre-wrap}[data-awa-pre=off]{white-space:normal}" +
		"[data-awa-flow=block]{display:block}[data-awa-flow=inline]{display:inline}</style>"
)

// saveArtifacts writes what can be had of a failure's page before ctx ends,
// and returns the folder, or "" if it cannot be written.
func (c *Client) saveArtifacts(ctx context.Context, id string, w *browser.Window, s *interp.Session, r *Result) string {
	page := w.Page.Context(ctx)
	var picture []byte
	var taking sync.WaitGroup
	taking.Go(func() {
		if shot, err := (proto.PageCaptureScreenshot{OptimizeForSpeed: true}).Call(page); err == nil {
			picture = shot.Data
		}
	})
	matches, _ := s.Matches(ctx)
	html, err := dom.New(w.Page, dom.With()).HTML(ctx)
	cookies, cookieErr := proto.NetworkGetCookies{}.Call(page)
	taking.Wait()
	if err != nil || cookieErr != nil {
		// Without its cookies the page cannot be scrubbed, so only the rest is kept.
		html, cookies = "", &proto.NetworkGetCookiesResult{}
	}
	summary, _ := json.MarshalIndent(map[string]any{ // plain data
		"version": bundleVersion, "time": time.Now(), "provider": r.Provider, "code": r.Code, "error": r.Message,
		"stage": r.Stage, "sent": r.Sent, "url": r.Details["url"], "frontend": r.Details["frontend"], "selectors": matches,
	}, "", "  ")

	dir := filepath.Join(c.bundlesDir(), time.Now().UTC().Format(bundleStamp)+r.Provider+"-"+id[:8])
	files := map[string][]byte{
		"screenshot.png": picture,
		"page.html":      []byte(scrub(strings.Replace(html, "</head>", `<meta charset="utf-8">`+replayStyle+"</head>", 1), cookies.Cookies)),
		"summary.json":   []byte(scrub(string(summary), cookies.Cookies)),
	}
	if store.MkdirAll(dir) != nil {
		return ""
	}
	for name, data := range files {
		if len(data) > 0 && os.WriteFile(filepath.Join(dir, name), data, 0o600) != nil {
			return ""
		}
	}
	c.pruneBundles()
	return dir
}

// tokenPatterns each keep their first group and blank the rest.
var tokenPatterns = sync.OnceValue(func() []*regexp.Regexp {
	const telling = `(?:token|secret|session|csrf|xsrf|auth|nonce|passw|api.?key|signature|credential)`
	return []*regexp.Regexp{
		regexp.MustCompile(`(eyJ)[\w-]{8,}\.[\w-]{8,}\.[\w-]*`),
		regexp.MustCompile(`(?i)(<meta [^>]*?content=")[^"]+`),
		regexp.MustCompile(`(?i)((?:[?&#]|&amp;)(?:[\w.-]*` + telling + `[\w.-]*|key|code|sig)=)[^&"\s<]+`),
		// As an attribute, or as a key of JSON in one.
		regexp.MustCompile(`(?i)(` + telling + `[\w-]*(?:="|&quot;: ?&quot;))[^"&]{8,}`),
		regexp.MustCompile(`(Bearer )[\w.~+/=-]{8,}`),
	}
})

// scrub blanks the page's cookies and whatever else looks like a credential.
// The serialiser has already left out scripts and the values of inputs.
func scrub(page string, cookies []*proto.NetworkCookie) string {
	for _, cookie := range cookies {
		if len(cookie.Value) >= 8 {
			page = strings.ReplaceAll(page, cookie.Value, "REDACTED")
		}
	}
	for _, pattern := range tokenPatterns() {
		page = pattern.ReplaceAllString(page, "${1}REDACTED")
	}
	return page
}

func (c *Client) bundlesDir() string { return filepath.Join(c.cfg.StateDir, "artifacts") }

// pruneBundles keeps the newest bundles. It leaves all else alone: AWA_HOME
// may be a folder that had an artifacts folder before, as a build's does.
func (c *Client) pruneBundles() {
	root := c.bundlesDir()
	entries, _ := os.ReadDir(root)
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		_, err := time.Parse(bundleStamp, name[:min(len(name), len(bundleStamp))])
		return err != nil || !entry.IsDir() || !state.ValidID(name[strings.LastIndexByte(name, '-')+1:])
	})
	for i, entry := range entries {
		if info, err := entry.Info(); i < len(entries)-maxBundles || err == nil && time.Since(info.ModTime()) > bundleTTL {
			_ = os.RemoveAll(filepath.Join(root, entry.Name()))
		}
	}
}
