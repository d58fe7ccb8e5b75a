// Package conformance tests the built binary, in a real browser, against stand-in sites.
package conformance

import (
	"os"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
