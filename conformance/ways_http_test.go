package conformance

import (
	"context"
	"net/http"
	"net/url"
	"syscall"
	"testing"

	"github.com/awa-cli/awa/conformance/rig"
	"github.com/awa-cli/awa/conformance/standin"
)

// The client sends no header that marks a retry, and the cache is off.
func TestHTTPRetryNeverSendsTwice(t *testing.T) {
	t.Parallel()
	const whole = "Slow but whole."
	type scene struct {
		rig     *rig.Rig
		site    *standin.Site
		server  endpoint
		prompt  string
		release chan struct{}
	}
	ask := func(t *testing.T, s *scene) (rig.Result, int) {
		got, response, err := s.server.complete(t.Context(), "example", s.prompt)
		if err != nil {
			t.Fatal(err)
		}
		return got, response.StatusCode
	}
	// interrupt does something while the site is answering, and waits for the request to end.
	interrupt := func(t *testing.T, s *scene, do func(hangUp func())) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ended := make(chan struct{})
		go func() {
			defer close(ended)
			_, _, _ = s.server.complete(ctx, "example", s.prompt)
		}()
		s.site.AwaitPrompt(t, 1)
		do(cancel)
		<-ended
	}

	for name, tc := range map[string]struct {
		first func(*testing.T, *scene)
		code  string
	}{
		"a dropped connection": {first: func(t *testing.T, s *scene) {
			interrupt(t, s, func(hangUp func()) { hangUp() })
			close(s.release)
		}},
		"a restarted server": {first: func(t *testing.T, s *scene) {
			interrupt(t, s, func(func()) { s.server.process.Signal(syscall.SIGTERM) })
			s.server.process.Wait().WantSuccess()
			s.server = serveHTTP(t, s.rig)
			close(s.release)
		}},
		"a lost answer": {first: func(t *testing.T, s *scene) {
			close(s.release)
			ask(t, s)
		}},
		"an error after sending": {code: "captcha_required", first: func(t *testing.T, s *scene) {
			s.site.Answer(standin.Say("Half"), standin.Show(standin.Challenge), standin.Hold(nil))
			if _, status := ask(t, s); status == http.StatusOK {
				t.Error("half an answer was a success")
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, site := rig.Shared(t, "example")
			s := &scene{r, site, serveHTTP(t, r), rig.Prompt(), make(chan struct{})}
			site.Answer(standin.Say("Slow "), standin.Hold(s.release), standin.Say("but whole."))
			tc.first(t, s)
			for range 2 {
				if got, _ := ask(t, s); got.Code != tc.code || tc.code == "" && got.Answer != whole {
					t.Errorf("%+v", got)
				}
			}
			site.Only(t)
		})
	}
}

func TestServeNeedsItsPortAndAGoodToken(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	first, second := serveHTTP(t, r), serveHTTP(t, r)
	first.Token = second.Token
	if _, response, err := first.complete(t.Context(), "example", "Hello"); err != nil || response.StatusCode != http.StatusUnauthorized {
		t.Errorf("another server's token: %v, error %v", response, err)
	}
	address, _ := url.Parse(first.URL)
	r.Run("serve", "--port", address.Port()).WantError("invalid_input", "no")
	r.Command("serve", "--port", "0").Setenv("AWA_SERVE_TOKEN=short").Run().WantError("invalid_input", "no")
}
