package browsertest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/awa-cli/awa/engine/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestOnlyThisMachineResolves(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "hello") }))
	defer server.Close()
	// Without the rules, the browser itself would resolve this name to loopback.
	other := strings.Replace(server.URL, "127.0.0.1", "other.localhost", 1)
	for address, want := range map[string]string{server.URL: "", other: "net::ERR_NAME_NOT_RESOLVED"} {
		w, err := browsertest.Open(t).NewWindow(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		res, err := proto.PageNavigate{URL: address}.Call(w.Page.Context(t.Context()))
		if err != nil || res.ErrorText != want {
			t.Errorf("%s: got %+v, %v; want %q", address, res, err, want)
		}
	}
}
