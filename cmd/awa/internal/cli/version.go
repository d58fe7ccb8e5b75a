package cli

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"
)

// version is set by the linker's -X flag in releases.
var version string

// buildVersion returns the version that the linker set, or else the one that
// the Go tool recorded.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}

func (a *app) printVersion() error {
	a.wantText = !a.wantJSON // as for help
	return a.success(map[string]string{"version": buildVersion()}, func(w io.Writer) { fmt.Fprintln(w, "awa", buildVersion()) })
}
