package dsl

import (
	"flag"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/awa-cli/awa/internal/fault"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

// checkLoad loads content as a recipe and as an override. Either every
// mistake has a place, or what Show prints loads in turn.
func checkLoad(t interface{ Fatalf(string, ...any) }, base, content string) {
	for _, set := range [][]File{files(content), files(base, content)} {
		shown, err := Show(testParts, set...)
		if err == nil {
			if _, err := Load(nil, files(shown)...); err != nil {
				t.Fatalf("the shown recipe does not load: %v\n%s", err, shown)
			}
			continue
		}
		mistakes, _ := fault.From(err).Details["mistakes"].([]Mistake)
		if !fault.Is(err, fault.InvalidRecipe) || len(mistakes) == 0 {
			t.Fatalf("got %v", err)
		}
		for _, m := range mistakes {
			if m.Line < 1 || m.Column < 1 || m.Hint == "" {
				t.Fatalf("no place or no hint: %v", m)
			}
		}
	}
	File{Data: []byte(content)}.ID()
}

func FuzzLoad(f *testing.F) {
	base := example(f) + extras
	for _, seed := range []string{base, override, "a: &x [*x]", "<<: [{a: b}]", "use: part\nselectors: []\ngates: x",
		`actions: {a: {about: x, args: {n: {type: int}}, steps: [wait: 'args.n in [1] ? len(url) > 0 : 1 < 2 < 3', navigate: 'https://chat.example.com/{n}']}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) { checkLoad(t, base, content) })
}

func TestLoadingNeverPanics(t *testing.T) {
	base := example(t) + extras
	scraps := rapid.SampledFrom(append(strings.Fields(`# ! & * <<: : - [ ] { } , ' " | > ? --- null ~ ( ) \ . é 1.5 use: part`), "", " ", "\n", "\n  ", "\t", "\u2028"))
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			content := rapid.SampledFrom([]string{base, override}).Draw(t, "file")
			for range rapid.IntRange(1, 3).Draw(t, "edits") {
				from := int(rapid.Uint64().Draw(t, "from") * 7919 % uint64(len(content)))
				to := min(len(content), from+rapid.IntRange(0, 12).Draw(t, "length"))
				content = content[:from] + scraps.Draw(t, "scrap") + content[to:]
			}
			checkLoad(t, base, content)
		}
	})
}
