package dsl

import (
	"strconv"
	"sync"
	"testing"

	"github.com/awa-cli/awa/internal/fault"
)

func TestEval(t *testing.T) {
	facts := &Facts{
		URL: "https://chat.example.com/login", Title: "Hi", Frontend: "guest", ReplyExists: true,
		Request: Request{Seen: true, Done: true, Status: 429},
		Ask:     Ask{Mode: "saved", Model: "Pro", Search: true, Files: 2},
		Args:    map[string]any{"n": 5, "user": "ann", "dry-ish": true},
		Answers: map[Query]any{
			{Func: "visible", Name: Stop}:            true,
			{Func: "count", Name: Reply}:             3,
			{Func: "text", Name: Send}:               " Go ",
			{Func: "attr", Name: Send, Arg: "class"}: "a b",
			{Func: "reply.has", Name: Finished}:      true,
			{Func: "reply.text", Name: Body}:         "Error 13",
			{Func: "request.saw", Arg: `"error"\s`}:  true,
		},
	}
	for source, want := range map[string]bool{
		`visible("stop") && !enabled("stop")`:                                                     true,
		`visible("send") || count("send") > 0 || text("stop") != ""`:                              false,
		`count("reply") == 3 and lower(trim(text("send"))) == "go"`:                               true,
		`attr("send", "class") contains "b" && attr("send", "id") == ""`:                          true,
		`url endsWith "/login" && len(title) == 2 && frontend in ["guest"]`:                       true,
		`url not contains "/login"`:                                                               false,
		"reply.exists && reply.has(\"finished\") && reply.text(\"body\") matches `^Error \\d+$`":  true,
		"request.saw(`\"error\"\\s`) && request.status >= 400":                                    true,
		`request.seen && request.done && !request.open && !request.failed`:                        true,
		`ask.mode == "saved" && ask.model == "Pro" && ask.search && !ask.think && ask.files == 2`: true,
		`ask.sent ? true : false`:                                                                 false,
		`args.n > 4 && args.user startsWith "a" && args["dry-ish"]`:                               true,
	} {
		r := mustLoad(t, example(t), "actions: {a: {about: x, args: {n: {type: int}, user: {}, dry-ish: {type: bool}}, steps: {wait: "+strconv.Quote(source)+"}}}")
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				if got, err := r.Actions["a"].Steps[0].Wait.Until.Eval(facts); got != want || err != nil {
					t.Errorf("%s = %v, %v", source, got, err)
				}
			})
		}
		wg.Wait()
	}
}

func TestEvalReportsAConditionThatCannotBeJudged(t *testing.T) {
	c, slips := newCondCompiler(mustLoad(t, example(t))).compile(`1 % count("reply") == count("reply")`, nil)
	if slips != nil || len(c.Queries) != 1 {
		t.Fatalf("got %v, %v", c, slips)
	}
	if _, err := c.Eval(&Facts{}); !fault.Is(err, fault.InvalidRecipe) {
		t.Errorf("a division by zero gave %v", err)
	}
}
