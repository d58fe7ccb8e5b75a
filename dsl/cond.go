package dsl

import "github.com/expr-lang/expr/vm"

// A Cond is a compiled condition.
type Cond struct {
	// Source is the condition as written.
	Source string
	// Queries lists, without repeats, everything that it may ask of Facts.
	Queries []Query

	program *vm.Program
}

// A Query is one question about the page or the stream.
type Query struct {
	// Func is the function as a condition spells it: visible, enabled, count,
	// text, attr, reply.has, reply.text or request.saw.
	Func string `json:"fn"`
	// Name is the selector; empty for request.saw.
	Name Name `json:"name,omitempty"`
	// Arg is the attribute for attr, and the Pattern for request.saw.
	Arg string `json:"arg,omitempty"`
}

// Facts is what a condition is judged on.
type Facts struct {
	URL      string // url
	Title    string // title
	Frontend string // frontend
	// ReplyExists is reply.exists: the turn that answers this prompt is on the page.
	ReplyExists bool
	Request     Request
	Ask         Ask
	Args        map[string]any // string, int or bool, for every declared argument
	// Answers holds a bool for visible, enabled, reply.has and request.saw,
	// an int for count, and a string for text, attr and reply.text.
	// A missing answer is the zero value.
	Answers map[Query]any
}

// Request describes the latest stream since the prompt was sent.
type Request struct {
	Seen   bool // request.seen
	Open   bool // request.open
	Done   bool // request.done
	Failed bool // request.failed
	Status int  // request.status
}

// Ask describes what the user asked for.
type Ask struct {
	Mode   string // ask.mode: temporary, new, saved or continued
	Model  string // ask.model
	Think  bool   // ask.think
	Search bool   // ask.search
	Files  int    // ask.files
	Sent   bool   // ask.sent: the submit step has acted
}
