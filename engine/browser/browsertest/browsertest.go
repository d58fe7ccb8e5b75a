// Package browsertest gives a test binary one headless browser, on a
// temporary profile, that can reach nothing but this machine.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/browser"
)

var stateDir string

// Main runs the tests, stops the browser if one was started, and exits.
// Call it from TestMain.
func Main(m *testing.M) { os.Exit(run(m)) }

func run(m *testing.M) int {
	var err error
	if stateDir, err = os.MkdirTemp("", "awa-test-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer func() { _ = os.RemoveAll(stateDir) }()
	code := m.Run()
	o := Options()
	o.Force = true
	if err := browser.Stop(context.Background(), o); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

// Args returns the arguments that keep a browser off the network and away
// from the system's keychain.
func Args() []string {
	return []string{
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		"--no-proxy-server",
		"--disable-background-networking",
		"--disable-component-update",
		"--use-mock-keychain",
	}
}

// Options returns the options of the shared browser.
func Options() browser.Options {
	return browser.Options{
		StateDir: stateDir, Path: os.Getenv("AWA_CHROME_PATH"), Headless: new(true), Args: Args(), Wait: time.Minute,
	}
}

// Open returns a new connection to the shared browser, which is closed when
// the test ends. Windows stay until the test closes them.
func Open(t testing.TB) *browser.Browser {
	t.Helper()
	if stateDir == "" {
		t.Fatal("TestMain must call browsertest.Main")
	}
	b, err := browser.Open(t.Context(), Options())
	if err != nil {
		t.Fatalf("no browser: %v", err)
	}
	t.Cleanup(b.Close)
	return b
}
