package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

const logger = `<script>var log = []; addEventListener('click', e => log.push(e.isTrusted && e.composedPath()[0].id))</script>`

func TestClick(t *testing.T) {
	s := open(t, logger+`<a id=skip href=#far style="position:absolute;left:-999px">Skip</a>
<p><button id=one>Twin</button><p><button id=two>Twin</button><search><button id=search>Search</button></search>
<div style="position:relative"><button id=under>Under</button><div id=banner style="position:absolute;inset:0">Cookies</div></div>
<button id=off disabled>Off</button><button id=far style="margin-top:3000px">Far <b style="pointer-events:none">away</b></button>`)
	s.click("text=far away")
	s.click(`role=button[name="Search"]`)
	s.click("Search")
	s.fails(fault.InvalidInput, "matches 2 elements")(s.Click(t.Context(), at("text=Twin")))
	s.ok(s.Click(t.Context(), page.Target{Query: "text=Twin", Nth: 2}))
	s.click("//p[1]/button")
	s.fails(fault.InvalidInput, `covered by div#banner "Cookies"`)(s.brief().Click(t.Context(), at("#under")))
	s.eval(`setTimeout(() => { banner.remove(); off.disabled = false }, 300)`)
	s.click("#off")
	s.click("#under")
	s.click(refs(t, s.snapshot(), "Skip")[0])
	s.want("log", `["far","search","search","two","one","off","under","skip"]`)
	s.fails(fault.SelectorsStale, "nothing matches")(s.brief().Click(t.Context(), at(`text="); alert(1); ("`)))
}

func TestTypeAndPress(t *testing.T) {
	t.Parallel()
	s := open(t, `<form action=/done><label>Query <input name=q id=q value=old></label></form>
<input id=phone oninput="value = value.replace(/\D/g, '').replace(/(\d{3})(?=\d)/g, '$1-')"><input id=day type=date>
<input id=short maxlength=3><input id=box type=checkbox><div id=rich contenteditable>draft</div>
<input id=suggest onfocus="hints.hidden = false" onblur="hints.hidden = true"><p id=hints hidden>Suggestion</p>
<script>var keys = []; q.onkeydown = e => keys.push((e.ctrlKey ? '^' : '') + e.key + ':' + e.code)</script>`, "/done", "<h1>Done</h1>")
	typeIn := func(target, words string, how page.Typing) (*page.Result, error) {
		return s.Type(t.Context(), at(target), words, how)
	}
	s.ok(typeIn("text=Query", `.'#`, page.Typing{Keys: true}))
	s.want("q.value", `.'#`)
	s.ok(s.Press(t.Context(), page.Target{}, "Control+a", "é"))
	s.want("[q.value, ...keys.slice(1, 5)]", `["é",".:Period","':Quote","#:Digit3","^a:KeyA"]`)
	s.fails(fault.InvalidInput, "unknown key")(s.Press(t.Context(), page.Target{}, "x", "Entr"))
	s.want("q.value", "é")

	s.ok(typeIn("#phone", "5551234", page.Typing{}))
	s.ok(typeIn("#day", "2030-12-31", page.Typing{}))
	s.ok(typeIn("#rich", "one\r\ntwo", page.Typing{}))
	s.want("[phone.value, day.value, rich.innerText]", `["555-123-4","2030-12-31","one\ntwo"]`)
	s.fails(fault.InvalidInput, "2030-12-31")(typeIn("#day", "tomorrow", page.Typing{}))
	s.fails(fault.InvalidInput, "only 3")(typeIn("#short", "long", page.Typing{}))
	s.fails(fault.InvalidInput, "does not take text")(typeIn("#box", "x", page.Typing{}))

	// The focus must outlast the connection that gave it.
	s.ok(typeIn("#suggest", "s", page.Typing{}))
	s.ok(s.Wait(t.Context(), page.Condition{Pause: 100 * time.Millisecond}))
	has(t, s.snapshot(), "Suggestion")
	s.want("hints.hidden", "false")

	if r := s.ok(typeIn("#q", "a&b 😀", page.Typing{Enter: true})); r.Meta.URL != s.url+"/done?q=a%26b+%F0%9F%98%80" {
		t.Errorf("Enter led to %s", r.Meta.URL)
	}
}

func TestFieldThatLeavesAsItIsTypedInto(t *testing.T) {
	t.Parallel()
	s := open(t, `<p><input id=code oninput="codes.push(value); this.remove()">
<form onsubmit="sent = redrawn.value; return false"><p oninput="innerHTML = '<input id=redrawn value=' + event.target.value + '>'"><input id=redrawn></form>
<p oninput="codes.push(event.target.value); innerHTML = '<input id=step>'"><input id=step></p>
<form action=/done><input id=auto name=q oninput="form.submit()"></form><script>var codes = [], sent</script>`,
		"/done", `<input id=auto>`)
	r := s.ok(s.Type(t.Context(), at("#code"), "123456", page.Typing{Enter: true}))
	has(t, strings.Join(r.Meta.Notes, " "), "left the page", "Enter was not pressed")
	s.ok(s.Type(t.Context(), at("#redrawn"), "kept", page.Typing{Enter: true}))
	s.fails(fault.SelectorsStale, "was replaced")(s.Type(t.Context(), at("#step"), "once", page.Typing{}))
	s.want("[sent, ...codes]", `["kept","123456","once"]`)
	if r := s.ok(s.Type(t.Context(), at("#auto"), "7", page.Typing{})); r.Meta.URL != s.url+"/done?q=7" {
		t.Errorf("the form led to %s", r.Meta.URL)
	}
	s.want("auto.value", "")
}

