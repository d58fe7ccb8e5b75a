package agents

import (
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/awa-cli/awa/internal/fault"
)

// Skill is the text of SKILL.md.
//
//go:embed SKILL.md
var Skill string

// SkillRoots returns the folders that agents read skills from: the user's,
// or those of the project in the working folder.
func SkillRoots(project bool) ([]string, error) {
	base := "."
	if !project {
		var err error
		if base, err = homeDir(); err != nil {
			return nil, err
		}
	}
	return []string{filepath.Join(base, ".agents", "skills"), filepath.Join(base, ".claude", "skills")}, nil
}

// AddSkill writes awa/SKILL.md under root, and returns its path and whether it
// changed. It updates a copy that awa wrote; one that someone has edited is
// replaced only with force.
func AddSkill(root string, force bool) (path string, changed bool, err error) {
	if path, err = filepath.Abs(filepath.Join(root, "awa", "SKILL.md")); err != nil {
		return "", false, err
	}
	errEdited := errors.New("it holds text that awa did not write")
	changed, err = rewrite(path, func(old string) (string, error) {
		body, _, _ := strings.Cut(old, stampStart)
		if old != "" && old != stamped(body) && old != Skill && !force {
			return "", errEdited
		}
		return stamped(Skill), nil
	})
	if err == nil {
		return path, changed, nil
	}
	fix := "name another folder with --dir"
	if errors.Is(err, errEdited) {
		fix = "keep your copy, or replace it by adding --force"
	}
	return path, false, fault.New(fault.InvalidInput, "%s was left as it is: %w", path, err).WithFix("%s", fix)
}

const stampStart = "\n<!-- awa skills add "

// stamped ends a skill with its digest, by which a later awa knows that
// nobody has edited it.
func stamped(body string) string {
	sum := sha256.Sum256([]byte(body))
	return fmt.Sprintf("%s%s%x -->\n", body, stampStart, sum[:8])
}
