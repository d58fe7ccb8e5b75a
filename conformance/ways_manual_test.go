package conformance

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// atHome runs awa as a person whose home is the folder.
func atHome(r *rig.Rig, home string, args ...string) *rig.Output {
	return r.Command(args...).Setenv("HOME="+home, "USERPROFILE="+home, "XDG_CONFIG_HOME=").Run()
}

func TestCommandsShownToAgentsRun(t *testing.T) {
	t.Parallel()
	r, home := rig.New(t), t.TempDir()
	r.Write("notes.md", "We met. Nothing was decided.\n")
	r.Write("brief.md", "Why does this test fail?\n")
	manual := r.Run("--llms").WantSuccess().Stdout

	atHome(r, home, "skills", "add").WantSuccess()
	var skill []byte
	for _, root := range []string{".agents", ".claude"} {
		var err error
		if skill, err = os.ReadFile(filepath.Join(home, root, "skills", "awa", "SKILL.md")); err != nil {
			t.Fatal(err)
		}
	}

	var job string
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(skill)+manual, -1)
	if len(blocks) < 2 {
		t.Fatal("no commands are shown")
	}
	for _, block := range blocks {
		for line := range strings.Lines(block[1]) {
			out := otherProgram(t, r, "sh", "-c", strings.ReplaceAll(line, "JOB", job)).
				Setenv("PATH=" + filepath.Dir(rig.Binary(t)) + ":" + os.Getenv("PATH")).Run().WantSuccess()
			if job = out.Job; strings.Contains(line, "JOB") && out.Answer == "" {
				t.Errorf("no answer was collected\n%s", out)
			}
		}
	}

	// Every command in the manual exists, with the options that it is given.
	for _, entry := range regexp.MustCompile("(?m)^- `awa ([a-z ]*[a-z]).*\n((?:  .*\n)*)").FindAllStringSubmatch(manual, -1) {
		help := r.Run(append(strings.Fields(entry[1]), "--help")...).WantSuccess().Stdout
		for _, option := range regexp.MustCompile(`(?m)^  (--[a-z-]+)`).FindAllStringSubmatch(entry[2], -1) {
			if !strings.Contains(help, option[1]) {
				t.Errorf("awa %s has no %s", entry[1], option[1])
			}
		}
	}
	if len(manual) > 16_000 {
		t.Errorf("the manual has grown to %d bytes", len(manual))
	}
}

func TestMCPAddWritesAnEntryThatStarts(t *testing.T) {
	t.Parallel()
	r, home := rig.New(t, rig.Set("browser.headless", nil)), t.TempDir()
	printed := atHome(r, home, "mcp", "add", "cursor", "--tools", "files", "--print").WantSuccess()
	if files, _ := os.ReadDir(home); len(files) > 0 {
		t.Fatalf("--print wrote %v", files)
	}
	for _, changed := range []bool{true, false} {
		if out := atHome(r, home, "mcp", "add", "cursor", "--tools", "files"); out.Get("changed") != changed {
			t.Fatalf("want changed: %v\n%s", changed, out)
		}
	}
	written, err := os.ReadFile(filepath.Join(home, ".cursor", "mcp.json"))
	if err != nil || string(written) != printed.Get("config") {
		t.Fatalf("wrote %s, error %v\n%s", written, err, printed)
	}
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	if err := json.Unmarshal(written, &config); err != nil {
		t.Fatal(err)
	}

	// A client may start it with no variables but those of the entry.
	entry := config.MCPServers["awa"]
	server := exec.Command(entry.Command, entry.Args...)
	server.Env = []string{"AWA_HOME=" + entry.Env["AWA_HOME"]}
	got, texts := connectTo(t, server).call("ask_web_ai", map[string]any{"provider": "example", "prompt": "Hello"})
	if got.Answer != standin.DefaultAnswer("Hello") {
		t.Errorf("%q", texts)
	}
	atHome(r, home, "mcp", "add", "curser").WantError("invalid_input", "no")
}
