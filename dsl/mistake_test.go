package dsl

import (
	"fmt"
	"strings"
	"testing"
)

// Each case is an override of the example with exactly one mistake. The §
// marks where it must be reported.
func TestMistakes(t *testing.T) {
	const action = "actions:\n  a:\n    about: x\n    args: {n: {type: int}, s: {}, f: {type: file}}\n    steps:\n      - "
	gate := func(when string) string { return "gates: {fail: site_error, when: '" + when + "'}" }
	for content, want := range map[string]string{
		// YAML's traps.
		"selectors:\n  x:\n    -§ #prompt":           "'#prompt'",
		"selectors:\n  x:§ #prompt":                  "'#prompt'",
		"selectors:\n  x: §div #prompt":              "'div #prompt'",
		"selectors:\n  x: [§#a, b]\nname: x":         "unquoted #",
		"selectors:\n  x: §[contenteditable]":        "'[contenteditable]'",
		"selectors:\n  send: §[data-testid=go]":      "'[data-testid=go]'",
		"selectors:\n  x:\n    - §[role]":            "single quotes",
		"selectors:\n  x: §[]":                       "empty list",
		"gates:\n  - when: §!ask.sent\n    press: a": "YAML tag",
		"gates:\n  - when: §! true\n    press: a":    "YAML tag",
		"name: §&a x":                                "anchors",
		"login: none\nname: §*a":                     "unquoted *",
		"selectors:\n  §<<: {x: a}":                  "merge keys",
		"name: a\n§name: b":                          "also on line 1",
		"§[a]: b":                                    "must be a word",
		"name: a\n§---\nname: b":                     "second YAML document",
		"selectors:\n§\tx: a":                        "not tabs",
		"§- a":                                       "not a list",
		"§# nothing":                                 "empty",
		"§\x00\x01":                                  "binary",
		"§" + strings.Repeat("#", MaxFileSize+1):     "over the limit",

		// Keys and values.
		"§nmae: x":                                    `did you mean "name"`,
		"recipe: §2\nnew_key: x":                      "update awa",
		"max_prompt: §1.9":                            "whole number",
		"max_prompt: §-1":                             "whole number",
		"login: §requird":                             `did you mean "required"`,
		"name: §[a]":                                  "single value",
		"model: §yes":                                 "its keys are current",
		"use: §other":                                 "unknown part",
		"evidence: {date: §May}":                      "not a date",
		"identity: §'[data-id]'":                      "attribute name",
		"origins: §file:///etc":                       "http or https",
		"origins: §'https://{a}.example.com'":         "http or https",
		"origins: §https://me:pw@example.com":         "password",
		"selectors: {§'a b': x}":                      "cannot name",
		"selectors: {x: {§cs: a}}":                    `did you mean "css"`,
		"selectors: {x: {css: a, hidden: §y}}":        "true or false",
		"selectors: {x: §'a >'}":                      "invalid CSS",
		"selectors: {x: {css: a, text: §'(?=a)'}}":    "look-arounds",
		"markdown: {drop: §'p:has(> b)'}":             "outside the browser",
		"streams: §{done: x}":                         "one of url, socket",
		"attach: {input: send, accept: [.txt, §pdf]}": "write .pdf",
		"conversation: {id: §'/c/.+', url: 'https://chat.example.com/{id}'}": "no group",
		"conversation: {id: '(.+)', url: §'https://chat.example.com/c'}":     "no {id}",
		"temporary: {on: true, url: §'https://example.org/'}":                "list it under origins",
		"think: §{on: true}":                          `missing key "enable"`,
		"think: {on: true, enable: [§submit: send]}":  "cannot be used in enable",
		"gates: §{when: true}":                        "one of fail, click, press",
		"gates: {when: true, click: send, §press: a}": "both click and press",
		"gates: {when: true, press: §Entr}":           `did you mean "Enter"`,
		"gates: {when: true, press: a, after: §5}":    "give a unit",
		"gates: {when: true, click: §button.ok}":      "a name, not CSS",

		// Steps.
		"steps:\n  - §clik: send":                                                            `unknown step "clik"`,
		"steps: [fill: composer, submit: §sned, extract: body]":                              `did you mean "send"`,
		"steps: [{fill: composer, §press: a}, submit: send, extract: body]":                  "both fill and press",
		"steps: §[fill: composer, extract: body]":                                            "no submit",
		"steps: [submit: send, §fill: composer, extract: body]":                              "fill comes after submit",
		"steps: [fill: composer, submit: send, §submit: send, extract: body]":                "a second submit",
		"steps: [fill: composer, submit: send, extract: body, §poll: true]":                  "poll comes after extract",
		"steps: [navigate: §'https://example.org', fill: send, submit: send, extract: body]": "not one of the recipe's origins",
		action + "navigate: §https://chat.example.com/{f}":                                   `unknown placeholder "f"`,
		action + "fill: §composer":                                                           "what to type",
		action + "fill: {into: composer, arg: §f}":                                           "needs type: string",
		action + "upload: {input: send, arg: §g}":                                            `unknown argument "g"`,
		action + "collect: {rows: reply, fields: {id: a}, key: §ic}":                         `did you mean "id"`,
		action + "§extract: body":                                                            "not of an action",
		action + "wait: 'args.§m > 1'":                                                       `unknown argument "m"`,
		action + "wait: 'args.s §> 1'":                                                       "mismatched types",
		"actions: {a: {about: x, steps: {press: a}, args: {§yes: {}}}}":                      "own flags",
		"actions: {a: {about: x, steps: {press: a}, args: {n: {type: int, default: §x}}}}":   "not of type int",

		// Conditions.
		gate(`visible(§"stpo")`):                   `did you mean "stop"`,
		gate(`false && reply.has(§"finishd")`):     `did you mean "finished"`,
		gate(`title == "日本語" && text(§"x") == ""`): `unknown selector "x"`,
		gate(`§visble("stop")`):                    `did you mean "visible"`,
		gate(`request.§opne`):                      `did you mean "request.open"`,
		gate(`§visible(title)`):                    "quoted argument",
		gate(`§stop`):                              `visible("stop")`,
		gate(`§visible == visible("stop")`):        "is a function",
		gate(`$env.§visible("x")`):                 "unknown function",
		gate(`let §f = visible; f("x")`):           "cannot use this syntax",
		gate(`args.§int("n") > 0`):                 "unknown function",
		gate(`§all([1], true)`):                    "unknown name",
		gate(`1 in 1§..700`):                       "not supported",
		gate(`§count("reply")`):                    "not true or false",
		gate(`§not url contains "x"`):              "binds tightly",
		gate("request.saw(§`\\pL`)"):               "something else to a browser",
	} {
		before, _, _ := strings.Cut(content, "§")
		line := strings.Count(before, "\n") + 1
		column := len([]rune(before[strings.LastIndex(before, "\n")+1:])) + 1
		t.Run(clip(content), func(t *testing.T) {
			got := mistakesOf(t, example(t), strings.Replace(content, "§", "", 1))
			place := fmt.Sprintf("b.yaml:%d:%d: ", line, column)
			if len(got) != 1 || !strings.HasPrefix(got[0].String(), place) || !strings.Contains(got[0].String(), want) || got[0].Hint == "" {
				t.Errorf("got %q\nwant one at %swith %q and a hint", got, place, want)
			}
		})
	}
}

