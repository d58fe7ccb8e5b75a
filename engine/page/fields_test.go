package page_test

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func (s *site) typeIn(target, words string) (*page.Result, error) {
	return s.Type(s.t.Context(), at(target), words, page.Typing{})
}

func TestEditorsBehindAProxy(t *testing.T) {
	t.Parallel()
	s := open(t, `<div id=clipped>Code<div style="position:relative;overflow:hidden;height:0"><textarea spellcheck=false style="position:absolute"></textarea></div></div>
<div id=clear>Code<textarea style="position:absolute;opacity:0"></textarea></div>
<div id=context>Code<div role=textbox tabindex=0></div></div>
<div id=locked>Code<textarea style="position:absolute;z-index:-1"></textarea></div>
<script>context.lastChild.editContext = new EditContext()
var texts = {}
for (const {id} of document.querySelectorAll('[id]')) {
  let all = false
  const put = text => { if (id != 'locked') texts[id] = all ? text : texts[id] + text; all = false }
  texts[id] = 'old'
  window[id].onkeydown = e => e.key == 'a' ? all = true : put(e.key == 'Backspace' ? '' : (all = false, e.key == 'Enter' ? '\n' : ''))
  window[id].onpaste = e => { put(e.clipboardData.getData('text/plain')); return false }
  window[id].oncopy = e => { if (id == 'clipped') e.target.value = texts[id]; else { e.clipboardData.setData('text/plain', texts[id]); return false } }
}</script>`)
	clipped := refs(t, s.snapshot(), "textbox")[0]
	s.click(clipped)
	s.ok(s.typeIn(clipped, "f(\n  1"))
	s.ok(s.typeIn("#clear", ""))
	s.ok(s.Type(t.Context(), at("#context"), "x = 1", page.Typing{Enter: true}))
	s.ok(s.Press(t.Context(), at("#clear"), "Enter"))
	s.fails(fault.InvalidInput, "does not keep")(s.typeIn("#locked", "new"))
	s.want("Object.values(texts)", `["f(\n  1","\n","x = 1\n","old"]`)
}

func TestFormattingMustKeepTheMeaning(t *testing.T) {
	t.Parallel()
	s := open(t, `<input id=field oninput="value = shown">`)
	for _, c := range []struct {
		typed, shown string
		same         bool
	}{
		{"1234.5", "$1,234.50", true}, {"1234", "1.234,00 €", true}, {"5551234", "+1 555-1234", true},
		{"01022030", "01.02.2030", true}, {"ab12cd", "AB1 2CD", true}, {"", "+1 (___)", true},
		{"12.50", "1,250", false}, {"1234", "12.34", false}, {"-5", "5", false}, {"1,5", "15", false},
		{"0.125", "0125", false}, {"5", "15", false}, {"O'Brien", "OBrien", false}, {"", "fixed", false}, {"", "j_doe", false},
	} {
		s.eval(`field.value = shown = "` + c.shown + `"`)
		if _, err := s.typeIn("#field", c.typed); (err == nil) != c.same {
			t.Errorf("%q shown as %q: %v", c.typed, c.shown, err)
		}
	}
}

func TestTextThatLeavesItsFieldIsGivenOnce(t *testing.T) {
	t.Parallel()
	const box = `<input size=1 style="width:2em">`
	const single = `<input maxlength=1 oninput="nextSibling?.focus()">`
	s := open(t, `<p id=spread oninput="log.push(event.data); [...event.data].forEach((c, i) => this.children[i].value = c)">`+box+box+box+`</p>
<p id=single>`+single+single+single+`</p>
<p><input id=tags oninput="log.push(value); this.before(value); value = ''"></p><script>var log = []</script>`)
	s.ok(s.typeIn("#spread", "123"))
	s.ok(s.typeIn("#single", "456"))
	s.fails(fault.InvalidInput, "only 1")(s.typeIn("#single", "7890"))
	s.fails(fault.InvalidInput, "does not keep")(s.typeIn("#tags", "red,"))
	s.want(`[...log, [...document.querySelectorAll("input")].map(box => box.value).join("")]`, `["123","red,","123456"]`)
}

func TestChoiceThatThePageUndoes(t *testing.T) {
	t.Parallel()
	s := open(t, `<input id=day type=date onchange="value = ''"><select id=size onchange="setTimeout(() => value = 'S')"><option>S<option>M</select>
<select id=menu onchange="value = ''"><option value="">Do<option>Archive</select>`)
	s.fails(fault.InvalidInput, "changed it again")(s.typeIn("#day", "2030-12-31"))
	s.fails(fault.InvalidInput, "changed it again")(s.Select(t.Context(), at("#size"), "M"))
	has(t, strings.Join(s.ok(s.Select(t.Context(), at("#menu"), "Archive")).Meta.Notes, ""), "blank again")
}

