package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
	"github.com/awa-cli/awa/internal/text"
)

// An Installed is a browser found on this machine.
type Installed struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// Names lists the browsers that awa looks for, in order.
func Names() []string { return []string{"chrome", "edge", "chromium", "brave"} }

// places returns the commands and files that may be the named browser.
func places(name, goos string) []string {
	var linux []string
	var flatpak, app, exe string
	switch name {
	case "chrome":
		linux = []string{"google-chrome-stable", "google-chrome", "/opt/google/chrome/google-chrome"}
		flatpak, app, exe = "com.google.Chrome", "Google Chrome", "Google/Chrome/Application/chrome.exe"
	case "edge":
		linux = []string{"microsoft-edge-stable", "microsoft-edge", "/opt/microsoft/msedge/microsoft-edge"}
		flatpak, app, exe = "com.microsoft.Edge", "Microsoft Edge", "Microsoft/Edge/Application/msedge.exe"
	case "chromium":
		linux = []string{"chromium", "chromium-browser", "/usr/bin/chromium", "/usr/bin/chromium-browser", "/snap/bin/chromium"}
		flatpak, app, exe = "org.chromium.Chromium", "Chromium", "Chromium/Application/chrome.exe"
	case "brave":
		linux = []string{"brave-browser", "brave", "/opt/brave.com/brave/brave-browser", "/snap/bin/brave"}
		flatpak, app, exe = "com.brave.Browser", "Brave Browser", "BraveSoftware/Brave-Browser/Application/brave.exe"
	default:
		return nil
	}
	under := func(rest string, roots ...string) (paths []string) {
		for _, root := range roots {
			if root != "" {
				paths = append(paths, filepath.Join(root, rest))
			}
		}
		return paths
	}
	home, _ := os.UserHomeDir()
	switch goos {
	case "darwin":
		return under("Applications/"+app+".app/Contents/MacOS/"+app, "/", home)
	case "windows":
		return under(exe, os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LOCALAPPDATA"))
	default:
		linux = append(linux, "/var/lib/flatpak/exports/bin/"+flatpak)
		return append(linux, under(".local/share/flatpak/exports/bin/"+flatpak, home)...)
	}
}

func locate(name string) (Installed, bool) {
	for _, place := range places(name, runtime.GOOS) {
		if path, err := exec.LookPath(place); err == nil {
			return Installed{name, path}, true
		}
	}
	return Installed{}, false
}

func installed() (found []Installed) {
	for _, name := range Names() {
		if b, ok := locate(name); ok {
			found = append(found, b)
		}
	}
	return found
}

// nameOf tells from its path which browser an executable is. An unknown one
// goes by its file's name, so that it gets a profile of its own.
func nameOf(path string) string {
	path = strings.ToLower(filepath.ToSlash(path))
	base := filepath.Base(path)
	for _, name := range []string{"brave", "edge", "chromium", "chrome"} {
		// Chromium's executable is also called chrome.
		if strings.Contains(base, name) || name == "chromium" && strings.HasPrefix(base, "chrome") && strings.Contains(path, "/chromium/") {
			return name
		}
	}
	return "custom-" + folderName(base)
}

func (p *profile) choiceFile() string { return filepath.Join(p.StateDir, "browser.json") }

// chosen returns the browser that the settings or an earlier use have
// fixed, or "" if any will do.
func (p *profile) chosen() string {
	if p.Path != "" {
		return nameOf(p.Path)
	}
	if p.Preferred != "" {
		return strings.ToLower(p.Preferred)
	}
	var name string
	if store.Load(p.choiceFile(), stateVersion, &name) != nil || !slices.Contains(Names(), name) {
		return ""
	}
	return name
}

// find returns the browser to start.
func (p *profile) find() (Installed, error) {
	name := p.chosen()
	if p.Path != "" {
		path, err := exec.LookPath(p.Path)
		if err == nil {
			path, err = filepath.Abs(path)
		}
		if err != nil {
			return Installed{}, unavailable("cannot run the browser that browser.path names: %w", err).
				WithFix("set browser.path or AWA_CHROME_PATH to the executable of Chrome, Edge, Chromium or Brave, or remove the setting")
		}
		return Installed{name, path}, nil
	}
	if name != "" {
		return findNamed(name)
	}
	for _, name := range Names() {
		if b, ok := locate(name); ok {
			return b, nil
		}
	}
	return Installed{}, unavailable("found no Chrome, Edge, Chromium or Brave").WithFix("%s", installAdvice())
}

func findNamed(name string) (Installed, error) {
	if !slices.Contains(Names(), name) {
		return Installed{}, fault.New(fault.InvalidInput, "awa knows no browser called %q", text.Clip(name, 40)).
			WithFix("choose one of %s, or set browser.path", strings.Join(Names(), ", "))
	}
	if b, ok := locate(name); ok {
		return b, nil
	}
	// Another browser would silently have none of this one's logins.
	err := unavailable("the chosen browser, %s, is not installed", name)
	if others := installed(); len(others) > 0 {
		return Installed{}, err.WithFix("install it, or run awa browser use %s", others[0].Name)
	}
	return Installed{}, err.WithFix("%s", installAdvice())
}

// remember makes the first browser that worked the one for later commands.
func (p *profile) remember(name string) error {
	if p.chosen() != "" {
		return nil
	}
	return store.Save(p.choiceFile(), stateVersion, name)
}

// Use makes the named browser the one for later commands. The next Open
// replaces a running browser of another kind.
func Use(o Options, name string) error {
	p, err := newProfile(o)
	if err != nil {
		return err
	}
	b, err := findNamed(strings.ToLower(name))
	if err != nil {
		return err
	}
	if (p.Path != "" || p.Preferred != "") && p.chosen() != b.Name {
		return fault.New(fault.InvalidInput, "the settings choose %s, and they come first", p.chosen()).
			WithFix("remove browser.path, browser.preferred and AWA_CHROME_PATH; awa config shows where they are set")
	}
	return store.Save(p.choiceFile(), stateVersion, b.Name)
}
