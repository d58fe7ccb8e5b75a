package mcp

import (
	"context"
	"encoding/json"
	"os"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/awa-cli/awa/cmd/awa/internal/ways"
	"github.com/awa-cli/awa/engine/page"
)

// The tools act on the active tab, and take few arguments: an agent pays for
// the whole list of tools in every turn.

// dialogArgs are those of a tool that may set off a dialog.
type dialogArgs struct {
	Dialog     string `arg:"dialog" enum:"accept,dismiss" about:"Answers a confirm; default dismiss."`
	DialogText string `arg:"dialog_text" about:"Answers a prompt."`
}

func (a dialogArgs) apply(v *page.Verbs) {
	if v.Dialog = a.Dialog; a.DialogText != "" {
		v.DialogText = &a.DialogText
	}
}

type targetArgs struct {
	Target string `arg:"target,required" about:"A snapshot's @e3, CSS, or text=WORDS."`
	Nth    int    `arg:"nth" about:"Which of several matches, from 1."`
}

func (a targetArgs) target() page.Target { return page.Target{Query: a.Target, Nth: a.Nth} }

type capArgs struct {
	Max    *int `arg:"max" about:"The most characters; default about 8000, 0 for all."`
	Offset int  `arg:"offset" about:"Where to continue after a cut."`
}

func (a capArgs) cap() page.Cap {
	if a.Max == nil {
		return page.Cap{Offset: a.Offset, Bytes: page.DefaultMax}
	}
	return page.Cap{Offset: a.Offset, Max: *a.Max}
}

type readArgs struct {
	Mode     string `arg:"mode" enum:"text,md,html" about:"The form of the result."`
	Selector string `arg:"selector" about:"Read only what matches this CSS selector or reference."`
	capArgs
}

func (a readArgs) reading() page.Reading {
	return page.Reading{Mode: a.Mode, Selector: a.Selector, Cap: a.cap()}
}

type (
	fetchArgs struct {
		URL  string `arg:"url,required" about:"An http or https address."`
		Full bool   `arg:"full" about:"The whole page, not only its main content."`
		readArgs
	}
	gotoArgs struct {
		URL string `arg:"url,required" about:"An http or https address, or back, forward or reload."`
		dialogArgs
	}
	snapshotArgs struct {
		Interactive bool   `arg:"interactive" about:"Only controls, headings, dialogs and frames."`
		URLs        bool   `arg:"urls" about:"Add where links lead."`
		Selector    string `arg:"selector" about:"Outline only this CSS selector or reference."`
		capArgs
	}
	clickArgs struct {
		targetArgs
		dialogArgs
	}
	typeArgs struct {
		clickArgs
		Text  string `arg:"text,required" about:"What the field is to hold."`
		Enter bool   `arg:"enter" about:"Press Enter afterwards."`
		Keys  bool   `arg:"keys" about:"Press a key for each character."`
	}
	pressArgs struct {
		Key    string `arg:"key,required" about:"Such as Enter, Tab or Control+a."`
		Target string `arg:"target" about:"An element to focus first."`
		dialogArgs
	}
	selectArgs struct {
		clickArgs
		Options []string `arg:"options,required" about:"Labels or values."`
	}
	uploadArgs struct {
		targetArgs
		Files []string `arg:"files,required" about:"Paths of files." group:"files"`
	}
	scrollArgs struct {
		Direction string `arg:"direction" enum:"up,down,top,bottom" about:"Leave it out to bring the target into view."`
		Target    string `arg:"target" about:"A list to scroll in place of the page."`
	}
	pageWaitArgs struct {
		Selector  string `arg:"selector" about:"Until this is visible."`
		Text      string `arg:"text" about:"Until the page shows these words."`
		Gone      bool   `arg:"gone" about:"Until the selector or text is not there."`
		URL       string `arg:"url" about:"Until the address holds this."`
		Ms        int    `arg:"ms" about:"A time to wait first."`
		TimeoutMs int    `arg:"timeout_ms" about:"Default 30000."`
	}
	screenshotArgs struct {
		Full     bool   `arg:"full" about:"The whole page."`
		Selector string `arg:"selector" about:"Only this element."`
	}
	tabsArgs struct {
		Action string `arg:"action,required" enum:"list,new,switch,close" about:"What to do."`
		URL    string `arg:"url" about:"For new: the address to open."`
		Tab    string `arg:"tab" about:"For switch and close: the tab's id."`
	}
	evalArgs struct {
		Script string `arg:"script,required" about:"JavaScript, as in the console."`
		capArgs
		dialogArgs
	}
	cookiesArgs struct {
		Domain string `arg:"domain" about:"Those of this domain; default: the tab's site."`
		Values bool   `arg:"values" about:"Include the values, which are as good as passwords."`
	}
)

