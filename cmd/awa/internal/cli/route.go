package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

func (a *app) routeCommand() *cobra.Command {
	var in inputFlags
	cmd := &cobra.Command{
		Use:   "route [TASK]",
		Short: "Judge whether a task can go to a web AI",
		Long: `Judge whether to delegate a task to a web AI, or keep it with the agent that has
the repository and the tools. The rules know English and Chinese, and use no
network.

Without TASK, each line of the file or of standard input is a task, and gets one
line of JSON. Beside TASK, that text is the task's material.`,
		Example: `  awa route "Translate this into French"
  cat notes.md | awa route "Summarise"
  awa route --file tasks.txt`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return a.route(cmd.Context(), args, in) },
	}
	in.add(cmd, "the tasks")
	return cmd
}

func (a *app) route(ctx context.Context, args []string, in inputFlags) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	tasks, err := a.readTasks(ctx, args, in)
	if err != nil {
		return err
	}
	if len(tasks) == 0 {
		return invalid("there is no task").WithFix(`give one: awa route "TASK", or one a line with --file or --stdin`)
	}
	for _, task := range tasks {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		v := client.Route(task)
		err := a.success(v, func(w io.Writer) {
			if len(tasks) == 1 {
				writeVerdict(w, v)
			} else {
				fmt.Fprintf(w, "%-8s  %s (%s)\n", v.Decision, text.Clip(v.Task, 60), strings.Join(v.Reasons, "; "))
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) readTasks(ctx context.Context, args []string, in inputFlags) (tasks []string, err error) {
	if len(args) == 1 && args[0] == "-" {
		args, in.stdin = nil, true
	}
	if len(args) > 0 {
		task, err := a.readPrompt(ctx, args, in)
		if task == "" {
			return nil, err
		}
		return []string{task}, err
	}
	_, content, err := a.readList(ctx, in)
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line != "" {
			tasks = append(tasks, line)
		}
	}
	return tasks, err
}

func writeVerdict(w io.Writer, v engine.Verdict) {
	fields(w,
		"Decision", fmt.Sprintf("%s (confidence %.2f)", v.Decision, v.Confidence),
		"Kind", v.TaskType,
		"Site", v.SuggestedProvider,
	)
	for _, reason := range v.Reasons {
		fmt.Fprintf(w, "  - %s\n", reason)
	}
	fmt.Fprintln(w, v.Advice)
}