func TestFieldThatIsDrawnAnew(t *testing.T) {
	t.Parallel()
	const keeps = `<form onsubmit="sent = q.value; return false"><label id=l for=q>Name</label>
<p oninput="history.replaceState(0, 0, '?' + q.value); innerHTML = '<input id=q value=' + q.value + '>'"><input id=q></form><script>var sent</script>`
	s := open(t, keeps, "/wipes", `<p oninput="innerHTML = '<input id=q>'"><input id=q>`,
		"/early", `<p id=p><input id=q onfocus="p.innerHTML = '<input id=q>'">`,
		"/empties", `<input id=q oninput="if (value.length == 4) { codes.push(value); value = '' }"><script>var codes = []</script>`)
	field := func() page.Target { return at(refs(t, s.snapshot(), "textbox")[0]) }
	s.ok(s.Type(t.Context(), field(), "one", page.Typing{Enter: true}))
	s.want("sent", "one")
	s.ok(s.typeIn("#l", "two"))
	s.eval(`q.value = ""`)
	s.fails(fault.SelectorsStale, "was replaced")(s.Type(t.Context(), field(), "three", page.Typing{Keys: true}))

	s.ok(s.Goto(t.Context(), s.url+"/wipes"))
	s.fails(fault.SelectorsStale, "was replaced")(s.Type(t.Context(), field(), "four", page.Typing{}))
	s.ok(s.Goto(t.Context(), s.url+"/early"))
	s.ok(s.typeIn("#q", "five"))
	s.want("q.value", "five")
	s.ok(s.Goto(t.Context(), s.url+"/empties"))
	s.fails(fault.InvalidInput, "does not keep")(s.typeIn("#q", "1234"))
	s.want("codes", `["1234"]`)
}

func TestInputInFramesThatRunNoScriptOrGo(t *testing.T) {
	t.Parallel()
	s := open(t, `<iframe sandbox src=/still></iframe><iframe id=banner src=OTHER/banner></iframe><script>onmessage = () => banner.remove()</script>`,
		"/still", `<input id=box type=checkbox><input id=field>`, "/banner", `<button onclick="parent.postMessage(1, '*')">Agree</button>`)
	s.ok(s.Wait(t.Context(), page.Condition{Load: true}))
	s.click("#box")
	s.ok(s.typeIn("#field", "typed"))
	has(t, s.snapshot(), "[checked]", `value="typed"`)
	if r := s.click("text=Agree"); len(r.Meta.Notes) > 0 || r.Meta.URL == "" {
		t.Errorf("a click that removed its frame gave %+v", r.Meta)
	}
}

func TestTabThatClosesBeforeTheInput(t *testing.T) {
	s := open(t, `<button onclick="popup = window.open('/popup')">Open</button>`, "/popup", `<p>Soon gone`)
	popup := s.Verbs
	popup.Tab, popup.Timeout = s.click("button").Meta.NewTabs[0].ID, time.Minute
	s.eval("setTimeout(() => popup.close(), 300); 0")
	s.fails(fault.InvalidInput, "tab")(popup.Click(t.Context(), at("#never")))
}

func TestSelectAndUpload(t *testing.T) {
	t.Parallel()
	s := open(t, `<label>Size <select id=size onchange="changed++"><option value=s>Small<option value=m>Medium<option disabled>Huge</select></label>
<select id=many multiple><option>a<option>b<option>c</select>
<div role=combobox aria-label=City tabindex=0 onclick="menu.hidden = false">Pick</div><ul id=menu role=listbox hidden><li role=option onclick="city = innerText">Porto</ul>
<label>Photo<input id=photo type=file hidden></label>
<button onclick="picker = Object.assign(document.createElement('input'), {type: 'file'}); picker.click()">Browse</button><script>var changed = 0</script>`)
	s.ok(s.Select(t.Context(), at("text=Size"), "medium"))
	s.want("size.value", "m")
	s.click(refs(t, s.snapshot(), `option "Small"`)[0])
	s.fails(fault.InvalidInput, "Small, Medium")(s.Select(t.Context(), at("#size"), "Huge"))
	s.ok(s.Select(t.Context(), at("#many"), "a", "c"))
	s.ok(s.Select(t.Context(), at("text=City"), "Porto"))
	s.want("[size.value, changed, many.selectedOptions.length, city]", `["s",2,2,"Porto"]`)

	file := filepath.Join(t.TempDir(), "a b.txt")
	if err := os.WriteFile(file, []byte("content"), 0o600); err != nil {
		t.Fatal(err)
	}
	s.ok(s.Upload(t.Context(), at(refs(t, s.snapshot(), `file "Photo"`)[0]), file))
	s.ok(s.Upload(t.Context(), at("text=Browse"), file))
	s.want("[await photo.files[0].text(), picker.files[0].name]", `["content","a b.txt"]`)
	s.fails(fault.InvalidInput, "takes one file")(s.Upload(t.Context(), at("#photo"), file, file))
	s.fails(fault.InvalidInput, "cannot upload")(s.Upload(t.Context(), at("#photo"), file+".missing"))
}

