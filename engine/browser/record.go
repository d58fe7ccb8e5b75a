package browser

import (
	"errors"
	"io/fs"
	"os"

	"github.com/awa-cli/awa/internal/store"
)

// The values of Info.Transport.
const (
	TransportPipe     = "pipe"      // a pipe, behind a socket that only the owner can open
	TransportPort     = "port"      // a loopback port that awa picked
	TransportUserPort = "user-port" // the port of Options.Port
)

// Info describes a profile's browser: the running one, or else the one that
// Open would start.
type Info struct {
	Name       string `json:"name"`
	Path       string `json:"path,omitempty"`
	Version    string `json:"version,omitempty"`
	Running    bool   `json:"running"`
	Headless   bool   `json:"headless"`
	Transport  string `json:"transport"`
	Port       int    `json:"port,omitempty"`
	PID        int    `json:"pid,omitempty"`
	Profile    string `json:"profile"`
	ProfileDir string `json:"profileDir,omitempty"`
	// External marks a browser on Options.Port that awa did not start.
	External bool `json:"external,omitempty"`
	// Instance differs for each browser process.
	Instance string `json:"instance,omitempty"`
	// Display says whether this process could show a window.
	Display bool `json:"display"`
	// Found lists the installed browsers. Only Inspect fills it.
	Found []Installed `json:"found,omitempty"`
}

// A record tells other processes how to reach a browser.
type record struct {
	Info
	// AskedHeadless is the mode that awa asked for. A wrapper script may have
	// chosen the other, which no restart would change.
	AskedHeadless bool `json:"askedHeadless"`
	// Endpoint is the WebSocket address; its path is unique to the process.
	Endpoint string `json:"endpoint,omitempty"`
	// Child is the process that awa started, which may be a wrapper.
	Child int `json:"child,omitempty"`
}

const (
	stateVersion = 1

	recordFile = "browser.json"
	socketFile = "relay.sock"
	logFile    = "browser.log"
	startLock  = "start.lock"
	useLock    = "use.lock"
)

// load returns the record, or nil if there is none. Until the browser has
// answered, its record is not Running.
func (p *profile) load() (*record, error) {
	var r record
	switch err := store.Load(p.file(recordFile), stateVersion, &r); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, store.ErrDamaged):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return &r, nil
}

func (p *profile) save(r *record) error { return store.SaveQuick(p.file(recordFile), stateVersion, r) }

// forget removes the traces of a browser that has ended.
func (p *profile) forget() {
	_ = os.Remove(p.file(recordFile))
	_ = os.Remove(p.file(socketFile))
}
