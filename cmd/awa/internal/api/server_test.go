package api

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/fault"
)

// A fake records requests, streams its pieces and returns its result.
type fake struct {
	requests []engine.Request
	pieces   []string
	result   *engine.Result
	handler  http.Handler
}

func newFake(t *testing.T) *fake {
	f := &fake{result: &engine.Result{Status: engine.StatusSuccess, Provider: "a", Answer: "one two"}}
	f.handler = (&Server{Engine: f, Token: "token", Log: slog.New(slog.DiscardHandler)}).handler(t.Context())
	return f
}

func (f *fake) Ask(_ context.Context, req engine.Request) (*engine.Result, error) {
	f.requests = append(f.requests, req)
	for _, piece := range f.pieces {
		req.OnText(piece)
	}
	return f.result, f.result.Err()
}

func (*fake) Sites() []engine.Site { return nil }

const hello = `"messages": [{"role": "user", "content": "Hello"}]`

// post sends an object with these members, and headers as pairs.
func (f *fake) post(members string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, "http://127.0.0.1:1/v1/chat/completions", strings.NewReader("{"+members+"}"))
	r.Header.Set("Authorization", "Bearer token")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	if host := r.Header.Get("Host"); host != "" {
		r.Host = host
	}
	w := httptest.NewRecorder()
	f.handler.ServeHTTP(w, r)
	return w
}

func sentError(code fault.Code) *engine.Result {
	r := ways.Failed("", fault.New(code, "failed").WithFix("mend it"))
	r.Sent = fault.SentYes
	return r
}

func TestOnlyTheTokenHolderOnThisMachineGetsIn(t *testing.T) {
	for _, tc := range []struct {
		header, value string
		status        int
	}{
		{"Host", "LOCALHOST:9", 200},
		{"Host", "[::1]:9", 200},
		{"Host", "localhost.example.com", 403},
		{"Origin", "https://example.com", 403},
		{"Origin", "http://127.0.0.1:2", 403},
		{"Origin", "null", 403},
		{"Authorization", "bearer token", 200},
		{"Authorization", "", 401},
		{"Authorization", "Bearer tokens", 401},
		{"Authorization", "Basic token", 401},
	} {
		f := newFake(t)
		if w := f.post(hello, tc.header, tc.value); w.Code != tc.status || (len(f.requests) > 0) != (tc.status == 200) {
			t.Errorf("%s: %s: status %d after %d asks", tc.header, tc.value, w.Code, len(f.requests))
		}
	}
}

func TestRequestsAreTranslated(t *testing.T) {
	for members, want := range map[string]engine.Request{
		hello + `, "model": "a/Big 4/5", "reasoning_effort": "high", "web_search_options": {}`: {Prompt: "Hello", Site: "a", Model: "Big 4/5", Think: true, Search: true},
		hello + `, "model": "a", "temperature": 0.7, "n": 1, "tools": [], "stop": null`:        {Prompt: "Hello", Site: "a"},
		`"messages": [{"role": "system", "content": ""}, {"role": "user", "content": " x "}]`:  {Prompt: " x "},
		`"messages": [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": "1?"}, {"role": "assistant", "content": "1."},
			{"role": "user", "content": [{"type": "text", "text": "2"}, {"type": "text", "text": "?"}]}]`: {
			Prompt: "System:\nBe brief.\n\nUser:\n1?\n\nAssistant:\n1.\n\nUser:\n2\n?",
		},
	} {
		f := newFake(t)
		if w := f.post(members); w.Code != http.StatusOK {
			t.Fatalf("%s: %s", members, w.Body)
		}
		if want.Job = f.requests[0].Job; !reflect.DeepEqual(f.requests[0], want) {
			t.Errorf("%s became %+v", members, f.requests[0])
		}
	}
}

func TestWhatCannotBeHonouredIsRefused(t *testing.T) {
	for members, param := range map[string]string{
		hello + `, "tools": [{"type": "function"}]`:            "tools",
		hello + `, "tool_choice": "required"`:                  "tool_choice",
		hello + `, "n": 2`:                                     "n",
		hello + `, "stop": "\n"`:                               "stop",
		hello + `, "response_format": {"type": "json_object"}`: "response_format",
		hello + `, "allow_secrets": true`:                      "allow_secrets",
		hello + `, "stream": "yes"`:                            "stream",
		hello + `,`:                                            "",
		`"model": "a"`:                                         "messages",
		`"messages": [3]`:                                      "messages",
		`"messages": [{"role": "tool", "content": "x"}]`:       "messages",
		`"messages": [{"role": "assistant", "content": "x"}]`:  "messages",
		`"messages": [{"role": "user", "content": [{"type": "image_url", "image_url": {}}]}]`: "messages",
		`"messages": [{"role": "system", "content": "x"}, {"role": "user", "content": " "}]`:  "messages",
	} {
		f := newFake(t)
		w := f.post(members)
		var body struct{ Error struct{ Param, Code string } }
		_ = json.Unmarshal(w.Body.Bytes(), &body)
		if w.Code != http.StatusBadRequest || body.Error.Param != param || body.Error.Code != "invalid_input" || f.requests != nil {
			t.Errorf("%s: %d %s", members, w.Code, w.Body)
		}
	}
	if w := newFake(t).post(hello + strings.Repeat(" ", maxBodyBytes)); w.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("a huge request: %d %s", w.Code, w.Body)
	}
}

