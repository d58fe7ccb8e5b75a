package guard

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/width"
)

const (
	longestReset = 7 * day // some limits are weekly; a longer pause is likelier a misreading
	noticeBytes  = 4096    // a notice is short
)

// ResetIn reads from a site's notice how long its limit lasts: a span ("in 3
// hours", "16h 20m before…"), a time of day, in now's zone unless it names
// one, or a date. It knows English, French, German, Spanish and Chinese. The
// result is at most a week, and 0 if the notice names no time; the length of
// the limit's window ("40 messages every 3 hours") is not one.
func ResetIn(siteWords string, now time.Time) time.Duration {
	words := strings.ToLower(width.Fold.String(siteWords[:min(len(siteWords), noticeBytes)]))
	words = strings.Join(strings.Fields(strings.ReplaceAll(words, "’", "'")), " ")
	d := spanIn(words)
	if d <= 0 {
		d = timeIn(words, now)
	}
	return min(max(d, 0), longestReset)
}

type spanPatterns struct{ part, joint, before, window, after, countdown *regexp.Regexp }

var spans = sync.OnceValue(func() spanPatterns {
	const (
		about = `(?:(?:about|around|approx\w*\.?|roughly|another|under|less than|up to|at least|environ|moins d[e']|etwa|ca\.|ungefähr|unos|unas|aproximadamente|大约|约|~) ?)?`
		cue   = `(?:\b(?:in|after|wait|resets?|remaining|left|dans|après|patienter|patientez|attendre|attendez|nach|noch|warte|warten sie|en|dentro de|espera|espere)|` +
			`\b(?:wait|paused|suspended|blocked|locked|muted|banned|restricted|unavailable|limited) for(?: the next)?|等待|等候|等|剩余|还有|还需|还剩|禁言|倒计时):? ?`
	)
	return spanPatterns{
		part: regexp.MustCompile(`(\d+(?:[.,]\d+)?|\b(?:half an?|an?|one|two|three|four|five|six|ten|twelve|fifteen|twenty|thirty|une?|una|deux|trois|eine[rm]?|zwei|drei) |[半一两二三四五六七八九十]+) ?(?:more |个)?(?:` +
			`(weeks?|semaines?|wochen?|semanas?|周|星期)|(days?|jours?|tag(?:en?)?|días?|[dj天])|(hours?|hrs?|heures?|stunden?|std|horas?|小[时時]|h)|` +
			`(minut(?:es|en|os|e|o)|mins?|分[钟鐘]?|m)|(seconde?s?|sekunden?|segundos?|secs?|sek|秒[钟鐘]?|s))`),
		joint:     regexp.MustCompile(`^[ ,.:]*(?:and|et|und|y|零)? ?$`),
		before:    regexp.MustCompile(cue + about + `$`),
		window:    regexp.MustCompile(`\b(?:requests|messages|prompts|questions|queries|attempts|times|anfragen|nachrichten|mensajes) (?:in|en) $`),
		after:     regexp.MustCompile(`^\.? ?(?:before|until|till|left|remaining|later|to go|avant|restant|warten|verbleib|bis|[之以]?[后後])`),
		countdown: regexp.MustCompile(`(?:\b(?:in|dans|en|wait)|剩余|倒计时):? ?(\d+):(\d\d)(?::(\d\d))?`),
	}
})

// spanIn returns the first span that the words around it mark as a wait.
func spanIn(words string) time.Duration {
	p := spans()
	parts := p.part.FindAllStringSubmatchIndex(words, -1)
	for i := 0; i < len(parts); {
		var total time.Duration
		start, end := parts[i][0], parts[i][0]
		for previous := 2 * longestReset; i < len(parts) && p.joint.MatchString(words[end:parts[i][0]]); i++ {
			m := parts[i]
			unit := unitOf(m)
			if unit >= previous {
				break
			}
			end, previous = m[1], unit
			if end == len(words) || words[end] < 'a' || words[end] > 'z' { // not the m of "5 messages"
				total += time.Duration(min(number(words[m[2]:m[3]])*float64(unit), float64(longestReset)))
			}
			if minutes, ok := bareMinutes(words[end:]); ok && words[end-1] == 'h' && (i+1 == len(parts) || parts[i+1][0] != end) {
				total, end = total+minutes, end+2
			}
		}
		lead := words[max(start-60, 0):start]
		frenchClock := strings.HasSuffix(lead, "après ") && strings.Contains(words[start:end], "h") && !strings.Contains(words[start:end], "heure")
		if total > 0 && !frenchClock && (p.before.MatchString(lead) && !p.window.MatchString(lead) || p.after.MatchString(words[end:])) {
			return total
		}
	}
	if m := p.countdown.FindStringSubmatch(words); m != nil {
		// Two fields are read as minutes and seconds, the shorter mistake.
		seconds := number(m[1])*60 + number(m[2])
		if m[3] != "" {
			seconds = seconds*60 + number(m[3])
		}
		return time.Duration(min(seconds, longestReset.Seconds())) * time.Second
	}
	return 0
}

// bareMinutes reads the 30 of "2h30".
func bareMinutes(rest string) (time.Duration, bool) {
	n, err := strconv.ParseUint(rest[:min(len(rest), 2)], 10, 6)
	return time.Duration(n) * time.Minute, err == nil && len(rest) >= 2
}

func unitOf(match []int) time.Duration {
	for i, unit := range []time.Duration{7 * day, day, time.Hour, time.Minute} {
		if match[4+2*i] >= 0 {
			return unit
		}
	}
	return time.Second
}

// number reads digits, or a small number in words; anything else is 0.
func number(s string) float64 {
	s = strings.TrimSpace(s)
	if n, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64); err == nil {
		return n
	}
	if tens, ones, ok := strings.Cut(s, "十"); ok {
		return max(number(tens), 1)*10 + number(ones)
	}
	for n, names := range map[float64]string{
		0.5: "half a|half an|半", 1: "a|an|one|un|une|una|eine|einer|einem|一", 2: "two|deux|zwei|两|二", 3: "three|trois|drei|三",
		4: "four|四", 5: "five|五", 6: "six|六", 7: "七", 8: "八", 9: "九", 10: "ten", 12: "twelve", 15: "fifteen", 20: "twenty", 30: "thirty",
	} {
		if strings.Contains("|"+names+"|", "|"+s+"|") {
			return n
		}
	}
	return 0
}
