package agents

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/awa-cli/awa/internal/fault"
)

const program = `C:\Program Files\o'neil "ü"\awa`

func client(t *testing.T, id string) Client {
	t.Helper()
	c, err := FindClient(id)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// add adds the entry twice, and returns the file.
func add(t *testing.T, c Client, path string, launch Launch) string {
	t.Helper()
	if changed, err := c.Add(path, launch); err != nil || !changed {
		t.Fatalf("first run: changed %v, error %v", changed, err)
	}
	first := read(t, path)
	if changed, err := c.Add(path, launch); err != nil || changed || read(t, path) != first {
		t.Fatalf("second run: changed %v, error %v", changed, err)
	}
	return first
}

func decode(t *testing.T, c Client, source string) map[string]any {
	t.Helper()
	var f format = jsonFormat{}
	if c.ID == "codex" {
		f = tomlFormat{}
	}
	data, err := f.decode(source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return data
}

func emptyHome(t *testing.T) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the expected paths are Linux's")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range strings.Fields("XDG_CONFIG_HOME CLAUDE_CONFIG_DIR CODEX_HOME GEMINI_CLI_HOME CLINE_DIR CLINE_DATA_DIR CLINE_MCP_SETTINGS_PATH") {
		t.Setenv(name, "")
	}
	return home
}

func TestEachClientGetsItsOwnFormat(t *testing.T) {
	home := emptyHome(t)
	const plain = `"command": "/bin/awa", "args": ["mcp"], "env": {"AWA_HOME": "/h"}`
	want := map[string][2]string{
		"claude-code":    {".claude.json", `{"mcpServers": {"awa": {"type": "stdio", ` + plain + `}}}`},
		"claude-desktop": {".config/Claude/claude_desktop_config.json", `{"mcpServers": {"awa": {` + plain + `}}}`},
		"cursor":         {".cursor/mcp.json", `{"mcpServers": {"awa": {` + plain + `}}}`},
		"gemini":         {".gemini/settings.json", `{"mcpServers": {"awa": {` + plain + `}}}`},
		"vscode":         {".config/Code/User/mcp.json", `{"servers": {"awa": {"type": "stdio", ` + plain + `}}}`},
		"cline":          {".cline/data/settings/cline_mcp_settings.json", `{"mcpServers": {"awa": {` + plain + `}}}`},
		"opencode":       {".config/opencode/opencode.json", `{"mcp": {"awa": {"type": "local", "command": ["/bin/awa", "mcp"], "environment": {"AWA_HOME": "/h"}}}}`},
		"codex": {".codex/config.toml", `[mcp_servers.awa]
			command = "/bin/awa"
			args = ["mcp"]
			env_vars = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP", "DBUS_SESSION_BUS_ADDRESS"]
			env = {AWA_HOME = "/h"}`},
	}
	for _, id := range ClientIDs() {
		c := client(t, id)
		path, err := c.File(false)
		if err != nil || path != filepath.Join(home, want[id][0]) {
			t.Fatalf("%s: file %s, error %v", id, path, err)
		}
		got := add(t, c, path, Launch{Command: "/bin/awa", Env: map[string]string{"AWA_HOME": "/h"}})
		if !reflect.DeepEqual(decode(t, c, got), decode(t, c, want[id][1])) {
			t.Errorf("%s got\n%s", id, got)
		}
	}
}

func TestTheFileInUseIsChosen(t *testing.T) {
	home := emptyHome(t)
	t.Setenv("CODEX_HOME", filepath.Join(home, "elsewhere"))
	for id, file := range map[string]string{
		"opencode": ".config/opencode/opencode.jsonc",
		"cline":    ".config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
		"codex":    "elsewhere/config.toml",
	} {
		want := write(t, filepath.Join(home, file), "")
		if got, err := client(t, id).File(false); got != want {
			t.Errorf("%s: file %s, error %v", id, got, err)
		}
	}
}

// isSubsequence reports whether text can be made from part by insertions alone.
func isSubsequence(part, text string) bool {
	for _, r := range part {
		var found bool
		if _, text, found = strings.Cut(text, string(r)); !found {
			return false
		}
	}
	return true
}

func TestAddingOnlyInserts(t *testing.T) {
	for name, tc := range map[string]struct{ client, before string }{
		"empty":            {"cursor", ""},
		"only a comment":   {"cursor", "// mine"},
		"one line":         {"cursor", `{"n":12345678901234567890123,"s":"\u003c\ud800","mcpServers":{"a":{}}}`},
		"comments":         {"cursor", "// top\n{\n\t\"mcpServers\": { // why\n\t\t\"a\": {} // about a\n\t\t/* \"b\": {} */\n\t}\n} // end"},
		"trailing commas":  {"cursor", "{\"mcpServers\": {\n  \"a\": {},\n  // \"b\": {},\n},}"},
		"commented out":    {"cursor", "{\"mcpServers\": {\n  // \"awa\": {}\n}}"},
		"a repeated key":   {"cursor", `{"mcpServers": {"x": {}}, "mcpServers": {"y": {}}}`},
		"nested namesake":  {"claude", `{"projects": {"/p": {"mcpServers": {"awa": {"command": "old"}}}}}`},
		"toml tables":      {"codex", "# top\nmodel = \"m\" # why\n\n[mcp_servers.a]\ncommand = \"a\"\n\n[profiles.x]\nk = 1"},
		"toml in a string": {"codex", "notes = '''\n[mcp_servers.awa]\ncommand = \"x\"\n'''\n"},
		"toml dotted":      {"codex", "mcp_servers.a.command = \"a\"\n"},
		"toml own table":   {"codex", "[mcp_servers.\"awa\"] # mine\nenabled = false # off\n\n# next\n[other]\n"},
		"toml only env":    {"codex", "[mcp_servers.awa.env]\nA = \"b\"\n"},
	} {
		t.Run(name, func(t *testing.T) {
			c := client(t, tc.client)
			after := add(t, c, write(t, filepath.Join(t.TempDir(), "f"), tc.before), Launch{Command: program})
			if !isSubsequence(tc.before, after) || lookup(decode(t, c, after), c.section, "awa", "command") != program {
				t.Errorf("got\n%s", after)
			}
		})
	}
}

