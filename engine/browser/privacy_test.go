//go:build linux

package browser_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/browser"
	"github.com/awa-cli/awa/engine/browser/browsertest"
)

// With these set, the test binary does one job instead of running tests.
const jobVariable, stateVariable = "AWA_TEST_JOB", "AWA_TEST_STATE"

func runJob(job, state string) error {
	ctx := context.Background()
	o := browsertest.Options()
	o.StateDir = state
	switch job {
	case "reach":
		_, dial := net.Dial("unix", filepath.Join(state, "run", "default", "relay.sock"))
		_, record := os.ReadFile(filepath.Join(state, "run", "default", "browser.json"))
		_, profiles := os.ReadDir(filepath.Join(state, "profiles"))
		_, attach := browser.Attach(ctx, o)
		for _, err := range []error{dial, record, profiles, attach} {
			if !errors.Is(err, fs.ErrPermission) {
				return fmt.Errorf("not refused: %w", err)
			}
		}
	case "start":
		b, err := browser.Open(ctx, o)
		if err != nil {
			return err
		}
		w, err := b.NewWindow(ctx)
		if err == nil {
			_, err = evaluate(ctx, w, `console.error("private words")`)
		}
		args, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", b.Info().PID))
		fmt.Printf("%s", args)
		return err
	case "stop":
		return browser.Stop(ctx, o)
	}
	return nil
}

func job(t *testing.T, name, state string) *exec.Cmd {
	self, err := os.Executable()
	check(t, err)
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), jobVariable+"="+name, stateVariable+"="+state)
	return cmd
}

func TestRodFlagIsIgnored(t *testing.T) {
	cmd := job(t, "nothing", "")
	cmd.Args = append(cmd.Args, "--rod", "hello")
	cmd.Env = []string{jobVariable + "=nothing"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func TestBrowserKeepsNothingOfItsStarter(t *testing.T) {
	o := own(t)
	r, w, err := os.Pipe()
	check(t, err)
	cmd := job(t, "start", o.StateDir)
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = w, w, []*os.File{nil, nil, nil, nil, nil, w}
	failed := cmd.Run()
	check(t, w.Close())
	check(t, r.SetReadDeadline(time.Now().Add(10*time.Second)))
	args, err := io.ReadAll(r)
	if err != nil || failed != nil {
		t.Fatalf("reading its output: %v; running it: %v\n%s", err, failed, args)
	}
	for _, word := range []string{"automation", "AutomationControlled", "user-agent", "debugging-port", "site-isolation"} {
		if strings.Contains(string(args), word) {
			t.Errorf("%q is among the arguments %q", word, args)
		}
	}
	b, err := browser.Attach(t.Context(), o)
	check(t, err)
	b.Close()

	check(t, filepath.WalkDir(o.StateDir, func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == o.StateDir {
			return err
		}
		if info, err := d.Info(); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
		if path == b.Info().ProfileDir {
			return fs.SkipDir
		}
		if data, _ := os.ReadFile(path); strings.Contains(string(data), "private words") {
			t.Errorf("the page's console is in %s", path)
		}
		return nil
	}))
}

func TestSecondAccount(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can act as a second account")
	}
	const uid = 61234
	dir, err := os.MkdirTemp("", "awa-accounts-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	home, binary := filepath.Join(dir, "home"), filepath.Join(dir, "test")
	self, err := os.ReadFile("/proc/self/exe")
	check(t, errors.Join(err, os.WriteFile(binary, self, 0o755), os.Chmod(dir, 0o755), os.Mkdir(home, 0o700), os.Chown(home, uid, uid)))
	as := func(cmd *exec.Cmd) (string, error) {
		cmd.Dir, cmd.Env = home, append(cmd.Env, "HOME="+home, "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=", "TMPDIR="+home)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uid, Gid: uid}}
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	do := func(name, state string) (string, error) {
		cmd := job(t, name, state)
		cmd.Path = binary
		return as(cmd)
	}

	o := browsertest.Options()
	o.StateDir = dir // which everyone may enter
	stopAtEnd(t, o)
	b := open(t, o)
	if out, err := do("reach", dir); err != nil {
		t.Errorf("%v: %s", err, out)
	}
	b.Close()
	check(t, browser.Stop(t.Context(), o))

	out, err := do("start", home)
	t.Cleanup(func() {
		if out, err := do("stop", home); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})
	if _, refused := as(exec.Command("unshare", "--user", "true")); err != nil && refused != nil && strings.Contains(out, "sandbox") {
		t.Logf("this kernel allows no sandbox, and awa says so: %s", out)
	} else if err != nil || strings.Contains(out, "no-sandbox") {
		t.Errorf("%v: %q", err, out)
	}
}
