// Package rig runs the built awa against stand-in sites, as a user would.
//
//	r := rig.New(t)                   // a home and a browser of its own
//	site := r.Site("duckai")
//	r, site = rig.Shared(t, "duckai") // or: one site of a browser that tests share
//	r.Ask(site, "Hello").WantAnswer(standin.DefaultAnswer("Hello"))
//
// The browser is headless and reaches nothing but the stand-in. The guard and
// the spare page are off unless an Option says otherwise.
package rig

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/conformance/standin"
)

// ExampleRecipe drives the stand-in "example". Every home has it as a user's recipe.
//
//go:embed testdata/example.yaml
var ExampleRecipe string

// A Rig is an AWA_HOME, its browser and a stand-in server, bound to one test.
type Rig struct {
	Home   string
	Server *standin.Server

	t        testing.TB
	settings map[string]any
}

// An Option changes config.yaml.
type Option func(settings map[string]any)

// Set gives a setting, such as "guard.interval", a value. Nil restores awa's default.
func Set(key string, value any) Option {
	return func(settings map[string]any) {
		settings[key] = value
		if value == nil {
			delete(settings, key)
		}
	}
}

// Spare lets awa load the next page ahead, as it does by default.
func Spare() Option { return Set("browser.spare", nil) }

// New returns a rig that is the test's alone. Its browser starts when awa
// first needs it, and is stopped when the test ends.
func New(t testing.TB, options ...Option) *Rig {
	t.Helper()
	r := start(t, options)
	t.Cleanup(func() {
		if err := r.close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func start(t testing.TB, options []Option) *Rig {
	t.Helper()
	Binary(t)
	server, err := standin.Start()
	if err != nil {
		t.Fatal(err)
	}
	// Not t.TempDir: its long names would not fit in a socket's address.
	home, err := os.MkdirTemp("", "awa")
	if err != nil {
		t.Fatal(err)
	}
	r := &Rig{Home: home, Server: server, t: t, settings: map[string]any{
		"browser.args": server.BrowserArgs(), "browser.headless": true, "browser.spare": "0s",
		"guard.interval": "0s", "guard.jitter": "0s", "guard.cooldown": "0s", "guard.breaker": "0s", "guard.daily": 1_000_000,
	}}
	r.Configure(options...)
	r.Write("sites/example.yaml", ExampleRecipe)
	return r
}

// With returns the same rig, reporting to another test such as a subtest.
func (r *Rig) With(t testing.TB) *Rig {
	bound := *r
	bound.t = t
	return &bound
}

// Site returns a stand-in, and makes it the front end that its host serves.
func (r *Rig) Site(name string) *standin.Site { return r.Server.Site(name) }

// Configure changes config.yaml.
func (r *Rig) Configure(options ...Option) {
	r.t.Helper()
	for _, option := range options {
		option(r.settings)
	}
	tree := map[string]any{}
	for key, value := range r.settings {
		node, names := tree, strings.Split(key, ".")
		for _, name := range names[:len(names)-1] {
			child, ok := node[name].(map[string]any)
			if !ok {
				child = map[string]any{}
				node[name] = child
			}
			node = child
		}
		node[names[len(names)-1]] = value
	}
	data, err := yaml.Marshal(tree)
	if err != nil {
		r.t.Fatal(err)
	}
	r.Write("config.yaml", string(data))
}

// Write writes a file under the home, such as "sites/duckai.yaml", and returns its path.
func (r *Rig) Write(name, content string) string {
	r.t.Helper()
	path := filepath.Join(r.Home, filepath.FromSlash(name))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		r.t.Fatal(err)
	}
	return path
}

// Env returns the environment that awa runs in: the test's own, less any of
// awa's settings but the browser's path, plus AWA_HOME.
func (r *Rig) Env() []string {
	var env []string
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "AWA_") || strings.HasPrefix(entry, "AWA_CHROME_PATH=") {
			env = append(env, entry)
		}
	}
	return append(env, "AWA_HOME="+r.Home)
}

// close stops the browser of every profile, then removes the home.
func (r *Rig) close() error {
	r.Server.Close()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	binary, _ := build()
	profiles, _ := filepath.Glob(filepath.Join(r.Home, "profiles", "*", "*"))
	_ = os.Remove(filepath.Join(r.Home, "config.yaml")) // a test may have broken it
	var failures []error
	for _, profile := range profiles {
		if info, err := os.Stat(profile); err != nil || !info.IsDir() {
			continue
		}
		cmd := exec.CommandContext(ctx, binary, "browser", "stop", "--profile", filepath.Base(profile))
		cmd.Env = r.Env()
		if out, err := cmd.CombinedOutput(); err != nil {
			failures = append(failures, fmt.Errorf("stopping the browser in %s: %w\n%s", r.Home, err, out))
		}
	}
	if len(failures) == 0 {
		_ = os.RemoveAll(r.Home) // a worker on its way out may still be writing
	}
	return errors.Join(failures...)
}
