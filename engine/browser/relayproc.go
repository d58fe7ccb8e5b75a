package browser

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/awa-cli/awa/internal/reexec"
)

const relayRole = "relay"

func init() { reexec.Handle(relayRole, runRelay) }

// startRelay starts the process that holds the browser's pipe, and returns
// the browser's ends of it: its descriptors 3 and 4. Each of the two
// processes ends when the other's end closes.
func (p *profile) startRelay() (ends []*os.File, err error) {
	socket, err := listenPrivately(p.file(socketFile))
	if err != nil {
		return nil, noSockets(err)
	}
	defer closeAll(socket)
	browserIn, relayOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	relayIn, browserOut, err := os.Pipe()
	defer closeAll(relayOut, relayIn)
	defer func() {
		if err != nil {
			closeAll(browserIn, browserOut)
		}
	}()
	if err != nil {
		return nil, err
	}
	cmd, err := reexec.Command(relayRole)
	if err != nil {
		return nil, err
	}
	cmd.Dir = p.run
	cmd.ExtraFiles = []*os.File{relayIn, relayOut, socket}
	if _, err := spawn(cmd); err != nil {
		return nil, unavailable("cannot start awa's relay to the browser: %w", err).WithFix("check that %s may be run", cmd.Path)
	}
	return []*os.File{browserIn, browserOut}, nil
}

func listenPrivately(path string) (*os.File, error) {
	// The folder keeps others out until the socket has its own mode.
	if err := os.Chmod(filepath.Dir(path), 0o700); err != nil { //nolint:gosec // a folder
		return nil, err
	}
	l, err := withShortPath(path, func(path string) (*net.UnixListener, error) {
		return net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path})
	})
	if err != nil {
		return nil, err
	}
	l.SetUnlinkOnClose(false)
	defer func() { _ = l.Close() }()
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, err
	}
	return l.File()
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// runRelay is the whole life of the relay process.
func runRelay() int {
	l, err := net.FileListener(os.NewFile(5, "socket"))
	if err != nil {
		return 1
	}
	r := newRelay(os.NewFile(4, "to the browser"))
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		r.serve(os.NewFile(3, "from the browser"), l)
	}()
	for tick := time.Tick(5 * time.Second); ; {
		select {
		case <-ended:
			return 0
		case now := <-tick:
			// With the state folder deleted, nobody could stop the browser.
			if _, err := os.Lstat(socketFile); errors.Is(err, fs.ErrNotExist) {
				return 0
			}
			r.expireLoans(now)
			r.shrink()
		}
	}
}
