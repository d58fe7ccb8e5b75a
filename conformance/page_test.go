package conformance

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// pageResult runs a command that must succeed, and returns its result as text.
func pageResult(r *rig.Rig, args ...string) string {
	return fmt.Sprint(r.Run(args...).WantSuccess().Get("result"))
}

// pageRef returns the reference of the control whose line in a new snapshot begins so.
func pageRef(t *testing.T, r *rig.Rig, control string) string {
	t.Helper()
	snapshot := pageResult(r, "page", "snapshot", "-i")
	found := regexp.MustCompile(`(?m)^ *` + regexp.QuoteMeta(control) + `.* (@e\d+)`).FindStringSubmatch(snapshot)
	if found == nil {
		t.Fatalf("no %s in\n%s", control, snapshot)
	}
	return found[1]
}

// The application is oidc-provider, and the errand is to connect a device to
// an account. Its token endpoint, not the page, says whether that worked.
func TestPageVerbsSignInToARealApplication(t *testing.T) {
	t.Parallel()
	r := rig.New(t) // its stand-in installs the npm packages
	app := exec.CommandContext(t.Context(), "node", "testdata/signin-app.mjs")
	stdout, err := app.StdoutPipe()
	if err == nil {
		err = app.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = app.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("the application did not start: %v", err)
	}
	address := strings.TrimSpace(line)
	post := func(path string, form url.Values) (reply map[string]any) {
		form.Set("client_id", "tv")
		response, err := http.PostForm(address+path, form)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		_ = json.NewDecoder(response.Body).Decode(&reply)
		return reply
	}

	connect := func(signIn func()) {
		device := post("/device/auth", url.Values{"scope": {"openid"}})
		pageResult(r, "page", "goto", address+"/device")
		pageResult(r, "page", "type", pageRef(t, r, `textbox "Enter code"`), device["user_code"].(string), "--enter")
		pageResult(r, "page", "click", pageRef(t, r, `button "Continue"`))
		signIn()
		if got := pageResult(r, "page", "read"); !strings.Contains(got, "Sign-in Success") || !strings.Contains(got, "Living room TV") {
			t.Fatalf("the page reads %q", got)
		}
		token := post("/token", url.Values{"grant_type": {"urn:ietf:params:oauth:grant-type:device_code"}, "device_code": {device["device_code"].(string)}})
		if token["id_token"] == nil {
			t.Fatalf("the device is not connected: %v", token)
		}
	}
	connect(func() {
		pageResult(r, "page", "type", pageRef(t, r, `textbox "Enter any login"`), "ann")
		r.Command("page", "type", pageRef(t, r, `textbox "and password"`), "--stdin").Input("correct horse\n").Run().WantSuccess()
		if got := pageResult(r, "page", "snapshot"); strings.Contains(got, "horse") || !strings.Contains(got, `value="ann"`) {
			t.Errorf("the filled form reads\n%s", got)
		}
		pageResult(r, "page", "click", pageRef(t, r, `button "Sign-in"`))
		pageResult(r, "page", "click", pageRef(t, r, `button "Continue"`))
	})
	r.Run("browser", "stop").WantSuccess()
	if out := r.Run("page", "snapshot").WantError("browser_unavailable", "no"); !strings.Contains(out.Fix, "awa page goto") {
		t.Error(out)
	}
	connect(func() {}) // the login has outlived the browser
}

func TestPageVerbsBesideAsks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Server.HandleHTML("docs.example.org/", `<meta charset=utf-8><title>Docs</title><button onclick="confirm('Sure?')">Go</button>
<p id=p></p><script>p.textContent = '\x1b[31m' + '😀'.repeat(5000)</script>`)
	site, release := r.Site("example"), make(chan struct{})
	site.Answer(standin.Say("Slow "), standin.Hold(release), standin.Say("but whole."))
	ask := r.Asking(site, rig.Prompt()).Start()
	site.AwaitPrompt(t, 1)

	r.Run("page", "read").WantError("invalid_input", "no")
	pageResult(r, "page", "goto", "docs.example.org")
	if out := r.Run("tab", "list").WantSuccess(); out.Get("result.0.title") != "Docs" || out.Get("result.1") != nil {
		t.Errorf("want only the verbs' own tab\n%s", out)
	}
	out := r.Run("page", "read").WantSuccess()
	if len(out.Stdout) > 8500 || out.Get("meta.truncated") != true || out.Get("meta.untrusted") != true {
		t.Errorf("want a declared cut\n%s", out)
	}
	rest := pageResult(r, "page", "read", "--max", "0", "--offset", fmt.Sprint(out.Get("meta.nextOffset")))
	if n := strings.Count(out.Get("result").(string)+rest, "😀"); n != 5000 {
		t.Errorf("the two parts hold %d of 5000 characters", n)
	}
	if out := r.Run("page", "read", "--text", "--max", "20"); strings.Contains(out.Stdout, "\x1b") || !strings.Contains(out.Stderr, "offset 20") {
		t.Errorf("want safe text, and the cut on standard error\n%s", out)
	}
	if out := r.Run("page", "click", "text=Go", "--dialog", "accept"); out.Get("meta.dialogs.0.accepted") != true {
		t.Error(out)
	}
	r.Run("page", "goto", "file://"+r.Write("own.txt", "private")).WantError("invalid_input", "no")

	agent := connectMCP(t, r, "--tools", "page")
	if _, texts := agent.call("page_snapshot", map[string]any{"interactive": true}); !strings.HasPrefix(texts[0], `button "Go" @e`) || !strings.Contains(texts[1], "untrusted") {
		t.Errorf("over MCP the snapshot is %q", texts)
	}
	listed, err := agent.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range listed.Tools {
		if tool.Name == "page_eval" || tool.Name == "page_cookies" || tool.Name == "page_upload" {
			t.Errorf("%s is offered without its group", tool.Name)
		}
	}

	close(release)
	ask.Wait().WantAnswer("Slow but whole.")
	if got := pageResult(r, "page", "eval", "document.title"); got != "Docs" {
		t.Errorf("after the ask the tab shows %q", got)
	}
}
