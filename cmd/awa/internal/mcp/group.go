package mcp

import (
	"slices"
	"strings"

	"github.com/awa-cli/awa/internal/fault"
	"github.com/awa-cli/awa/internal/text"
)

// A Group is something that the user can let an agent do.
type Group struct {
	Name, About string
	// tools is nil for a group that only adds arguments, by their group tag.
	tools func() []tool
}

const (
	askGroup  = "ask"
	allGroups = "all"
)

// Groups lists every group. All but the first are off until they are named.
func Groups() []Group {
	return []Group{
		{askGroup, "ask, wait, route and list sites; always on", askTools},
		{"files", "attach or upload any file that you can read", nil},
		{"page", "read and work any site as you, with your logins", pageTools},
		{"eval", "run JavaScript in those pages", evalTools},
		{"cookies", "read your cookies", cookieTools},
		{"actions", "run recipes' named actions, such as reading a timeline", actionTools},
		{"publish", "let those actions publish as you", nil},
	}
}

// CheckGroups refuses a name that is not a group's, or "all".
func CheckGroups(names []string) error {
	known := []string{allGroups}
	for _, g := range Groups() {
		known = append(known, g.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fault.New(fault.InvalidInput, "there is no group of tools named %q", text.Clip(name, 40)).
				WithFix("in --tools or the setting mcp.tools, choose from %s", strings.Join(known, ", "))
		}
	}
	return nil
}

// on reports whether a group is turned on. The empty name always is.
func (s *Server) on(group string) bool {
	return group == "" || group == askGroup || slices.Contains(s.Groups, group) || slices.Contains(s.Groups, allGroups)
}

func (s *Server) tools() []tool {
	var tools []tool
	for _, g := range Groups() {
		if g.tools != nil && s.on(g.Name) {
			tools = append(tools, g.tools()...)
		}
	}
	// A tool is of no use without an argument that it requires.
	return slices.DeleteFunc(tools, func(t tool) bool {
		return slices.ContainsFunc(t.params, func(p param) bool { return p.required && !s.on(p.group) })
	})
}
