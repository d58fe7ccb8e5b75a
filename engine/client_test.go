package engine_test

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/awa-cli/awa/engine"
	"github.com/awa-cli/awa/internal/store"
)

func TestRouteKeepsATaskThatAskWouldRefuse(t *testing.T) {
	client, _ := homeWith(t, nil)
	const task = "Translate this note into French:\n\nThe shop opens at nine. "
	if v := client.Route(task); v.Decision != "delegate" {
		t.Fatalf("got %+v", v)
	}
	v := client.Route(task + "ghp_" + "x7Qm2LpR9vT4nK8sW1bZ6cH3dF5gJ0aYeU2i")
	if v.Decision != "keep" || v.SuggestedProvider != "" || !strings.Contains(v.Advice, "secret") {
		t.Errorf("got %+v", v)
	}
}

func TestThePracticePageHasNoQuota(t *testing.T) {
	cfg := engine.DefaultConfig()
	cfg.StateDir, cfg.ConfigDir = t.TempDir(), t.TempDir()
	files, err := cfg.Catalog().Files("demo")
	if err != nil {
		t.Fatal(err)
	}
	if err := store.WriteFile(cfg.Catalog().UserPath("copy"), bytes.Replace(files[0].Data, []byte("id: demo"), []byte("id: copy"), 1)); err != nil {
		t.Fatal(err)
	}
	client, err := engine.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	for site, want := range map[string]int{"demo": -1, "copy": -1, "duckai": 40} {
		if u, err := client.Usage(site); err != nil || u.Remaining != want {
			t.Errorf("%s: %+v, %v", site, u, err)
		}
	}
}

func TestAskEachGivesEachSiteItsOwnJob(t *testing.T) {
	echo := func(_ context.Context, req engine.Request) (*engine.Result, error) {
		return &engine.Result{Provider: req.Site, Job: req.Job}, nil
	}
	req := engine.Request{Job: "0123abcd"}
	if got := engine.AskEach(t.Context(), echo, req, []string{"a"}); got[0].Job != req.Job {
		t.Errorf("alone: %+v", got[0])
	}
	if got := engine.AskEach(t.Context(), echo, req, []string{"a", "b"}); got[0].Provider != "a" || got[1].Provider != "b" || got[0].Job == got[1].Job {
		t.Errorf("got %+v, %+v", got[0], got[1])
	}
}
