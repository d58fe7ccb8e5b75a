// Command awa asks web AIs through your own browser and logins.
package main

import (
	"os"

	"github.com/awa-cli/awa/cmd/awa/internal/cli"
	_ "github.com/awa-cli/awa/internal/rodflag"
)

// version is set with -ldflags "-X main.version=v1.2.3".
var version string

func main() { os.Exit(cli.Main(version)) }
