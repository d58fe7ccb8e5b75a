package standin

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// RenameClasses returns a rewrite that gives every class a hashed name, as a
// new build of a site does. Classes that the pages' style sheet lays out stay.
func RenameClasses(seed int) func(string) string {
	lists := regexp.MustCompile(`(\sclass=")([^"]*)|(\sx-class=")([^"]*)`)
	names := regexp.MustCompile(`[^\s;:]+(: [^;]*)?`)
	styles := string(embedded("page/page.css"))
	rename := func(rule string) string {
		name, _, _ := strings.Cut(rule, ":")
		if strings.Contains(name, "{{") || regexp.MustCompile(`\.\\?`+regexp.QuoteMeta(name)+`[ ,]`).MatchString(styles) {
			return rule
		}
		sum := sha256.Sum256(fmt.Append(nil, seed, name))
		return fmt.Sprintf("c%x%s", sum[:3], rule[len(name):])
	}
	return func(html string) string {
		return lists.ReplaceAllStringFunc(html, func(attribute string) string {
			name, list, _ := strings.Cut(attribute, `"`)
			return name + `"` + names.ReplaceAllStringFunc(list, rename)
		})
	}
}

// Relabel returns a rewrite that translates the interface. It takes pairs of
// an English label and its translation, and changes an element's whole text or
// an attribute that a person reads.
func Relabel(pairs ...string) func(string) string {
	var changes []string
	for i := 0; i+1 < len(pairs); i += 2 {
		for _, shape := range []string{">%s<", ` aria-label="%s"`, ` title="%s"`, ` placeholder="%s"`, " ? %s : ", " : %s}}"} {
			changes = append(changes, fmt.Sprintf(shape, pairs[i]), fmt.Sprintf(shape, pairs[i+1]))
		}
	}
	return strings.NewReplacer(changes...).Replace
}
