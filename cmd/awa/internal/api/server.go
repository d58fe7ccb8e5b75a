// Package api serves the engine on loopback in the form of OpenAI's chat
// completions, so that any client of that API can use a site as a model.
package api

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// An Engine is what the server needs of an *engine.Client.
type Engine interface {
	Ask(context.Context, engine.Request) (*engine.Result, error)
	Sites() []engine.Site
}

// A Server answers requests that carry its token.
type Server struct {
	Engine Engine
	Token  string
	Log    *slog.Logger

	attempts attempts
}

// Serve answers on listener until ctx ends, which also ends the running asks.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           s.handler(ctx),
		ReadHeaderTimeout: 30 * time.Second,
		ErrorLog:          slog.NewLogLogger(s.Log.Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// The asks need a moment to close their windows, and to say that they did.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

func (s *Server) handler(ctx context.Context) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /v1/models", s.listModels)
	mux.HandleFunc("GET /v1/models/{id}", s.showModel)
	mux.HandleFunc("POST /v1/chat/completions", func(w http.ResponseWriter, r *http.Request) { s.complete(ctx, w, r) })
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusNotFound, "not_found", "awa does not serve this method and path", "use GET /v1/models or POST /v1/chat/completions")
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback(r.Host):
			// A web page can point a name of its own at this address.
			refuse(w, http.StatusForbidden, "host_not_allowed", "the Host header does not name this machine", "use the address that awa serve printed")
		case origin != "" && origin != "http://"+r.Host:
			refuse(w, http.StatusForbidden, "origin_not_allowed", "web pages may not use this server", "call it from a program, with no Origin header")
		case !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(s.Token)) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, http.StatusUnauthorized, "invalid_api_key", "the token is missing or wrong", "use the token that awa serve printed as the API key")
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

func isLoopback(hostPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostPort}).Hostname())
	return host == "localhost" || host == "127.0.0.1" || host == "::1"
}

type model struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int    `json:"created"`
	OwnedBy string `json:"owned_by"`
}

func (s *Server) models() []model {
	var models []model
	for _, site := range s.Engine.Sites() {
		if site.Enabled && site.Problem == "" && slices.Contains(site.Abilities, "ask") {
			models = append(models, model{site.ID, "model", 0, "awa"})
		}
	}
	return append(models, model{engine.AutoSite, "model", 0, "awa"})
}

func (s *Server) listModels(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, object{"object": "list", "data": s.models()})
}

func (s *Server) showModel(w http.ResponseWriter, r *http.Request) {
	for _, m := range s.models() {
		if m.ID == r.PathValue("id") {
			writeJSON(w, http.StatusOK, m)
			return
		}
	}
	writeError(w, ways.Failed("", fault.New(fault.UnknownProvider, "there is no such model").WithFix("choose one from GET /v1/models")))
}

// complete answers a chat completion. The ask runs under the server's
// context, so that a client that goes away leaves it for its own retry.
func (s *Server) complete(serverCtx context.Context, w http.ResponseWriter, r *http.Request) {
	chat, err := readChat(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		refuse(w, http.StatusRequestEntityTooLarge, fault.PromptTooLong, "the request is too large", "send a prompt of at most 4 MiB")
		return
	}
	if err != nil {
		writeError(w, ways.Failed("", err))
		return
	}
	ctx, cancel := context.WithCancelCause(serverCtx)
	defer cancel(nil)
	defer context.AfterFunc(r.Context(), func() { cancel(engine.ErrLeave) })()

	req := chat.request
	req.NoCache = strings.Contains(r.Header.Get("Cache-Control"), "no-cache")
	attempt := s.attempts.begin(req, r.Header)
	req.Job = attempt.job
	out := newCompletion(w, chat)
	if chat.stream {
		req.OnText = out.piece
	}
	result, _ := s.Engine.Ask(ctx, req)
	// Recorded before the response, which the client's next request may follow at once.
	s.attempts.end(attempt, result, r.Context().Err() == nil)
	s.Log.Info("chat completion", "site", result.Provider, "status", result.Status, "job", req.Job)
	out.finish(result)
}

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, v any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(v)
}
