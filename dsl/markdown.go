package dsl

// Markdown holds a site's rules for turning its reply markup into Markdown.
// Common markup needs none. The selectors see the reply turn and nothing
// around it. Those of Drop, Block and Copy are also matched in the browser.
type Markdown struct {
	Drop      []CSS          `yaml:"drop" doc:"Parts that are not the answer: thinking, toolbars, hidden headings."`
	As        []AsRule       `yaml:"as" doc:"Elements that stand for a standard tag."`
	Code      []CodeRule     `yaml:"code" doc:"The site's code blocks."`
	Math      []MathRule     `yaml:"math" doc:"Formulas, where the usual KaTeX, MathJax and MathML markup does not tell enough."`
	Citations []CitationRule `yaml:"citations" doc:"Chips in the text and entries of a source list. They become sources."`
	Files     []FileRule     `yaml:"files" doc:"Cards that stand for a file or a side panel. They are linked or reported."`
	Embedded  []EmbeddedRule `yaml:"embedded" doc:"Widgets that keep their content as HTML in an attribute."`
	Redirects []Pattern      `yaml:"redirects" doc:"Match the site's wrappers around links. The first group is the escaped target."`
	Tracking  []string       `yaml:"tracking" doc:"Query parameters that the site adds to links, as name or name=value. Sources always lose utm_ parameters."`
}

// An AsRule gives elements the meaning of a standard tag.
type AsRule struct {
	Match CSS    `yaml:"match" required:"true" doc:"The elements."`
	Tag   string `yaml:"tag" required:"true" enum:"strong,em,del,code,span,p,blockquote,h1,h2,h3,h4,h5,h6,ul,ol,li,hr" doc:"The tag. span keeps the text of something that is dropped by default, such as a button."`
}

// A CodeRule describes one kind of code block.
type CodeRule struct {
	Block    CSS `yaml:"block" short:"true" required:"true" doc:"The whole block, header included. Where matches nest, the smallest that holds the Copy button counts."`
	Language CSS `yaml:"language" doc:"The part whose text names the language; by default data-language, a language- class or the header's first text."`
	Line     CSS `yaml:"line" doc:"One line, where lines are inline elements with no newline between them."`
	Copy     CSS `yaml:"copy" doc:"The block's Copy button, used when the page has drawn only part of the code."`
}

// A MathRule describes one kind of formula.
type MathRule struct {
	Match   CSS    `yaml:"match" short:"true" required:"true" doc:"The whole formula."`
	Attr    string `yaml:"attr" doc:"Its attribute that holds the TeX, with or without delimiters."`
	Display bool   `yaml:"display" doc:"It stands on a line of its own."`
}

// A CitationRule describes one kind of reference to a source.
type CitationRule struct {
	Match CSS    `yaml:"match" short:"true" required:"true" doc:"The whole chip or entry, in the body or outside it."`
	Attr  string `yaml:"attr" doc:"The attribute, on it or inside it, that holds the address; by default the href of each link."`
	Title string `yaml:"title" doc:"The attribute, on it, inside it or on its parent, that holds the title; by default aria-label, title or its first text."`
	Keep  bool   `yaml:"keep" doc:"It is part of the sentence, so it also stays in the text."`
}

// A FileRule describes a card for content that the reply itself does not hold.
type FileRule struct {
	Match CSS `yaml:"match" short:"true" required:"true" doc:"The whole card, in the body or outside it."`
	Name  CSS `yaml:"name" doc:"The part that holds its name; by default its first text."`
}

// An EmbeddedRule replaces an element with the HTML in one of its attributes.
type EmbeddedRule struct {
	Match CSS    `yaml:"match" required:"true" doc:"The widget."`
	Attr  string `yaml:"attr" required:"true" doc:"The attribute."`
}
