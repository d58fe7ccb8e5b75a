package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/awa-cli/awa/cmd/awa/internal/cli/settings"
	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
)

type askOptions struct {
	request        engine.Request
	input          inputFlags
	stream, detach bool
}

func (a *app) askCommand() *cobra.Command {
	var o askOptions
	cmd := &cobra.Command{
		Use:   "ask [PROMPT]",
		Short: "Ask a web AI, and print its answer",
		Long: `Ask a web AI, and print its whole answer as Markdown.

A prompt beside a file or piped text is the instruction, and that text is the
material: both are sent. A pipe beside a prompt must begin within 3 seconds,
unless --stdin is given. --file sends a file's text alone; --attach sends the
file under its name, and takes pictures and PDFs where the site does.

--site a,b,c asks several sites at once. --site auto takes the first that can
serve. If an ask times out or is killed after sending, the same command
collects its answer and does not send again.`,
		Example: `  awa ask "What is a monad?"
  cat notes.md | awa ask "Summarise"
  awa ask --site deepseek --think --attach 'src/*.go' "Find the race"
  awa ask --site duckai,gemini "Name this colour: #7fffd4"
  awa ask --site gemini --saved --name trip "Plan a week in Peru"
  awa ask --site gemini --resume trip "Make it ten days"
  awa ask --detach --timeout 30m --search "Survey solid-state batteries"`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error { return a.ask(cmd.Context(), args, o) },
	}
	addRequestFlags(cmd, &o.request)
	o.input.add(cmd, "the prompt or its material")
	flags, r := cmd.Flags(), &o.request
	flags.BoolVar(&r.Saved, "saved", false, "keep the chat in the site's history")
	flags.StringVar(&r.Name, "name", "", "call the saved chat `TOPIC`, for --resume")
	flags.StringVar(&r.Resume, "resume", "", "continue the saved chat of this `NAME` or id")
	flags.BoolVar(&r.Keep, "keep", false, "leave the chat's tab open")
	flags.BoolVar(&r.Reuse, "reuse", false, "continue the site's open tab")
	flags.BoolVar(&o.stream, "stream", false, "print the answer as it settles; in JSON, one event a line")
	flags.BoolVar(&o.detach, "detach", false, "return a job at once, which has an hour unless --timeout is given; see awa jobs")
	cmd.MarkFlagsMutuallyExclusive("stream", "detach")
	_ = cmd.RegisterFlagCompletionFunc("resume", a.completeConversations)
	return cmd
}

// addRequestFlags defines the options that ask and batch share.
func addRequestFlags(cmd *cobra.Command, r *engine.Request) {
	flags := cmd.Flags()
	settings.AddFlags(flags, "site", "timeout", "wait", "headed", "headless")
	for _, name := range []string{"site", "provider"} {
		flag := flags.Lookup(name)
		flag.Value = commaList{flag.Value}
	}
	flags.StringArrayVar(&r.Attach, "attach", nil, "attach a `FILE`, or those that match a quoted glob; repeatable")
	flags.StringVar(&r.Model, "model", "", "use the model of exactly this `NAME`")
	flags.BoolVar(&r.Think, "think", false, "turn the site's reasoning on")
	flags.BoolVar(&r.Search, "search", false, "turn the site's web search on")
	flags.BoolVar(&r.Temporary, "temporary", false, "insist on a temporary chat (the default where a site has them)")
	flags.BoolVar(&r.NoCache, "no-cache", false, "ask the site even if the answer is cached")
	flags.BoolVar(&r.DryRun, "dry-run", false, "make every check and print the plan, with no browser or quota")
	flags.BoolVar(&r.AllowSecrets, "allow-secrets", false, "send text that looks like a key or password")
}

// A commaList is a string flag that a repeat adds to, and does not replace.
type commaList struct{ pflag.Value }

func (l commaList) Set(value string) error {
	if before := l.String(); before != "" {
		value = before + "," + value
	}
	return l.Value.Set(value)
}

func (a *app) ask(ctx context.Context, args []string, o askOptions) error {
	s, err := a.settings()
	if err != nil {
		return err
	}
	o.request.Site = a.givenSite()
	sites, err := ways.SitesFor(o.request, s.Engine.Site)
	switch {
	case err != nil:
		return err
	case len(sites) > 1 && o.stream:
		return invalid("--stream takes one site").WithFix("leave --stream out, or name one site")
	}
	client, err := a.client()
	if err != nil {
		return err
	}
	req, err := a.buildRequest(ctx, args, o)
	if err != nil && len(sites) == 1 {
		return a.printResult(ways.Failed(sites[0], err))
	} else if err != nil {
		return err
	}

	line := a.progress()
	defer line.stop()
	req.OnProgress = line.update
	if o.stream {
		req.Site = sites[0]
		return a.askStreaming(ctx, client, req, line)
	}
	ask := client.Ask
	if o.detach {
		ask = client.Detach
		if a.command.Flags().Changed("timeout") {
			req.Timeout = s.Engine.Timeout // otherwise a job has an hour
		}
	}
	results := engine.AskEach(ctx, ask, req, sites)
	line.stop()
	if len(results) == 1 {
		return a.printResult(results[0])
	}
	return a.printResults(results)
}

func (a *app) buildRequest(ctx context.Context, args []string, o askOptions) (req engine.Request, err error) {
	req = o.request
	for _, name := range []string{"model", "name", "resume"} {
		// An unset shell variable must not turn into a different kind of ask.
		if flag := a.command.Flag(name); flag.Changed && flag.Value.String() == "" {
			return req, invalid("--%s is empty", name).WithFix("give it a value, or leave it out")
		}
	}
	if err := checkStrayFiles(args, len(req.Attach)+len(o.input.files) > 0); err != nil {
		return req, err
	}
	if req.Attach, err = ways.Attachments(ctx, req.Attach); err != nil {
		return req, err
	}
	if req.Prompt, err = a.readPrompt(ctx, args, o.input); err == nil && req.Prompt == "" {
		err = invalid("the prompt is empty").WithFix(`give one: awa ask "PROMPT", --file FILE, or text through a pipe`)
	}
	return req, err
}
