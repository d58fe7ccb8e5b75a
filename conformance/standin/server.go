// Package standin serves imitations of chat sites at their real addresses, so
// that shipped recipes run unchanged in a browser that never leaves loopback.
//
// A site's markup is a file in sites/, drawn by the one runtime in page/. What
// goes wrong is staged apart from it, as a Page or as Beats, so any behaviour
// can run against any site. Each Site keeps a Record of what it received.
//
//	site := server.Site("duckai")
//	site.Stage(standin.Page{Draft: "left over"})
//	site.Answer(standin.Say("Half of"), standin.Cut())
//	// ... run awa ...
//	prompt := site.Only(t)
package standin

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Server answers for every host, over HTTPS and HTTP.
type Server struct {
	secure, plain *httptest.Server
	stop          context.CancelFunc
	scripts       http.Handler

	mu    sync.Mutex
	extra *http.ServeMux
	sites []*Site // of two on one host, the earlier is served
}

// Start starts a server on loopback. It first installs and bundles the pages'
// editors, if that has not been done.
func Start() (*Server, error) {
	dir, err := bundle()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{stop: stop, extra: http.NewServeMux(), scripts: http.StripPrefix("/-/", http.FileServer(http.Dir(dir)))}
	for _, name := range Names() {
		s.sites = append(s.sites, newSite(Lookup(name)))
	}
	listen := func() *httptest.Server {
		server := httptest.NewUnstartedServer(http.HandlerFunc(s.serve))
		server.Config.BaseContext = func(net.Listener) context.Context { return ctx }
		server.Config.ErrorLog = log.New(io.Discard, "", 0) // browsers drop spare connections
		return server
	}
	s.secure, s.plain = listen(), listen()
	s.secure.EnableHTTP2 = true
	s.secure.StartTLS()
	s.plain.Start()
	return s, nil
}

// Close ends every reply and stops the server.
func (s *Server) Close() {
	s.stop()
	for _, server := range []*httptest.Server{s.secure, s.plain} {
		_ = server.Config.Close()
		server.Close()
	}
}

// BrowserArgs returns the arguments that send every host but this machine's
// own names to the server, and that trust its certificate.
func (s *Server) BrowserArgs() []string {
	key := sha256.Sum256(s.secure.Certificate().RawSubjectPublicKeyInfo)
	return []string{
		fmt.Sprintf("--host-resolver-rules=MAP *:80 %s, MAP * %s, EXCLUDE 127.0.0.1, EXCLUDE localhost", s.plain.Listener.Addr(), s.secure.Listener.Addr()),
		"--ignore-certificate-errors-spki-list=" + base64.StdEncoding.EncodeToString(key[:]),
		"--no-proxy-server",
	}
}

// Site returns the front end with the name, and makes it the one that its host
// serves. It panics on an unknown name.
func (s *Server) Site(name string) *Site {
	markup := Lookup(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.sites, func(site *Site) bool { return site.Markup == markup })
	site := s.sites[i]
	s.sites = slices.Insert(slices.Delete(s.sites, i, i+1), 0, site)
	return site
}

// Handle serves further pages, ahead of any site. The pattern is one of
// http.ServeMux, and should name its host: "docs.example.org/guide".
func (s *Server) Handle(pattern string, handler http.Handler) { s.extra.Handle(pattern, handler) }

// HandleHTML serves a fixed page.
func (s *Server) HandleHTML(pattern, html string) {
	s.Handle(pattern, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, html)
	}))
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if _, pattern := s.extra.Handler(r); pattern != "" {
		s.extra.ServeHTTP(w, r)
		return
	}
	if strings.HasPrefix(r.URL.Path, "/-/") && strings.HasSuffix(r.URL.Path, ".js") {
		if delay, err := time.ParseDuration(r.URL.Query().Get("delay")); err == nil {
			sleep(r.Context(), delay)
			w.Header().Set("Cache-Control", "no-store")
		} else {
			w.Header().Set("Cache-Control", "max-age=3600")
		}
		s.scripts.ServeHTTP(w, r)
		return
	}
	if site := s.siteOn(r.Host); site != nil {
		site.serve(w, r)
		return
	}
	http.NotFound(w, r)
}

func (s *Server) siteOn(host string) *Site {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.sites, func(site *Site) bool { return site.serves(host) }); i >= 0 {
		return s.sites[i]
	}
	return nil
}
