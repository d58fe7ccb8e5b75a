package browser

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

const wslAdvice = "under WSL, a browser on the Windows side cannot use awa's pipe or folders: " +
	"install one inside WSL (sudo apt install chromium), or run awa for Windows"

func installAdvice() string {
	switch {
	case inWSL():
		return wslAdvice
	case runtime.GOOS == "linux":
		return "install one (on Debian: sudo apt install chromium), or set AWA_CHROME_PATH to its executable"
	default:
		return "install Chrome, Edge, Chromium or Brave, or set AWA_CHROME_PATH to its executable"
	}
}

// output returns the beginning of what the browser has printed.
func (p *profile) output() string { return head(p.file(logFile), 256<<10) }

func head(path string, n int64) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	data, _ := io.ReadAll(io.LimitReader(f, n))
	return string(data)
}

// startFailure says how a start went wrong, in the browser's own words.
func (p *profile) startFailure(b Installed, how string) *fault.Error {
	output := p.output()
	if words := lastWords(output); words != "" {
		how += ": " + words
	}
	return unavailable("%s %s", b.Path, how).WithFix("%s", startAdvice(b.Path, output)).With("log", p.file(logFile))
}

// lastWords picks the lines of a browser's output that explain its end.
func lastWords(output string) string {
	var lines []string
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if line == "" || strings.Contains(line, ":ERROR:dbus/") { // printed by healthy browsers too
			continue
		}
		fatal := strings.Contains(line, ":FATAL:")
		if _, rest, ok := strings.Cut(line, "] "); ok && line[0] == '[' {
			line = rest
		}
		if line = text.Clip(line, 300); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		if fatal { // a stack trace follows
			break
		}
	}
	return strings.Join(lines[max(0, len(lines)-3):], " / ")
}

func lacksDisplay(output string) bool {
	return strings.Contains(output, "Missing X server") || strings.Contains(output, "cannot open display") ||
		strings.Contains(output, "Failed to connect to Wayland display")
}

func startAdvice(path, output string) string {
	says := func(words string) bool { return strings.Contains(output, words) }
	target, _ := filepath.EvalSymlinks(path)
	switch {
	case runtime.GOOS == "linux" && strings.HasSuffix(strings.ToLower(path), ".exe"):
		return wslAdvice
	case lacksDisplay(output):
		return "set DISPLAY to a display that works, or use --headless"
	case says("non-default data directory"):
		return "the browser refuses to be driven in your everyday profile: remove browser.profile_dir and AWA_PROFILE_DIR, then run awa login"
	case says("remote debugging is disallowed"):
		return "a policy on this machine forbids driving this browser: choose another with awa browser use NAME"
	case strings.HasPrefix(path, "/snap/") || filepath.Base(target) == "snap" || strings.Contains(head(path, 8<<10), "/snap/bin/"):
		return "this browser is a snap, which cannot use hidden folders or /tmp: set AWA_HOME to a plain folder in your home, such as ~/awa, or install a browser that is not a snap"
	case strings.Contains(path, "/flatpak/"):
		return "this browser is a flatpak, which sees only some folders: allow it awa's state folder with flatpak override --user --filesystem=FOLDER " + filepath.Base(path) + ", or install a browser that is not a flatpak"
	case says("No usable sandbox"), says("SUID sandbox"), says("Failed to move to new namespace"):
		return "the browser's sandbox cannot work here: allow unprivileged user namespaces, or install its sandbox helper (on Debian: sudo apt install chromium-sandbox)"
	case says("pipe file descriptors are not open"):
		return "make the script in browser.path pass on file descriptors 3 and 4, as exec does, or set browser.port"
	case says("Operation not permitted"), says("Read-only file system"), says("Permission denied"):
		return "this process may not write files or open sockets as the browser needs: set AWA_HOME to a writable folder, or run awa browser start outside the agent's sandbox"
	default:
		return "check that " + path + " starts by itself and that browser.args are right, or set AWA_CHROME_PATH to another browser"
	}
}

func noSockets(err error) *fault.Error {
	return unavailable("this process may not use a local socket to reach the browser: %w", err).
		WithFix("allow local sockets in the agent's sandbox, or run awa outside it, as an MCP server for example; if only the folder is at fault, set AWA_HOME to one on a local disk")
}

func noDisplay(what string) *fault.Error {
	return unavailable("%s needs a display, and this process has none", what)
}

func (p *profile) heldElsewhere(dir string, pid int) *fault.Error {
	err := unavailable("the profile in %s is in use by a browser that awa cannot drive", dir).
		WithFix("close that browser's windows (on macOS, quit it), or use another profile with --profile NAME")
	if pid != 0 {
		err = err.With("pid", pid)
	}
	return err
}

func (p *profile) silent() *fault.Error {
	return unavailable("the browser is running but does not answer").WithFix("%s", p.command("browser stop"))
}

func notOurs(port int, what string) *fault.Error {
	return unavailable("awa did not start the browser on port %d, and will not %s it", port, what).
		WithFix("close that browser yourself, or remove browser.port and AWA_BROWSER_PORT")
}

// inUse rewords the timeout of a lock, and passes any other error on.
func inUse(err error, message, fix string) error {
	if !fault.Is(err, fault.LockTimeout) {
		return err
	}
	return fault.New(fault.LockTimeout, "%s", message).WithFix("%s", fix).At("browser")
}
