package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/awa-cli/awa/cmd/awa/internal/batch"
	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/engine"
)

func (a *app) jobsCommand() *cobra.Command {
	list := func(cmd *cobra.Command, _ []string) error { return a.listJobs(cmd.Context()) }
	cmd := &cobra.Command{
		Use:   "jobs",
		Short: "List, collect and cancel asks that outlive their command",
		Long: `A job is an ask that outlives its command: one started with --detach, or one
that timed out or was killed after sending. Jobs expire after jobs.ttl.`,
		Example: `  awa ask --detach "Survey solid-state batteries"
  awa jobs
  awa jobs wait ID`,
		RunE: list,
	}
	var patience string
	wait := &cobra.Command{
		Use:   "wait ID",
		Short: "Wait for a job, and print its answer",
		Long: `Wait for a job, and print its answer. Giving up the wait, by --timeout or by
Ctrl-C, does not end the job.`,
		Example: `  awa jobs wait ID
  awa jobs wait ID --timeout 50`,
		Args:              needArgs("ID"),
		ValidArgsFunction: firstArg(a.completeJobs),
		RunE:              func(cmd *cobra.Command, args []string) error { return a.waitForJob(cmd.Context(), args[0], patience) },
	}
	wait.Flags().StringVar(&patience, "timeout", "", "return pending after this `TIME`: seconds, or such as 2m (default: no limit)")
	cmd.AddCommand(
		wait,
		&cobra.Command{Use: "list", Short: "List the jobs", Example: "  awa jobs list", RunE: list},
		&cobra.Command{
			Use:               "cancel ID",
			Short:             "End a job, and close its window",
			Example:           "  awa jobs cancel ID",
			Args:              needArgs("ID"),
			ValidArgsFunction: firstArg(a.completeJobs),
			RunE:              func(cmd *cobra.Command, args []string) error { return a.cancelJob(cmd.Context(), args[0]) },
		},
	)
	return cmd
}

// jobs returns the jobs that have not expired. Batches expire with them.
func (a *app) jobs(ctx context.Context) ([]engine.Job, error) {
	client, err := a.client()
	if err != nil {
		return nil, err
	}
	batch.Sweep(a.config().StateDir)
	return client.Jobs(ctx)
}

func (a *app) listJobs(ctx context.Context) error {
	jobs, err := a.jobs(ctx)
	if err != nil {
		return err
	}
	return a.success(map[string]any{"jobs": nonNil(jobs)}, func(w io.Writer) {
		if len(jobs) == 0 {
			fmt.Fprintln(w, "No jobs. awa ask --detach starts one.")
			return
		}
		rows := [][]string{{"JOB", "SITE", "STATE", "SENT", "STARTED"}}
		for _, job := range jobs {
			rows = append(rows, []string{job.ID, job.Site, job.State, job.Sent, ago(job.Created)})
		}
		table(w, rows)
	})
}

func (a *app) waitForJob(ctx context.Context, id, timeout string) error {
	var patience time.Duration
	if timeout != "" {
		var ok bool
		if patience, ok = settings.ParseDuration(timeout); !ok {
			return invalid("--timeout must be %s", settings.WantDuration).WithFix("correct --timeout, or leave it out")
		}
	}
	client, err := a.client()
	if err != nil {
		return err
	}
	line := a.progress()
	line.begin("waiting for job " + id)
	result, _ := client.Wait(ctx, id, patience)
	line.stop()
	return a.printResult(result)
}

func (a *app) cancelJob(ctx context.Context, id string) error {
	client, err := a.client()
	if err != nil {
		return err
	}
	if err := client.Cancel(ctx, id); err != nil {
		return err
	}
	return a.success(map[string]string{"job": id}, func(w io.Writer) { fmt.Fprintf(w, "Job %s has ended.\n", id) })
}

func (a *app) completeJobs(cmd *cobra.Command, _ []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
	a.command = cmd
	jobs, _ := a.jobs(cmd.Context())
	for _, job := range jobs {
		ids = append(ids, cobra.CompletionWithDesc(job.ID, job.Site+", "+job.State))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
