package markdown

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/text"
)

const maxTitle = 300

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