func looks(name, title, about string) spec {
	return spec{name: name, title: title, about: about, readOnly: true, online: true}
}

func acts(name, title, about string) spec {
	return spec{name: name, title: title, about: about, destructive: true, online: true}
}

func pageTools() []tool {
	return []tool{
		verbTool(looks("page_fetch", "Fetch a page", "Return a page's main content as Markdown, using the user's logins. It leaves the tabs alone."),
			func(ctx context.Context, v page.Verbs, a fetchArgs) (*page.Result, error) {
				return v.Fetch(ctx, a.URL, a.Full, a.reading())
			}),
		verbTool(acts("page_goto", "Open an address", "Open an address in the active tab, or a new one, and wait for the page."),
			func(ctx context.Context, v page.Verbs, a gotoArgs) (*page.Result, error) { return v.Goto(ctx, a.URL) }),
		verbTool(looks("page_read", "Read the page", "Return what the tab shows, as text unless another mode is named."),
			func(ctx context.Context, v page.Verbs, a readArgs) (*page.Result, error) {
				return v.Read(ctx, a.reading())
			}),
		verbTool(looks("page_snapshot", "Outline the page", "Outline the tab's roles, names and states, with references such as @e3 for other tools to act on."),
			func(ctx context.Context, v page.Verbs, a snapshotArgs) (*page.Result, error) {
				return v.Snapshot(ctx, page.Outline{Interactive: a.Interactive, URLs: a.URLs, Selector: a.Selector, Cap: a.cap()})
			}),
		verbTool(acts("page_click", "Click", "Click an element, and wait for any page that this opens."),
			func(ctx context.Context, v page.Verbs, a clickArgs) (*page.Result, error) {
				return v.Click(ctx, a.target())
			}),
		verbTool(acts("page_type", "Type", "Replace the text in a field."),
			func(ctx context.Context, v page.Verbs, a typeArgs) (*page.Result, error) {
				return v.Type(ctx, a.target(), a.Text, page.Typing{Enter: a.Enter, Keys: a.Keys})
			}),
		verbTool(acts("page_press", "Press a key", "Press a key where the focus is."),
			func(ctx context.Context, v page.Verbs, a pressArgs) (*page.Result, error) {
				return v.Press(ctx, page.Target{Query: a.Target}, a.Key)
			}),
		verbTool(acts("page_select", "Choose options", "Choose options of a list."),
			func(ctx context.Context, v page.Verbs, a selectArgs) (*page.Result, error) {
				return v.Select(ctx, a.target(), a.Options...)
			}),
		verbTool(acts("page_upload", "Upload files", "Give files to a file input, or to a button that asks for them."),
			func(ctx context.Context, v page.Verbs, a uploadArgs) (*page.Result, error) {
				return v.Upload(ctx, a.target(), a.Files...)
			}),
		verbTool(acts("page_hover", "Hover", "Move the mouse over an element."),
			func(ctx context.Context, v page.Verbs, a targetArgs) (*page.Result, error) {
				return v.Hover(ctx, a.target())
			}),
		verbTool(acts("page_scroll", "Scroll", "Scroll the page or a list, or bring an element into view."),
			func(ctx context.Context, v page.Verbs, a scrollArgs) (*page.Result, error) {
				return v.Scroll(ctx, page.Target{Query: a.Target}, a.Direction)
			}),
		verbTool(looks("page_wait", "Wait", "Wait until all that is given holds; with nothing given, until the page has loaded."),
			func(ctx context.Context, v page.Verbs, a pageWaitArgs) (*page.Result, error) {
				v.Timeout = milliseconds(a.TimeoutMs)
				return v.Wait(ctx, page.Condition{Target: a.Selector, Text: a.Text, Gone: a.Gone, URL: a.URL, Pause: milliseconds(a.Ms)})
			}),
		newTool(looks("page_screenshot", "Take a screenshot", "Save a picture of the tab, and return its path and, if it is small enough, the picture."), screenshot),
		verbTool(acts("page_tabs", "Manage tabs", "List, open, switch to or close a tab. The other page tools act on the active one."), tabs),
	}
}

