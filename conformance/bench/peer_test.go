package bench

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// A peer is another tool, with a throwaway home, an empty working folder and
// a browser of its own that reaches only the rig's stand-in.
type peer struct {
	rig     *rig.Rig
	port    string // the browser's
	dir     string
	env     []string
	program string
}

// installed returns the path of a file that scripts/peers.sh installs, or skips.
func installed(b *testing.B, name string) string {
	b.Helper()
	path := filepath.Join(filepath.Dir(standin.Dir()), "bin", "tools", "peers", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		skip(b, path+" is missing; make bench installs it")
	}
	return path
}

// skip prints its reason, which go test would show only with -v.
func skip(b *testing.B, reason string) {
	fmt.Printf("%s skipped: %s\n", b.Name(), reason)
	b.SkipNow()
}

// newPeer has awa start the peer's browser, so that both get the same arguments.
func newPeer(b *testing.B, program string) *peer {
	b.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(b, err)
	port := listener.Addr().(*net.TCPAddr).Port
	check(b, listener.Close())
	r := rig.New(b, rig.Set("browser.port", port))
	r.Run("browser", "start").WantSuccess()

	// What the peer would fetch for itself, past the browser, ends here.
	proxy := httptest.NewServer(http.NotFoundHandler())
	b.Cleanup(proxy.Close)
	home, dir := filepath.Join(r.Home, "peer"), filepath.Join(r.Home, "work")
	check(b, os.Mkdir(home, 0o700))
	check(b, os.Mkdir(dir, 0o700))
	return &peer{rig: r, port: strconv.Itoa(port), dir: dir, program: program, env: []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home,
		"HTTP_PROXY=" + proxy.URL, "HTTPS_PROXY=" + proxy.URL, "NO_PROXY=127.0.0.1,localhost", "NODE_USE_ENV_PROXY=1",
	}}
}

// run runs the peer, which must succeed. Only the output's text and times are set.
func (p *peer) run(b *testing.B, input string, args ...string) *rig.Output {
	b.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, p.program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = p.dir, p.env, 5*time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	started := time.Now()
	err := cmd.Run()
	ended := time.Now()
	if err != nil {
		b.Fatalf("%s: %v\nstdout: %.3000s\nstderr: %.3000s", cmd, err, &stdout, &stderr)
	}
	return &rig.Output{Stdout: stdout.String(), Started: started, Ended: ended}
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
