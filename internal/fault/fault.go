// Package fault defines the one error type that reaches users.
package fault

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
	"time"
)

// Sent says whether a prompt reached the site.
type Sent string

// The values of Sent.
const (
	SentNo      Sent = "no"
	SentYes     Sent = "yes"
	SentUnknown Sent = "unknown"
)

// An Error says what failed, where, and what to do next. Message and Fix
// never hold a prompt, an answer or a cookie.
type Error struct {
	Code      Code           `json:"code"`
	Message   string         `json:"error"`
	Fix       string         `json:"fix"`
	Stage     string         `json:"stage,omitempty"`
	Retryable bool           `json:"retryable"`
	Sent      Sent           `json:"sent"`
	Details   map[string]any `json:"details,omitempty"`

	cause error
}

// New returns an error for which nothing was sent. The format takes %w.
func New(code Code, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Code: code, Message: err.Error(), Retryable: code.retryable(), Sent: SentNo, cause: err}
}

func (e *Error) Error() string { return e.Message }

// Unwrap exposes what New wrapped with %w.
func (e *Error) Unwrap() error { return e.cause }

// WithFix sets the command or action that mends the failure.
func (e *Error) WithFix(format string, args ...any) *Error {
	e.Fix = fmt.Sprintf(format, args...)
	return e
}

// At sets the stage, unless a deeper layer already has.
func (e *Error) At(stage string) *Error {
	if e.Stage == "" {
		e.Stage = stage
	}
	return e
}

// With adds a detail.
func (e *Error) With(key string, value any) *Error {
	if e.Details == nil {
		e.Details = map[string]any{}
	}
	e.Details[key] = value
	return e
}

// WithRetryAfter records when a refusal ends.
func (e *Error) WithRetryAfter(d time.Duration) *Error {
	return e.With("retryAfterMs", max(d.Milliseconds(), 1))
}

// RetryAfter returns how long the refusal lasts, or 0 if that is unknown.
func (e *Error) RetryAfter() time.Duration {
	switch ms := e.Details["retryAfterMs"].(type) {
	case int64:
		return time.Duration(ms) * time.Millisecond
	case float64: // read back from JSON
		return time.Duration(ms) * time.Millisecond
	default:
		return 0
	}
}

// From returns the Error in err's chain, or classifies err as one.
// It returns nil for nil.
func From(err error) *Error {
	var e *Error
	switch {
	case err == nil:
		return nil
	case errors.As(err, &e):
		return e
	case errors.Is(err, context.Canceled):
		return New(Cancelled, "%w", cancelled{err}).WithFix("run the command again")
	case errors.Is(err, context.DeadlineExceeded):
		return New(Timeout, "ran out of time: %w", err).WithFix("run it again with a longer --timeout")
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS), errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.ENOSPC):
		return New(InvalidInput, "awa cannot use its folder: %w", err).WithFix("set AWA_HOME to a folder that this process may write to")
	default:
		return New(Internal, "%w", err).WithFix("run awa doctor; if it finds nothing, report this message as a bug")
	}
}

// Is reports whether err is an Error with the code.
func Is(err error, code Code) bool {
	var e *Error
	return errors.As(err, &e) && e.Code == code
}

type cancelled struct{ error }

func (cancelled) Error() string   { return "cancelled" }
func (c cancelled) Unwrap() error { return c.error }
