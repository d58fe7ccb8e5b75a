package conformance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// labels holds the interface's words in English, German and Chinese.
var labels = [][3]string{
	{"Send", "Senden", "发送"}, {"Send message", "Nachricht senden", "发送消息"}, {"Send prompt", "Aufforderung senden", "发送提示"},
	{"Submit", "Absenden", "提交"}, {"Stop", "Anhalten", "停止"}, {"Stop generating", "Generierung anhalten", "停止生成"},
	{"Stop response", "Antwort anhalten", "停止回答"}, {"Stop response (Esc)", "Antwort anhalten (Esc)", "停止回答 (Esc)"},
	{"Stop streaming", "Streaming beenden", "停止流式传输"}, {"Copy", "Kopieren", "复制"}, {"Copy response", "Antwort kopieren", "复制回复"},
	{"Copy Response", "Antwort kopieren", "复制回复"}, {"Copy to clipboard", "In die Zwischenablage kopieren", "复制到剪贴板"},
	{"Regenerate response", "Antwort neu generieren", "重新生成回复"}, {"Rewrite", "Umschreiben", "重写"},
	{"Rewrite Thread", "Thread umschreiben", "重写"}, {"Like", "Gefällt mir", "喜欢"},
	{"Turn on temporary chat", "Temporären Chat aktivieren", "开启临时聊天"}, {"Turn off temporary chat", "Temporären Chat deaktivieren", "关闭临时聊天"},
	{"Temporary chat", "Temporärer Chat", "临时对话"}, {"You said", "Du hast gesagt", "你说"}, {"You said:", "Du hast gesagt:", "你说："},
}

func translated(language int) func(*trial) {
	var pairs []string
	for _, label := range labels {
		pairs = append(pairs, label[0], label[language])
	}
	return func(c *trial) {
		c.rewrite = standin.Relabel(pairs...)
		c.reply(standin.Say(firstHalf), standin.Pause(300*time.Millisecond), standin.Say(secondHalf))
		c.wantAnswer(bothHalves)
	}
}

// wantStale expects selectors_stale for one of the names, with the page kept for repair.
func wantStale(t *testing.T, out *rig.Output, sent string, names ...string) {
	t.Helper()
	out.WantError("selectors_stale", sent)
	found := false
	for _, name := range names {
		found = found || strings.Contains(out.Error, name)
	}
	if !found {
		t.Errorf("want one of %q named\n%s", names, out)
	}
	for _, file := range []string{"screenshot.png", "page.html", "summary.json"} {
		if info, err := os.Stat(filepath.Join(out.Meta.Artifacts, file)); err != nil || info.Size() == 0 {
			t.Errorf("want the artifact %s: %v", file, err)
		}
	}
}

var redesignBehaviours = []behaviour{
	{name: "interface in German", core: true, run: translated(1)},
	{name: "interface in Chinese", run: translated(2)},
	{name: "search box beside the composer", run: func(c *trial) {
		c.page.Sidebar = `<textarea placeholder="Search chats"></textarea><div contenteditable="true">Title</div><button aria-label="Send feedback" x-on="decoy">Send</button>`
		c.wantRoundTrip()
	}},
	{name: "first fallback is stale", fits: named("example", "duckai"), run: func(c *trial) {
		c.rewrite = strings.NewReplacer(`name="prompt"`, `name="q"`, `name="user-prompt"`, `name="q"`).Replace
		c.wantRoundTrip()
	}},
	{name: "classes of the turns are renamed", fits: named("example"), run: func(c *trial) {
		c.rewrite = standin.RenameClasses(1)
		wantStale(c.T, c.ask(), "yes|unknown", "user_turn", "reply")
		c.wantSentOnce()
	}},
	{name: "finished mark is renamed", fits: named("example"), run: func(c *trial) {
		c.rewrite = strings.NewReplacer(`class="copy"`, `class="duplicate"`).Replace
		wantStale(c.T, c.ask(), "yes", "finished")
		c.wantSentOnce()
	}},
	{name: "slow network is not a stale selector", fits: named("example"), run: func(c *trial) {
		c.page.NetworkDelay = 13 * time.Second
		c.wantRoundTrip()
	}},
}

func TestOverrideMendsAStaleComposer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("duckai")
	site.Rewrite(strings.NewReplacer(`<textarea name="user-prompt"`, `</div></form><textarea id="ask"`, `<input type="file"`, `<form><div data-testid="duckai-chat-input"><input type="file"`).Replace)
	prompt := rig.Prompt()
	wantStale(t, r.Ask(site, prompt), "no", "composer")

	r.Write("sites/duckai.yaml", "recipe: 1\nid: duckai\nselectors:\n  composer: ['#ask']\n")
	r.Ask(site, prompt).WantAnswer(standin.DefaultAnswer(prompt))
	site.Only(t)
}
