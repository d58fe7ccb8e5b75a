package conformance

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/sites"
)

// onEachSite runs a test on the stand-ins whose recipe and markup have an
// ability: all of them with AWA_TEST_FULL, otherwise the few.
func onEachSite(t *testing.T, has func(*dsl.Recipe, *standin.Markup) bool, few []string, test func(*testing.T, *rig.Rig, *standin.Site)) {
	t.Helper()
	t.Parallel()
	ran := 0
	for _, name := range standin.Names() {
		markup := standin.Lookup(name)
		recipe, err := sites.Catalog{}.Load(markup.Recipe)
		if err != nil || !has(recipe, markup) || !wholeMatrix && !slices.Contains(few, name) {
			continue
		}
		ran++
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, site := rig.Shared(t, name)
			test(t, r, site)
		})
	}
	if ran == 0 {
		t.Fatal("no stand-in has the ability")
	}
}

// askAndCheck expects the stand-in's usual answer, and returns the prompt as the site received it.
func askAndCheck(t *testing.T, r *rig.Rig, site *standin.Site, flags ...string) (*rig.Output, standin.Prompt) {
	t.Helper()
	prompt, before := rig.Prompt(), len(site.Prompts())
	out := r.Ask(site, prompt, flags...).WantAnswer(standin.DefaultAnswer(prompt))
	got := site.Prompts()
	if len(got) != before+1 || got[before].Text != prompt {
		t.Fatalf("the site received %+v, want one more prompt, %q", got, prompt)
	}
	return out, got[before]
}

func wantRefusal(t *testing.T, r *rig.Rig, site *standin.Site, code string, flags ...string) *rig.Output {
	t.Helper()
	before := len(site.Prompts())
	out := r.Ask(site, rig.Prompt(), flags...).WantError(code, "no")
	if got := site.Prompts(); len(got) != before {
		t.Fatalf("the site received %+v", got[before:])
	}
	return out
}

func hasTemporary(r *dsl.Recipe, m *standin.Markup) bool {
	return r.Temporary != nil && !m.Quirks.Guest
}

func hasHistory(r *dsl.Recipe, m *standin.Markup) bool {
	return r.Conversation != nil && m.Chat != "" && !m.Quirks.Guest
}

func TestChatIsTemporaryUnlessSaved(t *testing.T) {
	onEachSite(t, hasTemporary, []string{"chatgpt", "gemini", "mistral", "qwen"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		if out, got := askAndCheck(t, r, site); !got.Temporary || out.Meta.Conversation != "temporary" {
			t.Errorf("by default: temporary on the site = %v, meta.conversation = %q", got.Temporary, out.Meta.Conversation)
		}
		if out, got := askAndCheck(t, r, site, "--saved"); got.Temporary || out.Meta.Conversation != "saved" {
			t.Errorf("--saved: temporary on the site = %v, meta.conversation = %q", got.Temporary, out.Meta.Conversation)
		}
	})
}

func TestNothingIsSentWhenTemporaryModeIsNotConfirmed(t *testing.T) {
	onEachSite(t, hasTemporary, []string{"chatgpt", "claude", "gemini"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		site.Stage(standin.Page{DropTemporary: true})
		wantRefusal(t, r, site, "session_mode_unknown")
	})
}

func TestWithoutTemporaryModeTheChatIsNew(t *testing.T) {
	lacks := func(r *dsl.Recipe, m *standin.Markup) bool { return !hasTemporary(r, m) }
	onEachSite(t, lacks, []string{"chatgpt-guest", "duckai"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		if out, _ := askAndCheck(t, r, site); out.Meta.Conversation != "new" {
			t.Errorf("meta.conversation = %q, want new", out.Meta.Conversation)
		}
		wantRefusal(t, r, site, "session_mode_unknown", "--temporary")
	})
}

func TestSavedChatIsResumedUnderItsLastingID(t *testing.T) {
	onEachSite(t, hasHistory, []string{"chatgpt", "duckai", "gemini", "mistral"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		site.Stage(standin.Page{IDDelay: 700 * time.Millisecond, HistoryDelay: 500 * time.Millisecond})
		name := rig.Prompt()
		saved, first := askAndCheck(t, r, site, "--saved", "--name", name)
		if saved.Meta.ConversationID != first.Conversation {
			t.Fatalf("stored the id %q, and the site's is %q", saved.Meta.ConversationID, first.Conversation)
		}
		if _, second := askAndCheck(t, r, site, "--resume", name); second.Conversation != first.Conversation || second.Earlier != 1 {
			t.Errorf("the follow-up went to %q after %d exchanges, want %q after 1", second.Conversation, second.Earlier, first.Conversation)
		}
	})
}

