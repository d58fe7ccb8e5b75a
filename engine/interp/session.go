// Package interp runs a compiled recipe on a page. It knows no site by name.
package interp

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/dom"
	"github.com/awa-cli/awa/internal/fault"
)

var (
	//go:embed turns.js
	turnsJS string
	//go:embed probe.js
	probeJS string
	//go:embed harvest.js
	harvestJS string
	//go:embed controls.js
	controlsJS string
	//go:embed collect.js
	collectJS string
)

// ErrLost reports that the page was closed or crashed under a run.
var ErrLost = errors.New("the page was closed or crashed")

// ErrCrashed is the kind of ErrLost after which the window is still there, but dead.
var ErrCrashed = fmt.Errorf("%w: it crashed", ErrLost)

// A Session runs one recipe once on one page. It is not safe for concurrent use.
type Session struct {
	recipe *dsl.Recipe
	world  *dom.World
	net    *network
	tape   atomic.Pointer[Tape]
	run    string // tells this session's set-up of the probe from an earlier one's

	life     context.Context // ends when the page is lost
	end      context.CancelCauseFunc
	watching sync.WaitGroup

	ask    Ask
	args   map[string]any
	action *dsl.Action // nil in an ask
	rows   []Row
	saved  bool // the page is a saved one, with no prompt of ours

	gates  []*gate
	stage  string
	seen   look          // the latest look
	wait   time.Duration // the longest that the next look may be held back
	trust  int           // see exchange.trust in turns.js
	text   []uint16      // the answer's plain text so far
	pieces int

	undo       Changes
	navigated  bool
	modelShown string // what the page showed once the model was chosen
	filled     filling
	sent       fault.Sent
	point      Checkpoint
	lastRead   *harvested
	reply      *harvested
	answer     Answer
	settled    settler
}

// New starts to watch page. Close the session when done with it.
func New(ctx context.Context, page *rod.Page, recipe *dsl.Recipe) (*Session, error) {
	s := &Session{
		recipe: recipe,
		world:  dom.New(page, dom.With(turnsJS, probeJS, harvestJS, controlsJS, collectJS)),
		net:    newNetwork(recipe, page.FrameID),
		run:    rand.Text(),
		sent:   fault.SentNo,
	}
	s.addGates(recipe.Gates)
	s.life, s.end = context.WithCancelCause(context.WithoutCancel(ctx))
	watched := page.Context(s.life)
	events := watched.Event()
	s.watching.Go(func() {
		defer s.end(ErrLost)
		for event := range events {
			var dialog dialogOpening
			var paused requestPaused
			switch {
			case event.Method == "Inspector.targetCrashed":
				s.end(ErrCrashed)
				return
			case event.Load(&dialog):
				// An open dialog freezes the page. Agreeing to leave is harmless; to anything else, not.
				_ = proto.PageHandleJavaScriptDialog{Accept: dialog.Type == "beforeunload"}.Call(watched)
			case event.Load(&paused):
				s.serve(watched, paused)
			default:
				s.net.handle(watched, event)
				if tape := s.tape.Load(); tape != nil {
					tape.handle(watched, event)
				}
			}
		}
	})
	ctx, release := s.bind(ctx)
	defer release()
	// Enough of a request's body to find the prompt in, and no copy of a long one.
	postData := 1 << 16
	err := proto.NetworkEnable{MaxPostDataSize: &postData}.Call(page.Context(ctx))
	if err == nil {
		err = s.intercept(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close stops watching. It leaves the page as it is.
func (s *Session) Close() {
	s.end(ErrLost)
	s.watching.Wait()
}

// Sent says whether the session's prompt has reached the site.
func (s *Session) Sent() fault.Sent { return s.sent }

// bind returns a context that also ends when the page is lost, since a call
// to a page that has gone is never answered.
func (s *Session) bind(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	stop := context.AfterFunc(s.life, func() { cancel(context.Cause(s.life)) })
	return ctx, func() { stop(); cancel(nil) }
}

// call runs a function of the probe. If ctx ends, its cause is the error.
func (s *Session) call(ctx context.Context, out any, function string, args ...any) error {
	err := s.world.Call(ctx, out, function, args...)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (s *Session) configure(ctx context.Context) error {
	rules := s.recipe.Markdown
	blocks := make([]dsl.CSS, len(rules.Code))
	for i, rule := range rules.Code {
		blocks[i] = rule.Block
	}
	recipe := map[string]any{
		"selectors": s.recipe.Selectors,
		"identity":  append([]string{}, s.recipe.Identity...),
		"drop":      anyOf(rules.Drop),
		"code":      anyOf(blocks),
		"body":      s.bodyName(),
	}
	s.text, s.pieces = nil, 0
	return s.call(ctx, nil, "configure", s.run, recipe, s.point.Prompt, s.point.Baseline, s.saved)
}

func anyOf(list []dsl.CSS) string {
	parts := make([]string, len(list))
	for i, css := range list {
		parts[i] = string(css)
	}
	return strings.Join(parts, ",")
}

func (s *Session) bodyName() dsl.Name {
	for _, step := range s.recipe.Steps {
		if step.Extract != nil {
			return step.Extract.From
		}
	}
	return dsl.Body
}

func (s *Session) enter(stage, message string) {
	s.stage = stage
	if s.ask.OnStage != nil {
		s.ask.OnStage(stage, message)
	}
}
