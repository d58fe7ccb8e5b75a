package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
)

func isButton(n *html.Node) bool {
	return is(n, "button") || attr(n, "role") == "button" && !has(n, "href")
}

// isControlText reports whether n is the text of a control in a code block's
// header, which a page may draw with any element.
func isControlText(n *html.Node) bool {
	return isText(n) && (isControlLabel(n.Data) || inDrawnControl(n))
}

func inDrawnControl(n *html.Node) bool {
	return n.PrevSibling == nil && n.NextSibling == nil && len(n.Data) <= 24 &&
		mentions(attr(n.Parent, "class"), "copy", "clipboard", "btn") && !mentions(attr(n.Parent, "class"), "lang")
}

func isControlLabel(label string) bool {
	return isCopyLabel(label) || slices.Contains([]string{
		"download", "save", "share", "edit", "run", "apply", "insert", "preview", "expand", "collapse", "show", "hide", "wrap", "unwrap", "fullscreen",
		"下载", "运行",
	}, strings.ToLower(oneLine(label)))
}

func isCopyLabel(label string) bool {
	return slices.Contains([]string{
		"copy", "copy code", "copy to clipboard", "copied", "copied!", "copier", "copiar", "copia", "kopieren", "kopiera", "kopier", "kopiuj",
		"kopioi", "kopyala", "salin", "копировать", "复制", "复制代码", "複製", "コピー", "복사",
	}, strings.ToLower(oneLine(label)))
}

// control leaves out a button's label, and reports whether n was one.
func (w *walker) control(n *html.Node, st style) bool {
	switch {
	case !isButton(n):
		return false
	case w.address(attr(n, "data-url", "data-href"), true) != "":
		w.link(n, attr(n, "data-url", "data-href"), st)
	case st.label && !w.reply && !inSentence(n):
		if !isCopyLabel(firstText(n)) {
			w.out.whiteSpace(" ", false)
			w.standard(n, meaning(n), st)
			w.out.whiteSpace(" ", false)
		}
	case st.label, has(n, "data-url"), inSentence(n), !is(n, "button") && findNear(n, isProse) != nil:
		return false
	default:
		visit(n, func(c *html.Node) bool {
			if is(c, "img") && !isHidden(c) && !isDecoration(c) {
				w.out.whiteSpace(" ", false)
				w.image(c, st)
			}
			return !isHidden(c)
		})
	}
	return true
}

// inSentence reports whether a button is a word of the sentence around it, as
// a name that opens a card is. A chip is labelled, numbered, or follows a full stop.
func inSentence(n *html.Node) bool {
	before, after := n.PrevSibling, n.NextSibling
	if after == nil || !isText(after) || attr(n, "aria-label", "aria-haspopup", "aria-expanded") != "" ||
		strings.Trim(firstText(n), "0123456789[]+ ") == "" || findNear(n, withTag("svg", "img")) != nil {
		return false
	}
	if before == nil {
		return is(n.Parent, "p", "li")
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before.Data))
	return isText(before) && !strings.ContainsRune(".!?。！？", last)
}
