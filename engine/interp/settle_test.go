package interp

import (
	"strings"
	"testing"
)

func TestOnlyWholeBlocksSettle(t *testing.T) {
	for text, want := range map[string]string{
		"One":                                "",
		"One\n\nTw":                          "One",
		"One\n\n```\na\n\nb\n```":            "One",
		"````\n```\n\nx\n```\n````\n\nAfter": "````\n```\n\nx\n```\n````",
		"One\n\n$$\na\n\nb":                  "One",
		"One\n\n- a\n\n  more":               "One",
	} {
		if got := text[:lastBlockStart(text)]; got != want {
			t.Errorf("%q settles %q, want %q", text, got, want)
		}
	}
}

func TestSettlerOwnsUpToARewrite(t *testing.T) {
	for final, stands := range map[string]bool{"One\n\nTwo\n\nThree": true, "Withdrawn": false} {
		var s settler
		var given strings.Builder
		give := func(piece string) { given.WriteString(piece) }
		for _, text := range []string{"On", "One\n\nT", "One\n\nTwo"} {
			s.read(text, give)
		}
		if given.String() != "One" || s.finish(final, give) != stands || (given.String() == final) != stands {
			t.Errorf("ending in %q, it gave %q", final, given.String())
		}
	}
}
