package batch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// A fakeSite answers a prompt with its upper case, and keeps the engine's
// promise that a job is sent once.
type fakeSite struct {
	*testing.T
	options Options
	sent    string
	jobs    map[string]bool
	// before and after stage a failure before and after a prompt is sent.
	before, after map[string]fault.Code
	// onSend is called once a prompt is out.
	onSend func(ctx context.Context, prompt string)
}

func newFakeSite(t *testing.T) *fakeSite {
	config := engine.Config{StateDir: t.TempDir(), JobTTL: time.Hour}
	return &fakeSite{T: t, options: Options{Config: config, Source: "f"}, jobs: map[string]bool{}}
}

func (s *fakeSite) Jobs(context.Context) (jobs []engine.Job, _ error) {
	for id := range s.jobs {
		jobs = append(jobs, engine.Job{ID: id})
	}
	return jobs, nil
}

func (s *fakeSite) Ask(ctx context.Context, r engine.Request) (*engine.Result, error) {
	fail := func(code fault.Code, sent fault.Sent) (*engine.Result, error) {
		result := &engine.Result{Status: engine.StatusError, Error: fault.New(code, "staged")}
		if result.Sent = sent; code == fault.Timeout {
			result.Job = r.Job
		}
		return result, result.Error
	}
	if code, ok := s.before[r.Prompt]; ok {
		return fail(code, fault.SentNo)
	}
	if !s.jobs[r.Job] {
		s.jobs[r.Job], s.sent = true, s.sent+r.Prompt
		r.OnProgress(engine.Progress{Stage: "poll"})
		if s.onSend != nil {
			s.onSend(ctx, r.Prompt)
		}
	}
	if ctx.Err() != nil {
		return fail(fault.Cancelled, fault.SentYes)
	}
	if code, ok := s.after[r.Prompt]; ok {
		return fail(code, fault.SentYes)
	}
	return &engine.Result{Status: engine.StatusSuccess, Answer: strings.ToUpper(r.Prompt)}, nil
}

// run asks one prompt for each letter, and returns the answers and codes.
func (s *fakeSite) run(ctx context.Context, prompts string) string {
	items, err := Parse("f", strings.Join(strings.Split(prompts, ""), "\n"), engine.Request{})
	if err != nil {
		s.Fatal(err)
	}
	b, err := Open(ctx, s, items, s.options)
	if err != nil {
		return string(fault.From(err).Code)
	}
	var printed []string
	_, err = b.Run(ctx, Watcher{Start: func(int, int) {}, Result: func(o Outcome) error {
		if o.Error != nil {
			printed = append(printed, string(o.Code))
			if o.Code == fault.AnswerInterrupted && strings.Count(o.Fix, "--retry-failed") != 1 {
				s.Errorf("the fix does not say, once, how to send the line again: %s", o.Fix)
			}
		} else {
			printed = append(printed, o.Answer)
		}
		return nil
	}})
	if err != nil {
		s.Error(err)
	}
	return strings.Join(printed, " ")
}

func (s *fakeSite) expect(prompts, printed, sent string) {
	s.Helper()
	s.sent = ""
	if got := s.run(s.Context(), prompts); got != printed || s.sent != sent {
		s.Errorf("%s: printed %q and sent %q, want %q and %q", prompts, got, s.sent, printed, sent)
	}
}

// pass ages the records, and expires the jobs.
func (s *fakeSite) pass(d time.Duration) {
	clear(s.jobs)
	for _, path := range s.records() {
		info, err := os.Stat(path)
		if err != nil || os.Chtimes(path, time.Time{}, info.ModTime().Add(-d)) != nil {
			s.Fatal("cannot age", path)
		}
	}
}

func (s *fakeSite) records() []string {
	paths, _ := filepath.Glob(openJournal(s.options.Config.StateDir).path("*"))
	return paths
}

func TestOnlyNewLinesAreSent(t *testing.T) {
	s := newFakeSite(t)
	s.expect("aba", "A B A", "aba")
	s.expect("cbaaa", "C B A A A", "ca")
	s.options.Restart = true
	s.expect("ab", "A B", "ab")
	s.options.Restart, s.options.Source = false, "another file"
	s.expect("ab", "A B", "ab")
}

func TestStopsAtAGateAndResumesDaysLater(t *testing.T) {
	s := newFakeSite(t)
	s.before = map[string]fault.Code{"b": fault.SecretDetected, "d": fault.LoginRequired}
	s.expect("abcde", "A secret_detected C login_required", "ac")
	s.pass(5 * 24 * time.Hour)
	s.expect("abcde", "A secret_detected C login_required", "")
	s.pass(5 * 24 * time.Hour)
	s.before = nil
	s.expect("abcde", "A B C D E", "bde")
}

func TestAFinishedBatchIsForgottenWithItsJobs(t *testing.T) {
	s := newFakeSite(t)
	s.expect("ab", "A B", "ab")
	s.pass(40 * time.Minute)
	s.expect("ab", "A B", "")
	s.pass(40 * time.Minute)
	s.expect("ab", "A B", "ab")
}

func TestAFailureAfterSendingIsRetriedOnlyOnRequest(t *testing.T) {
	s := newFakeSite(t)
	s.after = map[string]fault.Code{"a": fault.Timeout, "b": fault.AccessBlocked}
	s.expect("abc", "timeout access_blocked", "ab")
	s.after = nil
	s.expect("abc", "A access_blocked C", "c")
	s.options.RetryFailed = true
	s.expect("abc", "A B C", "b")
}

func TestAnInterruptLeavesTheAnswerToCollect(t *testing.T) {
	s := newFakeSite(t)
	ctx, interrupt := context.WithCancel(t.Context())
	s.onSend = func(asking context.Context, _ string) {
		interrupt()
		if <-asking.Done(); !errors.Is(context.Cause(asking), engine.ErrLeave) {
			t.Errorf("the ask ended with %v", context.Cause(asking))
		}
	}
	if got := s.run(ctx, "ab"); got != "cancelled" {
		t.Errorf("printed %q", got)
	}
	s.onSend = nil
	s.expect("ab", "A B", "b")
}

func TestAKilledRunSendsNothingTwice(t *testing.T) {
	for wait, want := range map[time.Duration]string{0: "A B", 48 * time.Hour: "answer_interrupted B"} {
		s := newFakeSite(t)
		s.onSend = func(context.Context, string) { runtime.Goexit() }
		dead := make(chan struct{})
		go func() {
			defer close(dead)
			s.run(t.Context(), "ab")
		}()
		<-dead
		if s.onSend = nil; wait > 0 {
			s.pass(wait)
		}
		s.expect("ab", want, "b")
	}
}

func TestADamagedRecordIsNotTakenForUnsent(t *testing.T) {
	s := newFakeSite(t)
	s.expect("a", "A", "a")
	if err := os.Truncate(s.records()[0], 5); err != nil {
		t.Fatal(err)
	}
	s.expect("a", "invalid_input", "")
	s.options.Restart = true
	s.expect("a", "A", "a")
}
