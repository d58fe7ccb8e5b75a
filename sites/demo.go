package sites

import (
	"bytes"
	_ "embed"
	"strings"

	"github.com/awa-cli/awa/dsl"
)

// Demo is the id of the recipe for the practice page.
const Demo = "demo"

// EmbeddedOrigin is the address of the practice page. Browsers keep names
// under localhost on this machine, and awa itself answers the request.
const EmbeddedOrigin = "https://demo.awa.localhost"

var (
	//go:embed demo/page.html
	demoHTML []byte
	//go:embed demo/page.js
	demoJS []byte
)

// Embedded reports whether a recipe drives the practice page, which needs no network and has no quota.
func Embedded(r *dsl.Recipe) bool { return strings.HasPrefix(string(r.URL)+"/", EmbeddedOrigin+"/") }

// EmbeddedPage returns the practice page, whole in one document.
func EmbeddedPage() []byte { return bytes.Replace(demoHTML, []byte("/* page.js */"), demoJS, 1) }
