package conformance

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"
	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// A barePage is written from a site's published markup alone, and shares
// nothing with the stand-ins. See testdata/bare/pages.yaml.
type barePage struct {
	Like, HTML, Script   string
	Serve                [2]string
	Prompt, Answer, Code string
	Repeat               int // further copies of the prompt
}

func (p barePage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case r.Header.Get("Sec-Fetch-Dest") == "document":
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, p.HTML)
	case r.Header.Get("Upgrade") == "websocket":
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			_, _, _ = conn.Read(r.Context())
			_ = conn.Write(r.Context(), websocket.MessageText, []byte(p.Serve[1]))
			_ = conn.Close(websocket.StatusNormalClosure, "")
		}
	case r.URL.Query().Has("refuse"):
		w.WriteHeader(http.StatusTooManyRequests)
	default:
		w.Header().Set("Content-Type", p.Serve[0])
		_, _ = io.WriteString(w, p.Serve[1])
		if r.URL.Query().Has("hold") {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		}
	}
}

func TestBarePages(t *testing.T) {
	t.Parallel()
	var pages map[string]barePage
	data, _ := os.ReadFile("testdata/bare/pages.yaml")
	chat, err := os.ReadFile("testdata/bare/chat.html")
	if err = cmp.Or(err, yaml.Unmarshal(data, &pages)); err != nil || len(pages) == 0 {
		t.Fatalf("reading the pages: %v", err)
	}
	bySite := map[string][]string{}
	for name, page := range pages {
		site := cmp.Or(page.Like, name)
		bySite[site] = append(bySite[site], name)
	}
	r := rig.New(t, rig.Set("cache.ttl", "0s"))
	for site, names := range bySite {
		t.Run(site, func(t *testing.T) {
			t.Parallel()
			var current atomic.Pointer[barePage]
			r.Server.Handle(standin.Lookup(site).Host()+"/", http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
				current.Load().ServeHTTP(w, req)
			}))
			for _, name := range names {
				t.Run(name, func(t *testing.T) {
					page := pages[name]
					page.HTML = "<!doctype html>" + pages[site].HTML + string(chat) + "<script>" + page.Script + "</script>"
					current.Store(&page)
					prompt := cmp.Or(page.Prompt, "On "+name+":\n\n    keep  <b>this</b>\n\tand 这个 🙂")
					prompt += strings.Repeat("\n"+prompt, page.Repeat)
					out := r.With(t).Run("ask", "--site", site, "--timeout", "40", prompt)
					if page.Code != "" {
						out.WantError(page.Code, "yes|no")
						return
					}
					sum := sha256.Sum256([]byte(prompt))
					out.WantAnswer(cmp.Or(page.Answer, fmt.Sprintf("Send 1 held %d.", binary.BigEndian.Uint32(sum[:]))))
				})
			}
		})
	}
}
