package markdown

import (
	"regexp"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/internal/fault"
)

// rules are a recipe's rules with their selectors compiled.
type rules struct {
	dsl.Markdown
	drop, as, code, math, citations, files, embedded selectors
	// These run parallel to Code and Files.
	language, line, copy, fileName selectors
	redirects                      []*regexp.Regexp
}

// A selector that was not given is nil, and matches nothing.
type selector cascadia.SelectorGroup

func (s selector) match(n *html.Node) bool {
	return n.Type == html.ElementNode && cascadia.SelectorGroup(s).Match(n)
}

type selectors []selector

// index returns the first selector that matches n, or -1.
func (ss selectors) index(n *html.Node) int {
	for i, s := range ss {
		if s.match(n) {
			return i
		}
	}
	return -1
}

func compile(m dsl.Markdown) (*rules, error) {
	r := &rules{Markdown: m}
	var failure error
	add := func(to *selectors, css dsl.CSS) {
		var group cascadia.SelectorGroup
		if css != "" {
			var err error
			if group, err = cascadia.ParseGroup(string(css)); err != nil && failure == nil {
				failure = fault.New(fault.InvalidRecipe, "The markdown selector %q cannot be used: %w.", css, err).
					WithFix("write it with tags, classes, attributes, combinators, :not() and :has() only")
			}
		}
		*to = append(*to, selector(group))
	}
	for _, css := range m.Drop {
		add(&r.drop, css)
	}
	for _, rule := range m.As {
		add(&r.as, rule.Match)
	}
	for _, rule := range m.Code {
		add(&r.code, rule.Block)
		add(&r.language, rule.Language)
		add(&r.line, rule.Line)
		add(&r.copy, rule.Copy)
	}
	for _, rule := range m.Math {
		add(&r.math, rule.Match)
	}
	for _, rule := range m.Citations {
		add(&r.citations, rule.Match)
	}
	for _, rule := range m.Files {
		add(&r.files, rule.Match)
		add(&r.fileName, rule.Name)
	}
	for _, rule := range m.Embedded {
		add(&r.embedded, rule.Match)
	}
	for _, pattern := range m.Redirects {
		re, err := regexp.Compile(string(pattern))
		if err != nil || re.NumSubexp() == 0 {
			return nil, fault.New(fault.InvalidRecipe, "The markdown redirect %q is not a pattern with a group.", pattern).
				WithFix("put the part that holds the target in parentheses")
		}
		r.redirects = append(r.redirects, re)
	}
	return r, failure
}