func TestDeletedChatIsAMismatch(t *testing.T) {
	onEachSite(t, hasHistory, []string{"chatgpt", "duckai"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		id := site.AddChat(standin.Exchange{Prompt: "Earlier", Answer: "Old"})
		site.DeleteChat(id)
		wantRefusal(t, r, site, "conversation_mismatch", "--resume", id)
	})
}

func TestSamePromptInALongChatGetsItsOwnAnswer(t *testing.T) {
	onEachSite(t, hasHistory, []string{"deepseek", "claude", "perplexity"}, func(t *testing.T, r *rig.Rig, site *standin.Site) {
		id := site.AddChat(slices.Repeat([]standin.Exchange{{Prompt: "Go on", Answer: "An old part."}}, 6)...)
		site.Stage(standin.Page{KeepTurns: 2, HistoryDelay: 400 * time.Millisecond, TurnDelay: 600 * time.Millisecond})
		site.Answer(standin.Say("The new part."))
		r.Ask(site, "Go on", "--resume", id).WantAnswer("The new part.")
		site.Only(t)
	})
}

func TestConversationsOutliveTheBrowser(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Spare())
	site := r.Site("qwen")
	_, first := askAndCheck(t, r, site, "--saved", "--name", "tides")
	r.Run("browser", "stop").WantSuccess()

	// The name finds the site. Identical words are still two messages, which take turns.
	site.AnswerWith(func(p standin.Prompt) []standin.Beat {
		return []standin.Beat{standin.Type("Reply "+strings.Repeat("I", p.Earlier), 2, 200*time.Millisecond)}
	})
	a, b := r.Command("ask", "--resume", "tides", "More").Start(), r.Command("ask", "--resume", "tides", "More").Start()
	answers := []string{a.Wait().WantSuccess().Answer, b.Wait().WantSuccess().Answer}
	if slices.Sort(answers); !slices.Equal(answers, []string{"Reply I", "Reply II"}) || len(site.Chat(first.Conversation)) != 3 {
		t.Errorf("answers %q, history %+v", answers, site.Chat(first.Conversation))
	}

	if listed := r.Run("conversations").WantSuccess(); listed.Get("conversations.0.name") != "tides" || listed.Get("conversations.0.id") != first.Conversation {
		t.Errorf("listed: %s", listed)
	}
	r.Run("conversations", "forget", "tides").WantSuccess()
	wantRefusal(t, r, site, "conversation_mismatch", "--resume", "tides")
}

func TestKeptWindowIsReused(t *testing.T) {
	t.Parallel()
	r := rig.New(t, rig.Spare())
	site := r.Site("chatgpt-classic")
	askAndCheck(t, r, site) // leaves a spare page, which is blank
	wantRefusal(t, r, site, "conversation_mismatch", "--reuse")

	site.Answer(standin.Say("4"))
	r.Ask(site, "2+2", "--keep").WantAnswer("4")
	for range 2 {
		if out := r.Ask(site, "2+2", "--reuse").WantAnswer("4"); out.Meta.Cached || out.Meta.Conversation != "continued" {
			t.Errorf("reused: %s", out)
		}
	}
	if got := site.Prompts(); len(got) != 4 || got[3].Earlier != 2 || !got[3].Temporary {
		t.Errorf("the site received %+v", got)
	}
	r.Run("browser", "stop").WantSuccess()
	wantRefusal(t, r, site, "conversation_mismatch", "--reuse")
}

func TestCacheKeyCoversWhatShapesAnAnswer(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	site := r.Site("deepseek")
	t.Cleanup(func() { r.Run("browser", "stop", "--profile", "other") })
	file := r.Write("notes.txt", "one")
	ask := func(cached bool, flags ...string) {
		t.Helper()
		before := len(site.Prompts())
		if out := r.Ask(site, "Hello", flags...).WantSuccess(); out.Meta.Cached != cached || (len(site.Prompts()) == before) != cached {
			t.Errorf("%q: want cached = %v: %s", flags, cached, out)
		}
	}
	ask(false)
	ask(true)
	for _, flags := range [][]string{{"--no-cache"}, {"--think"}, {"--saved"}, {"--saved"}, {"--profile", "other"}, {"--attach", file}} {
		ask(false, flags...)
	}
	ask(true, "--attach", file)
	r.Write("notes.txt", "two")
	ask(false, "--attach", file)
}