func TestAnEntryIsUpdatedInPlace(t *testing.T) {
	for name, tc := range map[string]struct {
		client, before, after string
		options               []string
	}{
		"layout": {
			client: "cursor",
			before: "{\n    \"mcpServers\": {\n        \"a\": {} // mine\n    }\n}\n",
			after: "{\n    \"mcpServers\": {\n        \"a\": {}, // mine\n        \"awa\": {\n" +
				"            \"command\": \"new\",\n            \"args\": [\"mcp\"]\n        }\n    }\n}\n",
		},
		"own options stay": {
			client: "cursor",
			before: `{"mcpServers": {"awa": {"command": "old" /* c */, "args": ["mcp", "--tools", "files"], "env": {"A": "b"}}}}`,
			after:  `{"mcpServers": {"awa": {"command": "new" /* c */, "args": ["mcp", "--tools", "files"], "env": {"A": "b"}}}}`,
		},
		"given options win": {
			client: "opencode", options: []string{"--tools", "ask"},
			before: `{"mcp": {"servers": {"awa": {"type": "local", "command": ["old", "mcp", "--tools", "files"]}}}}`,
			after:  `{"mcp": {"servers": {"awa": {"type": "local", "command": ["new","mcp","--tools","ask"]}}}}`,
		},
		"null": {
			client: "cursor",
			before: "{\n  \"mcpServers\": null\n}",
			after:  "{\n  \"mcpServers\": {\n    \"awa\": {\n      \"command\": \"new\",\n      \"args\": [\"mcp\"]\n    }\n  }\n}",
		},
		"toml": {
			client: "codex",
			before: "[mcp_servers.awa]\ncommand = \"old\" # c\nargs = [\n  \"x\",\n] # d\nenv_vars = []\n",
			after:  "[mcp_servers.awa]\ncommand = 'new' # c\nargs = ['mcp'] # d\nenv_vars = []\n",
		},
		"toml inline": {
			client: "codex",
			before: "[mcp_servers]\nawa = { command = \"old\", args = [\"mcp\"], env_vars = [] } # c\n",
			after:  "[mcp_servers]\nawa = {args = ['mcp'], command = 'new', env_vars = []} # c\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := add(t, client(t, tc.client), write(t, filepath.Join(t.TempDir(), "f"), tc.before), Launch{Command: "new", Options: tc.options})
			if got != tc.after {
				t.Errorf("got\n%s\nwant\n%s", got, tc.after)
			}
		})
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for _, tc := range [][2]string{
		{"cursor", `{"mcpServers": {"key": hunter2}}`},
		{"cursor", `[]`},
		{"cursor", `null`},
		{"cursor", `{"mcpServers": ["a"]}`},
		{"cursor", `{"mcpServers": {"awa": {"url": "https://example.com"}}}`},
		{"cursor", "\x00\x01"},
		{"codex", "key = hunter2"},
		{"codex", "mcp_servers = 3"},
		{"codex", "[[mcp_servers]]\nname = 'a'"},
	} {
		path := write(t, filepath.Join(t.TempDir(), "f"), tc[1])
		_, err := client(t, tc[0]).Add(path, Launch{Command: "awa"})
		if !fault.Is(err, fault.InvalidInput) || strings.Contains(err.Error(), "hunter2") || read(t, path) != tc[1] {
			t.Errorf("%q: error %v, file %q", tc[1], err, read(t, path))
		}
	}
}

func TestEncodingsReadAlike(t *testing.T) {
	const clean = "{\n  \"é\": 1\n}\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	after := func(before string) string {
		return add(t, client(t, "cursor"), write(t, filepath.Join(t.TempDir(), "f"), before), Launch{Command: "awa"})
	}
	want := strings.ReplaceAll(after(clean), "\n", "\r\n")
	for _, before := range []string{crlf, "\ufeff" + crlf, wide} {
		if got := after(before); got != want {
			t.Errorf("%q became %q", before, got)
		}
	}
}

func TestLinksAndModesAreKept(t *testing.T) {
	dir := emptyHome(t)
	existing := write(t, filepath.Join(dir, "dotfiles", "a.json"), "{}")
	if err := os.Chmod(existing, 0o640); err != nil {
		t.Fatal(err)
	}
	for name, mode := range map[string]os.FileMode{"a.json": 0o640, "missing.json": 0o600} {
		link := filepath.Join(dir, name)
		if err := os.Symlink(filepath.Join("dotfiles", name), link); err != nil {
			t.Fatal(err)
		}
		add(t, client(t, "cursor"), link, Launch{Command: "awa"})
		if _, err := os.Readlink(link); err != nil {
			t.Errorf("%s is no longer a link", name)
		}
		if info, err := os.Stat(link); err != nil || info.Mode() != mode {
			t.Errorf("%s: %v, error %v", name, info, err)
		}
	}
	if left, _ := os.ReadDir(filepath.Join(dir, "dotfiles")); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}