func TestHoverAndScroll(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>#menu a {display: none} #menu:hover a {display: inline}</style><div id=menu>Menu <a href=#picked>Item</a></div>
<div id=list style="height:100px;overflow:auto"><p style="height:900px"></div><p style="height:5000px">`)
	s.ok(s.Hover(t.Context(), at("#menu")))
	s.click("text=Item")
	s.ok(s.Scroll(t.Context(), at("#list"), "down"))
	s.ok(s.Scroll(t.Context(), page.Target{}, "bottom"))
	s.want("[location.hash, list.scrollTop, scrollY > 4000]", `["#picked",90,true]`)
}

func TestReferencesNeverHitANamesake(t *testing.T) {
	t.Parallel()
	const list = `<ul id=rows><li><span>Ann</span> <button>Delete</button><li><span>Bob</span> <button>Delete</button></ul>
<p><button id=count onclick="innerText = 'Count ' + ++n">Count</button>
<script>var n = 0, log = []; rows.onclick = e => log.push(e.target.previousElementSibling.innerText)</script>`
	s := open(t, list)
	stale := s.fails(fault.SelectorsStale, "stale")
	first := s.snapshot()
	ann := refs(t, first, "Delete")[0]
	s.eval("rows.append(rows.firstChild)")
	s.click(ann)
	s.click(refs(t, first, "Count")[0])
	s.click(refs(t, first, "Count")[0])
	s.want("[log, n]", `[["Ann"],2]`)

	// The same elements, given each other's rows.
	s.eval(`const [a, b] = document.querySelectorAll("span"); [a.innerText, b.innerText] = [b.innerText, a.innerText]`)
	stale(s.Click(t.Context(), at(ann)))
	second := refs(t, s.snapshot(), "Delete")[0]
	stale(s.Click(t.Context(), at(ann)))
	s.eval("rows.innerHTML += ''")
	s.snapshot()
	stale(s.Click(t.Context(), at(second)))

	third := refs(t, s.snapshot(), "Delete")[0]
	twin := open(t, list)
	twin.snapshot()
	stale(twin.Click(t.Context(), at(third)))
	s.ok(s.Reload(t.Context()))
	s.snapshot()
	stale(s.Click(t.Context(), at(third)))
	s.want("log", "[]")
}

func TestEveryReferenceWorks(t *testing.T) {
	t.Parallel()
	const framed = `<p style="height:40px"><button onclick="top.postMessage(location.search, '*')">Go</button><input aria-label=Field>`
	sameSite := serve(t, map[string]string{"/framed": framed})
	s := open(t, `<div id=outer><button slot=s onclick="log.push('slotted')">Go</button></div>
<input type=radio id=r hidden onchange="log.push('radio')"><label for=r>Go</label>
<label><input type=checkbox style="position:absolute;width:1px;height:1px;clip:rect(0 0 0 0)" onchange="log.push('box')">Go</label>
<iframe src="/framed?own"></iframe><p style="height:2000px"></p><iframe style="border:9px solid;padding:9px" src="OTHER/nest"></iframe>
<p style="height:2000px"></p><iframe style="margin-left:300px" src="`+sameSite.url+`/framed?port"></iframe>
<script>var log = []; onmessage = e => log.push(e.data)
outer.attachShadow({mode: 'open'}).innerHTML = '<div></div><slot name=s></slot>'
outer.shadowRoot.firstChild.attachShadow({mode: 'open'}).innerHTML = '<button onclick="log.push(\'shadow\')">Go</button>'</script>`,
		"/framed", framed, "/nest", `<button onclick="top.postMessage('?other', '*')">Go</button><iframe src="`+sameSite.url+`/framed?nested"></iframe>`)
	s.ok(s.Wait(t.Context(), page.Condition{Load: true}))
	snapshot := s.snapshot()
	has(t, snapshot, `url="`+s.other()+`/nest"`)
	for _, ref := range refs(t, snapshot, `"Go"`) {
		s.click(ref)
	}
	s.want("while (log.length < 8) await new Promise(r => setTimeout(r, 10)); log", `["shadow","slotted","radio","box","?own","?other","?nested","?port"]`)
	for _, ref := range refs(t, snapshot, `"Field"`) {
		s.ok(s.Type(t.Context(), at(ref), "typed", page.Typing{}))
	}
	if got := s.snapshot(); strings.Count(got, `value="typed"`) != 3 {
		t.Errorf("not every field took the text:\n%s", got)
	}
}
