package dsl

import (
	"github.com/expr-lang/expr/vm"

	"github.com/awa-cli/awa/internal/fault"
)

// env is everything that a condition can name. It has no methods, since
// expr would let a condition call them.
type env struct {
	Visible  func(string) bool           `expr:"visible"`
	Enabled  func(string) bool           `expr:"enabled"`
	Count    func(string) int            `expr:"count"`
	Text     func(string) string         `expr:"text"`
	Attr     func(string, string) string `expr:"attr"`
	URL      string                      `expr:"url"`
	Title    string                      `expr:"title"`
	Frontend string                      `expr:"frontend"`
	Reply    replyEnv                    `expr:"reply"`
	Request  requestEnv                  `expr:"request"`
	Ask      askEnv                      `expr:"ask"`
	Args     argsEnv                     `expr:"args"`
}

type replyEnv struct {
	Exists bool                `expr:"exists"`
	Has    func(string) bool   `expr:"has"`
	Text   func(string) string `expr:"text"`
}

type requestEnv struct {
	Seen   bool              `expr:"seen"`
	Open   bool              `expr:"open"`
	Done   bool              `expr:"done"`
	Failed bool              `expr:"failed"`
	Status int               `expr:"status"`
	Saw    func(string) bool `expr:"saw"`
}

type askEnv struct {
	Mode   string `expr:"mode"`
	Model  string `expr:"model"`
	Think  bool   `expr:"think"`
	Search bool   `expr:"search"`
	Files  int    `expr:"files"`
	Sent   bool   `expr:"sent"`
}

// argsEnv gives each argument its declared type: the compiler rewrites
// args.n as args.int("n").
type argsEnv struct {
	String func(string) string `expr:"string"`
	Int    func(string) int    `expr:"int"`
	Bool   func(string) bool   `expr:"bool"`
}

// Eval judges the condition. It is safe for concurrent use.
func (c *Cond) Eval(f *Facts) (bool, error) {
	r := f.Request
	out, err := vm.Run(c.program, env{
		Visible: answer[bool](f, "visible"),
		Enabled: answer[bool](f, "enabled"),
		Count:   answer[int](f, "count"),
		Text:    answer[string](f, "text"),
		Attr: func(name, attribute string) string {
			return as[string](f.Answers[Query{Func: "attr", Name: Name(name), Arg: attribute}])
		},
		URL:      f.URL,
		Title:    f.Title,
		Frontend: f.Frontend,
		Reply:    replyEnv{f.ReplyExists, answer[bool](f, "reply.has"), answer[string](f, "reply.text")},
		Request: requestEnv{r.Seen, r.Open, r.Done, r.Failed, r.Status, func(pattern string) bool {
			return as[bool](f.Answers[Query{Func: "request.saw", Arg: pattern}])
		}},
		Ask:  askEnv(f.Ask),
		Args: argsEnv{argument[string](f), argument[int](f), argument[bool](f)},
	})
	if err != nil {
		return false, fault.New(fault.InvalidRecipe, "the condition %q cannot be judged: %s", clip(c.Source), exprSlip(err).message).
			WithFix("correct that condition in the recipe")
	}
	return as[bool](out), nil
}

func answer[T any](f *Facts, fn string) func(string) T {
	return func(name string) T { return as[T](f.Answers[Query{Func: fn, Name: Name(name)}]) }
}

func argument[T any](f *Facts) func(string) T {
	return func(name string) T { return as[T](f.Args[name]) }
}

// as returns v, or the zero value if v is not a T.
func as[T any](v any) T {
	t, _ := v.(T)
	return t
}
