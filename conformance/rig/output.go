package rig

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Output is what a run of awa left. The Result is parsed from Stdout, or from
// its last line, where that is JSON.
type Output struct {
	Result
	Args           []string
	Exit           int
	State          *os.ProcessState
	Stdout, Stderr string
	Started, Ended time.Time

	t    testing.TB
	json string
}

// A Result spells out the documented JSON, apart from the product's own types
// so that a renamed field fails a test.
type Result struct {
	Status    string                        `json:"status"`
	Provider  string                        `json:"provider"`
	Answer    string                        `json:"answer"`
	Sources   []struct{ Title, URL string } `json:"sources"`
	Job       string                        `json:"job"`
	Code      string                        `json:"code"`
	Error     string                        `json:"error"`
	Fix       string                        `json:"fix"`
	Stage     string                        `json:"stage"`
	Retryable bool                          `json:"retryable"`
	Sent      string                        `json:"sent"`
	Details   map[string]any                `json:"details"`
	Results   []Result                      `json:"results"`
	Meta      struct {
		URL, RequestID, Conversation, ConversationID string
		Model, Completion, Frontend, Artifacts       string
		Chars, ElapsedMs                             int
		Cached, Collected, Revised                   bool
		Notes                                        []string
	} `json:"meta"`
}

func (o *Output) parse() {
	o.json = strings.TrimSpace(o.Stdout)
	if !json.Valid([]byte(o.json)) {
		o.json = o.json[strings.LastIndexByte(o.json, '\n')+1:]
	}
	_ = json.Unmarshal([]byte(o.json), &o.Result) // not every command prints a Result
}

// String describes the run, for a failure's message.
func (o *Output) String() string {
	return fmt.Sprintf("awa %.200q: exit %d after %s\nstdout: %.3000s\nstderr: %.3000s",
		o.Args, o.Exit, o.Ended.Sub(o.Started).Round(time.Millisecond), o.Stdout, o.Stderr)
}

// Decode reads the JSON into v.
func (o *Output) Decode(v any) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.json), v); err != nil {
		o.t.Fatalf("%v\n%s", err, o)
	}
}

// Get returns the JSON value at a path such as "results.0.meta.url", or nil.
func (o *Output) Get(path string) any {
	o.t.Helper()
	var value any
	o.Decode(&value)
	for key := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}

// WantSuccess fails the test unless awa exited with 0 and reported no error.
func (o *Output) WantSuccess() *Output {
	o.t.Helper()
	if o.Exit != 0 || o.Status == "error" {
		o.t.Fatalf("want success\n%s", o)
	}
	return o
}

// WantAnswer fails the test unless awa gave exactly this answer.
func (o *Output) WantAnswer(answer string) *Output {
	o.t.Helper()
	if o.WantSuccess(); o.Status != "success" || o.Answer != answer {
		o.t.Fatalf("wrong answer: %s\n%s", Difference(o.Answer, answer), o)
	}
	return o
}

// WantError fails the test unless awa failed with this code, its exit status,
// a fix and no answer. Either argument may join several values with "|".
func (o *Output) WantError(code, sent string) *Output {
	o.t.Helper()
	if o.Status != "error" || !slices.Contains(strings.Split(code, "|"), o.Code) || !slices.Contains(strings.Split(sent, "|"), o.Sent) {
		o.t.Fatalf("want %s with sent: %s\n%s", code, sent, o)
	}
	if o.Exit != exitStatus(o.Code) || o.Fix == "" || o.Error == "" || o.Answer != "" {
		o.t.Fatalf("want exit %d, a message, a fix and no answer\n%s", exitStatus(o.Code), o)
	}
	return o
}

func exitStatus(code string) int {
	status, ok := map[string]int{
		"login_required": 2, "captcha_required": 3, "timeout": 4, "secret_detected": 5,
		"lock_timeout": 6, "rate_limited_locally": 7, "access_blocked": 7, "cancelled": 130,
	}[code]
	if !ok {
		return 1
	}
	return status
}

// Difference shows where two texts first differ.
func Difference(got, want string) string {
	at := 0
	for at < len(got) && at < len(want) && got[at] == want[at] {
		at++
	}
	from := max(0, at-30)
	return fmt.Sprintf("at byte %d of %d (want %d)\n got: %.120q\nwant: %.120q", at, len(got), len(want), got[from:], want[from:])
}
