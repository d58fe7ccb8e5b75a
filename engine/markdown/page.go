package markdown

import "net/url"

// maxBase bounds a page's own base address, which every link repeats.
const maxBase = 1024

// Page converts any page, with absolute links. With main it keeps only the
// main content, if the page has any that stands out.
func Page(source, baseURL string, main bool) (Document, error) {
	root, err := parse(source)
	if err != nil {
		return Document{}, err
	}
	w := newWalker(&rules{}, baseURL)
	if base := findNear(root, withTag("base")); base != nil && len(attr(base, "href")) <= maxBase {
		if u, err := url.Parse(w.address(attr(base, "href"), true)); err == nil && u.Host != "" {
			w.base = u
		}
	}
	w.findCode(root)
	if main {
		root = w.article(root)
	}
	w.children(root, style{label: !main})
	return w.document()
}
