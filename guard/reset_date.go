package guard

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

type timePatterns struct {
	cue, tomorrow, midnight, zone *regexp.Regexp
	dates, clocks                 []*regexp.Regexp
	months, weekdays              []*regexp.Regexp
}

var times = sync.OnceValue(func() timePatterns {
	const (
		months = `jan(?:uary|vier|uar)?|enero feb(?:ruary|ruar|rero)?|févr(?:ier)? mar(?:ch|s|zo)?|märz apr(?:il)?|avr(?:il)?|abril ma[yi]|mayo jun[ei]?|juin|junio ` +
			`jul[yi]?|juil(?:let)?|julio aug(?:ust)?|août|agosto sep(?:t|tember|tembre|tiembre)? o[ck]t(?:ober|obre|ubre)? nov(?:ember|embre|iembre)? d[eé][cz](?:ember|embre)?|diciembre`
		weekdays = `sunday|dimanche|sonntag|domingo|周日 monday|lundi|montag|lunes|周一 tuesday|mardi|dienstag|martes|周二 wednesday|mercredi|mittwoch|miércoles|周三 ` +
			`thursday|jeudi|donnerstag|jueves|周四 friday|vendredi|freitag|viernes|周五 saturday|samedi|samstag|sábado|周六`
		half = `(?P<half>凌晨|早上|上午|中午|下午|晚上)? ?`
	)
	month := `(?P<name>` + strings.ReplaceAll(months, " ", "|") + `)\b\.?`
	all := func(patterns ...string) (list []*regexp.Regexp) {
		for _, p := range patterns {
			list = append(list, regexp.MustCompile(p))
		}
		return list
	}
	return timePatterns{
		cue: regexp.MustCompile(`reset|again|until|till|after|back|available|renew|refresh|resume|retry|lift|expire|wait|réinitialis|réessa|jusqu|revenez|après|disponible|` +
			`zurück|erneut|wieder|\bbis\b|restablec|reinici|hasta|de nuevo|vuelve|重置|恢复|再试|重试|再来|解除|解封|刷新|至|[后後]`),
		tomorrow: regexp.MustCompile(`tomorrow|demain|\bmorgen\b|mañana|明[天日早]|次日`),
		midnight: regexp.MustCompile(`midnight|minuit|mitternacht|medianoche|午夜|零点`),
		zone:     regexp.MustCompile(`\b(?:utc|gmt)(?: ?([+-])(\d\d?):?(\d\d)?)?|\d(?:z\b|([+-])(\d\d):(\d\d))|\b([pe][sd]?t|ces?t|mes?z|jst|pacific|eastern)\b\)?(?:$|[.,;!]| time)|(北京时间)`),
		dates: all(
			`(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)t?`,
			`(?:(?P<year>20\d\d) ?年 ?)?(?P<month>\d\d?) ?月 ?(?P<day>\d\d?) ?[日号]`,
			`\b(?P<either>\d\d?)[/.](?P<other>\d\d?)[/.](?P<year>20\d\d)`,
			`\b`+month+` (?P<day>\d\d?)(?:st|nd|rd|th)?(?:,? (?P<year>20\d\d))?(?:$|[^:\d])`,
			`\b(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)? (?:de |of )?`+month+`(?:,? (?P<year>20\d\d))?`),
		clocks: all(
			`\b(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d))?)? ?(?P<half>[ap])\.? ?m\b`,
			half+`\b(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?`,
			half+`(?P<hour>\d\d?) ?[点點](?: ?(?P<minute>\d\d?|半))?`,
			`\b(?P<hour>\d\d?)(?:\.(?P<minute>\d\d))? uhr`,
			`(?:à|après|partir de) (?P<hour>\d\d?) ?h(?:eures?)? ?(?P<minute>\d\d)?`),
		months:   all(strings.Fields(months)...),
		weekdays: all(strings.Fields(weekdays)...),
	}
})

