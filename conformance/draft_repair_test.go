package conformance

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// draftRedesign renames every class, id, test id and data attribute. An even
// seed also adds wrappers, and swaps a textarea for a rich editor.
func draftRedesign(seed int) func(string) string {
	fresh := func(name string) string {
		sum := sha256.Sum256(fmt.Append(nil, seed, name))
		return fmt.Sprintf("k%x", sum[:3])
	}
	values := regexp.MustCompile(` (id|name|data-test-?id)="([A-Za-z_-][\w-]*)`)
	names := regexp.MustCompile(` data-[a-z-]+`)
	bodies := regexp.MustCompile(`<div [^>]*x-each="blocks" x-html="html"></div>`)
	textarea := regexp.MustCompile(`<textarea ([^>]*x-use="editor")></textarea>`)
	return func(html string) string {
		html = values.ReplaceAllStringFunc(standin.RenameClasses(seed)(html), func(attribute string) string {
			name, value, _ := strings.Cut(attribute, `"`)
			return name + `"` + fresh(value)
		})
		html = names.ReplaceAllStringFunc(html, func(name string) string {
			if strings.HasPrefix(name, " data-test") || name == " data-lexical-editor" {
				return name
			}
			return " data-" + fresh(name)
		})
		if seed%2 == 0 {
			html = bodies.ReplaceAllString(html, `<div><div class="`+fresh("wrapper")+`">$0</div></div>`)
			html = textarea.ReplaceAllString(html, `<div><div contenteditable="true" $1></div></div>`)
		}
		return html
	}
}

func draftOverride(r *rig.Rig, id string) string {
	data, _ := os.ReadFile(filepath.Join(r.Home, "sites", id+".yaml"))
	return string(data)
}

func TestRepairRedesigns(t *testing.T) {
	t.Parallel()
	seeds := []int{2}
	if wholeMatrix {
		seeds = []int{1, 2}
	}
	for _, seed := range seeds {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			shared := rig.New(t)
			if seed%2 == 0 {
				shared.Server.Handle("/-/textarea.js", http.RedirectHandler("/-/prosemirror.js", http.StatusFound))
			}
			draftEach(t, draftStandIns("duckai"), func(t *testing.T, name string) {
				r := shared.With(t)
				site := r.Site(name)
				draftStage(site)
				site.Rewrite(draftRedesign(seed))
				var flags []string
				out := r.Run("doctor", "--site", name, "--repair")
				if out.Code == "session_mode_unknown" && len(site.Prompts()) == 0 {
					t.Log("the marks of its temporary mode are gone")
					flags = []string{"--saved"}
					out = r.Run("doctor", "--site", name, "--repair", "--saved")
				}
				out.WantSuccess()
				t.Logf("%v ms, %v probes\n%s", out.Get("elapsedMs"), out.Get("probes"), draftOverride(r, name))
				draftWantWhole(t, r.Ask(site, draftQuestion, flags...), "")
			})
		})
	}
}
