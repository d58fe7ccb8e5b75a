// Package route judges whether a task can go to a web AI or should stay with
// the agent that has the repository and the tools.
package route

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// The values of Verdict.Decision.
const (
	Delegate = "delegate"
	Keep     = "keep"
)

// A Verdict is the judgement of one task.
type Verdict struct {
	Task              string   `json:"task"`
	Decision          string   `json:"decision"`
	Confidence        float64  `json:"confidence"` // 0.5 to 1: how far Score is from the line; not a probability
	Score             int      `json:"score"`      // the sum of the rules' weights; above 0 delegates
	TaskType          string   `json:"taskType"`
	SuggestedProvider string   `json:"suggestedProvider"` // left for the caller, which knows the sites
	Advice            string   `json:"advice"`
	Reasons           []string `json:"reasons"`
}

const (
	// baseScore is low enough that no amount of material delegates a task
	// that no rule knows.
	baseScore = -3

	largeChars = 2_000
	hugeChars  = 20_000
)

// Judge returns the verdict on a task in English or Chinese. It reads the
// instruction, not the material that comes with it. A task is delegated only
// if it asks for text work, on a text, and for nothing else: one reason to
// keep it outweighs every reason to delegate it.
// Judge is deterministic and linear in the task's length.
func Judge(task string) Verdict {
	book := rulebook()
	parts := book.split(task)
	v := Verdict{Task: task, Decision: Keep, Score: baseScore}
	light, heavy := book.match(parts)
	matched := slices.Concat(heavy, light)
	if len(matched) == 0 {
		v.TaskType, v.Advice = "unknown", "Do it yourself, or restate it as one piece of text work, such as a summary or a translation. "+
			"A plain question, or a second opinion, can be asked without a verdict."
		v.Reasons = []string{"it is no kind of text work that awa knows"}
	} else {
		v.TaskType = matched[0].name
	}
	for _, r := range matched {
		if !slices.Contains(v.Reasons, r.reason) {
			v.Reasons = append(v.Reasons, r.reason)
		}
	}
	if len(light) > 0 {
		v.Score += light[0].weight
	}
	weight, reason := payload(parts, utf8.RuneCountInString(task))
	if v.Score += weight; weight > 0 {
		v.Reasons = append(v.Reasons, reason)
	}
	for _, r := range heavy {
		v.Score = min(v.Score+r.weight, -1)
		v.Advice = "Do it yourself: " + heavy[0].reason + "."
	}
	if len(heavy) > 0 && len(light) > 0 {
		v.Advice += " Its text work alone could go to a web AI, with the text pasted in."
	}
	if v.Score > 0 {
		v.Decision, v.Advice = Delegate, "Ask the suggested site, and check the answer before you use it."
		if !parts.material {
			v.Advice = "Ask the suggested site, and include any text that the task needs: the site sees nothing else."
		}
	}
	v.Confidence = float64(min(50+7*max(v.Score, -v.Score), 99)) / 100
	if len(matched) == 0 {
		v.Confidence = 0.5
	}
	return v
}

// Barred returns the verdict overruled by a reason that the rules cannot see.
func (v Verdict) Barred(reason string) Verdict {
	v.Decision, v.Score, v.Confidence = Keep, -1, 0.99
	v.Advice, v.Reasons = "Do it yourself: "+reason+".", append([]string{reason}, v.Reasons...)
	return v
}

func payload(p parts, chars int) (weight int, reason string) {
	switch {
	case chars >= hugeChars:
		return 3, fmt.Sprintf("its %d characters would take much of your context", chars)
	case chars >= largeChars:
		return 2, fmt.Sprintf("its %d characters are worth handing over", chars)
	case p.material:
		return 1, "it brings its own material"
	default:
		return 0, ""
	}
}

// match returns the rules that speak for delegating, and those against.
func (b *book) match(p parts) (light, heavy []*rule) {
	inHand := p.material || b.says("in-hand", p)
	for _, r := range b.rules {
		var applies bool
		switch {
		case r.has("unless-pasted") && p.material, r.has("unless-in-hand") && inHand, r.has("if-code") && !p.code:
		case r.has("if-text-work") && len(light) == 0, r.has("fallback") && len(light) > 0:
		case r.has("otherwise"):
			applies = len(heavy) == 0 && !light[0].has("needs-no-text") && !b.namesText(p)
		default:
			applies = slices.ContainsFunc(p.instruction, func(s sentence) bool {
				// A text about debugging asks for no debugging.
				if r.has("not-topic") {
					s.text = s.head
				}
				return r.matches(s)
			})
		}
		if applies && r.weight > 0 {
			light = append(light, r)
		} else if applies {
			heavy = append(heavy, r)
		}
	}
	return light, heavy
}

func (b *book) says(cue string, p parts) bool {
	return slices.ContainsFunc(p.instruction, b.cues[cue].matches)
}

// namesText reports whether the work's object is a text, or is left unsaid as
// in "translate into French".
func (b *book) namesText(p parts) bool {
	return b.says("named", p) ||
		!slices.ContainsFunc(p.instruction, func(s sentence) bool { return !s.consistsOf(b.classes["@plain"]) })
}