// timeIn returns the time from now to the date or time of day in words.
func timeIn(words string, now time.Time) time.Duration {
	p := times()
	if !p.cue.MatchString(words) {
		return 0
	}
	date, words := cutFirst(p.dates, words)
	clock, _ := cutFirst(p.clocks, words)
	now = now.In(zoneIn(words, now))
	hour, minute := int(number(clock["hour"])), int(number(clock["minute"]))
	switch clock["half"] {
	case "a", "凌晨", "早上", "上午":
		hour %= 12
	case "p", "中午", "下午", "晚上":
		hour = hour%12 + 12
	}
	if clock["minute"] == "半" {
		minute = 30
	}
	if hour > 24 || minute > 59 {
		return 0
	}
	on := func(year int, month time.Month, day int) time.Duration {
		return time.Date(year, month, day, hour, minute, int(number(clock["second"])), 0, now.Location()).Sub(now)
	}
	if date != nil {
		return untilDate(date, now, on)
	}
	year, month, today := now.Date()
	if p.tomorrow.MatchString(words) {
		return on(year, month, today+1)
	}
	step := 1
	if weekday := indexOfMatch(p.weekdays, words); weekday >= 0 {
		today, step = today+(weekday-int(now.Weekday())+7)%7, 7
	} else if clock == nil && !p.midnight.MatchString(words) {
		return 0
	}
	switch d := on(year, month, today); {
	case d > 0:
		return d
	case d > -5*time.Minute: // the site rounds, or its clock differs: not a whole day more
		return time.Minute
	default:
		return on(year, month, today+step)
	}
}

// untilDate takes the nearest reading of the date that lies ahead, since it
// may lack its year or have day and month in either order.
func untilDate(date map[string]string, now time.Time, on func(int, time.Month, int) time.Duration) (nearest time.Duration) {
	field := func(name string) int { return int(number(date[name])) }
	readings := [][2]int{
		{field("month"), field("day")},
		{indexOfMatch(times().months, date["name"]) + 1, field("day")},
		{field("either"), field("other")},
		{field("other"), field("either")},
	}
	for _, r := range readings {
		year := field("year")
		if year == 0 {
			if year = now.Year(); r[0] < int(now.Month()) {
				year++
			}
		}
		if d := on(year, time.Month(r[0]), r[1]); r[0] >= 1 && r[0] <= 12 && d > 0 && (nearest == 0 || d < nearest) {
			nearest = d
		}
	}
	return nearest
}

func zoneIn(words string, now time.Time) *time.Location {
	m := times().zone.FindStringSubmatch(words)
	if m == nil {
		return now.Location()
	}
	hours := number(m[2]+m[5]) + number(m[3]+m[6])/60
	if m[1]+m[4] == "-" {
		hours = -hours
	}
	// A name without its season is read as standard time, the later of the two.
	hours += map[string]float64{
		"pt": -8, "pacific": -8, "pst": -8, "pdt": -7, "et": -5, "eastern": -5, "est": -5, "edt": -4,
		"cet": 1, "mez": 1, "cest": 2, "mesz": 2, "北京时间": 8, "jst": 9,
	}[m[7]+m[8]]
	return time.FixedZone("", int(hours*3600))
}

// cutFirst returns the named groups of the first pattern that matches, or
// nil, and words without that match.
func cutFirst(patterns []*regexp.Regexp, words string) (map[string]string, string) {
	i := indexOfMatch(patterns, words)
	if i < 0 {
		return nil, words
	}
	groups, m := map[string]string{}, patterns[i].FindStringSubmatch(words)
	for j, name := range patterns[i].SubexpNames() {
		groups[name] = m[j]
	}
	return groups, strings.Replace(words, m[0], " ", 1)
}

func indexOfMatch(patterns []*regexp.Regexp, s string) int {
	for i, p := range patterns {
		if p.MatchString(s) {
			return i
		}
	}
	return -1
}
