package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/state"
	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/store"
)

// takeTurn waits until no other ask is in the order's conversation. For
// Reuse it also returns the window to continue in.
func (t *task) takeTurn(ctx context.Context, o *order) (release func(), kept *state.Window, err error) {
	id := o.ask.Conversation
	if o.Reuse {
		open := t.c.windows(t.job.Browser).List(state.Kept, o.site)
		if len(open) == 0 {
			return nil, nil, noOpenChat(o.recipe)
		}
		if kept, id = &open[0], open[0].Conversation; id == "" {
			id = kept.ID
		}
	}
	if id == "" {
		return func() {}, nil, nil
	}
	t.progress("slot", "waiting for its turn in the conversation", time.Time{})
	// A lock file is never deleted, so chats share a bounded number of them.
	turn, ends := hash(t.job.Browser, o.site, id), time.Now().Add(o.Wait)
	busy := fault.New(fault.LockTimeout, "another ask is still in that conversation").At("lock").
		WithFix("let it finish (awa jobs lists asks, awa jobs cancel ID ends one), or allow more time with --wait")
	lock, err := store.Acquire(ctx, t.c.profileFile(t.job.Browser, "turns", turn[:3]+".lock"), o.Wait)
	if fault.Is(err, fault.LockTimeout) {
		err = busy
	}
	if err != nil {
		return nil, nil, err
	}
	// An ask that has lost its process holds no lock, but its turn lasts until the site has answered.
	earlier := func(j *state.Job) bool { return j.Turn == turn && j.Point != nil && time.Now().Before(j.Expires) }
	retry := time.Tick(briefLock)
	for tried := false; slices.ContainsFunc(t.c.liveJobs(), earlier); tried = true {
		if ctx.Err() != nil || tried && time.Now().After(ends) {
			lock.Release()
			return nil, nil, cmp.Or(ctx.Err(), error(busy))
		}
		if !t.c.secureAnswers(ctx, max(time.Until(ends), 2*time.Second), earlier) {
			<-retry
		}
	}
	t.job.Turn = turn
	if kept != nil { // or it might be swept from under this ask
		kept.Expires = time.Now().Add(t.c.cfg.JobTTL)
		t.warn(t.c.windows(t.job.Browser).Put(*kept))
	}
	return lock.Release, kept, nil
}

func noOpenChat(recipe *dsl.Recipe) error {
	return fault.New(fault.ConversationMismatch, "%s has no open chat to continue", recipe.Name).
		WithFix("start one with awa ask --site %s --keep", recipe.ID)
}
