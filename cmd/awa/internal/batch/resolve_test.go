package batch

import (
	"slices"
	"testing"

	"github.com/awa-cli/awa/engine"
)

func TestAFollowUpIsLeftToFindItsOwnSite(t *testing.T) {
	t.Setenv("AWA_HOME", t.TempDir())
	o := Options{Config: engine.DefaultConfig()}
	o.Config.Site = "duckai"
	items, err := Parse("f", `plain
{"prompt": "a", "resume": "trip"}
{"prompt": "b", "reuse": true}
{"prompt": "c", "resume": "trip", "site": "demo"}`, engine.Request{})
	if err == nil {
		err = Resolve(t.Context(), "f", items, o.Config)
	}
	if err != nil {
		t.Fatal(err)
	}
	var sites []string
	for _, item := range items {
		sites = append(sites, item.Request.Site)
	}
	if want := []string{o.Config.Site, "", "", "demo"}; !slices.Equal(sites, want) {
		t.Errorf("got the sites %q, want %q", sites, want)
	}

	// Records name such a line by the configured site.
	key := keys(o, items)[1]
	if items[1].Request.Site = o.Config.Site; keys(o, items)[1] != key {
		t.Error("the line would be sent again")
	}
}
