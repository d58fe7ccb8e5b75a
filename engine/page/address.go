package page

import (
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/text"
)

// address checks and completes what a user typed as an address.
func (v Verbs) address(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == blank {
		return typed, nil
	}
	// The browser parses more than url.Parse does, so only the start is looked at.
	start := typed
	if i := strings.IndexAny(typed, "/?#\\"); i >= 0 {
		start = typed[:i]
	}
	scheme, port, found := strings.Cut(strings.ToLower(start), ":")
	if !found || start[0] == '[' || port != "" && strings.Trim(port, "0123456789") == "" {
		u, err := url.Parse("//" + start)
		if err != nil || strings.Trim(u.Hostname(), ".") == "" {
			return "", invalid("%q is not a web address", text.Clip(typed, 100)).WithFix("give one such as https://example.com/")
		}
		if host := u.Hostname(); host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host) != nil {
			return "http://" + typed, nil
		}
		return "https://" + typed, nil
	}
	allowed := func(s string) bool { return strings.EqualFold(strings.TrimRight(s, ":/"), scheme) }
	if !slices.ContainsFunc(append([]string{"http", "https"}, v.Schemes...), allowed) {
		scheme = text.Clip(scheme, 30)
		return "", invalid("only http and https pages open, and this is %s:", scheme).WithFix("if you mean to open it, add --allow-scheme %s", scheme)
	}
	return typed, nil
}
