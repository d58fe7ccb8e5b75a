// Command mkdocs writes the man pages and shell completions that packages
// ship. It stands apart so that awa does not link a man page writer.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"github.com/awa-cli/awa/cmd/awa/internal/cli"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: mkdocs FOLDER VERSION")
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func write(dir, version string) error {
	man, completions := filepath.Join(dir, "man"), filepath.Join(dir, "completions")
	// A page left from a removed command must not ship.
	if err := errors.Join(os.RemoveAll(man), os.MkdirAll(man, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Tree()
	root.DisableAutoGenTag = true
	return errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(completions, "awa.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_awa")),
		root.GenFishCompletionFile(filepath.Join(completions, "awa.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "awa.ps1")),
		writeMan(root, man, version),
	)
}

// writeMan writes the pages of a command and of those below it.
func writeMan(cmd *cobra.Command, dir, version string) error {
	// cobra reads help as Markdown, in which these characters would vanish.
	escape := strings.NewReplacer("*", `\*`, "_", `\_`, "<", `\<`, "`", "").Replace
	cmd.Long = escape(cmd.Long)
	cmd.NonInheritedFlags().VisitAll(func(f *pflag.Flag) { f.Usage = escape(f.Usage) })

	var page bytes.Buffer
	zipped := gzip.NewWriter(&page)
	header := &doc.GenManHeader{Section: "1", Source: "awa " + version, Manual: "awa manual"}
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1.gz"
	err := errors.Join(doc.GenMan(cmd, header, zipped), zipped.Close(), os.WriteFile(filepath.Join(dir, name), page.Bytes(), 0o644))
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			err = errors.Join(err, writeMan(sub, dir, version))
		}
	}
	return err
}
