package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// maxOrdinal is the largest number that Markdown takes as a list marker.
const maxOrdinal = 999_999_999

func (w *walker) list(n *html.Node, ordered bool, st style) {
	if st.depth++; st.depth > maxNesting {
		w.plainBlock(n, st)
		return
	}
	l := lister{walker: w, ordered: ordered, next: ordinal(n, "start", 1), style: st}
	l.notes = ordered && w.footnotes && (has(n.Parent, "data-footnotes") || hasClass(n.Parent, "footnotes"))
	w.out.boundary()
	l.entries(n, true)
	w.out.boundary()
}

// A lister reads one list.
type lister struct {
	*walker
	style          style
	ordered, notes bool
	next           int
	list           *html.Node
}

func (l *lister) isItem(n *html.Node) bool {
	if i := l.rules.as.index(n); i >= 0 {
		return l.rules.As[i].Tag == "li"
	}
	return n.Type == html.ElementNode && meaning(n) == "li"
}

func (l *lister) entries(parent *html.Node, unwrap bool) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.ElementNode && l.dropped(n):
		case l.isItem(n):
			if !l.citation(n) {
				l.item(n)
			}
		case is(n, "ul", "ol") && l.list != nil:
			// A list written beside an item belongs to it.
			l.into(l.list.LastChild, "", func() { l.node(n, l.style) })
		case unwrap && !is(n, "ul", "ol") && l.wrapsItem(n):
			l.entries(n, false)
		default:
			l.node(n, l.style)
		}
	}
}

func (l *lister) wrapsItem(n *html.Node) bool {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		if l.isItem(c) {
			return true
		}
	}
	return false
}

func (l *lister) item(n *html.Node) {
	number := ordinal(n, "value", l.next)
	l.next = number + 1
	st := l.style
	st.pre = keepsSpace(n, st.pre)

	if l.out.flat != "" {
		l.out.boundary()
		l.out.bullet = "- "
		if l.ordered {
			l.out.bullet = strconv.Itoa(number) + ". "
		}
		l.children(n, st)
		l.out.bullet = ""
		return
	}

	item := element(itemTag)
	if state := attr(n, "data-checked"); state != "" {
		setTask(item, state == "true")
	}
	l.into(item, "", func() { l.children(n, st) })
	if item.FirstChild == nil && !l.ordered {
		return
	}
	if l.list == nil || l.list != l.out.parent.LastChild {
		l.begin(number)
	}
	marker := attr(l.list, "sign") + " "
	if l.notes {
		marker = "[^" + strconv.Itoa(number) + "]: "
	} else if l.ordered {
		marker = strconv.Itoa(number) + marker
	}
	item.Attr = append(item.Attr, html.Attribute{Key: "marker", Val: marker})
	l.list.AppendChild(item)
}

// begin starts a list, or goes on with the one before if its numbers do.
// Markdown tells two lists that touch apart by their sign.
func (l *lister) begin(number int) {
	sign, other := "-", "*"
	if l.ordered {
		sign, other = ".", ")"
	}
	if last := l.out.parent.LastChild; is(last, listTag) && attr(last, "sign") == sign {
		if attr(last.LastChild, "marker") == strconv.Itoa(number-1)+". " {
			l.list = last
			return
		}
		sign = other
	}
	l.list = element(listTag, html.Attribute{Key: "sign", Val: sign})
	l.out.block(l.list)
}

// checkbox reads a task's box, which is often hidden behind a drawn one.
func (w *walker) checkbox(n *html.Node) bool {
	if attr(n, "role") != "checkbox" && (!is(n, "input") || attr(n, "type") != "checkbox") {
		return false
	}
	checked := has(n, "checked") || attr(n, "aria-checked") == "true"
	switch item := w.out.parent; {
	case is(item, itemTag) && item.FirstChild == nil:
		if !has(item, "task") {
			setTask(item, checked)
		}
	case w.out.flat != "" && !isHidden(n):
		w.out.inline(opaque(box(checked)), style{})
	}
	return find(n, isText) == nil
}

func setTask(item *html.Node, checked bool) {
	item.Attr = append(item.Attr, html.Attribute{Key: "task", Val: box(checked) + " "})
}

func box(checked bool) string {
	if checked {
		return "[x]"
	}
	return "[ ]"
}

func (w *walker) footnoteRef(n *html.Node, st style) bool {
	ref := findNear(n, func(c *html.Node) bool { return has(c, "data-footnote-ref") || hasClass(c, "footnote-ref") })
	if ref == nil {
		return false
	}
	label := strings.Trim(firstText(ref), "[]")
	if !isNumber(label) {
		return false
	}
	w.footnotes = true
	w.inline(opaque("[^"+label+"]"), st)
	return true
}
