package bench

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// BenchmarkFirstAsk gives the time added with no browser running, beside the
// time that the browser alone takes to draw the site's page. Both have a
// profile that was used before.
func BenchmarkFirstAsk(b *testing.B) {
	r := rig.New(b, rig.Spare())
	site := warm(r, classic)
	path := fmt.Sprint(r.Run("status").WantSuccess().Get("browser.path"))
	r.Run("browser", "stop").WantSuccess()

	var browser Figures
	b.Run("browser", func(b *testing.B) {
		startBrowser(b, r, site, path)
		browser = Measure(b, 3, func() Figures { return startBrowser(b, r, site, path) })
	})
	b.Run("awa", func(b *testing.B) {
		Excess(b, "ms-over-browser", Measure(b, 3, func() Figures {
			defer func() { r.With(b).Run("browser", "stop").WantSuccess() }()
			return short.ask(b, r, site)
		}), browser)
	})
}

// startBrowser times a browser, without awa, until it takes commands and until the page is drawn.
func startBrowser(b *testing.B, r *rig.Rig, site *standin.Site, path string) Figures {
	args := append(r.Server.BrowserArgs(), "--user-data-dir="+filepath.Join(r.Home, "bare"), "--headless=new",
		"--remote-debugging-port=0", "--no-first-run", "--password-store=basic", site.URL)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, stop := context.WithTimeout(b.Context(), time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, 10*time.Second
	stderr, err := cmd.StderrPipe()
	check(b, err)
	site.ClearRecord()
	time.Sleep(Pause)

	started := time.Now()
	check(b, cmd.Start())
	defer func() {
		stop()
		_ = cmd.Wait() // it was interrupted
	}()
	for lines := bufio.NewScanner(stderr); !strings.HasPrefix(lines.Text(), "DevTools listening"); {
		if !lines.Scan() {
			b.Fatalf("%s did not start", path)
		}
	}
	listening := time.Since(started)
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	record := site.Await(b, "its page", func(r standin.Record) bool { return len(r.Find(standin.Ready, "")) > 0 })
	return Figures{"ms": Millis(record.Find(standin.Ready, "")[0].At.Sub(started)), "ms-to-listen": Millis(listening)}
}
