//go:build unix

package browser

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

func refused(err error) bool { return errors.Is(err, syscall.ECONNREFUSED) }

// sealDescriptors keeps what this process inherited from its children. A
// caller that waits for the end of a pipe would otherwise wait for the browser.
func sealDescriptors() {
	open, _ := os.ReadDir("/dev/fd")
	for _, entry := range open {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd > 2 {
			syscall.CloseOnExec(fd)
		}
	}
}

// stat returns the fields of a process's status from its state on, or nil.
func stat(pid string) []string {
	data, _ := os.ReadFile("/proc/" + pid + "/stat")
	return strings.Fields(string(data[strings.LastIndexByte(string(data), ')')+1:]))
}

// alive does not count zombies, which stay for good in a container without init.
func alive(pid int) bool {
	if pid <= 1 || errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
		return false
	}
	fields := stat(strconv.Itoa(pid))
	return len(fields) == 0 || fields[0] != "Z"
}

// groupAlive reports whether a child, or anything that it forked, still runs.
func groupAlive(pid int) bool {
	if errors.Is(syscall.Kill(-pid, 0), syscall.ESRCH) {
		return false
	}
	all, err := os.ReadDir("/proc")
	for _, entry := range all {
		if fields := stat(entry.Name()); len(fields) > 2 && fields[0] != "Z" && fields[2] == strconv.Itoa(pid) {
			return true
		}
	}
	return err != nil
}

// askToQuit has a browser shut down as from its menu. On SIGTERM it would
// hurry, and may not save new cookies.
func askToQuit(pid int) { signal(pid, syscall.SIGINT) }

// kill ends a process, and its group if it leads one.
func kill(pid int) {
	signal(-pid, syscall.SIGKILL)
	signal(pid, syscall.SIGKILL)
}

func signal(pid int, s syscall.Signal) {
	if pid > 1 || pid < -1 {
		_ = syscall.Kill(pid, s)
	}
}

// holder reports whether a live browser has the profile in dir, and its
// process id where the system vouches for it. The id in the browser's lock
// file may have been reused, or be from another machine or container, so the
// proof is a lock on one of its databases, or its socket.
func holder(dir string) (pid int, held bool) {
	owner, err := os.Readlink(filepath.Join(dir, "SingletonLock"))
	if err != nil {
		return 0, false
	}
	for _, pattern := range []string{"*/LOCK", "*/*/LOCK", "*/*/*/LOCK"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, name := range names {
			if locker, locked := lockedBy(filepath.Join(dir, name)); locked {
				if strings.HasSuffix(owner, "-"+strconv.Itoa(locker)) {
					return locker, true
				}
				held = true
			}
		}
	}
	socket, err := os.Readlink(filepath.Join(dir, "SingletonSocket"))
	if err != nil {
		return 0, held
	}
	c, err := net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: socket})
	if err != nil {
		return 0, held || errors.Is(err, syscall.EAGAIN)
	}
	_ = c.Close()
	return 0, true
}

func lockedBy(path string) (pid int, locked bool) {
	f, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer closeAll(f)
	lock := syscall.Flock_t{Type: syscall.F_WRLCK}
	if syscall.FcntlFlock(f.Fd(), syscall.F_GETLK, &lock) != nil {
		return 0, false
	}
	return int(lock.Pid), lock.Type != syscall.F_UNLCK
}
