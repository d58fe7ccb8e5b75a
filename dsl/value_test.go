package dsl

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCSS(t *testing.T) {
	for _, css := range []CSS{
		`*`, `a>b+c ~ d e,f`, `user-query`, `.a\:b.w-\[3px\] #\31 0`, `.按钮`, `[a][b=c][d~="e]"][f$='\'' i]`, `use[*|href="#x"]`, `svg|a`,
		`div:has(> p a, + b):not(.a, .b *):is(:where(c))`, `li:nth-child(2n + 1 of .a:not(b))`, `:scope > :dir(rtl)`, `:popover-open`,
		`:-webkit-autofill`, `x::part(y)`, `a /* why */ b`, `:NOT(a)`, `input:placeholder-shown:user-invalid`, `[xlink\:href]`,
	} {
		if p := checkCSS(css, false); p.message != "" {
			t.Errorf("%s: %s", css, p.message)
		}
	}
	for _, css := range []CSS{
		``, ` `, `a,`, `> a`, `a >`, `a > > b`, `a[`, `a[b="c]`, `a[b=1]`, `[a b]`, `#1`, `.`, `a)`, `a:not(`, `a:not()`, `a:has(b`, `a{}`,
		`//button[@id="x"]`, `text=Send`, `button:contains("Send")`, `button:has-text("Send")`, `a:visible`, `li:first`, `li:frist-child`, `.group/query`,
	} {
		if p := checkCSS(css, false); p.message == "" || p.hint == "" {
			t.Errorf("%s passed", css)
		}
	}
}

func TestPatterns(t *testing.T) {
	for _, p := range []Pattern{`(?i)^a(?:b|c)\d+$`, `[(?s)\]]`, `\\A`, `(?<id>\w+)`, `上限`, `[\s\S]\x41`, `[$+]`} {
		if got := p.check(); got.message != "" {
			t.Errorf("%s: %s", p, got.message)
		}
	}
	for _, p := range []Pattern{``, `(`, `(?!a)`, `(a)\1`, `a(?i)b`, `(?s).`, `(?P<n>a)`, `\Aa\z`, `\p{Han}`, `[[:alpha:]]`, `[]a]`, `\x{41}`, `\Q.\E`, `^*`} {
		if p.check().message == "" {
			t.Errorf("%s passed", p)
		}
	}
	if re := Pattern(`(?i)a`).Regexp(); !re.MatchString("A") || re != Pattern(`(?i)a`).Regexp() || Pattern(`(`).Regexp().MatchString("(") {
		t.Error("Regexp is wrong, or compiles twice")
	}
}

func TestAllows(t *testing.T) {
	r := &Recipe{URL: "https://Chat.example.com/app", Origins: []URL{"http://127.0.0.1:8080", "http://[::1]:80/"}}
	for address, want := range map[string]bool{
		"https://chat.example.com":               true,
		"https://chat.example.com:443/%zz?a#b":   true,
		"http://127.0.0.1:8080/x":                true,
		"http://[::1]/":                          true,
		"http://127.0.0.1:8081/":                 false,
		"http://chat.example.com/":               false,
		"https://chat.example.com.example.org/":  false,
		"https://chat.example.com@example.org/":  false,
		`https://example.org\@chat.example.com/`: false,
		"https://example.org/#@chat.example.com": false,
		"blob:https://chat.example.com/1":        false,
		"about:blank":                            false,
		"":                                       false,
	} {
		if got := r.Allows(address); got != want {
			t.Errorf("Allows(%q) = %v", address, got)
		}
	}
}

func TestExpandKeepsValuesInTheirPlace(t *testing.T) {
	pieces := rapid.SampledFrom([]string{".", "..", "/", `\`, "%2e", "%", "?", "#", "&", "=", "@", " ", "+", "{b}", "a", "é", "\n"})
	value := rapid.Map(rapid.SliceOfN(pieces, 0, 3), func(s []string) string { return strings.Join(s, "") })
	rapid.Check(t, func(t *rapid.T) {
		a, b := value.Draw(t, "a"), value.Draw(t, "b")
		address := URL("https://example.com/u/{a}{b}/posts?q={a}#{b}").Expand(map[string]string{"a": a, "b": b})
		u, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		segments := strings.Split(u.ResolveReference(&url.URL{}).EscapedPath(), "/")
		if u.Host != "example.com" || len(segments) != 4 || len(u.Query()) != 1 || u.Query().Get("q") != a || u.Fragment != b {
			t.Fatalf("got %s", address)
		}
		dots := a+b == "." || a+b == ".."
		if got, _ := url.PathUnescape(segments[2]); (got == a+b) == dots {
			t.Fatalf("the segment of %s reads %q", address, got)
		}
	})
}
