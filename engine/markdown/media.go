package markdown

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/awa-cli/awa/internal/text"
)

// iconSize is the largest image, in pixels, that is taken for an icon.
const iconSize = 64

func (w *walker) linked(kind, href string) {
	if w.reply {
		w.note("The answer links to this " + kind + ", and does not hold it: " + href)
	}
}

func (w *walker) missing(kind, name string) {
	w.lost = true
	if name = text.Clip(oneLine(name), maxTitle); name != "" {
		name = ": " + name
	}
	w.note("This " + kind + " is only in the page" + name)
}

// attach links content that is not text, or reports that it has no address.
func (w *walker) attach(kind, name, href string, st style) {
	if href = w.address(href, true); href == "" {
		w.missing(kind, name)
		return
	}
	if name = oneLine(name); name == "" {
		name = kind
	}
	w.out.boundary()
	w.text(name, st.with(linkMark(href, "")))
	w.out.boundary()
	w.linked(kind, href)
}

// media reads n if it is a picture, a frame or a player.
func (w *walker) media(n *html.Node, st style) bool {
	name := attr(n, "title", "aria-label")
	switch n.Data {
	case "img":
		if alt := attr(n, "alt"); hasClass(n, "emoji") {
			w.text(alt, st)
		} else if !isIcon(n) {
			w.image(n, st)
		}
	case "iframe", "embed", "object":
		if size := pixels(n); size < 0 || size > 1 {
			w.attach("frame", name, attr(n, "src", "data"), st)
		}
	case "video", "audio":
		src := n
		if c := findNear(n, func(c *html.Node) bool { return has(c, "src") }); c != nil {
			src = c
		}
		w.attach(n.Data, name, attr(src, "src"), st)
	case "canvas":
		w.missing("drawing", name)
	case "svg":
		if isDiagram(n) {
			w.missing("drawing", name)
		}
		if !w.reply {
			w.lettering(n, st)
		}
	default:
		return false
	}
	return true
}

// lettering gives the words in a drawing, each label apart from the next.
func (w *walker) lettering(parent *html.Node, st style) {
	for n := range parent.ChildNodes() {
		switch {
		case n.Type == html.TextNode && is(parent, "text", "tspan", "textPath", "a"):
			w.text(n.Data, st)
		case isHidden(n):
		case is(n, "foreignObject"):
			w.plainBlock(n, st)
		case is(n, "text") || is(n, "tspan") && attr(n, "x", "y", "dy") != "":
			w.out.whiteSpace(" ", false)
			w.lettering(n, st)
			w.out.whiteSpace(" ", false)
		default:
			w.lettering(n, st)
		}
	}
}

func isDiagram(n *html.Node) bool {
	return is(n, "svg") && (has(n, "aria-roledescription") || strings.HasPrefix(attr(n, "role"), "graphics-") || pixels(n) > 2*iconSize)
}

func (w *walker) image(n *html.Node, st style) {
	alt := oneLine(attr(n, "alt"))
	src := w.address(attr(n, "src"), false)
	if src == "" {
		src = w.address(attr(n, "data-src"), false) // not loaded yet
	}
	if set := strings.Fields(attr(n, "srcset", "data-srcset", "data-lazy-src", "data-original")); src == "" && !w.reply && len(set) > 0 {
		src = w.address(strings.TrimSuffix(set[0], ","), false)
	}
	switch {
	case src == "":
		if w.reply || alt != "" {
			w.missing("image", alt)
		}
	case w.reply && w.images[src] && n.Parent.FirstChild != n.Parent.LastChild && alt == "":
		// Galleries draw a picture again, blurred, as its backdrop.
	default:
		if alt == attr(n, "src") {
			alt = ""
		}
		w.images[src] = true
		w.inline("!["+literal(alt)+"]"+destination(src, attr(n, "title")), st)
		w.linked("image", src)
	}
}

// pixels returns the larger side that n declares, or -1.
func pixels(n *html.Node) int {
	size := -1
	for _, side := range []string{"width", "height"} {
		for _, value := range []string{attr(n, side), property(n, side)} {
			if v, err := strconv.ParseFloat(strings.TrimSuffix(value, "px"), 32); err == nil {
				size = max(size, int(v))
			}
		}
	}
	return size
}

// isIcon reports whether an image says nothing, wherever it stands.
func isIcon(n *html.Node) bool {
	size := pixels(n)
	return attr(n, "alt") == "" && (size >= 0 && size <= iconSize || mentions(attr(n, "src"), "favicon"))
}

// isDecoration reports whether an image in a control or beside the body looks
// like part of the interface.
func isDecoration(n *html.Node) bool {
	if size := pixels(n); size >= 0 {
		return size <= iconSize
	}
	looks := attr(n, "class") + " " + attr(n.Parent, "class")
	if src := attr(n, "src"); !strings.HasPrefix(src, "data:") {
		looks += " " + src
	}
	if alt := attr(n, "alt"); strings.Count(alt, " ") < 3 {
		looks += " " + alt
	}
	return mentions(looks, "icon", "avatar", "logo", "profile", "rounded-full", ".svg")
}

// beside reads n if it is content that a site puts next to the body.
func (w *walker) beside(n *html.Node) bool {
	switch {
	case is(n, "img"):
		if isDecoration(n) || w.images[w.address(attr(n, "src"), false)] {
			break
		}
		if attr(n, "alt") == "" && pixels(n) < 0 {
			w.pictures = append(w.pictures, n)
			break
		}
		w.out.boundary()
		w.image(n, style{})
	case is(n, "a") && has(n, "download"):
		name := attr(n, "download")
		if name == "" {
			name = firstText(n)
		}
		w.attach("file", name, attr(n, "href"), style{})
	case is(n, "a") && findNear(n, isText) != nil && findNear(n, withTag("img")) != nil:
		// A card for another page, with its thumbnail.
	default:
		return w.media(n, style{})
	}
	return true
}

// lastResort gives the unlabelled pictures of a reply that has nothing else.
func (w *walker) lastResort() {
	for _, n := range w.pictures {
		w.out.boundary()
		w.image(n, style{})
	}
}

// file reads n if a rule calls it a card for a file.
func (w *walker) file(n *html.Node, st style) bool {
	i := w.rules.files.index(n)
	if i < 0 {
		return false
	}
	name, href := firstText(n), ""
	if c := find(n, w.rules.fileName[i].match); c != nil {
		name = textOf(c)
	}
	if c := find(n, func(c *html.Node) bool { return is(c, "a", "iframe") && attr(c, "href", "src") != "" }); c != nil {
		href = attr(c, "href", "src")
	}
	w.attach("file", name, href, st)
	return true
}
