package browser

import (
	"context"
	"os"
	"os/exec"
	"time"

	"github.com/awa-cli/awa/internal/reexec"
)

// A child is a process that this one started, and that may outlive it.
type child struct {
	pid    int
	exited chan struct{}
	err    error     // set before exited is closed
	at     time.Time // likewise
	asked  bool      // to quit, so that its exit status says nothing
}

// spawn starts cmd with nothing of the caller's: no terminal, process group
// or pipe. One goroutine stays for as long as it runs, to reap it.
func spawn(cmd *exec.Cmd) (*child, error) {
	reexec.Detach(cmd)
	sealDescriptors()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c := &child{pid: cmd.Process.Pid, exited: make(chan struct{})}
	go func() {
		c.err, c.at = cmd.Wait(), time.Now()
		close(c.exited)
	}()
	return c, nil
}

func (c *child) ended() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

// handOverTimeout is how long after a launcher's clean exit its browser may
// take to show any sign of life.
const handOverTimeout = 4 * time.Second

// gaveUp reports whether the child has ended and left no browser on dir.
func (c *child) gaveUp(dir string) bool {
	if !c.ended() {
		return false
	}
	if c.err != nil {
		return true
	}
	_, held := holder(dir)
	return !held && !groupAlive(c.pid) && time.Since(c.at) > handOverTimeout
}

func (c *child) ending() string {
	if c.err != nil {
		return "ended (" + c.err.Error() + ")"
	}
	return "ended without leaving a browser that awa can reach"
}

// execute starts the browser, with its output in the log.
func (p *profile) execute(exe Installed, args []string, files []*os.File) (*child, error) {
	_ = os.Remove(p.file(logFile)) // an ending browser may still write to the old one
	log, err := os.OpenFile(p.file(logFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	defer closeAll(log)
	cmd := exec.Command(exe.Path, args...) //nolint:gosec,noctx // the user's browser, which outlives every context
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = log, log, files
	cmd.Dir = p.run
	c, err := spawn(cmd)
	if err != nil {
		return nil, p.startFailure(exe, "cannot be run ("+err.Error()+")")
	}
	return c, nil
}

// pollInterval paces the waits for other processes, which send no notice.
const pollInterval = 10 * time.Millisecond

// until reports whether done came true within the limit.
func until(ctx context.Context, limit time.Duration, done func() bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for tick := time.Tick(pollInterval); !done(); {
		select {
		case <-ctx.Done():
			return false
		case <-tick:
		}
	}
	return true
}
