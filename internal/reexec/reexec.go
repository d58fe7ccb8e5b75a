// Package reexec runs part of awa as a background process by starting the
// current executable again, so that a program that embeds the library needs
// no awa binary beside it.
package reexec

import (
	"os"
	"os/exec"
)

const variable = "AWA_INTERNAL_ROLE"

// Handle runs role and exits if this process was started by Command with
// the same name, and otherwise returns at once. Call it from init.
func Handle(name string, role func() int) {
	if os.Getenv(variable) != name {
		return
	}
	_ = os.Unsetenv(variable)
	os.Exit(role())
}

// Command returns a command that runs the named role, detached as by Detach.
func Command(name string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, "awa-"+name) // the argument only labels it in ps
	cmd.Env = append(os.Environ(), variable+"="+name)
	Detach(cmd)
	return cmd, nil
}
