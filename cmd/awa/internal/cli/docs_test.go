package cli

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/awa-cli/awa/cmd/awa/internal/agents"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
	"github.com/awa-cli/awa/sites"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

const docs = "../../../../docs/"

// below lists the commands under cmd that help shows, depth first.
func below(cmd *cobra.Command) (all []*cobra.Command) {
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			all = append(append(all, sub), below(sub)...)
		}
	}
	return all
}

func readDoc(t *testing.T, name string) string {
	t.Helper()
	page, err := text.ReadFile(docs+name, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestEveryCommandHasHelpWithExamples(t *testing.T) {
	for _, cmd := range below(Tree()) {
		if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s needs a summary, and an example of itself", cmd.CommandPath())
		}
	}
}

func TestExamplesAskOnlyWhatTheirSitesCanDo(t *testing.T) {
	t.Setenv("AWA_HOME", t.TempDir())
	client, err := engine.New(engine.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	abilities := map[string][]string{}
	for _, site := range client.Sites() {
		abilities[site.ID] = site.Abilities
	}
	siteFlag := regexp.MustCompile(`--site ([a-z,]+)`)
	for line := range strings.Lines(readDoc(t, "commands.md") + readDoc(t, "../README.md") + agents.Skill) {
		if !strings.HasPrefix(line, "awa ask ") {
			continue
		}
		asked := sites.Default
		if named := siteFlag.FindStringSubmatch(line); named != nil {
			asked = named[1]
		}
		for site := range strings.SplitSeq(asked, ",") {
			for _, option := range []string{"think", "search", "model", "resume", "temporary"} {
				if strings.Contains(line, "--"+option) && !slices.Contains(abilities[site], option) {
					t.Errorf("%s cannot %s: %s", site, option, line)
				}
			}
		}
	}
}

func TestErrorsPageListsEveryCode(t *testing.T) {
	page := readDoc(t, "errors.md")
	for _, code := range fault.Codes() {
		if row := fmt.Sprintf("| `%s` | %d |", code, code.Exit()); !strings.Contains(page, row) {
			t.Errorf("docs/errors.md lacks the row %s", row)
		}
	}
}

func TestCommandsPageIsCurrent(t *testing.T) {
	want := commandsPage(Tree())
	if *update {
		if err := os.WriteFile(docs+"commands.md", []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readDoc(t, "commands.md") != want {
		t.Error("docs/commands.md is stale: run go test ./cmd/awa/internal/cli -run CommandsPage -update")
	}
}

var escapeMarkdown = strings.NewReplacer("|", `\|`, "*", `\*`, "<", `\<`).Replace

func commandsPage(root *cobra.Command) string {
	var b strings.Builder
	b.WriteString("# Commands\n\n<!-- Generated from awa's help: go test ./cmd/awa/internal/cli -run CommandsPage -update -->\n\n")
	fmt.Fprintf(&b, "%s See also [settings](settings.md) and [errors](errors.md).\n\n| Command | Does |\n|---|---|\n", root.Long)
	for _, cmd := range below(root) {
		if cmd.Parent() == root {
			fmt.Fprintf(&b, "| [`%s`](#awa-%s) | %s |\n", cmd.CommandPath(), cmd.Name(), escapeMarkdown(cmd.Short))
		}
	}
	b.WriteString("\nEvery command takes `--help` and these:\n")
	writeOptions(&b, root.PersistentFlags())
	for _, cmd := range below(root) {
		fmt.Fprintf(&b, "\n#%s %s\n\n", strings.Repeat("#", strings.Count(cmd.CommandPath(), " ")), cmd.CommandPath())
		if strings.Contains(cmd.Use, " ") {
			fmt.Fprintf(&b, "`%s %s`\n\n", cmd.Parent().CommandPath(), cmd.Use)
		}
		if cmd.Long == "" {
			cmd.Long = cmd.Short + "."
		}
		for paragraph := range strings.SplitSeq(cmd.Long, "\n\n") {
			if strings.Contains("\n"+paragraph, "\n  ") { // laid out in columns
				fmt.Fprintf(&b, "```text\n%s\n```\n\n", paragraph)
			} else {
				fmt.Fprintf(&b, "%s\n\n", escapeMarkdown(paragraph))
			}
		}
		for _, alias := range cmd.Aliases {
			fmt.Fprintf(&b, "Also called `%s`.\n\n", alias)
		}
		fmt.Fprintf(&b, "```sh%s\n```\n", strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n"))
		writeOptions(&b, cmd.LocalFlags())
	}
	return b.String()
}

func writeOptions(b *strings.Builder, flags *pflag.FlagSet) {
	if flags.HasAvailableFlags() {
		b.WriteString("\n| Option | Meaning |\n|---|---|\n")
	}
	flags.VisitAll(func(f *pflag.Flag) {
		if f.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(f)
		name := "`" + strings.TrimSpace("--"+f.Name+" "+value) + "`"
		if f.Shorthand != "" {
			name += ", `-" + f.Shorthand + "`"
		}
		switch f.DefValue {
		case "", "false", "0", "0s", "[]":
		default:
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(b, "| %s | %s |\n", name, escapeMarkdown(usage))
	})
}
