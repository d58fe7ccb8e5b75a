package browser

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// hasDisplay reports whether this process could show a window.
func hasDisplay() bool {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return os.Getenv("SSH_CONNECTION") == ""
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

func (p *profile) headless() bool {
	if p.Headless != nil {
		return *p.Headless
	}
	return !hasDisplay()
}

// transport picks the way to a new browser. A port is open to every account,
// but a pipe makes the browser declare itself automated, which sites answer
// with challenges; so a port is for a visible window that only one person
// can reach, and for Windows.
func (p *profile) transport(headless bool) string {
	switch {
	case p.Port != 0:
		return TransportUserPort
	case runtime.GOOS == "windows", !headless && !sharedMachine():
		return TransportPort
	default:
		return TransportPipe
	}
}

// sharedMachine reports whether anyone else may log in here. In doubt, yes.
func sharedMachine() bool {
	if runtime.GOOS == "darwin" {
		homes, err := os.ReadDir("/Users")
		homes = slices.DeleteFunc(homes, func(e os.DirEntry) bool {
			return !e.IsDir() || e.Name() == "Shared" || strings.HasPrefix(e.Name(), ".")
		})
		return err != nil || len(homes) != 1
	}
	passwd, err := os.ReadFile("/etc/passwd")
	return err != nil || othersIn(string(passwd), os.Getuid())
}

// othersIn reports whether a passwd file has a person's account besides uid.
// If uid itself is missing, accounts come from a directory and may be many.
func othersIn(passwd string, uid int) bool {
	const firstPerson, nobody = 1000, 65534
	listed := false
	for line := range strings.Lines(passwd) {
		fields := strings.Split(strings.TrimSpace(line), ":")
		if len(fields) != 7 {
			continue
		}
		id, err := strconv.Atoi(fields[2])
		shell := filepath.Base(fields[6])
		switch {
		case err != nil: // an NIS entry
			return true
		case id == uid:
			listed = true
		case id >= firstPerson && id != nobody && shell != "nologin" && shell != "false":
			return true
		}
	}
	return !listed
}

func inWSL() bool { return os.Getenv("WSL_DISTRO_NAME") != "" || os.Getenv("WSL_INTEROP") != "" }
