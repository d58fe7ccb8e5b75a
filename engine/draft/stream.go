package draft

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/awa-cli/awa/dsl"
	"github.com/awa-cli/awa/engine/interp"
)

var (
	escapedRune = pattern(`\\u[0-9a-fA-F]{4}|\\[nt]`)
	jsonPair    = pattern(`"(\w+)": ?("[\w./:-]{1,40}"|true|false|\d{1,2}\b)`)
	eventName   = pattern(`(?m)^event: ?([\w.:-]+)$|^\d*\["([\w.:-]+)"`)
	bareMark    = pattern(`(?m)^(?:data: ?)?([\[<_]*[A-Za-z_]{3,16}[\]>_]*)$`)
	kindKeys    = words(`type|event|status|state|msg|kind|op|action|phase|t|cmd|method|reason`)
	endWords    = words(`done|end|ended|eos|eof|complete|completed|finish|finished|stop|final|last|close`)
	flowKeys    = words(`streaming|partial|more|typing|generating`)
	pulseWords  = words(`ping|pong|heartbeat|keep ?alive`)
)

// traffic is what the page sent and received from the moment of sending.
type traffic []transfer

type transfer struct {
	interp.Transfer
	// fresh says that it began after the sending, and asks that it held the prompt.
	fresh, asks bool
	content     string // what came back, in lower case, with escapes undone
}

func newTraffic(all []interp.Transfer, sentAt time.Time, prompt string) traffic {
	var t traffic
	for _, each := range all {
		x := transfer{Transfer: each, fresh: !each.Started.Before(sentAt)}
		if !x.fresh && len(x.Sent)+len(x.Received) == 0 {
			continue
		}
		sent := x.URL + joined(x.Sent)
		sent = strings.NewReplacer("%20", "", "%2C", "", "%3A", "").Replace(sent)
		x.asks, x.content = strings.Contains(letters(sent), letters(prompt)[:30]), readable(joined(x.Received))
		t = append(t, x)
	}
	return t
}

func joined(pieces []interp.Piece) string {
	var b strings.Builder
	for _, p := range pieces {
		b.WriteString(p.Data)
	}
	return b.String()
}

func readable(data string) string {
	return strings.ToLower(escapedRune().ReplaceAllStringFunc(data, func(escape string) string {
		code, err := strconv.ParseUint(escape[2:], 16, 16)
		if err != nil {
			return " "
		}
		return string(rune(code))
	}))
}

// share returns how much of the text is in content. Streams cut text
// anywhere, so it is looked for in small pieces.
func share(content, text string) float64 {
	found, all := 0, 0
	for _, word := range first(strings.Fields(spaced(text)), 200) {
		for runes := []rune(word); len(runes) > 0; {
			size := min(len(runes), 4)
			if runes[0] > unicode.MaxLatin1 {
				size = 1
			}
			if piece := string(runes[:size]); len(piece) >= 2 {
				if all++; strings.Contains(content, piece) {
					found++
				}
			}
			runes = runes[size:]
		}
	}
	return float64(found) / float64(max(all, 1))
}

// holds also takes the text's later half, since a page may put words of its own in front.
func (x transfer) holds(text string) bool {
	all := strings.Fields(text)
	return share(x.content, text) >= 0.6 || len(all) >= 10 && share(x.content, strings.Join(all[len(all)/2:], " ")) >= 0.6
}

func (t traffic) holds(text string) bool {
	return slices.ContainsFunc(t, func(x transfer) bool { return x.holds(text) })
}

func (x transfer) open() bool { return x.Ended.IsZero() && x.Status < 400 }

// frames returns a transfer's lines or frames.
func (x transfer) frames() []string {
	var frames []string
	if x.Socket || x.Events {
		for _, p := range x.Received {
			frames = append(frames, p.Data)
		}
		return frames
	}
	return strings.FieldsFunc(joined(x.Received), func(r rune) bool { return r == '\n' || r == '\r' })
}

// A carrier is the traffic that brought a reply.
type carrier struct {
	dsl.Stream
	address string
	// endedAt is when it showed the reply to be whole; zero if it never did.
	endedAt time.Time
	// guessed says that its last frame is marked by nothing but being last.
	guessed bool
}

