package page

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/internal/store"
	"github.com/awa-cli/awa/internal/text"
)

const (
	cookiesVersion = 1
	maxCookiesFile = 32 << 20
)

// A Cookie is one of the browser's cookies, in the protocol's words.
type Cookie struct {
	Name string `json:"name"`
	// Value is nil while it is hidden.
	Value *string `json:"value,omitempty"`
	// Domain begins with a dot if the cookie also goes to subdomains.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970, or 0 for the end of the session.
	Expires      float64         `json:"expires,omitempty"`
	HTTPOnly     bool            `json:"httpOnly"`
	Secure       bool            `json:"secure"`
	SameSite     string          `json:"sameSite,omitempty"`
	PartitionKey json.RawMessage `json:"partitionKey,omitempty"`
}

// A Jar chooses cookies. Its zero value chooses those of the tab's page.
type Jar struct {
	// Domain chooses those of a domain and its subdomains.
	Domain string
	// All chooses every cookie of the profile.
	All bool
}

// Cookies lists cookies as a []Cookie, without their values unless asked.
func (v Verbs) Cookies(ctx context.Context, jar Jar, values bool) (*Result, error) {
	return v.connect(ctx, false, func(ctx context.Context, s *session) (*Result, error) {
		cookies, err := s.cookies(ctx, jar)
		for i := range cookies {
			if !values {
				cookies[i].Value = nil
			}
		}
		return &Result{cookies, Meta{Untrusted: true}}, err
	})
}

// ExportCookies writes cookies to a file that only its owner can read. Its
// result is the file's path.
func (v Verbs) ExportCookies(ctx context.Context, jar Jar, path string) (*Result, error) {
	return v.connect(ctx, false, func(ctx context.Context, s *session) (*Result, error) {
		cookies, err := s.cookies(ctx, jar)
		if err != nil {
			return nil, err
		}
		path, err := save(path, func(path string) error { return store.Save(path, cookiesVersion, cookies) })
		return &Result{path, Meta{Notes: []string{fmt.Sprintf("Cookies written: %d. Whoever has the file has their logins.", len(cookies))}}}, err
	})
}

func (s *session) cookies(ctx context.Context, jar Jar) ([]Cookie, error) {
	domain := strings.ToLower(strings.Trim(jar.Domain, "."))
	keep := func(c Cookie) bool {
		return jar.All && domain == "" || within(strings.TrimPrefix(c.Domain, "."), domain)
	}
	if !jar.All && domain == "" {
		host, err := s.host(ctx)
		if err != nil {
			return nil, err
		}
		keep = func(c Cookie) bool {
			return c.Domain == host || strings.HasPrefix(c.Domain, ".") && within(host, c.Domain[1:])
		}
	}
	raw, err := s.browser.Rod().Call(ctx, "", "Storage.getCookies", struct{}{})
	if err != nil {
		return nil, err
	}
	var reply struct{ Cookies []Cookie }
	if err := json.Unmarshal(raw, &reply); err != nil {
		return nil, err
	}
	cookies := []Cookie{}
	for _, c := range reply.Cookies {
		if c.Expires = max(c.Expires, 0); keep(c) {
			cookies = append(cookies, c)
		}
	}
	slices.SortFunc(cookies, func(a, b Cookie) int { return cmp.Or(cmp.Compare(a.Domain, b.Domain), cmp.Compare(a.Name, b.Name)) })
	return cookies, nil
}

func within(host, domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) }

// host returns the host of the tab's page.
func (s *session) host(ctx context.Context) (string, error) {
	e, err := s.current(ctx)
	if err != nil {
		return "", s.failure(err).WithFix("open the site with awa page goto URL, or choose cookies with --domain or --all")
	}
	info, err := proto.TargetGetTargetInfo{TargetID: proto.TargetTargetID(e.Window)}.Call(s.browser.Rod().Context(ctx))
	if err != nil {
		return "", s.failure(browser.ErrGone)
	}
	u, err := url.Parse(info.TargetInfo.URL)
	if err != nil {
		return "", err
	}
	return strings.TrimSuffix(u.Host, ":"+u.Port()), nil
}

// ImportCookies adds the cookies of a file that ExportCookies wrote, or of a
// JSON list in the same form, starting the browser if need be. Its result is
// how many it added; expired ones are left out.
func (v Verbs) ImportCookies(ctx context.Context, path string) (*Result, error) {
	cookies, err := readCookies(path)
	if err != nil {
		return nil, err
	}
	params := []map[string]any{}
	for _, c := range cookies {
		if c.Expires > 0 && c.Expires < float64(time.Now().Unix()) {
			continue
		}
		// The browser would drop it without a word.
		if strings.EqualFold(c.SameSite, "None") && !c.Secure {
			return nil, invalid("the cookie %q in %s has sameSite None and is not secure, which browsers refuse", text.Clip(c.Name, 100), path).
				WithFix(`give it "secure": true, or leave out its sameSite`)
		}
		param := map[string]any{"name": c.Name, "value": c.Value, "domain": c.Domain, "path": cmp.Or(c.Path, "/"), "httpOnly": c.HTTPOnly, "secure": c.Secure}
		if c.Expires > 0 {
			param["expires"] = c.Expires
		}
		if c.SameSite != "" {
			param["sameSite"] = c.SameSite
		}
		if c.PartitionKey != nil {
			param["partitionKey"] = c.PartitionKey
		}
		params = append(params, param)
	}
	return v.connect(ctx, true, func(ctx context.Context, s *session) (*Result, error) {
		_, err := s.browser.Rod().Call(ctx, "", "Storage.setCookies", map[string]any{"cookies": params})
		if protocol := (*cdp.Error)(nil); errors.As(err, &protocol) {
			return nil, invalid("the browser refuses a cookie in %s: %s", path, protocol.Message).WithFix("export them again with awa page cookies export")
		}
		return &Result{Value: len(params)}, err
	})
}

func readCookies(path string) ([]Cookie, error) {
	content, err := text.ReadFile(path, maxCookiesFile)
	if err != nil {
		return nil, err
	}
	var file struct {
		Version int
		Data    []Cookie
	}
	if strings.HasPrefix(strings.TrimSpace(content), "[") {
		file.Version, err = cookiesVersion, json.Unmarshal([]byte(content), &file.Data)
	} else {
		err = json.Unmarshal([]byte(content), &file)
	}
	if file.Version > cookiesVersion {
		return nil, invalid("%s has format version %d, and this awa reads up to %d", path, file.Version, cookiesVersion).WithFix("update awa")
	}
	// The parser's own message could quote a value.
	if err != nil || file.Version < 1 || slices.ContainsFunc(file.Data, func(c Cookie) bool { return c.Value == nil || c.Domain == "" }) {
		return nil, invalid("%s is not a file of cookies with their values and domains", path).WithFix("make one with awa page cookies export FILE")
	}
	return file.Data, nil
}
