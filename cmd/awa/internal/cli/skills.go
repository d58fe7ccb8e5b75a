package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/agents"
)

type skillOptions struct {
	roots                 []string
	project, force, print bool
}

func (a *app) skillsCommand() *cobra.Command {
	var o skillOptions
	add := &cobra.Command{
		Use:   "add",
		Short: "Install the skill that teaches agents to use awa",
		Long: `Install awa/SKILL.md into ~/.agents/skills and ~/.claude/skills. Run it again
after updating awa. A copy that you have edited is kept.`,
		Example: `  awa skills add
  awa skills add --project
  awa skills add --dir ~/.gemini/skills`,
		RunE: func(*cobra.Command, []string) error { return a.addSkill(o) },
	}
	flags := add.Flags()
	flags.StringArrayVar(&o.roots, "dir", nil, "install into this skills `FOLDER` instead; repeatable")
	flags.BoolVar(&o.project, "project", false, "install for the project in this folder only")
	flags.BoolVar(&o.force, "force", false, "replace a copy that has been edited")
	flags.BoolVar(&o.print, "print", false, "show the skill, and change nothing")
	add.MarkFlagsMutuallyExclusive("dir", "project")

	cmd := &cobra.Command{Use: "skills", Short: "Teach agents to use awa", Example: "  awa skills add"}
	cmd.AddCommand(add)
	return cmd
}

func (a *app) addSkill(o skillOptions) (err error) {
	switch {
	case o.print:
		return a.printDocument("skill", agents.Skill)
	case slices.Contains(o.roots, ""):
		return invalid("--dir is empty").WithFix("name a folder, or leave it out")
	case o.roots == nil:
		if o.roots, err = agents.SkillRoots(o.project); err != nil {
			return err
		}
	}
	type file struct {
		Path    string `json:"path"`
		Changed bool   `json:"changed"`
	}
	files := make([]file, len(o.roots))
	for i, root := range o.roots {
		if files[i].Path, files[i].Changed, err = agents.AddSkill(root, o.force); err != nil {
			return err
		}
	}
	return a.success(map[string]any{"files": files}, func(w io.Writer) {
		for _, f := range files {
			if f.Changed {
				fmt.Fprintln(w, "Wrote", f.Path)
			} else {
				fmt.Fprintln(w, f.Path, "is up to date.")
			}
		}
	})
}
