package draft

import (
	"slices"
	"strings"
)

var (
	chatWords    = words(`chat\w*|messag\w*|msg|prompt|composer|ask|question|reply|conversation|talk|say|nachricht\w*|frag\w*|mensaj\w*|mensag\w*|pregunt\w*|сообщени\S*|\S*(?:消息|提问|メッセージ|메시지)\S*`)
	searchWords  = words(`search\w*|filter|find|such\w*|recherch\w*|busca\w*|поиск|\S*(?:搜索|検索|검색)\S*`)
	personWords  = words(`e ?mail|password|passwort|user ?name|login|log in|sign in|phone|otp|newsletter|subscribe|api ?key|token|your name|nickname|coupon|url`)
	asideWords   = words(`system|instructions?|feedback|comments?|notes?|title|rename|review|contact`)
	sendWords    = words(`send|submit|senden|absenden|abschicken|envoyer|enviar|invia|verzenden|versturen|skicka|wyślij|gönder|kirim|отправить|إرسال|\S*(?:发送|發送|傳送|送信|전송|보내기)\S*|paper ?plane`)
	notSendWords = words(`clear|delete|remove|reset|cancel|close|dismiss|stop|abort|attach\w*|upload|files?|image|photo|camera|voice|mic|microphone|dictat\w*|record\w*|emoji|gif|feedback|report|share|invite|e ?mail|transcript|subscribe|upgrade|buy|pay|order|log ?(?:in|out)|sign ?(?:in|up|out)|new|menu|settings|retry|regenerate|undo|enhance|improve|expand|schedule|later|löschen|leeren|effacer|borrar|清空|清除|删除`)
	sendCaption  = pattern(`(?i)^(ask|go|reply|fragen|demander|preguntar|[➤➢➣➔➜➡→↑⬆▶►⮞⏎↵✈📤]\x{FE0F}?)$`)
	launchWords  = words(`chat\w*|messenger|assistant|launcher|conversation`)
	editorWords  = words(`chat|message|prompt|composer|input|editor|textbox|textarea|contenteditable`)
)

// findComposer returns the editor that is likeliest to be the chat's, or nil.
func findComposer(f *frame) *node {
	var best *node
	bestScore := 0.0
	for _, n := range f.nodes {
		if !n.Editor || !n.Visible || n.Tucked {
			continue
		}
		if score := composerScore(n); score > 0 && score >= bestScore {
			best, bestScore = n, score
		}
	}
	return best
}

func composerScore(n *node) float64 {
	said := n.name() + " " + n.label()
	line := n.Tag == "input"
	searches := n.closest(func(above *node) bool {
		return above.Tag == "search" || strings.HasPrefix(above.Attrs["role"], "search")
	}) != nil || searchWords.in(said)
	switch kind := n.Attrs["type"]; {
	case line && kind != "" && kind != "text", personWords.in(said+" "+spaced(n.Attrs["autocomplete"])) && !chatWords.in(n.label()), asksWho(n.within("form")):
		return 0
	case searches && !chatWords.in(n.label()) && (line || searchWords.in(n.label())):
		return 0
	}
	score := 1 + n.Width + min(n.Bottom, 1)
	if !line {
		score += 2
	}
	if chatWords.in(said) {
		score += 3
	}
	if slices.ContainsFunc(first(n.parent.upTo(nil), 6), func(above *node) bool { return chatWords.in(above.name()) }) {
		score++
	}
	if slices.ContainsFunc(controlsNear(n, 3), func(c *node) bool { return sendWords.in(c.controlName()) }) {
		score += 2
	}
	if form := n.within("form"); asideWords.in(said) || form != nil && asideWords.in(form.name()) || n.within("nav header") != nil {
		score -= 7
	}
	return score
}

// asksWho reports whether a form wants a person's details, as those for logins and letters do.
func asksWho(form *node) bool {
	return form != nil && slices.ContainsFunc(form.subtree(), func(n *node) bool {
		return n.Tag == "input" && n.Visible && slices.Contains([]string{"password", "email", "tel"}, n.Attrs["type"])
	})
}

func composerSelector(composer *node) []string {
	return search{
		targets: []*node{composer}, meaning: editorWords, content: composer, places: edges,
		rivals: filter(composer.frame.nodes, func(n *node) bool { return n.Editor && n != composer }),
		sound: func(find finder) bool {
			return slices.Equal(find(composer.frame, visible), []*node{composer})
		},
	}.best()
}

// controlsNear returns the controls in the composer's form, or within some levels of it.
func controlsNear(composer *node, levels int) []*node {
	zone := composer
	// Wrappers that hold no control do not count as levels.
	for controls := 0; zone.parent != nil && levels > 0 && zone.Tag != "form"; {
		zone = zone.parent
		if now := len(filter(zone.subtree(), (*node).isControl)); now > controls {
			controls, levels = now, levels-1
		}
	}
	controls := filter(zone.subtree(), func(n *node) bool {
		// A plain element may be a control that only its name, or its icon's, gives away.
		bare := n.Tag != "" && n.last-n.first < 8 && !n.is("svg path use g") && (sendWords.in(n.name()) || slices.ContainsFunc(n.kids, func(icon *node) bool {
			return icon.Tag == "svg" && sendWords.in(icon.name())
		})) && !slices.ContainsFunc(n.subtree(), (*node).isControl) && n.closest((*node).isButton) == nil
		return n.Visible && (n.isControl() || bare) && !n.encloses(composer) && !composer.encloses(n)
	})
	return filter(controls, func(n *node) bool {
		return !slices.ContainsFunc(controls, func(inner *node) bool { return inner != n && n.encloses(inner) && (inner.isButton() || !n.isButton()) })
	})
}

