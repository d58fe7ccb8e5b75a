package markdown

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/text"
)

const maxTitle = 300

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

// destination writes an address and a title as the tail of a Markdown link.
func destination(href, title string) string {
	href = encode(href, ` <>\"`+"`")
	depth := 0
	for i := 0; i < len(href) && depth >= 0; i++ {
		switch href[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	if depth != 0 {
		href = encode(href, "()")
	}
	if title = oneLine(title); title != "" {
		href += ` "` + strings.ReplaceAll(strings.ReplaceAll(title, `\`, `\\`), `"`, `\"`) + `"`
	}
	return opaque("(" + href + ")")
}

// encode percent-encodes the given ASCII characters.
func encode(href, chars string) string {
	const hex = "0123456789ABCDEF"
	for _, c := range []byte(chars) {
		if strings.IndexByte(href, c) >= 0 {
			href = strings.ReplaceAll(href, string(rune(c)), string([]byte{'%', hex[c>>4], hex[c&15]}))
		}
	}
	return href
}

func linkMark(href, title string) *mark {
	return &mark{tag: "a", open: "[", close: "]" + destination(href, title)}
}

func (w *walker) link(n *html.Node, href string, st style) {
	target := w.address(href, false)
	switch {
	case target == "":
		if s := scheme(w.resolve(href)); w.reply && href != "" && s != "" && s != "javascript" && s != "vbscript" {
			w.missing("file", oneLine(textOf(n)))
		}
		w.children(n, st)
	case isWeb(target) && showsOnly(n, target) && !strings.ContainsAny(target, " <>|") && !st.has("a"):
		w.inline(opaque("<"+target+">"), st)
	default:
		title := attr(n, "title")
		if !w.reply {
			title = "" // on a page they mostly repeat the text
		}
		if w.reply && has(n, "download") {
			w.linked("file", target)
		}
		m := linkMark(target, title)
		w.children(n, st.with(m))
		if label := oneLine(attr(n, "aria-label", "title", "download")); m.runs == 0 && label != "" && href[0] != '#' {
			w.text(label, st.with(m))
		}
	}
}

// showsOnly reports whether a link has no text but s, and no formatting.
func showsOnly(n *html.Node, s string) bool {
	first := n.FirstChild
	if first == nil || first.Type != html.TextNode || first.Data != s || has(n, "title") {
		return false
	}
	rest := first.NextSibling // an icon, at most
	return rest == nil || rest == n.LastChild && is(rest, "span", "svg") && find(rest, isText) == nil
}

// citation records the sources that n cites, and reports whether n is a chip
// or an entry that must stay out of the text.
func (w *walker) citation(n *html.Node) bool {
	var rule dsl.CitationRule
	if i := w.rules.citations.index(n); i >= 0 {
		rule = w.rules.Citations[i]
	} else if !w.reply || !w.isChip(n) {
		return false
	}
	if isHidden(n) && rule.Keep {
		return false
	}
	found := false
	cite := func(c *html.Node) bool {
		href := w.address(attr(c, rule.Attr, "href"), true)
		if href != "" {
			found = true
			w.source(href, citationTitle(n, c, rule))
		}
		return href == ""
	}
	if rule.Keep {
		findNear(n, func(c *html.Node) bool { return !cite(c) })
		return false
	}
	if visit(n, cite); !found && is(n.Parent, "a") {
		cite(n.Parent)
	}
	if !found {
		w.note("Some citations have no address in the page, and are not among the sources.")
	}
	return true
}

// isChip reports whether n is a citation in one of the usual forms: a link
// that its class calls one, or a raised number that leads to another site.
func (w *walker) isChip(n *html.Node) bool {
	if !is(n, "a", "span", "sup") {
		return false
	}
	named := hasClass(n, "citation", "citation-chip", "citation-link", "cite") || has(n, "data-citation")
	if !named && !is(n, "sup") && (!is(n, "a") || !is(n.FirstChild, "sup") || n.FirstChild != n.LastChild) {
		return false
	}
	if findNear(n, func(c *html.Node) bool { return isWeb(attr(c, "href")) }) == nil {
		return false
	}
	return named || isNumber(strings.Trim(firstText(n), "[]"))
}

func citationTitle(chip, link *html.Node, rule dsl.CitationRule) string {
	if rule.Title != "" {
		if titled := findNear(chip, func(c *html.Node) bool { return attr(c, rule.Title) != "" }); titled != nil {
			return attr(titled, rule.Title)
		}
		if title := attr(chip.Parent, rule.Title); title != "" {
			return title
		}
	}
	if title := attr(link, "aria-label", "title"); title != "" {
		return title
	}
	if rule.Keep {
		return textOf(link)
	}
	return firstText(link)
}

func (w *walker) source(href, title string) {
	href = without(href, func(param string) bool { return strings.HasPrefix(param, "utm_") })
	if page, _, quoted := strings.Cut(href, ":~:"); quoted && strings.Contains(page, "#") {
		href = strings.TrimSuffix(page, "#")
	}
	host := href
	if u, err := url.Parse(href); err == nil {
		host = u.Host
	}
	if title = text.Clip(oneLine(title), maxTitle); strings.Trim(title, "0123456789[]+- ") == "" {
		title = host
	}
	key := strings.TrimSuffix(href, "/")
	i, seen := w.sources[key]
	if !seen {
		w.sources[key] = len(w.doc.Sources)
		w.doc.Sources = append(w.doc.Sources, Source{Title: title, URL: href})
	} else if old := w.doc.Sources[i].Title; title != host && (old == host || len(title) > len(old)) {
		// A chip names the site, and an entry in the list names the page.
		w.doc.Sources[i].Title = title
	}
}
