package dsl

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
)

// Expand puts values in place of each {name}. They are escaped, so that none
// can change the origin, climb the path or add to the query. A name without
// a value becomes empty.
func (u URL) Expand(values map[string]string) string {
	end := strings.IndexAny(string(u), "?#")
	if end < 0 {
		end = len(u)
	}
	segments := strings.Split(string(u[:end]), "/")
	for i := 3; i < len(segments); i++ { // after the scheme and the host
		s := substitute(segments[i], func(name string) string { return url.PathEscape(values[name]) })
		// Browsers resolve %2E as they do a dot, so it takes a second escape.
		if dots := strings.ReplaceAll(strings.ToLower(s), "%2e", "."); s != segments[i] && (dots == "." || dots == "..") {
			s = strings.Repeat("%252E", len(dots))
		}
		segments[i] = s
	}
	return strings.Join(segments, "/") + substitute(string(u[end:]), func(name string) string {
		return strings.ReplaceAll(url.QueryEscape(values[name]), "+", "%20")
	})
}

func substitute(s string, value func(name string) string) string {
	var b strings.Builder
	for {
		before, rest, _ := strings.Cut(s, "{")
		name, after, ok := strings.Cut(rest, "}")
		if !ok {
			return b.String() + s
		}
		b.WriteString(before + value(name))
		s = after
	}
}

func (u URL) placeholders() (names []string) {
	substitute(string(u), func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

func (u URL) check() problem {
	parsed, err := url.Parse(u.Expand(nil))
	switch {
	case err != nil || originOf(u.Expand(nil)) == "" || strings.ContainsFunc(string(u), func(r rune) bool { return r == '\\' || unicode.IsSpace(r) }):
		return bad("%q is not an http or https address", clip(string(u))).hinted("write it in full, as in https://chat.example.com/")
	case parsed.User != nil:
		return bad("the address holds a user name or password").hinted("remove it, and sign in with awa login")
	case strings.ContainsFunc(parsed.Host, func(r rune) bool { return r > unicode.MaxASCII }):
		return bad("the host is not in ASCII").hinted("write its xn-- form, as a browser reports it")
	}
	return problem{}
}

// originOf returns the origin of an http or https address, or "".
func originOf(address string) string {
	// Browsers leave things in a path or fragment that net/url refuses.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, `/?#\`); end >= 0 {
		rest = rest[:end]
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil || u.Hostname() == "" {
		return ""
	}
	switch host := strings.ToLower(u.Host); u.Scheme {
	case "http":
		return "http://" + strings.TrimSuffix(host, ":80")
	case "https":
		return "https://" + strings.TrimSuffix(host, ":443")
	}
	return ""
}

// Allows reports whether the address is on the recipe's origin or a listed one.
func (r *Recipe) Allows(address string) bool {
	origin := originOf(address)
	same := func(u URL) bool { return originOf(string(u)) == origin }
	return origin != "" && (same(r.URL) || slices.ContainsFunc(r.Origins, same))
}
