//go:build dist && linux

package conformance

import (
	"debug/elf"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// make dist runs this on the package that it has just built.
func TestInstallFromTheDeb(t *testing.T) {
	debs, _ := filepath.Glob(filepath.Join(standin.Dir(), "..", "dist", "awa_*_"+runtime.GOARCH+".deb"))
	if len(debs) != 1 {
		t.Fatalf("dist holds the packages %v; run make dist", debs)
	}
	root := t.TempDir()
	buildStep(t, root, "dpkg-deb", "--extract", debs[0], root)
	for _, file := range []string{
		"man/man1/awa.1.gz", "man/man1/awa-mcp-add.1.gz", "doc/awa/copyright",
		"bash-completion/completions/awa", "zsh/vendor-completions/_awa", "fish/vendor_completions.d/awa.fish",
	} {
		if _, err := os.Stat(filepath.Join(root, "usr/share", file)); err != nil {
			t.Error(err)
		}
	}

	awa := filepath.Join(root, "usr/bin/awa")
	binary, err := elf.Open(awa)
	if err != nil {
		t.Fatal(err)
	}
	defer binary.Close()
	if binary.Section(".interp") != nil {
		t.Error("the binary is not static")
	}
	r, prompt := rig.New(t), "Hello from a package"
	version := strings.ReplaceAll(buildStep(t, root, "dpkg-deb", "--field", debs[0], "Version"), "~", "-")
	if out := otherProgram(t, r, awa, "--version").Run(); out.Stdout != "awa "+version {
		t.Errorf("want the version %s%s", version, out)
	}
	wantDemoAnswer(t, otherProgram(t, r, awa, "ask", "--site", "demo", prompt).Run(), prompt)
}
