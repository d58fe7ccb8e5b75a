package markdown

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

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
	case !w.reply && isPermalink(n, href):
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

// isPermalink reports whether a link is only the sign that stands beside a heading.
func isPermalink(n *html.Node, href string) bool {
	c := n.FirstChild
	if !strings.Contains(href, "#") || c == nil || c != n.LastChild || !slices.Contains([]string{"#", "¶", "§", "🔗"}, c.Data) {
		return false
	}
	return slices.ContainsFunc([]*html.Node{n.Parent, n.Parent.Parent, n.PrevSibling, n.NextSibling}, isHeading)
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
