package sites

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/awa-cli/awa/dsl"
)

func load(t testing.TB, c Catalog, id string) *dsl.Recipe {
	t.Helper()
	r, err := c.Load(id)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestShippedRecipes(t *testing.T) {
	for _, id := range shippedIDs() {
		t.Run(id, func(t *testing.T) {
			r := load(t, Catalog{}, id)
			if r.ID != id {
				t.Errorf("its id is %q", r.ID)
			}
			for _, s := range r.Steps {
				if s.Poll != nil && s.Poll.Until == nil {
					t.Error("it has no sign of the end")
				}
			}
			shown, err := Catalog{}.Show(id)
			if err != nil {
				t.Fatal(err)
			}
			again, err := dsl.Load(nil, dsl.File{Name: "shown", Data: []byte(shown)})
			if err != nil || !reflect.DeepEqual(again.Selectors, r.Selectors) || len(again.Gates) != len(r.Gates) {
				t.Errorf("it is shown as another recipe: %v", err)
			}
		})
	}
}

func TestAutoSitesCanAskAndGiveTheirEvidence(t *testing.T) {
	if Auto()[0] != Default {
		t.Errorf("Auto() = %v", Auto())
	}
	for _, id := range Auto() {
		if r := load(t, Catalog{}, id); !r.CanAsk() || r.Evidence.Date == "" || r.Evidence.Basis == "" || len(r.Streams) == 0 {
			t.Errorf("%s lacks steps, evidence or a stream", id)
		}
	}
}

func TestConversationAddresses(t *testing.T) {
	const uuid = "0123abcd-0123-4567-89ab-0123456789ab"
	for _, id := range Auto() {
		c, chat := load(t, Catalog{}, id).Conversation, uuid
		switch id {
		case "gemini", "doubao":
			chat = "0123456789012345"
		}
		if got := c.ID.Regexp().FindStringSubmatch(c.URL.Expand(map[string]string{"id": chat})); len(got) < 2 || got[1] != chat {
			t.Errorf("%s reads %q from its own address", id, got)
		}
	}
	for _, provisional := range [][2]string{
		{"chatgpt", "/c/WEB:" + uuid}, {"chatgpt", "/c/local-chatgpt:" + uuid}, {"qwen", "/c/guest"},
		{"kimi", "/chat/history"}, {"doubao", "/chat/local_123"}, {"perplexity", "/search/new?q=something"},
	} {
		if load(t, Catalog{}, provisional[0]).Conversation.ID.Regexp().MatchString(provisional[1]) {
			t.Errorf("%s takes %s for a saved chat", provisional[0], provisional[1])
		}
	}
}

// Some sites put a wall or an error where the answer goes. An answer that
// only talks about one must pass.
func TestWordingTellsWallsFromAnswers(t *testing.T) {
	for _, c := range []struct {
		id   string
		name dsl.Name
		wall string
	}{
		{"perplexity", "login_reply", "Sign up and repeat your request."},
		{"gemini", "error_reply", "I encountered an error doing what you asked. Could you try again?"},
		{"gemini", "limit_in_reply", "You've reached your limit for today."},
		{"deepseek", "withdrawn", "Sorry, that's beyond my current scope. Let’s talk about something else."},
	} {
		matches := func(s string) bool {
			return slices.ContainsFunc(load(t, Catalog{}, c.id).Selectors[c.name], func(f dsl.Selector) bool {
				return !strings.Contains(string(f.CSS), "alert") && f.Text.Regexp().MatchString(s)
			})
		}
		if !matches(c.wall) || matches("The site says: "+c.wall) || matches(c.wall+" That message means that the service refused.") {
			t.Errorf("%s: %s does not match just the wall", c.id, c.name)
		}
	}
}

// A YAML block is a whole recipe if it has a version, and an override if it has a shipped id.
func TestRecipesInTheDocsLoad(t *testing.T) {
	pages, _ := filepath.Glob("../docs/*.md")
	top, _ := filepath.Glob("../*.md")
	blocks, loaded := regexp.MustCompile("(?ms)^( *)```ya?ml\n(.*?)^ *```"), 0
	for _, page := range append(pages, top...) {
		data, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range blocks.FindAllSubmatchIndex(data, -1) {
			// Leading blank lines make a mistake's line that of the page.
			content := strings.Repeat("\n", strings.Count(string(data[:m[4]]), "\n")) + string(data[m[4]:m[5]])
			content = strings.ReplaceAll(content, "\n"+string(data[m[2]:m[3]]), "\n")
			f := dsl.File{Name: page, Data: []byte(content)}
			if !strings.Contains(content, "\nrecipe:") && shippedFiles(f.ID()) == nil {
				continue
			}
			loaded++
			if _, err := (Catalog{}).LoadWith(f.ID(), f); err != nil {
				t.Error(err)
			}
		}
	}
	if loaded < 3 {
		t.Errorf("found only %d recipes", loaded)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, id := range []string{"duckai", "chatgpt"} {
		b.Run(id, func(b *testing.B) {
			for b.Loop() {
				load(b, Catalog{}, id)
			}
		})
	}
}
