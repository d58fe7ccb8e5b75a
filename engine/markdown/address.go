package markdown

import (
	"net/url"
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/text"
)

// address returns a link's absolute target, less the site's wrapper and
// tracking, or "" if it leads nowhere outside the page. With web it takes
// only http and https.
func (w *walker) address(href string, web bool) string {
	href = strings.TrimSpace(href)
	if href == "" {
		return ""
	}
	if href[0] == '#' && w.reply && !web {
		return oneLine(href) // a place in the answer itself
	}
	href = w.resolve(href)
	for _, re := range w.rules.redirects {
		if m := re.FindStringSubmatch(href); m != nil {
			if target, err := url.PathUnescape(m[1]); err == nil && isWeb(target) {
				href = w.resolve(target)
			}
		}
	}
	switch scheme(href) {
	case "http", "https":
	case "", "mailto", "tel", "ftp":
		if web {
			return ""
		}
	default:
		return ""
	}
	return without(href, func(param string) bool {
		name, _, _ := strings.Cut(param, "=")
		return slices.Contains(w.rules.Tracking, param) || slices.Contains(w.rules.Tracking, name)
	})
}

// resolve makes href absolute. One that already is keeps its spelling.
func (w *walker) resolve(href string) string {
	// Browsers ignore these, so that "java\nscript:" is a script.
	href = strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(text.Printable(href), "\n", ""), "\t", ""))
	if w.base == nil || scheme(href) != "" {
		return href
	}
	u, err := w.base.Parse(href)
	if err != nil {
		// Browsers take a percent sign that starts no escape.
		if u, err = w.base.Parse(strings.ReplaceAll(href, "%", "%25")); err != nil {
			return ""
		}
	}
	return u.String()
}

func scheme(href string) string {
	if i := strings.IndexAny(href, ":/?#"); i > 0 && href[i] == ':' {
		return strings.ToLower(href[:i])
	}
	return ""
}

func isWeb(href string) bool {
	s := scheme(href)
	return s == "http" || s == "https"
}

// without removes query parameters, and leaves the others' bytes alone.
func without(href string, unwanted func(param string) bool) string {
	page, _, _ := strings.Cut(href, "#")
	path, query, ok := strings.Cut(page, "?")
	if !ok {
		return href
	}
	if params := slices.DeleteFunc(strings.Split(query, "&"), unwanted); len(params) > 0 {
		path += "?" + strings.Join(params, "&")
	}
	return path + href[len(page):]
}
