package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// buildStep runs a program in dir, and returns what it printed.
func buildStep(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// wantDemoAnswer checks the demo site's reply, which is made from the prompt.
func wantDemoAnswer(t *testing.T, out *rig.Output, prompt string) {
	t.Helper()
	if out.WantSuccess(); out.Provider != "demo" || !strings.Contains(out.Answer, prompt) {
		t.Errorf("want the demo's answer\n%s", out)
	}
}

// The clone holds only what is committed, so a file left out of git fails here.
func TestInstallFromAClone(t *testing.T) {
	t.Parallel()
	checkout, dir := filepath.Dir(standin.Dir()), t.TempDir()
	if _, err := os.Stat(filepath.Join(checkout, ".git")); err != nil {
		t.Skip("this copy of the source is not a git repository")
	}
	clone, module := filepath.Join(dir, "awa"), filepath.Join(dir, "embedder")
	buildStep(t, dir, "git", "clone", "--quiet", "--depth=1", "file://"+checkout, clone)
	buildStep(t, clone, "make", "install", "GOBIN="+filepath.Join(dir, "bin"))
	commit := strings.TrimSpace(buildStep(t, clone, "git", "describe", "--tags", "--always"))

	if err := os.CopyFS(module, os.DirFS(filepath.Join(standin.Dir(), "testdata", "embedder"))); err != nil {
		t.Fatal(err)
	}
	buildStep(t, module, "go", "mod", "init", "example.com/embedder")
	buildStep(t, module, "go", "mod", "edit", "-require=github.com/awa-cli/awa@v0.0.0", "-replace=github.com/awa-cli/awa="+clone)
	// With awa's checksums at hand, the build needs no network.
	buildStep(t, module, "cp", filepath.Join(clone, "go.sum"), ".")
	buildStep(t, module, "go", "build", "-mod=mod", "-ldflags=-s -w", ".")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	// The library goes first, so that it is what starts the browser.
	r, prompt := rig.New(t), "Hello from a library"
	wantDemoAnswer(t, otherProgram(t, r, filepath.Join(module, "embedder"), append([]string{prompt}, r.Server.BrowserArgs()...)...).Run(), prompt)

	awa, prompt := filepath.Join(dir, "bin", "awa"), "Hello from a clone"
	wantDemoAnswer(t, otherProgram(t, r, awa, "ask", "--site", "demo", prompt).Run(), prompt)
	if out := otherProgram(t, r, awa, "--version").Run(); out.Stdout != "awa "+strings.TrimPrefix(commit, "v")+"\n" {
		t.Errorf("want the version %s\n%s", commit, out)
	}
}
