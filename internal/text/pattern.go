package text

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled on first use, so that
// it adds nothing to the start of the program.
func Pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}
