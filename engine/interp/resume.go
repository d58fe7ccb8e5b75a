package interp

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

// A Checkpoint is what another session needs to collect a sent ask's answer
// from the same page. It holds the start of the prompt, but no address.
type Checkpoint struct {
	Sent     fault.Sent      `json:"sent"`
	SentAt   time.Time       `json:"sentAt"`
	Prompt   promptHead      `json:"prompt"`
	Baseline json.RawMessage `json:"baseline"`
	Document string          `json:"document"`
	Mode     string          `json:"mode"`
	Model    string          `json:"model,omitempty"`
	// Stream is the latest request that carried the reply.
	Stream struct {
		ID      string `json:"id,omitempty"`
		Address string `json:"address,omitempty"` // a digest: addresses hold tokens
		Binding bool   `json:"binding,omitempty"`
		Failed  bool   `json:"failed,omitempty"`
	} `json:"stream,omitzero"`
}

// promptHead is enough of a prompt to know its turn by.
type promptHead struct {
	Head   string `json:"head"`
	Length int    `json:"length"`
}

func headOf(prompt string) promptHead {
	return promptHead{strings.ToValidUTF8(prompt[:min(len(prompt), 4000)], ""), len(prompt)}
}

func digest(address string) string {
	sum := sha256.Sum256([]byte(address))
	return hex.EncodeToString(sum[:8])
}

// checkpoint tells the caller of any change that a later session would need.
func (s *Session) checkpoint() {
	before := s.point
	s.point.Sent = s.sent
	if stream := s.seen.stream; stream.id != "" && stream.url != "" {
		s.point.Stream.ID, s.point.Stream.Address, s.point.Stream.Failed = stream.id, digest(stream.url), stream.Failed
		s.point.Stream.Binding = stream.binding || (before.Stream.ID == stream.id && before.Stream.Binding)
	}
	if s.ask.OnCheckpoint != nil && (before.Sent != s.point.Sent || before.Stream != s.point.Stream) {
		s.ask.OnCheckpoint(s.point)
	}
}

// Resume collects the answer to an ask that an earlier session sent on this
// page. It never types or sends.
func (s *Session) Resume(ctx context.Context, ask Ask, from Checkpoint) (*Answer, error) {
	ask.Mode, ask.Prompt = from.Mode, from.Prompt.Head
	s.ask, s.point, s.sent, s.answer.Model = ask, from, from.Sent, from.Model
	ctx, release := s.bind(ctx)
	defer release()
	steps := s.recipe.Steps
	submit := slices.IndexFunc(steps, isSubmit)
	for _, step := range steps[:submit] {
		s.addGates(step.Detect)
	}
	s.net.arm(ask.Prompt)
	err := s.recoverStreams(ctx)
	if err == nil && s.sent == fault.SentUnknown && s.seen.Document == from.Document {
		err = s.callOff(ctx)
	}
	if err == nil {
		err = s.prove(ctx, steps[submit].Submit, nil)
	}
	if err == nil {
		err = s.steps(ctx, steps[submit+1:])
	}
	return s.conclude(ctx, err)
}

// callOff fails, with nothing sent, if the earlier session ended between its checkpoint and its click.
func (s *Session) callOff(ctx context.Context) error {
	var inTime bool
	if err := s.call(ctx, &inTime, "callOff"); err != nil || !inTime {
		return err
	}
	s.sent = fault.SentNo
	return Abandoned()
}

// Abandoned returns the error of an ask whose process ended before it sent the prompt.
func Abandoned() *fault.Error {
	e := fault.New(fault.Internal, "the job's process ended before it had sent anything").WithFix("ask again")
	e.Retryable = true
	return e
}

// recoverStreams learns what became of the reply's streams while nobody
// watched: the page's resource timing lists those that ended, and the
// browser replays its log of those that failed.
func (s *Session) recoverStreams(ctx context.Context) error {
	s.stage = "poll"
	if err := (proto.LogEnable{}).Call(s.world.Page(ctx)); err != nil {
		return err
	}
	var ended []endedRequest
	if err := s.call(ctx, &ended, "endedRequests"); err != nil {
		return err
	}
	// The replayed entries come by another road than the reply to the call.
	if _, err := s.awaitFor(ctx, 50*time.Millisecond, nil, func() bool { return false }); err != nil {
		return err
	}
	if s.seen.Document == s.point.Document {
		s.net.restore(s.point, ended)
	}
	return nil
}

type endedRequest struct {
	URL   string
	Start float64
}

func (n *network) restore(from Checkpoint, ended []endedRequest) {
	n.mu.Lock()
	defer n.mu.Unlock()
	known := from.Stream
	var past []*stream
	knownEnded := false
	for _, e := range ended {
		rule, isKnown := n.ruleFor(e.URL, false), digest(e.URL) == known.Address
		if rule == nil && !isKnown {
			continue
		}
		s := &stream{rule: rule, sure: true, carries: true, activeAt: time.Now(), failed: isKnown && known.Failed && !knownEnded}
		knownEnded = knownEnded || isKnown
		for _, logged := range n.failures {
			if logged.Entry.URL == e.URL && logged.Entry.Timestamp >= e.Start {
				s.failed = true
				if _, rest, ok := strings.Cut(logged.Entry.Text, "status of "); ok && len(rest) >= 3 {
					s.status, _ = strconv.Atoi(rest[:3])
				}
			}
		}
		s.done = !s.failed
		past = append(past, s)
	}
	if known.ID != "" && !knownEnded {
		s := &stream{id: known.ID, sure: true, carries: true, open: !known.Failed, failed: known.Failed, activeAt: time.Now()}
		if known.Binding {
			s.rule = &dsl.Stream{}
		}
		if broken, over := n.strays[known.ID]; over {
			n.close(s, broken)
		}
		past = append(past, s)
	}
	n.streams = append(past, n.streams...)
	n.changed()
}
