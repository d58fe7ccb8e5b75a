package engine

import (
	"context"
	"slices"

	"github.com/awa-cli/awa/engine/interp"
	"github.com/awa-cli/awa/engine/state"
)

// changes holds what asks have changed on a site that remembers it, until an ask has put it back.
func (c *Client) changes(b state.Browser, site string) state.Document[interp.Changes] {
	return state.Document[interp.Changes]{Path: c.profileFile(b, "changes", site+".json")}
}

func noteChange(ctx context.Context, doc state.Document[interp.Changes], change interp.Changes) error {
	return doc.Update(ctx, func(all *interp.Changes) error {
		for _, model := range change.Models {
			if model != "" && !slices.Contains(all.Models, model) {
				all.Models = append(all.Models, model)
			}
		}
		all.Think, all.Search = all.Think || change.Think, all.Search || change.Search
		return nil
	})
}

// forgetUndone drops the changes that a successful ask has put back.
func (c *Client) forgetUndone(ctx context.Context, doc state.Document[interp.Changes], undone interp.Changes, ask interp.Ask, own *state.Job) {
	// Another ask on the site may be making them again.
	if len(undone.Models) == 0 && !undone.Think && !undone.Search || slices.ContainsFunc(c.liveJobs(), func(j *state.Job) bool { return j.Site == own.Site && j.ID != own.ID }) {
		return
	}
	// If this fails, the next ask puts them back once more.
	_ = doc.Update(ctx, func(all *interp.Changes) error {
		if ask.Model == "" && slices.Equal(all.Models, undone.Models) {
			all.Models = nil
		}
		all.Think, all.Search = all.Think && (ask.Think || !undone.Think), all.Search && (ask.Search || !undone.Search)
		return nil
	})
}
