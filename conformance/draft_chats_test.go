package conformance

import (
	"bufio"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
)

// draftAndAsk drafts a recipe, and asks through it, unedited, for an answer unlike the probe's.
func draftAndAsk(t *testing.T, r *rig.Rig, id, address, completion string) {
	t.Helper()
	out := r.Run("site", "new", id, address).WantSuccess()
	t.Logf("%v ms, %v probes\n%s", out.Get("elapsedMs"), out.Get("probes"), out.Get("recipe"))
	if out.Get("completion") != completion || (out.Get("notes") != nil) != (completion == "stability") {
		t.Errorf("want completion by %s, and a note only without a signal\n%s", completion, out)
	}
	draftWantWhole(t, r.Run("ask", "--site", id, draftQuestion), "")
}

func TestDraftChats(t *testing.T) {
	t.Parallel()
	pages := map[string]string{
		"deep-chat": "deep-chat.js", "quikchat": "quikchat.js",
		"plain-side": "plain.js?by=side&widget&echo",
	}
	shared := rig.New(t)
	if wholeMatrix {
		draftInstallMore(t)
		maps.Copy(pages, map[string]string{
			"nlux": "nlux.js", "n8n": "more/n8n.js", "chatscope": "more/chatscope.jsx", "chatui": "more/chatui.jsx",
			"chatbotify": "more/chatbotify.jsx", "assistant-ui": "more/assistant-ui.jsx",
			"plain-socket": "plain.js?by=socket&frame", "plain-none": "plain.js?by=none",
		})
	}
	draftEach(t, slices.Sorted(maps.Keys(pages)), func(t *testing.T, name string) {
		r := shared.With(t)
		chat := draftServe(t, r, name, pages[name])
		completion, prompts := "signal", int32(3)
		if name == "plain-none" {
			completion, prompts = "stability", 0
		}
		draftAndAsk(t, r, name, chat.address, completion)
		if chat.prompts.Load() != prompts || chat.pressed.Load() > 0 {
			t.Errorf("the backend had %d prompts, want %d; %d other controls were pressed", chat.prompts.Load(), prompts, chat.pressed.Load())
		}
	})
}

func TestDraftGradio(t *testing.T) {
	t.Parallel()
	python := os.Getenv("AWA_TEST_GRADIO")
	if python == "" {
		t.Skip("set AWA_TEST_GRADIO to a Python that has gradio")
	}
	script, _ := json.Marshal(draftScript)
	server := exec.CommandContext(t.Context(), python, "testdata/chats/more/gradio_chat.py", string(script))
	server.Env = append(os.Environ(), "GRADIO_ANALYTICS_ENABLED=False", "HF_HUB_OFFLINE=1", "HF_HUB_DISABLE_TELEMETRY=1", "GRADIO_TEMP_DIR="+t.TempDir())
	_, _ = server.StdinPipe() // it serves for as long as this is open
	printed, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		t.Fatalf("gradio did not start: %v", err)
	}
	draftAndAsk(t, rig.New(t), "gradio", strings.TrimSpace(address), "signal")
}