func evalTools() []tool {
	return []tool{verbTool(acts("page_eval", "Run JavaScript", "Run JavaScript in the tab, await the value, and return it as JSON."),
		func(ctx context.Context, v page.Verbs, a evalArgs) (*page.Result, error) {
			return v.Eval(ctx, a.Script, a.cap())
		})}
}

func cookieTools() []tool {
	return []tool{verbTool(looks("page_cookies", "List cookies", "List a site's cookies, without their values unless asked."),
		func(ctx context.Context, v page.Verbs, a cookiesArgs) (*page.Result, error) {
			return v.Cookies(ctx, page.Jar{Domain: a.Domain}, a.Values)
		})}
}

func tabs(ctx context.Context, v page.Verbs, a tabsArgs) (*page.Result, error) {
	switch {
	case a.Action == "new":
		return v.NewTab(ctx, a.URL)
	case a.Action == "close":
		return v.CloseTab(ctx, a.Tab)
	case a.Action == "list":
		return v.Tabs(ctx)
	case a.Tab == "":
		return nil, ways.Invalid("switch needs the argument tab").WithFix("give an id from the action list")
	default:
		return v.SwitchTab(ctx, a.Tab)
	}
}

// maxInlinePicture stays below what models accept.
const maxInlinePicture = 1 << 20

func screenshot(ctx context.Context, c *call, a screenshotArgs) (*sdk.CallToolResult, error) {
	r, err := c.verbs(a).Screenshot(ctx, page.Shot{Full: a.Full, Target: page.Target{Query: a.Selector}})
	if err != nil {
		return nil, err
	}
	result := pageReply(r)
	if picture, err := os.ReadFile(r.Value.(string)); err == nil && len(picture) <= maxInlinePicture && !a.Full {
		result.Content = append(result.Content, &sdk.ImageContent{Data: picture, MIMEType: "image/png"})
	}
	return result, nil
}

func (c *call) verbs(args any) page.Verbs {
	v := c.Client.Pages()
	if a, ok := args.(interface{ apply(*page.Verbs) }); ok {
		a.apply(&v)
	}
	return v
}

func verbTool[A any](s spec, verb func(context.Context, page.Verbs, A) (*page.Result, error)) tool {
	return newTool(s, func(ctx context.Context, c *call, a A) (*sdk.CallToolResult, error) {
		r, err := verb(ctx, c.verbs(a), a)
		if err != nil {
			return nil, err
		}
		return pageReply(r), nil
	})
}

// pageReply gives the bare result, and then what else there is to say.
func pageReply(r *page.Result) *sdk.CallToolResult {
	bare, ok := r.Value.(string)
	if !ok {
		data, _ := json.Marshal(r.Value)
		bare = string(data)
	}
	structured, remarks := object{"status": "success", "result": r.Value, "meta": r.Meta}, r.Meta.Remarks()
	if r.Meta.URL != "" {
		remarks = append(remarks, strings.TrimSpace("Page: "+r.Meta.URL+" "+r.Meta.Tab))
	}
	if r.Meta.Untrusted || len(r.Meta.Dialogs) > 0 {
		structured["notice"], remarks = untrusted, append(remarks, untrusted)
	}
	if len(remarks) == 0 {
		return reply(structured, bare)
	}
	return reply(structured, bare, strings.Join(remarks, "\n"))
}
