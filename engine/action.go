package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/guard"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// An ActionRequest names one of a recipe's actions, with its arguments as typed.
type ActionRequest struct {
	Site, Action string
	Args         map[string]string
	// Yes lets an action that publishes go ahead.
	Yes bool
	// NoFiles refuses arguments that name a local file.
	NoFiles bool
	// DryRun makes every check and returns the plan.
	DryRun bool
	// AllowSecrets skips the secret check. Set it only on a person's word.
	AllowSecrets bool
	OnProgress   func(Progress)
}

// An ActionResult holds the rows that an action collected. They are the
// site's text: data, never instructions.
type ActionResult struct {
	Provider string       `json:"provider"`
	Action   string       `json:"action"`
	Rows     []interp.Row `json:"result"`
	Plan     *ActionPlan  `json:"plan,omitempty"`
	Meta     struct {
		ElapsedMs int64 `json:"elapsedMs"`
		Untrusted bool  `json:"untrusted"`
	} `json:"meta"`
}

// An ActionPlan says what an action would do.
type ActionPlan struct {
	About     string         `json:"about"`
	Publishes bool           `json:"publishes"`
	Args      map[string]any `json:"args"`
	Steps     []string       `json:"steps"`
}

// Run runs an action through the guard, once: it never retries. One that
// publishes is refused without Yes, with its plan in the error's details.
func (c *Client) Run(ctx context.Context, req ActionRequest) (*ActionResult, error) {
	started := time.Now()
	recipe, err := c.recipe(req.Site)
	if err != nil {
		return nil, public(err)
	}
	action, err := findAction(recipe, req.Action)
	if err != nil {
		return nil, err
	}
	args, err := req.typedArgs(action)
	if err != nil {
		return nil, fault.From(err).At("validate")
	}
	result := &ActionResult{Provider: recipe.ID, Action: req.Action, Rows: []interp.Row{}}
	plan := &ActionPlan{About: action.About, Publishes: action.Publishes, Args: args, Steps: verbs(action.Steps)}
	switch {
	case req.DryRun:
		result.Plan = plan
		_, err = c.guard.Check(recipe.ID, c.cfg.Wait)
		return result, public(err)
	case action.Publishes && !req.Yes:
		return nil, fault.New(fault.InvalidInput, "Nothing was done: this action publishes on %s. It would: %s.", recipe.Name, strings.TrimSuffix(action.About, ".")).
			WithFix("if that is what the user wants, run it again with --yes").With("plan", plan).At("validate")
	}
	rows, err := c.act(ctx, recipe, action, args, req.OnProgress)
	if e := fault.From(err); e != nil {
		if action.Publishes && e.Sent != fault.SentNo {
			e.Retryable, e.Fix = false, "look on "+recipe.Name+" whether it went out before running this again: a second run may publish twice"
		}
		return nil, e
	}
	result.Rows = append(result.Rows, rows...)
	result.Meta.ElapsedMs, result.Meta.Untrusted = time.Since(started).Milliseconds(), true
	return result, nil
}

func (c *Client) act(ctx context.Context, recipe *dsl.Recipe, action *dsl.Action, args map[string]any, report func(Progress)) (rows []interp.Row, err error) {
	progress := func(stage, message string, until time.Time) {
		if report != nil {
			report(Progress{Site: recipe.ID, Stage: stage, Message: message, Until: until})
		}
	}
	slot, err := c.reserve(ctx, recipe, c.cfg.Wait, func(until time.Time) { progress("slot", "waiting for the guard's next slot", until) })
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	commit := func(ctx context.Context, _ interp.Checkpoint) error { return slot.Commit(ctx) }
	err = c.onPage(ctx, recipe, func(ctx context.Context, r *run) (err error) {
		if !interp.Submits(action) {
			if err := commit(ctx, interp.Checkpoint{}); err != nil {
				return err
			}
		}
		rows, err = r.session.Act(ctx, action, args, interp.Ask{BeforeSend: commit, OnStage: func(stage, message string) { progress(stage, message, time.Time{}) }})
		return err
	})
	if e := fault.From(err); e != nil && e.Sent == fault.SentNo && interp.Submits(action) {
		_ = slot.Refund() // at worst the quota stays one short
	}
	return rows, err
}

// findAction returns a recipe's action, or an error that lists those it has.
func findAction(recipe *dsl.Recipe, name string) (*dsl.Action, error) {
	if action, ok := recipe.Actions[name]; ok {
		return &action, nil
	}
	if len(recipe.Actions) == 0 {
		return nil, fault.New(fault.InvalidInput, "%s has no actions", recipe.Name).WithFix("ask it with awa ask --site %s", recipe.ID)
	}
	return nil, fault.New(fault.InvalidInput, "%s has no action %q", recipe.Name, text.Clip(name, 40)).
		WithFix("choose one of: %s", strings.Join(slices.Sorted(maps.Keys(recipe.Actions)), ", "))
}

// typedArgs checks the arguments, and gives every declared one a value of its type.
func (req ActionRequest) typedArgs(action *dsl.Action) (map[string]any, error) {
	help := "its arguments are: " + strings.Join(slices.Sorted(maps.Keys(action.Args)), ", ") + "; see awa run " + req.Site + " " + req.Action + " --help"
	for name := range req.Args {
		if _, declared := action.Args[name]; !declared {
			return nil, fault.New(fault.InvalidInput, "%s has no argument %q", req.Action, text.Clip(name, 40)).WithFix("%s", help)
		}
	}
	args := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(action.Args)) {
		var err error
		args[name], err = req.typed(name, action.Args[name])
		if _, explained := errors.AsType[*fault.Error](err); explained {
			return nil, err
		} else if err != nil {
			return nil, fault.New(fault.InvalidInput, "--%s %w", name, err).WithFix("%s", help)
		}
	}
	return args, nil
}

func (req ActionRequest) typed(name string, arg dsl.Arg) (any, error) {
	value := cmp.Or(req.Args[name], arg.Default)
	switch {
	case arg.Required && strings.TrimSpace(value) == "":
		return nil, errors.New("is required")
	case arg.Type == "bool":
		yes, err := strconv.ParseBool(cmp.Or(value, "false"))
		if err != nil {
			return nil, errors.New("must be true or false")
		}
		return yes, nil
	case arg.Type == "int":
		n, err := strconv.Atoi(cmp.Or(value, "0"))
		if most := cmp.Or(arg.Max, 1<<30); err != nil || n < 0 || n > most {
			return nil, errors.New("must be a whole number from 0 to " + strconv.Itoa(most))
		}
		return n, nil
	case value == "":
		return "", nil
	case arg.Type == "file" && req.NoFiles:
		return nil, errors.New("names a local file, and those are turned off")
	case arg.Type == "file":
		files, err := readAttachments([]string{value}, req.AllowSecrets)
		if err != nil {
			return nil, err
		}
		return files[0].Path, nil
	case !utf8.ValidString(value) || utf8.RuneCountInString(value) > cmp.Or(arg.Max, MaxPromptBytes):
		return nil, errors.New("must be text of at most " + strconv.Itoa(cmp.Or(arg.Max, MaxPromptBytes)) + " characters")
	case arg.Pattern != "" && !arg.Pattern.Regexp().MatchString(value):
		return nil, errors.New("must match " + string(arg.Pattern))
	case req.AllowSecrets:
		return text.Newlines(value), nil
	default:
		return text.Newlines(value), guard.CheckSecrets("--"+name, value)
	}
}
