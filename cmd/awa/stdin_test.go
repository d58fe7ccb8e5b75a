//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// start runs awa with standard input on a pipe or socket whose other end it
// returns. wait fails the test unless awa ends with that status and output.
func start(t *testing.T, socket bool, args ...string) (cmd *exec.Cmd, input *os.File, wait func(exit int, output string)) {
	t.Helper()
	stdin, input, err := os.Pipe()
	if socket {
		_, _ = stdin.Close(), input.Close()
		var pair [2]int
		syscall.ForkLock.Lock()
		pair, err = syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
		syscall.CloseOnExec(pair[0])
		syscall.CloseOnExec(pair[1])
		syscall.ForkLock.Unlock()
		stdin, input = os.NewFile(uintptr(pair[0]), "stdin"), os.NewFile(uintptr(pair[1]), "input")
	}
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	t.Cleanup(func() { _ = input.Close() })
	var stdout strings.Builder
	cmd = exec.CommandContext(t.Context(), "awa", args...)
	cmd.Stdin, cmd.Stdout, cmd.Env = stdin, &stdout, []string{"AWA_HOME=" + t.TempDir(), "AWA_CHROME_PATH=/no-browser"}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	hung := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	return cmd, input, func(exit int, output string) {
		t.Helper()
		_ = cmd.Wait()
		hung.Stop()
		if cmd.ProcessState.ExitCode() != exit || !strings.Contains(stdout.String(), output) {
			t.Errorf("awa %s: %v, %s; want exit status %d and %s", args, cmd.ProcessState, &stdout, exit, output)
		}
	}
}

func TestOpenStandardInput(t *testing.T) {
	t.Parallel()
	const pipe, socket = false, true
	const silent = `"code":"invalid_input","error":"standard input is still open, but has gone silent","fix":"add --stdin to wait for its end, or --no-stdin`
	var waits []func()
	// Every case starts at once, so that all share one long pause.
	run := func(isSocket bool, early, late string, exit int, output string, args ...string) {
		_, input, wait := start(t, isSocket, append([]string{"ask", "--dry-run"}, args...)...)
		_, _ = input.WriteString(early)
		if late != "" {
			time.AfterFunc(4*time.Second, func() {
				_, _ = input.WriteString(late)
				_ = input.Close()
			})
		}
		waits = append(waits, func() { wait(exit, output) })
	}
	run(pipe, "", "", 1, silent, "Hi")
	run(pipe, "", "", 1, silent, "--timeout", "1")
	run(pipe, "", "", 0, `"promptChars":2,`, "Hi", "--no-stdin")
	run(pipe, "", "late", 0, `"promptChars":8,`, "Hi", "--stdin")
	run(pipe, "", "late", 0, `"promptChars":4,`)
	run(pipe, "in ", "bursts", 0, `"promptChars":13,`, "Hi")
	run(socket, "", "", 0, `"promptChars":2,`, "Hi")
	run(socket, "", "late", 0, `"promptChars":4,`)
	run(socket, "", "late", 0, `"promptChars":8,`, "Hi", "--stdin")
	for _, wait := range waits {
		wait()
	}
}

func TestSignalsEndABlockedRead(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		cmd, input, wait := start(t, false, "ask", "--stdin")
		// More than a pipe holds: once it is written, awa is reading.
		if _, err := input.WriteString(strings.Repeat("a", 1<<20)); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		wait(130, `"code":"cancelled"`)
	}
}
