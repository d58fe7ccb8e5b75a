package page_test

import (
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/awa-cli/awa/engine/page"
	"github.com/awa-cli/awa/internal/fault"
)

func TestSnapshotOutline(t *testing.T) {
	t.Parallel()
	s := open(t, `<nav aria-label=Site><ul><li><a href=/a>Home</a><li>Plain <b>item</b></ul></nav>
<h1>Order</h1><p>One <em>two</em>
  three.</p><p>button "Fake" @e1</p>
<form><label>Name <input value=Ann required></label>
<label for=s>Size</label><select id=s><option>S<option selected>M</select>
<input type=checkbox id=c checked><label for=c>Gift</label>
<button disabled><img alt=Send></button></form>
<table><tr><th>A<th>B<tr><td><td>2</table>
<details><summary>More</summary>Folded</details><div style="cursor:pointer">Card</div><button><i class="fa fa-trash"></i></button>`)
	got := reference.ReplaceAllString(s.snapshot(), "@e")
	want := `navigation "Site"
  list
    listitem
      link "Home" @e
    listitem "Plain item"
heading "Order" [level=1]
text "One two three."
text "button \"Fake\" @e"
form
  textbox "Name" [required] @e value="Ann"
  combobox "Size" @e value="M"
    option "S" @e
    option "M" [selected] @e
  checkbox "Gift" [checked] @e
  button "Send" [disabled] @e
table
  row
    columnheader "A"
    columnheader "B"
  row
    cell
    cell "2"
button "More" [collapsed] @e
clickable "Card" @e
button @e icon=trash
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	short := s.text(s.Snapshot(t.Context(), page.Outline{Interactive: true, URLs: true}))
	has(t, short, `heading "Order"`, `url="`+s.url+`/a"`, refs(t, s.snapshot(), "Gift")[0])
	lacks(t, short, "three", "table")

	s.eval(`document.body.insertAdjacentHTML("beforeend", "<dialog><button>OK</button></dialog>"); document.body.lastChild.showModal()`)
	if got := reference.ReplaceAllString(s.snapshot(), "@e"); got != "dialog\n  button \"OK\" @e\n" {
		t.Errorf("behind a modal dialog, got\n%s", got)
	}
}

func TestReadModes(t *testing.T) {
	t.Parallel()
	s := open(t, `<h1>Title</h1><!-- remark --><p>A  <a href=/x>link</a><br>next</p><pre>a
  b</pre><table><tr><td>1<td><td>3<tr><td><td>5<td>6</table><ul><li class=i>x<li class=i>y</ul>
<div id=host></div><iframe srcdoc="<p>framed"></iframe><script>host.attachShadow({mode:'open'}).innerHTML='<p>shadowed'</script>`)
	read := func(mode, selector string) string {
		return s.text(s.Read(t.Context(), page.Reading{Mode: mode, Selector: selector}))
	}
	if got, want := read("text", ""), "Title\n\nA link\nnext\n\na\n  b\n\n1\t\t3\n\t5\t6\nx\ny\n\nshadowed\n\nframed"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	has(t, read("md", ""), "# Title", "[link]("+s.url+"/x)", "shadowed", "framed")
	if got := read("text", ".i") + "|" + read("html", "h1"); got != "x\ny|<h1>Title</h1>" {
		t.Errorf("got %q", got)
	}
	s.fails(fault.InvalidInput, "not a valid selector")(s.Read(t.Context(), page.Reading{Selector: "div[["}))
	s.fails(fault.InvalidInput, "--mode")(s.Read(t.Context(), page.Reading{Mode: "pdf"}))
}

func TestHiddenTextAndPasswordsStayOut(t *testing.T) {
	t.Parallel()
	var html strings.Builder
	for _, style := range []string{
		"display:none", "visibility:hidden", "opacity:0", "font-size:0", "position:absolute;left:-9999px", "position:absolute;top:-500px",
		"position:absolute;left:99999px", "height:0;overflow:hidden", "position:absolute;clip:rect(0 0 0 0)", "text-indent:-9999px",
		"color:transparent", "color:#fff", "transform:scale(0)", "content-visibility:hidden",
	} {
		fmt.Fprintf(&html, `<div style="%s">SNEAKY %[1]s <b>SNEAKY</b></div>`, style)
	}
	s := open(t, html.String()+`<p>Honest <a href=/x>link<span hidden>SNEAKY</span></a></p><details><summary>More</summary>SNEAKY</details>
<div style="visibility:hidden"><span style="visibility:visible">Shown again</span></div>
<div style="font-size:0"><span style="font-size:14px">Sized again</span></div>
<div style="height:0;overflow:hidden"><div style="position:fixed;bottom:0">Escaped</div></div>
<div style="background:#000;color:#fff">Inverted</div>
<label>Old <input type=password value=hunter2old></label><label>New <input id=p type=password oninput="this.setAttribute('value',value);this.dataset.v=value"></label>
<p style="margin-top:4000px;opacity:0;transition:opacity 1s">Revealed</p>`)
	result := s.ok(s.Type(t.Context(), at("text=New"), "hunter2new", page.Typing{}))
	lacks(t, fmt.Sprint(result), "hunter2")
	s.eval(`scrollTo(0, 300); p.type = "text"`)
	for _, mode := range []string{"snapshot", "text", "md", "html"} {
		var r *page.Result
		if mode == "snapshot" {
			r = s.ok(s.Snapshot(t.Context(), page.Outline{}))
			has(t, r.Value.(string), `value="********"`)
		} else {
			r = s.ok(s.Read(t.Context(), page.Reading{Mode: mode}))
		}
		has(t, r.Value.(string), "Honest", "Shown again", "Sized again", "Escaped", "Inverted", "Revealed")
		if lacks(t, r.Value.(string), "hunter2"); mode != "html" {
			lacks(t, r.Value.(string), "SNEAKY")
		}
		if !r.Meta.Untrusted {
			t.Errorf("%s is not marked untrusted", mode)
		}
	}
	lacks(t, s.text(s.Read(t.Context(), page.Reading{Selector: "input"})), "hunter2")
}

func TestCutsCanBeContinued(t *testing.T) {
	t.Parallel()
	s := open(t, `<body><script>document.body.innerHTML = '<p>a😀\ud800é <a href=#>😀😀</a></p>'.repeat(20)</script>`)
	for name, verb := range map[string]func(page.Cap) (*page.Result, error){
		"read":     func(c page.Cap) (*page.Result, error) { return s.Read(t.Context(), page.Reading{Cap: c}) },
		"snapshot": func(c page.Cap) (*page.Result, error) { return s.Snapshot(t.Context(), page.Outline{Cap: c}) },
		"eval":     func(c page.Cap) (*page.Result, error) { return s.Eval(t.Context(), "document.body.innerText", c) },
	} {
		for _, c := range []page.Cap{{Max: 131}, {Bytes: 303}} {
			var joined string
			for more := true; more; {
				r := s.ok(verb(c))
				part := r.Value.(string)
				if !utf8.ValidString(part) || c.Max > 0 && utf8.RuneCountInString(part) > c.Max || c.Bytes > 0 && len(part) > c.Bytes {
					t.Fatalf("%s: bad part %q for %+v", name, part, c)
				}
				joined, more, c.Offset = joined+part, r.Meta.Truncated, r.Meta.NextOffset
			}
			if whole := s.text(verb(page.Cap{})); joined != whole || strings.Count(whole, "😀") != 60 {
				t.Errorf("%s: the parts make\n%s\nand the whole is\n%s", name, joined, whole)
			}
		}
	}
	s.want(`({a: ["\ud800", "\\ud800"]})`, `{"a":["�","\\ud800"]}`)

	s.eval(`document.body.innerHTML = "<p>" + "word ".repeat(400000); 0`)
	usual, _ := page.NewCap(0, nil, nil)
	for _, r := range []*page.Result{s.ok(s.Read(t.Context(), page.Reading{Cap: usual})), s.ok(s.Snapshot(t.Context(), page.Outline{Cap: usual}))} {
		if n := len(r.Value.(string)); n != page.DefaultMax || !r.Meta.Truncated {
			t.Errorf("a 2 MB page gave %d bytes, %+v", n, r.Meta)
		}
	}
}

func TestEval(t *testing.T) {
	t.Parallel()
	s := open(t, `<p id=p>x</p><script>var own = 7, runs = 0</script>`)
	for source, value := range map[string]string{
		"own": "7", "-0": "0", "2 ** 53": "9007199254740992", "1e21": "1e+21", "0.1 + 0.2": "0.30000000000000004", "!own": "false", "undefined": "null", "null": "null", "NaN": "NaN", "10n": "10", "{a: 1}": `{"a":1}`, "return own + 1": "8", "() => [own]": "[7]",
		"new Promise(r => setTimeout(r, 10, {b: true}))": `{"b":true}`, "const x = await Promise.resolve(2); x": "2",
		"new Map([['k', new Set([p])]])": `{"k":["<p id=\"p\">"]}`, "new Date(0)": "1970-01-01T00:00:00.000Z",
	} {
		s.want(source, value)
	}
	for source, words := range map[string]string{"nope()": "nope is not defined", "Promise.reject(Error('no'))": "no", "1 +* 2": "SyntaxError", "runs++; JSON.parse('{')": "SyntaxError", "throw 5": "5"} {
		s.fails(fault.InvalidInput, words)(s.Eval(t.Context(), source, page.Cap{}))
	}
	s.want("runs", "1")
	s.fails(fault.Timeout, "did not finish")(s.brief().Eval(t.Context(), "for (;;);", page.Cap{}))
	s.want("own", "7")
}

func TestScreenshot(t *testing.T) {
	t.Parallel()
	s := open(t, `<body style="margin:0"><div style="height:3000px"></div><div id=red style="width:120px;height:50px;background:red"></div>`)
	path := filepath.Join(t.TempDir(), "shot.png")
	for _, c := range []struct {
		shot   page.Shot
		height int
	}{{page.Shot{Path: path, Full: true}, 3050}, {page.Shot{Path: path, Target: at("#red")}, 50}, {page.Shot{}, 0}} {
		f, err := os.Open(s.text(s.Screenshot(t.Context(), c.shot)))
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(f)
		if err = errors.Join(err, f.Close()); err != nil {
			t.Fatal(err)
		}
		height := picture.Bounds().Dy()
		if r, g, _, _ := picture.At(10, height-10).RGBA(); c.height != 0 && height != c.height || r>>8 != 255 || g != 0 {
			t.Errorf("%+v: %d high, ending in %v", c.shot, height, picture.At(10, height-10))
		}
	}
	s.fails(fault.InvalidInput, ".png")(s.Screenshot(t.Context(), page.Shot{Path: "notes.txt"}))
}

// BenchmarkPageSize shows that the time for a byte stays level as pages grow.
func BenchmarkPageSize(b *testing.B) {
	const section = `<section><h2>Heading</h2><p>Some <em>words</em> and a <a href="/x">link</a>, then enough plain prose to make a paragraph of an ordinary length on an ordinary page.</p><ul><li>One<li>Two</ul><label>Field <input></label> <button>Save</button></section>`
	for _, size := range []int{10 << 10, 100 << 10, 1 << 20, 10 << 20} {
		b.Run(fmt.Sprint(size>>10, "KB"), func(b *testing.B) {
			s := serve(b, map[string]string{"/start": strings.Repeat(section, size/len(section)) + "<button>Last</button>"})
			s.Timeout = 5 * time.Minute
			s.Tab = s.ok(s.NewTab(b.Context(), s.url+"/start")).Meta.Tab
			defer func() { s.ok(s.CloseTab(b.Context(), s.Tab)) }()
			s.ok(s.Wait(b.Context(), page.Condition{}))
			for _, verb := range []string{"snapshot", "text", "md", "click"} {
				b.Run(verb, func(b *testing.B) {
					b.SetBytes(int64(size))
					for b.Loop() {
						switch verb {
						case "snapshot":
							s.snapshot()
						case "click":
							s.click("text=Last")
						default:
							s.ok(s.Read(b.Context(), page.Reading{Mode: verb}))
						}
					}
				})
			}
		})
	}
}
