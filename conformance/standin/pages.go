package standin

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"slices"
	"time"
)

// boot is what a page starts from; see page/types.js.
type boot struct {
	Site         *Markup    `json:"site"`
	Staged       Page       `json:"staged"`
	Era          string     `json:"era"`
	Conversation string     `json:"conversation"`
	History      []Exchange `json:"history"`
	Gate         Gate       `json:"gate"`
}

const document = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>%s</title><link rel="icon" href="data:,"><style>%s</style></head>
<body><script>window.standin=%s;document.currentScript.remove()</script><script src="/-/%s.js%s"></script></body></html>`

// at reports whether the request is for an address of the site's, whatever its query.
func (s *Site) at(r *http.Request, address string) bool {
	u := s.resolve(address)
	return address != "" && u.Host == r.Host && u.Path == r.URL.Path
}

// serves reports whether the site, its stream or one of its gates lives on the host.
func (s *Site) serves(host string) bool {
	for _, gate := range s.Gates {
		if s.resolve(gate.URL).Host == host {
			return true
		}
	}
	return s.resolve(s.Stream.URL).Host == host
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	switch route, routed := s.Routes[r.URL.Path]; {
	case r.URL.Path == "/-/event":
		s.serveEvent(w, r)
	case r.URL.Path == "/-/upload":
		s.serveUpload(w, r)
	case s.at(r, s.Stream.URL) && s.Stream.Transport == "socket":
		s.serveSocket(w, r)
	case s.at(r, s.Stream.URL), s.at(r, s.Stream.Resume):
		s.serveStream(w, r)
	case routed:
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, route)
	case r.Header.Get("Sec-Fetch-Dest") == "document":
		s.servePage(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *Site) servePage(w http.ResponseWriter, r *http.Request) {
	b := boot{Conversation: s.chatID(r.URL)}
	for name, gate := range s.Gates {
		if s.at(r, gate.URL) {
			b.Gate = name
		}
	}
	known := true
	s.locked(func() {
		s.record.Loads = append(s.record.Loads, "https://"+r.Host+r.URL.RequestURI())
		b.Site, b.Era = s.served, s.era
		if b.Conversation != "" {
			b.History, known = s.chats[b.Conversation]
			b.History = slices.Clone(b.History)
		}
		if b.Gate == "" && known {
			if b.Staged = s.page; len(s.once) > 0 {
				b.Staged, s.once = s.once[0], s.once[1:]
			}
		}
	})
	if !known {
		http.Redirect(w, r, s.URL, http.StatusFound)
		return
	}
	if p := b.Staged; s.Gates[p.Gate].URL != "" && p.GateOn == "" {
		http.Redirect(w, r, s.resolve(s.Gates[p.Gate].URL).String(), http.StatusFound)
		return
	}
	b.History = append(identified(b.Staged.History), b.History...)
	query := ""
	if b.Staged.NetworkDelay > 0 {
		query = "?delay=" + b.Staged.NetworkDelay.String()
	}
	for name, value := range s.Headers {
		w.Header().Set(name, value)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = fmt.Fprintf(w, document, html.EscapeString(s.Title), embedded("page/page.css"), marshal(b), s.Editor, query)
}

func (s *Site) serveEvent(w http.ResponseWriter, r *http.Request) {
	var e struct {
		Era, Name string
		Kind      EventKind
		At        int64
	}
	if err := json.NewDecoder(r.Body).Decode(&e); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	at := time.UnixMilli(e.At)
	s.locked(func() {
		if drawn, ok := s.receipts[e.Name]; ok {
			close(drawn)
			delete(s.receipts, e.Name)
		} else if e.Kind == "painted" {
			if i := slices.IndexFunc(s.record.Prompts, func(p Prompt) bool { return p.id == e.Name }); i >= 0 {
				s.record.Prompts[i].Painted = at
			}
		} else if e.Era == s.era {
			s.record.Events = append(s.record.Events, Event{e.Kind, e.Name, at})
		}
	})
	w.WriteHeader(http.StatusNoContent)
}

// serveUpload answers with the File itself, which the page hands back as the upload's id.
func (s *Site) serveUpload(w http.ResponseWriter, r *http.Request) {
	hash := sha256.New()
	size, err := io.Copy(hash, r.Body)
	if err != nil {
		return
	}
	query := r.URL.Query()
	file := File{Name: query.Get("name"), Type: query.Get("type"), SHA256: hex.EncodeToString(hash.Sum(nil)), Size: size}
	var staged Page
	s.locked(func() {
		s.record.Uploads = append(s.record.Uploads, file)
		staged = s.page
	})
	sleep(r.Context(), staged.UploadDelay)
	if file.Name == staged.FailUpload {
		http.Error(w, "upload failed", http.StatusInternalServerError)
		return
	}
	_, _ = io.WriteString(w, marshal(file))
}