func TestErrorsSayWhetherToRetry(t *testing.T) {
	limited := func(d time.Duration) *engine.Result {
		return ways.Failed("", fault.New(fault.RateLimitedLocally, "limited").WithRetryAfter(d))
	}
	for _, tc := range []struct {
		result       *engine.Result
		status       int
		after, retry string
	}{
		{limited(1500 * time.Millisecond), 429, "2", "true"},
		{limited(time.Hour), 429, "3600", "false"},
		{sentError(fault.AnswerInterrupted), 502, "", "false"},
		{ways.Failed("", fault.New(fault.LoginRequired, "signed out")), 403, "", "false"},
	} {
		f := newFake(t)
		f.result = tc.result
		w := f.post(hello + `, "stream": true`)
		if w.Code != tc.status || w.Header().Get("Retry-After") != tc.after || w.Header().Get("X-Should-Retry") != tc.retry {
			t.Errorf("%s: %d %v", tc.result.Code, w.Code, w.Header())
		}
	}
}

func TestAStreamIsWholeOrEndsInAnError(t *testing.T) {
	for name, tc := range map[string]struct {
		pieces []string
		result *engine.Result
		want   string
	}{
		"streamed":    {pieces: []string{"one", " two"}, want: "one| two|stop|[DONE]"},
		"cached":      {want: "one two|stop|[DONE]"},
		"rewritten":   {pieces: []string{"uno"}, want: "uno|answer_interrupted"},
		"interrupted": {pieces: []string{"one"}, result: sentError(fault.SiteError), want: "one|site_error"},
	} {
		f := newFake(t)
		if f.pieces = tc.pieces; tc.result != nil {
			f.result = tc.result
		}
		var got []string
		for event := range strings.SplitSeq(strings.TrimSpace(f.post(hello+`, "stream": true`).Body.String()), "\n\n") {
			var chunk struct {
				Error   struct{ Code string }
				Choices [1]struct {
					Delta  struct{ Content string }
					Finish string `json:"finish_reason"`
				}
			}
			if event = strings.TrimPrefix(event, "data: "); json.Unmarshal([]byte(event), &chunk) == nil {
				event = chunk.Error.Code + chunk.Choices[0].Delta.Content + chunk.Choices[0].Finish
			}
			got = append(got, event)
		}
		if strings.Join(got, "|") != tc.want {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestRetriesShareAJob(t *testing.T) {
	const count = "X-Stainless-Retry-Count"
	type again struct {
		after   time.Duration
		headers []string
		same    bool
	}
	for name, tc := range map[string]struct {
		result *engine.Result
		again  []again
	}{
		"an answer, a plain client": {again: []again{{20 * time.Second, nil, true}, {20 * time.Second, nil, false}}},
		"an answer, OpenAI's":       {again: []again{{5 * time.Minute, []string{count, "1"}, true}, {0, []string{count, "0"}, false}}},
		"a failure after sending": {sentError(fault.SiteError), []again{
			{0, []string{count, "0"}, true}, {9 * time.Minute, nil, true}, {2 * time.Minute, nil, false},
		}},
		"a timeout": {sentError(fault.Timeout), []again{{9 * time.Minute, nil, true}, {9 * time.Minute, nil, true}}},
		"keys": {sentError(fault.SiteError), []again{
			{0, []string{"Idempotency-Key", "a"}, false}, {time.Hour, []string{"Idempotency-Key", "a"}, true}, {0, []string{"Idempotency-Key", "b"}, false},
		}},
	} {
		synctest.Test(t, func(t *testing.T) {
			f := newFake(t)
			if tc.result != nil {
				f.result = tc.result
			}
			f.post(hello)
			for i, a := range tc.again {
				time.Sleep(a.after)
				f.post(hello, a.headers...)
				if same := f.requests[i+1].Job == f.requests[i].Job; same != a.same {
					t.Errorf("%s: request %d has the same job: %v", name, i+2, same)
				}
			}
		})
	}
}
