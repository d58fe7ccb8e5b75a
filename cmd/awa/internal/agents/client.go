// Package agents tells coding agents about awa: it adds the MCP server to
// their settings, and installs the skill.
package agents

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// A Client is a program that starts MCP servers.
type Client struct {
	ID, Name string
	aliases  []string
	// user and project list the files that the client reads. The first that
	// exists is edited, or else the last is made.
	user    func(home, config string) []string
	project []string
	// section is the key that holds the servers.
	section string
	// kind is the entry's "type", where the client documents one.
	kind string
}

func clients() []Client {
	join := filepath.Join
	env := func(name, otherwise string) string { return cmp.Or(os.Getenv(name), otherwise) }
	return []Client{{
		ID: "claude-code", Name: "Claude Code", aliases: []string{"claude"}, section: "mcpServers", kind: "stdio",
		project: []string{".mcp.json"},
		user:    func(home, _ string) []string { return []string{join(env("CLAUDE_CONFIG_DIR", home), ".claude.json")} },
	}, {
		ID: "claude-desktop", Name: "Claude Desktop", section: "mcpServers",
		user: func(_, config string) []string {
			file := join("Claude", "claude_desktop_config.json")
			if runtime.GOOS != "windows" {
				return []string{join(config, file)}
			}
			// Windows redirects the packaged app's files.
			packaged, _ := filepath.Glob(join(os.Getenv("LOCALAPPDATA"), "Packages", "Claude_*", "LocalCache", "Roaming", file))
			return append(packaged, join(config, file))
		},
	}, {
		ID: "codex", Name: "Codex", section: "mcp_servers",
		project: []string{join(".codex", "config.toml")},
		user: func(home, _ string) []string {
			return []string{join(env("CODEX_HOME", join(home, ".codex")), "config.toml")}
		},
	}, {
		ID: "cursor", Name: "Cursor", section: "mcpServers",
		project: []string{join(".cursor", "mcp.json")},
		user:    func(home, _ string) []string { return []string{join(home, ".cursor", "mcp.json")} },
	}, {
		ID: "gemini", Name: "Gemini CLI", aliases: []string{"gemini-cli"}, section: "mcpServers",
		project: []string{join(".gemini", "settings.json")},
		user: func(home, _ string) []string {
			return []string{join(env("GEMINI_CLI_HOME", home), ".gemini", "settings.json")}
		},
	}, {
		ID: "vscode", Name: "VS Code", aliases: []string{"vs-code", "code"}, section: "servers", kind: "stdio",
		project: []string{join(".vscode", "mcp.json")},
		user:    func(_, config string) []string { return []string{join(config, "Code", "User", "mcp.json")} },
	}, {
		ID: "opencode", Name: "OpenCode", section: "mcp", kind: "local",
		project: []string{"opencode.jsonc", "opencode.json"},
		user: func(home, _ string) []string {
			dir := join(env("XDG_CONFIG_HOME", join(home, ".config")), "opencode")
			return []string{join(dir, "opencode.jsonc"), join(dir, "opencode.json")}
		},
	}, {
		ID: "cline", Name: "Cline", section: "mcpServers",
		user: func(home, config string) []string {
			if path := os.Getenv("CLINE_MCP_SETTINGS_PATH"); path != "" {
				return []string{path}
			}
			file := join("settings", "cline_mcp_settings.json")
			shared := join(env("CLINE_DATA_DIR", join(env("CLINE_DIR", join(home, ".cline")), "data")), file)
			// Before version 4 the extension keeps its own file.
			return []string{shared, join(config, "Code", "User", "globalStorage", "saoudrizwan.claude-dev", file), shared}
		},
	}}
}

// ClientIDs lists the clients that FindClient knows.
func ClientIDs() []string {
	var ids []string
	for _, c := range clients() {
		ids = append(ids, c.ID)
	}
	return ids
}

// FindClient returns the client with this id or name.
func FindClient(name string) (Client, error) {
	id := strings.ReplaceAll(strings.ToLower(name), " ", "-")
	for _, c := range clients() {
		if c.ID == id || slices.Contains(c.aliases, id) {
			return c, nil
		}
	}
	err := fault.New(fault.InvalidInput, "unknown MCP client %q", text.Clip(name, 40))
	if near := text.Nearest(id, ClientIDs()); near != "" {
		return Client{}, err.WithFix("awa mcp add %s", near)
	}
	return Client{}, err.WithFix("name one of %s", strings.Join(ClientIDs(), ", "))
}

// File returns the client's settings file: the user's, or that of the
// project in the working folder.
func (c Client) File(project bool) (string, error) {
	files := c.project
	if project && files == nil {
		return "", fault.New(fault.InvalidInput, "%s has no settings for a single project", c.Name).WithFix("leave out --project")
	}
	if !project {
		home, err := homeDir()
		if err != nil {
			return "", err
		}
		config, err := os.UserConfigDir()
		if err != nil {
			return "", fault.New(fault.InvalidInput, "cannot find your settings folder: %w", err).WithFix("name the file with --file")
		}
		files = c.user(home, config)
	}
	for _, file := range files {
		if _, err := os.Lstat(file); err == nil {
			return filepath.Abs(file)
		}
	}
	return filepath.Abs(files[len(files)-1])
}

func homeDir() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fault.New(fault.InvalidInput, "cannot find your home folder: %w", err).WithFix("set HOME, or use --project")
	}
	return home, nil
}
