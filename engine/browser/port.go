package browser

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/coder/websocket"
)

type webWire struct{ conn *websocket.Conn }

func (w webWire) read() ([]byte, error) {
	_, message, err := w.conn.Read(context.Background())
	return message, err
}

func (w webWire) write(message []byte) error {
	return w.conn.Write(context.Background(), websocket.MessageText, message)
}

func (w webWire) close() { _ = w.conn.CloseNow() }

// loopback returns a client that uses no proxy, follows no redirect and
// keeps no connection.
func loopback() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true, WriteBufferSize: frameBuffer},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// dialEndpoint returns ErrNotRunning if the endpoint's browser is not there.
func dialEndpoint(ctx context.Context, endpoint string) (wire, error) {
	c, _, err := websocket.Dial(ctx, endpoint, &websocket.DialOptions{HTTPClient: loopback()}) //nolint:bodyclose // Dial does
	switch {
	case err == nil:
		c.SetReadLimit(-1)
		return webWire{c}, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, fs.ErrPermission):
		return nil, noSockets(err)
	default:
		return nil, ErrNotRunning
	}
}

func freePort(ctx context.Context) (int, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return 0, noSockets(err)
	}
	defer func() { _ = l.Close() }()
	address, err := netip.ParseAddrPort(l.Addr().String())
	return int(address.Port()), err
}

// probe asks what listens on a port, and describes it as a browser that awa
// did not start. It returns ErrNotRunning if nothing listens.
func probe(ctx context.Context, port int) (*record, error) {
	bounded, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	for _, ip := range []string{"127.0.0.1", "::1"} {
		r, err := describe(bounded, net.JoinHostPort(ip, strconv.Itoa(port)))
		var op *net.OpError
		switch {
		case err == nil:
			r.Port = port
			return r, nil
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, fs.ErrPermission):
			return nil, noSockets(err)
		case !errors.As(err, &op) || op.Op != "dial":
			return nil, unavailable("something listens on port %d, but it does not answer as a browser's debugging port does", port).
				WithFix("set browser.port or AWA_BROWSER_PORT to a free port, or remove the setting")
		}
	}
	return nil, ErrNotRunning
}

func describe(ctx context.Context, host string) (*record, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+host+"/json/version", nil)
	if err != nil {
		return nil, err
	}
	res, err := loopback().Do(req)
	if err != nil {
		return nil, err
	}
	defer func() { _ = res.Body.Close() }()
	var v struct {
		Browser   string
		UserAgent string `json:"User-Agent"`
		Endpoint  string `json:"webSocketDebuggerUrl"`
	}
	if err := json.NewDecoder(io.LimitReader(res.Body, 64<<10)).Decode(&v); err != nil {
		return nil, err
	}
	u, err := url.Parse(v.Endpoint)
	if err != nil || u.Path == "" {
		return nil, errors.New("no endpoint")
	}
	// Only the path is taken on trust: the connection stays on this port.
	r := &record{Endpoint: "ws://" + host + u.EscapedPath()}
	r.Name, r.Transport, r.Instance, r.External = "external", TransportUserPort, path.Base(u.Path), true
	r.identify(v.Browser, v.UserAgent)
	return r, nil
}

// announced returns the endpoint that the browser printed as it started.
func (p *profile) announced() string {
	_, rest, _ := strings.Cut(p.output(), "DevTools listening on ")
	if endpoint, _, whole := strings.Cut(rest, "\n"); whole {
		return strings.TrimSpace(endpoint)
	}
	return ""
}

// onUserPort returns the record of whichever browser is on Options.Port.
func (p *profile) onUserPort(ctx context.Context) (*record, error) {
	r, err := probe(ctx, p.Port)
	if err != nil {
		return nil, err
	}
	// Read after the probe, since another process may be starting it right now.
	if own, _ := p.load(); own != nil && (own.Endpoint == r.Endpoint || !own.Running && own.Port == p.Port) {
		return own, nil
	}
	runs, _ := os.ReadDir(filepath.Dir(p.run))
	for _, run := range runs {
		sibling := profile{run: filepath.Join(filepath.Dir(p.run), run.Name())}
		if other, _ := sibling.load(); other != nil && other.Endpoint == r.Endpoint && sibling.run != p.run {
			return nil, unavailable("port %d is taken by the browser of the profile %s, which has other logins", p.Port, other.Profile).
				WithFix("give this profile another port with AWA_BROWSER_PORT, or run awa browser stop --profile %s", other.Profile)
		}
	}
	r.Profile = p.Profile
	return r, nil
}
