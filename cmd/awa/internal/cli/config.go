package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
)

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show the settings in effect, and where each came from",
		Long: `Show the settings in effect, and where each came from. Flags come first, then
the environment, then config.yaml, then the defaults. To change a setting for
good, edit the file that this command names.`,
		Example: `  awa config
  AWA_HEADLESS=1 awa config --timeout 5m`,
		RunE: func(*cobra.Command, []string) error { return a.showConfig() },
	}
	settings.AddFlags(cmd.Flags(), "site", "timeout", "wait", "headed", "headless")
	return cmd
}

func (a *app) showConfig() error {
	s, err := a.settings()
	if err != nil {
		return err
	}
	values := map[string]settings.Value{}
	rows := [][]string{{"KEY", "FROM", "VALUE"}} // a long list widens no other row
	for _, v := range s.Values {
		values[v.Key] = v
		rows = append(rows, []string{v.Key, strings.TrimSpace(v.Source + " " + strings.Replace(v.From, s.File, filepath.Base(s.File), 1)), settingText(v.Value)})
	}
	return a.success(map[string]any{"file": s.File, "stateDir": s.Engine.StateDir, "settings": values}, func(w io.Writer) {
		fmt.Fprintf(w, "File:  %s\nState: %s\n\n", s.File, s.Engine.StateDir)
		table(w, rows)
	})
}

func settingText(value any) string {
	if list, ok := value.([]string); ok {
		value = strings.Join(list, ", ")
	}
	if value == nil || value == "" {
		return "-"
	}
	return fmt.Sprint(value)
}
