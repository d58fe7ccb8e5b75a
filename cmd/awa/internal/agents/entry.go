package agents

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"

	"github.com/awa-cli/awa/internal/fault"
)

// A Launch says how a client is to start the server.
type Launch struct {
	Command string
	// Options follow "mcp". With none, an existing entry keeps its own.
	Options []string
	Env     map[string]string
}

// Self returns the launch of this program. For a project, whose file other
// people share, it holds nothing of this machine if awa is on the path.
func Self(project bool) (Launch, error) {
	self, err := os.Executable()
	if err != nil {
		return Launch{}, err
	}
	launch := Launch{Command: self, Env: map[string]string{}}
	// The name on the path may be a link that outlives this version.
	if onPath, err := exec.LookPath("awa"); err == nil && sameFile(onPath, self) {
		launch.Command = onPath
		if project {
			launch.Command = "awa"
		}
	}
	// Clients pass on few variables. Without these, the server would have
	// other logins and limits than the command line.
	for _, name := range []string{"AWA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		if dir := os.Getenv(name); dir != "" && !project {
			if launch.Env[name], err = filepath.Abs(dir); err != nil {
				return Launch{}, err
			}
		}
	}
	return launch, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Snippet returns a settings file that holds awa's entry alone.
func (c Client) Snippet(launch Launch) (string, error) { return c.withEntry("", launch) }

// Add puts awa's entry into the settings file at path, and leaves the rest of
// the file as it is. It reports whether there was anything to change.
func (c Client) Add(path string, launch Launch) (changed bool, err error) {
	changed, err = rewrite(path, func(old string) (string, error) { return c.withEntry(old, launch) })
	if err != nil {
		return false, fault.New(fault.InvalidInput, "%s was left as it is: %w", path, err).
			WithFix("mend the file, or paste in what awa mcp add %s --print shows", c.ID)
	}
	return changed, nil
}

// A format reads and edits one kind of settings file.
type format interface {
	decode(source string) (map[string]any, error)
	// set returns source with value at path, and every other byte as it was.
	set(source string, path []string, value any) (string, error)
}

// A setting is a value at a path below awa's entry.
type setting struct {
	path  []string
	value any
}

func (c Client) withEntry(source string, launch Launch) (string, error) {
	var f format = jsonFormat{}
	if c.ID == "codex" {
		f = tomlFormat{}
	}
	want, err := f.decode(source)
	if err != nil {
		return "", err
	}
	at := []string{c.section, "awa"}
	// OpenCode 2 reads the older layout too; follow a file that has moved on.
	if servers, ok := lookup(want, "mcp", "servers").(map[string]any); ok && c.ID == "opencode" && servers["type"] == nil {
		at = []string{"mcp", "servers", "awa"}
	}
	entry, _ := lookup(want, at...).(map[string]any)
	if entry["url"] != nil || entry["httpUrl"] != nil {
		return "", errors.New("it already has a remote server named awa")
	}
	for _, s := range c.settings(entry, launch) {
		path := slices.Concat(at, s.path)
		if reflect.DeepEqual(lookup(want, path...), s.value) {
			continue
		}
		if source, err = f.set(source, path, s.value); err != nil {
			return "", err
		}
		// The edit must mean this one change and no other.
		assign(want, path, s.value)
		if got, err := f.decode(source); err != nil || !reflect.DeepEqual(got, want) {
			return "", errors.New("awa cannot edit the way it is laid out")
		}
	}
	return source, nil
}

// settings returns what awa's entry must hold, given the present one.
func (c Client) settings(entry map[string]any, launch Launch) []setting {
	args := list(append([]string{"mcp"}, launch.Options...)...)
	old, _ := entry["args"].([]any)
	if whole, _ := entry["command"].([]any); len(whole) > 0 {
		old = whole[1:]
	}
	if len(launch.Options) == 0 && len(old) > 0 && old[0] == "mcp" {
		args = old
	}

	var all []setting
	add := func(value any, path ...string) { all = append(all, setting{path, value}) }
	if c.kind != "" {
		add(c.kind, "type")
	}
	env := "env"
	if c.ID == "opencode" {
		env = "environment"
		add(append(list(launch.Command), args...), "command")
	} else {
		add(launch.Command, "command")
		add(args, "args")
	}
	if c.ID == "codex" && runtime.GOOS == "linux" && entry["env_vars"] == nil {
		// Codex withholds these. A browser needs them for a window, and for
		// the keyring that unlocks its cookies.
		add(list("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP", "DBUS_SESSION_BUS_ADDRESS"), "env_vars")
	}
	for _, name := range slices.Sorted(maps.Keys(launch.Env)) {
		add(launch.Env[name], env, name)
	}
	return all
}

func list(items ...string) []any {
	values := make([]any, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}

// lookup returns the value at path, or nil.
func lookup(value any, path ...string) any {
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// assign sets the value at path, making the tables that lead to it.
func assign(table map[string]any, path []string, value any) {
	for _, key := range path[:len(path)-1] {
		if _, ok := table[key].(map[string]any); !ok {
			table[key] = map[string]any{}
		}
		table = table[key].(map[string]any)
	}
	table[path[len(path)-1]] = value
}
