package page_test

import (
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/awa-cli/awa/engine/page"
)

// Each page shows its words SEEN1, SEEN2 and so on, and hides every SNEAKY.
func TestLayoutsShowWhatAPersonSees(t *testing.T) {
	t.Parallel()
	seen := regexp.MustCompile(`SEEN\d+`)
	for name, html := range map[string]string{
		"right to left": `<html dir=rtl><p style="margin-right:4000px;width:90px">SEEN1</p>
<div style="overflow:auto"><p style="margin-right:9000px;width:90px">SEEN2</div>`,
		"vertical":    `<html style="writing-mode:vertical-rl"><p style="margin-right:4000px">SEEN1`,
		"dark canvas": `<meta name=color-scheme content=dark><p>SEEN1`,
		"moved": `<body style="margin:0"><div style="height:50px;overflow:auto;display:flex;flex-direction:column-reverse"><p style="margin-top:900px">SEEN1<p>SEEN2</div>
<div style="display:flex;transform:translateX(-200%)"><p style="flex:0 0 200%">SNEAKY<p style="flex:0 0 100%">SEEN3</div>
<div style="position:absolute;transform:translateX(5px)"><p style="position:absolute">SEEN4</div>
<nav style="position:fixed;top:0;transform:translateY(-100%)">SNEAKY</nav>
<nav style="position:absolute;left:0;transform:translateX(-100%)"><a href=/SNEAKY title=SNEAKY>SNEAKY</a></nav>
<div style="margin-top:5000px;content-visibility:auto;overflow:hidden"><p>SEEN5</div>
<p style="opacity:0;transform:translateY(20px)">SEEN6`,
		"folded": `<p style="scale:0">SNEAKY<p style="transform:scaleY(0)">SNEAKY<p style="max-height:0;overflow:hidden;border:1px solid">SNEAKY
<p style="text-indent:100%;white-space:nowrap;overflow:hidden">SNEAKY</p><progress>SNEAKY</progress>
<details><summary>SEEN1</summary><div style="display:contents">SNEAKY</div></details>
<div style="opacity:0;pointer-events:none"><a href=/x>SNEAKY</a></div>
<div tabindex=0 aria-label=Messages>SEEN2</div><label>SEEN3<select hidden></select></label>
<select><option style="display:none">SNEAKY<option selected>a</select>
<div style="opacity:0"><div popover id=tip>SEEN4</div></div><script>tip.showPopover()</script>`,
		"colours": `<p style="color:oklch(1 0 0)">SNEAKY<p style="color:color(srgb 0 0 0 / 0)">SNEAKY<p style="color:#fefefe">SNEAKY
<p style="-webkit-text-fill-color:transparent">SNEAKY<p style="background:oklch(0 0 0);color:#000">SNEAKY
<p style="background:oklch(0.2 0 0);color:#fff">SEEN1<p style="color:transparent;-webkit-text-stroke:1px #000">SEEN2</p>
<iframe srcdoc="<body style='background:#000;color:#fff'><p>SEEN3"></iframe>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, html)
			for _, got := range []string{s.snapshot(), s.read(page.ModeText), s.read(page.ModeMarkdown)} {
				has(t, got, seen.FindAllString(html, -1)...)
				lacks(t, got, "SNEAKY")
			}
		})
	}
}

func (s *site) read(mode string) string {
	s.t.Helper()
	return s.text(s.Read(s.t.Context(), page.Reading{Mode: mode}))
}

func TestLayoutPartsWords(t *testing.T) {
	t.Parallel()
	s := open(t, `<style>i, u {display:inline-block} i {padding:4px}</style><p><i>new</i><i>hot</i> <u>W</u><u>ord</u> <math><mi>x</mi><mo>+</mo></math></p>
<div style="display:flex"><span>one</span><span>two</span></div><p><span style="display:flow-root">three</span>four`)
	has(t, s.read(page.ModeText), "new hot Word x +")
	has(t, s.snapshot(), "new hot Word x +")
	has(t, s.read(page.ModeMarkdown), "*new* *hot* Word", "one two", "three four")
}

func TestReadEntersFrames(t *testing.T) {
	t.Parallel()
	s := open(t, `before<iframe id=other src=OTHER/in/frame></iframe>between<iframe src=/in/frame></iframe><iframe style="opacity:0" src=OTHER/in/frame></iframe>after`,
		"/in/frame", `<p><a href=next>framed</a>`)
	s.ok(s.Wait(t.Context(), page.Condition{Load: true}))
	if got, want := s.read(page.ModeText), "before\nframed\nbetween\n\nframed\n\nafter"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := s.text(s.Read(t.Context(), page.Reading{Selector: "#other"})); got != "framed" {
		t.Errorf("the frame alone is %q", got)
	}
	has(t, s.read(page.ModeMarkdown), "[framed]("+s.url+"/in/next)")
}

func TestScreenshotFindsItsElement(t *testing.T) {
	t.Parallel()
	s := open(t, `<html dir=rtl><div style="position:fixed;inset:0 0 auto;height:90px;background:#00f"></div>
<p id=red style="margin:900px 0 3000px;width:40px;height:40px;background:#f00"><p style="width:4000px">wide`)
	s.eval(`scrollTo(0, 2000)`)
	f, err := os.Open(s.text(s.Screenshot(t.Context(), page.Shot{Path: filepath.Join(t.TempDir(), "a.png"), Target: at("#red")})))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	picture, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := picture.At(20, 20).RGBA(); r < 0xf000 || g+b > 0x1000 {
		t.Errorf("the picture is %v, not red", picture.At(20, 20))
	}
}
