package reexec

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Detach lets cmd outlive this process, its console and its process group.
func Detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.DETACHED_PROCESS}
}
