package engine

import (
	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/sites"
)

// A Plan says what an ask would do.
type Plan struct {
	URL          string   `json:"url"`
	PromptChars  int      `json:"promptChars"`
	Conversation string   `json:"conversation"`
	Uploads      []string `json:"uploads,omitempty"`
	Inlined      []string `json:"inlined,omitempty"`
	Cached       bool     `json:"cached"`
	WaitMs       int64    `json:"waitMs"`
	Steps        []string `json:"steps"`
}

func (c *Client) plan(o *order, cached bool) *Result {
	plan := &Plan{
		URL: o.ask.StartURL(o.recipe), PromptChars: dom.Length(o.ask.Prompt),
		Conversation: o.ask.Mode, Inlined: o.inlined, Cached: cached, Steps: verbs(o.recipe.Steps),
	}
	if !cached && !sites.Embedded(o.recipe) {
		wait, err := c.guard.Check(o.site, o.Wait)
		if err != nil {
			return failed(o.site, err)
		}
		plan.WaitMs = wait.Milliseconds()
	}
	for _, f := range o.ask.Files {
		plan.Uploads = append(plan.Uploads, f.Name)
	}
	return &Result{Status: StatusSuccess, Provider: o.site, Plan: plan}
}

func verbs(steps []dsl.Step) []string {
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.Verb()
	}
	return names
}
