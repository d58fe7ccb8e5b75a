package agents

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/awa-cli/awa/internal/fault"
)

func TestSkillCoversEveryErrorCode(t *testing.T) {
	for _, code := range fault.Codes() {
		if !strings.Contains(Skill, "`"+string(code)+"`") {
			t.Errorf("the skill does not say what to do on %s", code)
		}
	}
	var front struct{ Name, Description string }
	if err := yaml.Unmarshal([]byte(strings.Split(Skill, "---\n")[1]), &front); err != nil {
		t.Fatal(err)
	}
	if front.Name != "awa" || front.Description == "" || len(front.Description) > 1024 {
		t.Errorf("front matter: %+v", front)
	}
}

func TestAddSkillKeepsEdits(t *testing.T) {
	root := t.TempDir()
	path, changed, err := AddSkill(root, false)
	if err != nil || !changed || !strings.HasPrefix(read(t, path), Skill) {
		t.Fatalf("first run: changed %v, error %v", changed, err)
	}
	installed := read(t, path)
	for name, tc := range map[string]struct {
		before         string
		force, refused bool
	}{
		"the same":          {before: installed},
		"an older version":  {before: stamped("older\n")},
		"edited":            {before: "mine\n" + installed, refused: true},
		"added to":          {before: installed + "mine\n", refused: true},
		"edited and forced": {before: "mine\n", force: true},
	} {
		write(t, path, tc.before)
		want := installed
		if tc.refused {
			want = tc.before
		}
		_, changed, err := AddSkill(root, tc.force)
		if (err != nil) != tc.refused || changed != (want != tc.before) || read(t, path) != want {
			t.Errorf("%s: changed %v, error %v", name, changed, err)
		}
	}
}
