package standin

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed sites/*.yaml defaults.yaml page/page.css
var files embed.FS

// Markup is one front end, as its file in sites/ describes it. The
// directives that its HTML may use are listed in page/view.js, the names in
// page/state.js and page/turn.js, and the actions in page/app.js.
type Markup struct {
	// Name is the file's name, and Recipe the id of the recipe that drives it.
	Name   string `yaml:"-" json:"-"`
	Recipe string `yaml:"recipe" json:"-"`
	URL    string `yaml:"url" json:"url"`
	Title  string `yaml:"title" json:"title"`
	// Editor is textarea, prosemirror, lexical or quill.
	Editor string `yaml:"editor" json:"-"`
	// Chat is the address of the saved conversation {{id}}, and Provisional
	// one that shows before it. IDs is uuid (the default), hex or digits.
	Chat        string `yaml:"chat" json:"chat,omitempty"`
	Provisional string `yaml:"provisional" json:"provisional,omitempty"`
	IDs         string `yaml:"ids" json:"-"`
	// Temporary is the address that opens a temporary chat.
	Temporary string  `yaml:"temporary" json:"temporary,omitempty"`
	Models    []Model `yaml:"models" json:"models,omitempty"`
	Stream    Stream  `yaml:"stream" json:"stream"`
	Quirks    Quirks  `yaml:"quirks" json:"quirks"`
	// Headers go with every page, and Routes maps further paths to JSON.
	Headers map[string]string `yaml:"headers" json:"-"`
	Routes  map[string]string `yaml:"routes" json:"-"`
	// Page is the application's HTML.
	Page string `yaml:"page" json:"page"`
	// Markdown and Gates add to those in defaults.yaml.
	Markdown map[string]string   `yaml:"markdown" json:"markdown"`
	Gates    map[Gate]GateMarkup `yaml:"gates" json:"gates"`
}

// A Model is a row of the model menu. The first is chosen at the start.
type Model struct {
	Name   string `yaml:"name" json:"name"`
	ID     string `yaml:"id" json:"id,omitempty"`
	Locked bool   `yaml:"locked" json:"locked,omitempty"`
	// More puts the row in the submenu.
	More bool `yaml:"more" json:"more,omitempty"`
}

// A Stream says how replies travel. In a frame, {{text}} is a JSON string.
type Stream struct {
	URL string `yaml:"url" json:"url"`
	// Resume carries the rest of a reply; by default URL does.
	Resume string `yaml:"resume" json:"resume,omitempty"`
	// Transport is fetch, xhr or socket; Framing is sse, lines, connect or socket.
	Transport string `yaml:"transport" json:"transport"`
	Framing   string `yaml:"framing" json:"framing"`
	Text      string `yaml:"text" json:"text"`
	Think     string `yaml:"think" json:"think,omitempty"`
	Done      string `yaml:"done" json:"done"`
	// Error is a failure inside a response whose status is 200.
	Error string `yaml:"error" json:"error,omitempty"`
	// Abort has the page abort the request once the reply is whole.
	Abort bool `yaml:"abort" json:"abort,omitempty"`
}

// Quirks are what a site always does. Sizes are in UTF-16 units.
type Quirks struct {
	Guest             bool `yaml:"guest" json:"guest,omitempty"`                            // nobody is signed in
	NoEnter           bool `yaml:"no_enter" json:"noEnter,omitempty"`                       // Enter does not send
	StickyTemporary   bool `yaml:"sticky_temporary" json:"stickyTemporary,omitempty"`       // the mode survives a reload
	SendWaitsForFiles bool `yaml:"send_waits_for_files" json:"sendWaitsForFiles,omitempty"` // Send is ignored during an upload
	ReverseLines      bool `yaml:"reverse_lines" json:"reverseLines,omitempty"`             // code lines are out of document order
	DecoyMs           int  `yaml:"decoy_ms" json:"decoyMs,omitempty"`                       // a false composer shows first
	SettleMs          int  `yaml:"settle_ms" json:"settleMs,omitempty"`                     // Stop goes this long before the end
	CutAt             int  `yaml:"cut_at" json:"cutAt,omitempty"`                           // the editor drops the rest
	RefuseOver        int  `yaml:"refuse_over" json:"refuseOver,omitempty"`                 // Send stays off
	PasteChipOver     int  `yaml:"paste_chip_over" json:"pasteChipOver,omitempty"`          // one such paste becomes a file
	DrawnLines        int  `yaml:"drawn_lines" json:"drawnLines,omitempty"`                 // a code block draws no more lines
	KeepTurns         int  `yaml:"keep_turns" json:"keepTurns,omitempty"`                   // earlier exchanges leave the page
}

// GateMarkup is how a site shows a Gate.
type GateMarkup struct {
	// At is overlay (the default), page (in place of the application), notice
	// (beside the composer), reply or user (in that turn), or answer (as an
	// ordinary reply of Words).
	At string `yaml:"at" json:"at,omitempty"`
	// URL makes the gate a page of its own, to which the site redirects.
	URL   string `yaml:"url" json:"url,omitempty"`
	Title string `yaml:"title" json:"title,omitempty"`
	// HTML may hold {{words}}, the site's own message.
	HTML  string `yaml:"html" json:"html"`
	Words string `yaml:"words" json:"words,omitempty"`
	// Escape says that the key closes it.
	Escape bool `yaml:"escape" json:"escape,omitempty"`
}

// Host returns the host that serves the front end.
func (m *Markup) Host() string { return m.resolve("").Host }

// Has reports whether the site is known to have markup for the gate.
func (m *Markup) Has(gate Gate) bool {
	_, ok := m.Gates[gate]
	return ok
}

// Uses reports whether the page's HTML holds the text, such as "toggle:think",
// "rival" or `x-use="files"`, and so has that feature.
func (m *Markup) Uses(text string) bool { return strings.Contains(m.Page, text) }

func (m *Markup) resolve(address string) *url.URL {
	base, err := url.Parse(m.URL)
	if err == nil {
		base, err = base.Parse(address)
	}
	if err != nil {
		panic(fmt.Sprintf("stand-in %s: %v", m.Name, err))
	}
	return base
}

// chatID returns the conversation that an address names, if any.
func (m *Markup) chatID(address *url.URL) string {
	before, _, ok := strings.Cut(m.Chat, "{{id}}")
	if !ok {
		return ""
	}
	if match := regexp.MustCompile(`^` + regexp.QuoteMeta(before) + `([^/?&]+)`).FindStringSubmatch(address.RequestURI()); match != nil {
		return match[1]
	}
	return ""
}

// rewritten returns a copy in which every piece of HTML has been changed.
func (m Markup) rewritten(change func(string) string) *Markup {
	m.Page, m.Markdown, m.Gates = change(m.Page), maps.Clone(m.Markdown), maps.Clone(m.Gates)
	for name, part := range m.Markdown {
		if strings.Contains(part, "<") {
			m.Markdown[name] = change(part)
		}
	}
	for name, gate := range m.Gates {
		gate.HTML = change(gate.HTML)
		m.Gates[name] = gate
	}
	return &m
}

// Names lists the front ends, in order.
func Names() []string { return slices.Sorted(maps.Keys(catalog())) }

// Lookup returns a front end, which must not be changed. It panics on an unknown name.
func Lookup(name string) *Markup {
	m, ok := catalog()[name]
	if !ok {
		panic(fmt.Sprintf("no stand-in %q among %q", name, Names()))
	}
	return m
}

var catalog = sync.OnceValue(func() map[string]*Markup {
	paths, _ := fs.Glob(files, "sites/*.yaml") // fails only on a bad pattern
	all := map[string]*Markup{}
	for _, file := range paths {
		name := strings.TrimSuffix(path.Base(file), ".yaml")
		m := &Markup{Name: name, Recipe: name}
		for _, layer := range []string{"defaults.yaml", file} {
			decoder := yaml.NewDecoder(bytes.NewReader(embedded(layer)))
			decoder.KnownFields(true)
			if err := decoder.Decode(m); err != nil {
				panic(fmt.Sprintf("%s: %v", layer, err))
			}
		}
		all[name] = m
	}
	return all
})

func embedded(name string) []byte {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return data
}
