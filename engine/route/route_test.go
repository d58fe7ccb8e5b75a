package route

import (
	"slices"
	"strings"
	"testing"
)

func TestVerdict(t *testing.T) {
	for task, want := range map[string][2]string{
		"TL;DR: the bridge is closed":   {Delegate, "summarize"},
		"PUT THIS INTO FRENCH: hello":   {Delegate, "translate"},
		"\ufeff请翻译：\r\n运行测试":            {Delegate, "translate"},
		"Summarise `docs/intro.md`":     {Keep, "repository"},
		"Translate it, then deploy it.": {Keep, "tools"},
		"":                              {Keep, "unknown"},
	} {
		v := Judge(task)
		if [2]string{v.Decision, v.TaskType} != want || v.Task != task || v.Advice == "" || len(v.Reasons) == 0 || v.Confidence < 0.5 || v.Confidence > 1 {
			t.Errorf("%q: got %+v, want %v", task, v, want)
		}
	}
}

func TestReasonsAreDistinctAndTheMostSpecificLeads(t *testing.T) {
	for task, want := range map[string]string{"Deploy to production": "tools", "Why does my build fail?": "engineering", "Rename the variable across the repo": "repository"} {
		v := Judge(task)
		if v.TaskType != want || len(slices.Compact(slices.Sorted(slices.Values(v.Reasons)))) != len(v.Reasons) {
			t.Errorf("%q: got %s for %q, want %s", task, v.TaskType, v.Reasons, want)
		}
	}
}

func TestPatternLanguage(t *testing.T) {
	b := readBook()
	for _, c := range []struct{ pattern, hit, miss string }{
		{"note%", "my notes", "a notebook"},
		{"summar*", "Summarise", "consummar"},
		{"^ run", "please run it", "a long run"},
		{"sum ~ up", "sum it all up", "up the sum"},
		{"this + note $", "this very old note", "this is a note"},
		{"and ? it", "and zap it", "and it"},
		{"let !me", "let her know", "let me know"},
		{"-our docs", "your docs", "our docs"},
		{"in the ! + note", "in the old app", "in the old note"},
		{"翻译", "請翻譯", "翻开"},
		{"deploy", "don't wait, deploy", "don't deploy it"},
	} {
		p := b.pattern(c.pattern)
		if !p.matches(b.sentence(c.hit)) || p.matches(b.sentence(c.miss)) {
			t.Errorf("%q must match %q and not %q", c.pattern, c.hit, c.miss)
		}
	}
}

func TestPayloadAddsWeightButOutweighsNothing(t *testing.T) {
	const line = "Deploy the latest build from src/main.go and run the tests.\n"
	small, large := Judge("Summarise this:\n"+line), Judge("Summarise this:\n"+strings.Repeat(line, 5000))
	if small.Decision != Delegate || large.Score <= small.Score || large.Confidence <= small.Confidence {
		t.Errorf("scores %d and %d", small.Score, large.Score)
	}
	if v := Judge(strings.Repeat(line, 5000) + "\nTranslate the above into Dutch."); v.Decision != Delegate {
		t.Errorf("instruction last: %q", v.Reasons)
	}
	for _, lead := range []string{"Summarise this and commit it:\n", "Hmm:\n"} {
		if v := Judge(lead + strings.Repeat("Birds sing. ", 5000)); v.Decision != Keep {
			t.Errorf("%q: %q", lead, v.Reasons)
		}
	}
}

func TestRulesAreWellFormed(t *testing.T) {
	b := rulebook()
	rules := slices.Clone(b.rules)
	for _, r := range rules {
		if r.weight == 0 || r.reason == "" {
			t.Errorf("%s lacks a weight or a reason", r.name)
		}
		for _, flag := range r.flags {
			if !strings.Contains(wordsFile, "#   "+flag+" ") {
				t.Errorf("%s: unknown flag %s", r.name, flag)
			}
		}
	}
	for _, cue := range b.cues {
		rules = append(rules, cue)
	}
	for _, r := range rules {
		for _, p := range r.patterns {
			for _, s := range p.slots {
				if s.class == nil {
					continue
				}
				s.some(func(phrase string) bool {
					stem := strings.TrimRight(phrase, "*%")
					if strings.ContainsAny(stem, "*%@!~+") || !strings.ContainsAny(stem, "$<#") && b.normalise(stem) != stem {
						t.Errorf("%s: %q can never match", r.name, phrase)
					}
					return false
				})
			}
		}
	}
	for name, c := range b.classes {
		if len(c.phrases)+len(c.nested) == 0 {
			t.Errorf("%s is used but never defined", name)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, s := range []string{"Summarise: a\n\nThen save it", "```", "'a' “b", "> x\n译：。", "a.go ./ :", "\xff:\xe2"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, task string) {
		if v := Judge(task); (v.Decision == Delegate) != (v.Score > 0) || len(v.Reasons) == 0 {
			t.Errorf("%+v", v)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			readBook()
			Judge("Put this into French: the meeting has been moved to Thursday.")
		}
	})
	for name, unit := range map[string]string{"prose": "Birds sing at dawn. ", "line": "word ", "quotes": `'a “b "c" `, "chinese": "今天下雨了，"} {
		task := "Look:\n" + strings.Repeat(unit, 4<<20/len(unit))
		b.Run("4MB-"+name, func(b *testing.B) {
			for b.Loop() {
				Judge(task)
			}
		})
	}
}
