package browser

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
)

// A socketWire frames messages as the browser's pipe does, with a final NUL.
type socketWire struct {
	conn net.Conn
	in   *bufio.Reader
}

func (w socketWire) read() ([]byte, error) { return readFrame(w.in) }

func (w socketWire) write(message []byte) error {
	_, err := w.conn.Write(append(message, 0))
	return err
}

func (w socketWire) close() { _ = w.conn.Close() }

const frameBuffer = 64 << 10

func readFrame(in *bufio.Reader) ([]byte, error) {
	frame, err := in.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return frame[:len(frame)-1], nil
}

// dialRelay returns ErrNotRunning if no relay listens at path.
func dialRelay(ctx context.Context, path string) (wire, error) {
	c, err := withShortPath(path, func(path string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	})
	switch {
	case err == nil:
		return socketWire{c, bufio.NewReaderSize(c, frameBuffer)}, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, fs.ErrNotExist), refused(err):
		return nil, ErrNotRunning
	default:
		return nil, noSockets(err)
	}
}

// withShortPath calls use with a name for path that fits in a socket address,
// by way of a short-lived link to its folder if need be.
func withShortPath[T any](path string, use func(path string) (T, error)) (none T, err error) {
	const limit = 103 // on macOS; Linux allows 107
	if len(path) <= limit {
		return use(path)
	}
	base := os.TempDir()
	if len(base) > limit/2 {
		base = "/tmp"
	}
	dir, err := os.MkdirTemp(base, "awa-")
	if err != nil {
		return none, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	link := filepath.Join(dir, "d")
	if err := os.Symlink(filepath.Dir(path), link); err != nil {
		return none, err
	}
	return use(filepath.Join(link, filepath.Base(path)))
}
