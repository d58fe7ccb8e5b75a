package dsl

import "time"

// A Step is one verb, with an optional condition.
type Step struct {
	If *Cond `yaml:"if" doc:"Skip the step unless this holds."`

	Navigate URL      `yaml:"navigate" doc:"Open an address. In an action, {name} is an argument."`
	Detect   []Gate   `yaml:"detect" doc:"Check these gates now and at every later look at the page."`
	Wait     *Wait    `yaml:"wait" doc:"Wait until a condition holds."`
	Click    Name     `yaml:"click" doc:"Click an element with real input, once it is enabled."`
	Press    Key      `yaml:"press" doc:"Press a key."`
	Fill     *Fill    `yaml:"fill" doc:"Put text into an editor, and read it back."`
	Upload   *Upload  `yaml:"upload" doc:"Give an action's file argument to a file input."`
	Submit   *Submit  `yaml:"submit" doc:"Send, once, and wait for proof."`
	Poll     *Poll    `yaml:"poll" doc:"Wait for the reply to finish."`
	Extract  *Extract `yaml:"extract" doc:"Read the reply as Markdown."`
	Collect  *Collect `yaml:"collect" doc:"Read rows of fields, scrolling for more."`
}

// Wait is the wait verb.
type Wait struct {
	Until   *Cond         `yaml:"until" short:"true" required:"true" doc:"The condition."`
	Timeout time.Duration `yaml:"timeout" doc:"Give up as selectors_stale after this long; by default once the page has been idle for 10s."`
}

// Fill is the fill verb.
type Fill struct {
	Into   Name   `yaml:"into" short:"true" required:"true" doc:"The editor."`
	Arg    string `yaml:"arg" doc:"In an action, the argument to type. An ask types its prompt."`
	Method string `yaml:"method" enum:"value,insert,paste,paste-html" doc:"How to put the text in; by default the quickest exact way for the kind of editor."`
	Chunk  int    `yaml:"chunk" doc:"Paste at most this many characters at a time, where a long paste becomes an attachment."`
}

// Upload is the upload verb.
type Upload struct {
	Input Name   `yaml:"input" required:"true" doc:"The file input, visible or not."`
	Arg   string `yaml:"arg" required:"true" doc:"The argument, of type file."`
}

// Submit is the submit verb. It has Click or Press.
type Submit struct {
	Click Name  `yaml:"click" short:"true" doc:"The control to click."`
	Press Key   `yaml:"press" doc:"The key to press in the editor."`
	Proof *Cond `yaml:"proof" doc:"Holds once it was sent; by default a new user turn or a stream."`
}

// Poll is the poll verb.
type Poll struct {
	Until  *Cond         `yaml:"until" short:"true" doc:"The site's positive sign of the end. Without one, only long stability is left, and the result says so."`
	Stable time.Duration `yaml:"stable" doc:"How long the sign must hold with the text unchanged; by default 100ms, or 8s with no sign."`
}

// Extract is the extract verb.
type Extract struct {
	From Name `yaml:"from" short:"true" required:"true" doc:"The parts of the reply that hold the answer, joined in order."`
}

// Collect is the collect verb.
type Collect struct {
	Rows   Name             `yaml:"rows" required:"true" doc:"The selector of one row."`
	Fields map[string]Field `yaml:"fields" required:"true" doc:"What to read from each row."`
	Key    string           `yaml:"key" doc:"The field that tells rows apart. A row without it is skipped."`
	Except CSS              `yaml:"except" doc:"Parts of a row that fields are not read from."`
	Limit  string           `yaml:"limit" doc:"The int argument that says how many rows to scroll for. Without it, the rows on show are read."`
}

// A Field is one value of a collected row.
type Field struct {
	CSS    CSS     `yaml:"css" short:"true" doc:"The element within the row; by default the row."`
	Attr   string  `yaml:"attr" doc:"Read this attribute in place of the text. href and src become absolute."`
	Match  Pattern `yaml:"match" doc:"Keep the first group of this pattern."`
	Exists bool    `yaml:"exists" doc:"Give true or false for whether the element is there."`
}

// An Action is a named job other than asking.
type Action struct {
	About     string         `yaml:"about" required:"true" doc:"One line for --help."`
	Publishes bool           `yaml:"publishes" doc:"It changes something that others can see, so it needs --yes."`
	Args      map[string]Arg `yaml:"args" doc:"Its arguments, given as --name value."`
	Steps     []Step         `yaml:"steps" required:"true" doc:"Its steps."`
}

// An Arg is one argument of an action.
type Arg struct {
	Type     string  `yaml:"type" enum:"string,int,bool,file" doc:"By default string."`
	About    string  `yaml:"about" doc:"One line for --help."`
	Required bool    `yaml:"required" doc:"It must be given."`
	Default  string  `yaml:"default" doc:"The value when it is not given."`
	Pattern  Pattern `yaml:"pattern" doc:"A string must match this."`
	Max      int     `yaml:"max" doc:"The largest int, or the longest string."`
}
