package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/windows"
)

func refused(err error) bool { return errors.Is(err, windows.WSAECONNREFUSED) }

// sealDescriptors has nothing to do: a child gets only the handles listed for it.
func sealDescriptors() {}

func alive(pid int) bool {
	h, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer func() { _ = windows.CloseHandle(h) }()
	event, _ := windows.WaitForSingleObject(h, 0)
	return event == uint32(windows.WAIT_TIMEOUT)
}

func groupAlive(pid int) bool { return alive(pid) }

// askToQuit closes the browser's windows as a person would.
func askToQuit(pid int) { taskkill(pid) }

// kill ends a process and its descendants.
func kill(pid int) { taskkill(pid, "/T", "/F") }

func taskkill(pid int, args ...string) {
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	_ = exec.CommandContext(ctx, "taskkill", append(args, "/PID", strconv.Itoa(pid))...).Run()
}

// holder reports whether a live browser has the profile in dir, which it
// shows by keeping a file there from other writers. Its id is not known.
func holder(dir string) (pid int, held bool) {
	f, err := os.OpenFile(filepath.Join(dir, "lockfile"), os.O_WRONLY, 0)
	if err == nil {
		closeAll(f)
	}
	return 0, errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}