func TestInputInAPageThatRunsNoScript(t *testing.T) {
	t.Parallel()
	s := open(t, "")
	s.mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "sandbox")
		_, _ = io.WriteString(w, `<!DOCTYPE html><select><option>S<option>M</select><input type=checkbox>`)
	})
	s.ok(s.Goto(t.Context(), s.url))
	s.ok(s.Select(t.Context(), at("select"), "M"))
	s.click("input")
	has(t, s.snapshot(), `value="M"`, "checked")
}

func TestColumnOfQuantitiesIsNoCode(t *testing.T) {
	t.Parallel()
	s := open(t, `<input id=stock size=2 oninput="value = Math.min(value, 1) || ''"><br><input size=2 value=0>`)
	s.fails(fault.InvalidInput, "does not keep")(s.typeIn("#stock", "10"))
}

func TestDrawnListGetsJustTheOptionsNamed(t *testing.T) {
	s := open(t, `<ul role=listbox><li role=option>Fig<li role=option>Apple</ul>
<div id=fruit role=combobox aria-controls=copy aria-expanded=false onclick="show(true)">Lime</div>
<div id=menu hidden><div id=copy role=listbox style="height:0;overflow:hidden"><p role=option>Lime</div>
<div><p aria-selected=true>Lime<p aria-selected=false>Pineapple<p aria-selected=false>Fig<br>Sweet</div></div>
<script>var log = [], show = open => { menu.hidden = !open; fruit.ariaExpanded = open }
onclick = e => { if (e.target.matches('p, li')) { log.push(e.target.localName + ' ' + e.target.firstChild.data); show(false) } }</script>`)
	s.ok(s.Select(t.Context(), at("#fruit"), "fig", "Lime", "Pineapple"))
	s.fails(fault.InvalidInput, "Lime, Pineapple, Fig")(s.brief().Select(t.Context(), at("#fruit"), "Apple"))
	s.want("log", `["p Fig","p Pineapple"]`)
}

func TestDrawnListAmongLookalikes(t *testing.T) {
	t.Parallel()
	s := open(t, `<ul role=listbox><li role=option>Fig</ul>
<div id=fruit role=combobox aria-expanded=false onclick="menu.hidden = false">Pick<span hidden>Fig</span></div>
<ul id=menu role=listbox hidden><li role=option aria-selected=true onclick="chosen = innerText">Fig</ul>`)
	s.ok(s.Select(t.Context(), at("#fruit"), "Fig"))
	s.want("chosen", "Fig")
}

func TestBannerOverAListsField(t *testing.T) {
	s := open(t, `<input id=city role=combobox><div id=banner style="position:fixed;inset:0">Cookies</div>`)
	s.fails(fault.InvalidInput, "covered by div#banner")(s.brief().Click(t.Context(), at("#city")))
}

func TestClickInScaledFrames(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>iframe {transform:scale(.5); border:20px solid}</style><script>var log = []; onmessage = e => log.push(e.data)</script>
<iframe src="/framed?own"></iframe><iframe src="OTHER/framed?other"></iframe>`,
		"/framed", `<button style="margin:100px 0 0 220px" onclick="top.postMessage(location.search, '*')">Go</button>`)
	s.ok(s.Wait(t.Context(), page.Condition{Load: true}))
	for _, ref := range refs(t, s.snapshot(), `"Go"`) {
		s.click(ref)
	}
	s.want("while (log.length < 2) await new Promise(r => setTimeout(r, 10)); log", `["?own","?other"]`)
}

func TestScrollersThatStartAtTheEnd(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>div {display:flex; overflow:auto; height:100px} div > * {flex:none} p {width:3000px; height:3000px} img {width:20px; height:20px; display:block}</style>
<div id=chat style="flex-direction:column-reverse"><p></p><img id=oldest></div><div dir=rtl><p></p><img id=leftmost></div>`)
	s.ok(s.Wait(t.Context(), page.Condition{Target: "#oldest"}))
	s.ok(s.Wait(t.Context(), page.Condition{Target: "#leftmost"}))
	s.ok(s.Scroll(t.Context(), at("#chat"), "top"))
	s.want("chat.scrollTop < -2900", "true")
	has(t, strings.Join(s.ok(s.Scroll(t.Context(), at("#chat"), "up")).Meta.Notes, ""), "Nothing moved")
}

func TestScrollMovesTheOpenDialog(t *testing.T) {
	t.Parallel()
	s := open(t, `<p style="height:3000px"></p><dialog id=terms><p style="height:3000px">Terms</dialog><script>terms.showModal()</script>`)
	s.ok(s.Scroll(t.Context(), page.Target{}, "down"))
	s.want("[scrollY, terms.scrollTop > 0]", "[0,true]")
}

func TestCookieThatTheBrowserWouldDrop(t *testing.T) {
	t.Parallel()
	s := serve(t, nil)
	file := filepath.Join(t.TempDir(), "cookies.json")
	if err := os.WriteFile(file, []byte(`[{"name": "n", "value": "1", "domain": "127.0.0.1", "sameSite": "None"}]`), 0o600); err != nil {
		t.Fatal(err)
	}
	s.fails(fault.InvalidInput, "not secure")(s.ImportCookies(t.Context(), file))
}
