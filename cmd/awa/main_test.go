package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/awa-cli/awa/internal/fault"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"awa": main}) }

// TestScripts runs what needs no browser. None can start: the browser's path
// names nothing.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("AWA_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("AWA_CHROME_PATH", filepath.Join(env.WorkDir, "no-browser"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"fails": fails, "resave": resave},
	})
}

// fails CODE EXIT PROGRAM ARGS runs a program that must exit with that status,
// and print one error result with that code and a fix, for which nothing was sent.
func fails(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec(args[2], args[3:]...))
	if !ok || strconv.Itoa(exit.ExitCode()) != args[1] {
		ts.Fatalf("want exit status %s, got %v", args[1], exit)
	}
	var result struct {
		Status string
		fault.Error
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &result))
	if result.Status != "error" || string(result.Code) != args[0] || result.Message == "" || result.Fix == "" || result.Sent != fault.SentNo {
		ts.Fatalf("want %s with a message, a fix and nothing sent", args[0])
	}
}

// resave FORM FROM TO saves a file again as bom, utf16 (both with CRLF) or binary.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(strings.ReplaceAll(ts.ReadFile(args[1]), "\n", "\r\n"))
	var err error
	switch args[0] {
	case "bom":
		data = append([]byte("\ufeff"), data...)
	case "utf16":
		data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	case "binary":
		data = bytes.Join([][]byte{[]byte("\x89PNG"), data}, []byte{0})
	}
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[2]), data, 0o600)))
}
