package draft

import (
	"net/url"
	"slices"

	"github.com/awa-cli/awa/internal/fault"
)

var (
	captchaNames = words(`\w*captcha\w*|turnstile|challenge`)
	humanCheck   = pattern(`(?i)(verify|confirm|prove) (that )?you.{1,4}(a )?human|I.{1,2}m (not a robot|human)|slide to verify|security check`)
	loginWords   = words(`log ?in|sign ?in|sign ?up|auth|oauth\w*|anmelden|connexion|iniciar sesión|\S*(?:登录|ログイン)\S*`)
)

// challenged reports whether the page shows a check for humans: something so named or worded, with a part to act on.
func challenged(f *frame) bool {
	return slices.ContainsFunc(f.nodes, func(n *node) bool {
		if !n.Visible || n.Tucked || n.Tag != "iframe" && n.Attrs["type"] != "checkbox" && !n.isButton() {
			return false
		}
		if src := spaced(n.Attrs["src"]); n.Tag == "iframe" {
			return captchaNames.in(src) && !quietBadge.in(src)
		}
		return slices.ContainsFunc(first(n.upTo(nil), 3), func(above *node) bool {
			return above.last-above.first < 30 && (captchaNames.in(above.name()) && n.Tag == "input" || humanCheck.in(above.allText()+" "+above.label()))
		})
	})
}

var quietBadge = words(`invisible`)

func isPassword(n *node) bool { return n.Visible && n.Attrs["type"] == "password" }

func inDialog(n *node) bool {
	return n.closest(func(above *node) bool {
		return above.Tag == "dialog" || above.Attrs["role"] == "dialog" || above.Attrs["aria-modal"] == "true"
	}) != nil
}

// wallOn returns the code for a check or a login that stands in the way, or "".
func wallOn(f *frame) fault.Code {
	if challenged(f) {
		return fault.CaptchaRequired
	}
	chat := findComposer(f) != nil
	if slices.ContainsFunc(f.nodes, func(n *node) bool { return isPassword(n) && (!chat || inDialog(n)) }) {
		return fault.LoginRequired
	}
	if u, err := url.Parse(f.url); err == nil && loginWords.in(spaced(u.Host+" "+u.Path)) && !chat {
		return fault.LoginRequired
	}
	return ""
}

// offersLogin reports whether the page has a control for signing in.
func offersLogin(f *frame) bool {
	return slices.ContainsFunc(f.nodes, func(n *node) bool {
		return n.Visible && (n.isControl() || n.is("h1 h2")) && loginWords.in(spaced(n.allText()))
	})
}
