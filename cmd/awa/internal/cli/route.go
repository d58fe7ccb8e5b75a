package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/text"
)

// maxRepeated is how many bytes of material a verdict repeats. An agent hands
// material over so as not to read it.
const maxRepeated = 1000

func (a *app) routeCommand() *cobra.Command {
	var in inputFlags
	cmd := &cobra.Command{
		Use:   "route [TASK]",
		Short: "Judge whether a task can go to a web AI",
		Long: `Judge whether to delegate a task to a web AI, or keep it with the agent that has
the repository and the tools. The rules know English and Chinese, and use no
network.

Without TASK, each line of the file or of standard input is a task, and gets one
line of JSON. A line may be a JSON object with a "task" or, as in a batch, a
"prompt". Beside TASK, that text is the task's material; if it is long, the
result does not repeat it.`,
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
		if instruction := strings.Join(args, " "); len(args) > 0 && instruction != "-" && len(task) > len(instruction)+maxRepeated {
			v.Task = strings.TrimSuffix(instruction, " -")
		}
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
	if len(args) == 1 {
		if err := checkStrayFiles(args, false); err != nil {
			return nil, err
		}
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
			tasks = append(tasks, taskIn(line))
		}
	}
	return tasks, err
}

// taskIn returns the task that a line of JSON holds, or else the line.
func taskIn(line string) string {
	var object struct{ Task, Prompt string }
	if json.Unmarshal([]byte(line), &object) != nil {
		return line
	}
	return cmp.Or(object.Task, object.Prompt, line)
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