func TestEveryMistakeIsReportedInOrder(t *testing.T) {
	got := mistakesOf(t, `recipe: 1
id: auto
steps:
  - fill: composr
  - submit: {click: send}
  - poll: {until: 'visible("a") || visible("b")', stable: 3}
  - extract: send
selectors: {composer: textarea, send: 'a[', reply: p}
`)
	var places []string
	for _, m := range got {
		places = append(places, fmt.Sprintf("%d:%d", m.Line, m.Column))
	}
	if want := "1:1 2:5 4:11 6:28 6:44 6:59 8:12 8:39"; strings.Join(places, " ") != want {
		t.Errorf("got %q, want places %s", got, want)
	}
}

func TestHostileFilesGetAShortReport(t *testing.T) {
	for name, content := range map[string]string{
		"nesting":  "name: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000),
		"cycle":    "identity: &x [*x]",
		"many":     "steps: [" + strings.Repeat("click: \"no\\e[2J\",", 10000) + "]",
		"deep CSS": "selectors: {x: '" + strings.Repeat(":not(", 20000) + "'}",
		"long":     "gates: {fail: site_error, when: '" + strings.Repeat("(", 3000) + "'}",
		"other id": "id: other",
	} {
		got := mistakesOf(t, example(t), content)
		if report := fmt.Sprint(got); len(got) > maxMistakes || len(report) > 40_000 || strings.Contains(report, "\x1b") {
			t.Errorf("%s: %d mistakes in %d bytes", name, len(got), len(report))
		}
	}
}

func TestIDs(t *testing.T) {
	for _, id := range []string{"x", "my-chat_2", "4o", "console"} {
		if err := CheckID(id); err != nil {
			t.Error(err)
		}
	}
	for _, id := range []string{"", "auto", "nul", "com1", "../x", "a.b", "a,b", "Chat", "-x", "é", strings.Repeat("a", 65)} {
		if CheckID(id) == nil {
			t.Errorf("%q passed", id)
		}
	}
}
