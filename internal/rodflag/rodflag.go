// Package rodflag stops rod from reading a -rod option out of the program's
// arguments, where a prompt could pick the executable or cause a panic.
//
// Go initialises packages in order of import path as soon as their imports
// are ready, so this one must import only os to run before rod does.
package rodflag

import "os"

func init() { _ = os.Setenv("DISABLE_ROD_FLAG", "1") }
