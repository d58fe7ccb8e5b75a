//go:build unix

package reexec

import (
	"os/exec"
	"syscall"
)

// Detach lets cmd outlive this process, its terminal and its process group.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }
