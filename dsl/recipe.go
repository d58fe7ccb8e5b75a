// Package dsl turns bytes into a checked recipe. It knows no browser.
//
// The types in this package are the language: the loader, the JSON Schema
// and the reference are all driven by their fields and tags. A `doc` tag
// describes a key, `enum` lists its values, `required` demands it, and the
// field tagged `short` is what a bare scalar in place of the mapping sets.
package dsl

import "time"

// Version is the recipe format that this package reads.
const Version = 1

// Selector names that the interpreter gives a meaning.
const (
	Composer  Name = "composer"
	Send      Name = "send"
	Stop      Name = "stop"
	UserTurn  Name = "user_turn"
	Reply     Name = "reply"
	Body      Name = "body"
	Finished  Name = "finished"
	Candidate Name = "candidate"  // one of several alternative replies; the first is taken
	SignedOut Name = "signed_out" // shows only to a guest
	SignedIn  Name = "signed_in"  // shows only to an account
)

// A Name refers to an entry of Recipe.Selectors.
type Name string

// CSS is a CSS selector.
type CSS string

// A Pattern is a regular expression in the syntax that Go and JavaScript
// share. A leading (?i) makes it ignore case.
type Pattern string

// A URL is an absolute http or https address. Where the key allows it,
// {name} stands for a value, which is escaped when it is put in.
type URL string

// A Key is a key name with optional modifiers, such as Enter or Control+Enter.
type Key string

// A Recipe says how to use one site. It must not change once loaded.
type Recipe struct {
	Version   int                 `yaml:"recipe" required:"true" doc:"Format version: 1."`
	ID        string              `yaml:"id" required:"true" doc:"The name given to --site."`
	Name      string              `yaml:"name" doc:"The site's name in messages; by default the id."`
	URL       URL                 `yaml:"url" required:"true" doc:"The site's front page."`
	Origins   []URL               `yaml:"origins" doc:"Further origins on which the recipe may type and send."`
	Login     string              `yaml:"login" enum:"none,optional,required" doc:"Whether the site needs an account; by default none."`
	Evidence  Evidence            `yaml:"evidence" doc:"What the recipe was written from."`
	MaxPrompt int                 `yaml:"max_prompt" doc:"The longest prompt that the site takes, in UTF-16 units as a page counts them."`
	Use       []string            `yaml:"use" doc:"Shared parts whose selectors and gates are added."`
	Selectors map[Name][]Selector `yaml:"selectors" doc:"Named selectors, each a list of fallbacks, best first."`
	Identity  []string            `yaml:"identity" doc:"Attributes that identify a turn, looked for on it, above it and inside it."`
	Frontends []Frontend          `yaml:"frontends" doc:"The different pages served at this address."`
	Streams   []Stream            `yaml:"streams" doc:"The requests or sockets that carry a reply."`
	Gates     []Gate              `yaml:"gates" doc:"Gates in force from the first look, in the steps and in every action."`

	Conversation *Conversation `yaml:"conversation" doc:"How saved conversations are addressed."`
	Temporary    *Temporary    `yaml:"temporary" doc:"How to get a chat that the site does not keep."`
	Model        *Model        `yaml:"model" doc:"How to read and choose the model."`
	Think        *Toggle       `yaml:"think" doc:"How to switch extended thinking."`
	Search       *Toggle       `yaml:"search" doc:"How to switch web search."`
	Attach       *Attach       `yaml:"attach" doc:"How to upload files."`

	Steps    []Step            `yaml:"steps" doc:"The steps of an ask."`
	Markdown Markdown          `yaml:"markdown" doc:"How the reply's markup becomes Markdown."`
	Actions  map[string]Action `yaml:"actions" doc:"Jobs other than asking, for awa run."`

	// Digest changes whenever the merged recipe does.
	Digest string `yaml:"-"`
}

// Evidence records where a recipe's facts came from.
type Evidence struct {
	Date  string `yaml:"date" doc:"The newest evidence, as YYYY-MM or YYYY-MM-DD."`
	Basis string `yaml:"basis" doc:"What kind of evidence it was."`
}

// A Selector is one way to find an element.
type Selector struct {
	CSS    CSS     `yaml:"css" json:"css" short:"true" required:"true" doc:"Matched in the document, open shadow roots and same-origin frames."`
	Text   Pattern `yaml:"text" json:"text,omitempty" doc:"Keep only elements whose trimmed text matches."`
	Hidden bool    `yaml:"hidden" json:"hidden,omitempty" doc:"Match also when the element is not visible."`
}

// A Frontend names one of the pages that an address may serve.
type Frontend struct {
	Name string `yaml:"name" required:"true" doc:"Reported as meta.frontend."`
	When *Cond  `yaml:"when" required:"true" doc:"Holds on this front end."`
}

// A Stream names the traffic that carries a reply. It has URL or Socket.
type Stream struct {
	URL    Pattern `yaml:"url" short:"true" doc:"Matches the address of the HTTP request."`
	Socket Pattern `yaml:"socket" doc:"Matches the address of the WebSocket or EventSource."`
	Done   Pattern `yaml:"done" doc:"Matches the line or frame that ends a whole reply. A stream that closes without it was cut."`
}

// A Gate is checked at every look at the page. It has one of Fail, Click and Press.
type Gate struct {
	When    *Cond         `yaml:"when" required:"true" doc:"The gate is met while this holds."`
	After   time.Duration `yaml:"after" doc:"How long the condition must hold first."`
	Fail    string        `yaml:"fail" enum:"login_required,captcha_required,access_blocked,site_error,answer_interrupted,prompt_too_long,model_unavailable,attachment_failed,conversation_mismatch,extraction_failed" doc:"End with this error code."`
	Message string        `yaml:"message" doc:"The error's message, in place of the usual one."`
	Quote   Name          `yaml:"quote" doc:"The selector that holds the site's own words; by default one that the condition names."`
	Click   Name          `yaml:"click" doc:"Click this and go on."`
	Press   Key           `yaml:"press" doc:"Press this key and go on."`
}