// controlName returns all that a control and its icon are called.
func (n *node) controlName() string {
	var parts []string
	for _, each := range first(n.subtree(), 12) {
		parts = append(parts, each.name(), each.label(), spaced(each.text))
	}
	return strings.Join(parts, " ")
}

// live reports whether a control takes input, also by its classes.
func (n *node) live() bool {
	return n.Enabled && !slices.ContainsFunc(strings.Fields(n.Attrs["class"]), func(class string) bool {
		return !isUtility(class) && strings.HasSuffix(strings.ToLower(class), "disabled")
	})
}

// findSend returns the one control that has good reason to be send, or nil.
// The frame empty shows the page before the composer was filled.
func findSend(composer *node, empty *frame) *node {
	form := composer.within("form")
	controls := filter(controlsNear(composer, 3), func(n *node) bool {
		own := n.within("form")
		return (own == nil || own == form) && !n.has("href") && !n.has("aria-haspopup") && !n.has("aria-pressed") && n.Attrs["type"] != "reset"
	})
	var best []*node
	bestScore := 0
	for _, n := range controls {
		score := sendScore(n, empty)
		if kind := n.Attrs["type"]; score >= 0 && form != nil && form.encloses(n) && (kind == "submit" || kind == "" && n.Tag == "button" && len(controls) == 1) {
			score += 3
		}
		// What lies further off must be called send.
		if !slices.Contains(controlsNear(composer, 2), n) && !sendWords.in(n.controlName()) {
			continue
		}
		if score > bestScore {
			best, bestScore = nil, score
		}
		if score > 0 && score == bestScore {
			best = append(best, n)
		}
	}
	best = filter(best, func(n *node) bool {
		return every(best, func(other *node) bool { return n.common(composer).depth >= other.common(composer).depth })
	})
	if len(best) != 1 {
		return nil
	}
	return best[0]
}

// sendScore weighs a control's name, and what typing did to it. It is negative for one that is something else.
func sendScore(n *node, empty *frame) int {
	caption := n.allText()
	label := strings.TrimSpace(n.label() + " " + spaced(caption))
	named := sendWords.in(n.controlName()) || sendCaption.in(caption) || sendCaption.in(n.Attrs["aria-label"])
	if notSendWords.in(label) || !named && (notSendWords.in(n.controlName()) || strings.ContainsAny(caption, "×✕✖")) || len(strings.Fields(caption)) > 3 {
		return -1
	}
	score := 0
	if named {
		score += 3
	}
	before := filter(empty.nodes, func(old *node) bool { return old.ID == n.ID })
	if len(before) == 0 {
		before = filter(empty.nodes, func(old *node) bool { return old.Tag == n.Tag && old.Visible && old.shape() == n.shape() })
	}
	switch {
	case !n.live():
	case len(before) > 0 && every(before, func(old *node) bool { return old.Visible && !old.live() }):
		score += 2
	case every(before, func(old *node) bool { return !old.Visible }) && (named || label == ""):
		score++
	case len(before) == 1 && len(strings.Fields(before[0].Attrs["class"])) > len(strings.Fields(n.Attrs["class"])):
		score++ // it has lost the class that greyed it out
	}
	return score
}

func sendSelector(send, composer *node, empty *frame) []string {
	return search{
		targets: []*node{send}, meaning: sendWords, places: edges, pressed: true,
		rivals: filter(controlsNear(composer, 2), func(n *node) bool { return n != send }),
		// Nor may it find the control that stands in send's place while the composer is empty.
		sound: func(find finder) bool {
			return slices.Equal(find(send.frame, visible), []*node{send}) && every(find(empty, visible), func(n *node) bool {
				return n.ID == send.ID || n.shape() == send.shape() || sendWords.in(n.controlName())
			})
		},
	}.best()
}

// launcherSelector finds the one floating control that is named for a chat.
func launcherSelector(f *frame) []string {
	found := filter(f.nodes, func(n *node) bool {
		if !n.Visible || !n.isControl() || n.has("href") || n.within("form") != nil {
			return false
		}
		float := n.closest(func(above *node) bool { return above.Fixed })
		return float != nil && n.depth-float.depth < 4 && launchWords.in(n.controlName()+" "+float.name()) && !notSendWords.in(n.label()+" "+spaced(n.allText()))
	})
	if found = prefer(found, (*node).isButton); len(found) != 1 {
		return nil
	}
	return search{targets: found, meaning: launchWords, places: edges, pressed: true, sound: func(find finder) bool {
		return slices.Equal(find(f, visible), found)
	}}.best()
}