// carrierOf finds the request or socket that carried the answer, or returns nil.
func (t traffic) carrierOf(x *exchange) *carrier {
	answer := wordsOf(x.leaves)
	begun, whole := x.span()
	early := filter(t, func(each transfer) bool { return each.Started.Before(begun) && each.Status < 400 })
	found := filter(early, func(each transfer) bool { return each.holds(answer) })
	if len(found) == 0 {
		// Its content may be unreadable. Then it must have lasted as long as the writing.
		found = filter(early, func(each transfer) bool {
			return each.asks && !each.Socket && len(x.writing) > 0 && each.Ended.After(begun) && each.Ended.Sub(whole).Abs() < time.Second
		})
	}
	if len(found) == 0 {
		return nil
	}
	best := slices.MaxFunc(prefer(found, func(each transfer) bool { return each.fresh || each.Socket || each.Events }), func(a, b transfer) int {
		return int(1000 * (share(a.content, answer) - share(b.content, answer)))
	})
	c := &carrier{address: best.URL}
	address := addressPattern(best.URL)
	mark, at, named := endFrame(best.frames(), answer)
	if best.Socket || best.Events && (!best.fresh || best.open()) {
		c.Socket = address
		if mark != "" {
			c.Done, c.endedAt, c.guessed = mark, best.Received[at].At, !named
		} else if best.fresh && best.Socket {
			c.endedAt = best.Ended
		}
		return c
	}
	// A page that polls ends many requests before the reply has ended.
	again := slices.ContainsFunc(t, func(other transfer) bool {
		return other.Started != best.Started && !other.Events && addressPattern(other.URL) == address && (!best.asks || other.Started.Before(whole))
	})
	if again || !best.fresh || best.open() {
		return nil
	}
	c.URL, c.endedAt = address, best.Ended
	if named && !best.Events && len(best.frames()) > 1 {
		c.Done = mark
	}
	return c
}

// span returns when the answer first showed, and when it was whole.
func (x *exchange) span() (begun, whole time.Time) {
	whole = x.views[len(x.unfinished)].at
	if i := slices.IndexFunc(x.unfinished, func(v *view) bool { return x.writing[v] != nil }); i >= 0 {
		return x.unfinished[i].at, whole
	}
	return whole, whole
}

// addressPattern matches an address's path, whatever its ids and query.
func addressPattern(address string) dsl.Pattern {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if strings.Trim(u.Path, "/") == "" {
		return `://[^/]+/?(\?|$)`
	}
	parts := strings.Split(u.EscapedPath(), "/")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
		if _, operator := stem(part); operator != "=" && (len(part) > 5 || part != "" && strings.Trim(part, "0123456789") == "") && !versioned.in(part) {
			parts[i] = `[^/?]+`
		}
	}
	return dsl.Pattern(strings.Join(parts, "/") + `(\?|$)`)
}

var versioned = pattern(`^([A-Za-z_]+\.)*v\d\w{0,6}(\.[A-Za-z_]+)*$`)

// endFrame returns a pattern that only the end of the stream matches, the
// frame's place, and whether it says in words that it is the end.
func endFrame(frames []string, answer string) (mark dsl.Pattern, at int, named bool) {
	last := len(frames) - 1
	for last >= 0 && (len(frames[last]) < 3 || len(frames[last]) < 80 && pulseWords.in(spaced(frames[last]))) {
		last--
	}
	said := " " + spaced(answer) + " "
	// The answer's last words come in or before its last frame.
	ending := strings.Fields(said)
	wordsAt := -1
	for i, frame := range frames {
		if len(ending) > 0 && strings.Contains(readable(frame), ending[len(ending)-1]) && wordsAt < 0 {
			wordsAt = i
		}
	}
	for i := last; i >= max(last-3, wordsAt, 1); i-- {
		for _, m := range marksOf(frames[i], said) {
			if slices.ContainsFunc(frames[:i], dsl.Pattern(m.pattern).Regexp().MatchString) {
				continue
			}
			if m.named {
				return dsl.Pattern(m.pattern), i, true
			}
			if mark == "" && i == last && i > wordsAt && i > 1 {
				mark, at = dsl.Pattern(m.pattern), i
			}
		}
	}
	return mark, at, false
}

type frameMark struct {
	pattern string
	named   bool
}

// marksOf lists what says of a frame which kind it is. said is the answer, whose words are no marks.
func marksOf(frame, said string) []frameMark {
	var marks []frameMark
	for _, m := range bareMark().FindAllStringSubmatch(frame, 2) {
		if word := spaced(m[1]); endWords.in(word) && !strings.Contains(said, " "+word+" ") || strings.ContainsAny(m[1], "[<") && endWords.in(word) {
			marks = append(marks, frameMark{`(^|data: ?)` + regexp.QuoteMeta(m[1]) + `$`, true})
		}
	}
	for _, m := range eventName().FindAllStringSubmatch(frame, 2) {
		if m[1] != "" {
			marks = append(marks, frameMark{`^event: ?` + regexp.QuoteMeta(m[1]) + `(\s|$)`, endWords.in(spaced(m[1]))})
		} else {
			marks = append(marks, frameMark{`^\d*\["` + regexp.QuoteMeta(m[2]) + `"`, endWords.in(spaced(m[2]))})
		}
	}
	for _, m := range jsonPair().FindAllStringSubmatch(frame, 40) {
		key, value := spaced(m[1]), m[2]
		named := value == "true" && endWords.in(key) || value == "false" && flowKeys.in(key) || kindKeys.in(key) && endWords.in(spaced(value))
		named = named || value == strings.ToUpper(value) && endWords.in(spaced(value)) && !strings.Contains(said, " "+spaced(value)+" ")
		if value = regexp.QuoteMeta(value); unicode.IsDigit(rune(value[0])) {
			value += `\b`
		}
		// A reason for finishing differs from one reply to the next.
		if (named || kindKeys.in(key)) && !strings.Contains(key, "reason") {
			marks = append(marks, frameMark{`"` + m[1] + `": ?` + value, named})
		}
	}
	return marks
}
