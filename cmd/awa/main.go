// Command awa asks web AIs through your own browser and logins.
package main

import (
	"os"

	"github.com/awa-cli/awa/cmd/awa/internal/cli"
	_ "github.com/awa-cli/awa/internal/rodflag"
)

func main() { os.Exit(cli.Main()) }
