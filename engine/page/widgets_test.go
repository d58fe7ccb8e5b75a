package page_test

import (
	"testing"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func TestClickWithoutABox(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>#card::after {content:""; position:absolute; inset:0}</style>
<div style="position:relative;height:90px"><a id=card href=#card></a></div>
<p style="margin-top:3000px"><a id=bare href=#bare style="display:contents">Bare</a>`)
	for _, id := range []string{"#card", "#bare"} {
		s.click(id)
		s.want("location.hash", id)
	}
}

func TestClickLetsAPanelSlideIn(t *testing.T) {
	t.Parallel()
	s := open(t, `<div id=panel style="transition:transform .2s"><button onclick="moving = panel.getAnimations().length">Close</button></div>`)
	s.eval(`panel.offsetTop; panel.style.transform = "translateX(1px)"`)
	s.click("Close")
	s.want("moving", "0")
}

func TestDrawnListBesideNativeOnes(t *testing.T) {
	t.Parallel()
	s := open(t, `<select><option>Porto</select>
<div style="position:relative;height:30px" onclick="menu.hidden = false"><input role=combobox aria-label=City style="position:absolute;z-index:-1"></div>
<ul role=listbox aria-label=City style="height:30px"><li id=menu hidden role=option onclick="city = innerText">Porto</ul>`)
	s.ok(s.Select(t.Context(), at("City"), "Porto"))
	s.want("city", "Porto")
}

func TestComponents(t *testing.T) {
	t.Parallel()
	s := open(t, `<label>Name <x-field id=field></x-field></label><x-button id=save style="cursor:pointer">Save</x-button>
<input id=p type=password value=hunter2><button onclick="p.type = 'text'">Show</button>
<script>customElements.define('x-field', class extends HTMLElement { static formAssociated = true })
field.attachShadow({mode: 'open'}).innerHTML = '<input style="opacity:0">'
save.attachShadow({mode: 'open'}).innerHTML = '<button><slot></slot></button>'</script>`)
	s.click("Show")
	s.ok(s.Type(t.Context(), at("#field"), "Ann", page.Typing{}))
	got := reference.ReplaceAllString(s.snapshot(), "@e")
	if want := "textbox \"Name\" @e value=\"Ann\"\nbutton \"Save\" @e\ntextbox @e value=\"********\"\nbutton \"Show\" @e\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestClickAvoidsAControlInsideItsTarget(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>a, button {position:absolute; inset:0 10%} div, label {display:block; position:relative}</style><script>var log = []</script>
<div id=row onclick="log.push(event.target.localName)">Row<button>Delete</button></div>
<label><input id=box type=checkbox hidden>I ac&shy;cept <a href=#terms>the terms</a></label>
<div id=wrap style="height:20px" onclick="log.push(event.target.localName)"><button>Save</button></div>`)
	s.click("#row")
	s.click("text=I accept")
	s.click("#wrap")
	s.want("[...log, box.checked, location.hash]", `["div","button",true,""]`)
}

func TestRefilledRowsAreStale(t *testing.T) {
	t.Parallel()
	s := open(t, `<ul><li><b>a</b><button>Delete</button><li><b>b</b><button>Delete</button><li><b>c</b><button>Delete</button></ul>`)
	ref := refs(t, s.snapshot(), "Delete")[0]
	s.eval(`document.querySelector("b").append(" (1)")`)
	s.click(ref)
	s.eval(`document.querySelectorAll("b").forEach((b) => b.append(" 9.5"))`)
	s.click(ref)
	for _, text := range []string{`"xyz"[i]`, `"Order " + i`, `"Order 1" + i`} {
		s.eval(`document.querySelectorAll("b").forEach((b, i) => b.textContent = ` + text + `)`)
		s.fails(fault.SelectorsStale, "stale")(s.Click(t.Context(), at(ref)))
		ref = refs(t, s.snapshot(), "Delete")[0]
	}
}
