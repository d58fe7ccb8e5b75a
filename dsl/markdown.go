package dsl

// Markdown holds a site's rules for turning its reply markup into Markdown.
type Markdown struct {
	Drop []CSS      `yaml:"drop" doc:"Parts that are not the answer: thinking, toolbars, hidden headings."`
	Code []CodeRule `yaml:"code" doc:"The site's code blocks."`
}

// A CodeRule describes one kind of code block.
type CodeRule struct {
	Block CSS `yaml:"block" required:"true" doc:"The whole block, header included."`
	Copy  CSS `yaml:"copy" doc:"The block's Copy button, used when the page has drawn only part of the code."`
}
