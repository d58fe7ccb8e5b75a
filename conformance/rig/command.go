package rig

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/awa-cli/awa/conformance/standin"
)

// patience ends a command that hangs.
const patience = 2 * time.Minute

var prompts atomic.Int64

// Prompt returns a short prompt that no other test uses.
func Prompt() string { return fmt.Sprintf("Tell me about question %d.", prompts.Add(1)) }

// A Command is a run of awa that has not started. Its exec.Cmd may be changed.
type Command struct {
	*exec.Cmd
	t      testing.TB
	cancel context.CancelFunc
}

// Command prepares a run of awa.
func (r *Rig) Command(args ...string) *Command {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	cmd := exec.CommandContext(ctx, Binary(r.t), args...)
	cmd.Env, cmd.Dir = r.Env(), r.Home
	cmd.WaitDelay = 5 * time.Second // a child that inherited the pipes is an error, not a hang
	return &Command{cmd, r.t, cancel}
}

// Run runs awa to its end.
func (r *Rig) Run(args ...string) *Output {
	r.t.Helper()
	return r.Command(args...).Run()
}

// Asking prepares awa ask for a site, with the prompt on standard input.
func (r *Rig) Asking(site *standin.Site, prompt string, flags ...string) *Command {
	return r.Command(append([]string{"ask", "--site", site.Recipe, "--stdin"}, flags...)...).Input(prompt)
}

// Ask asks a site and waits for the result.
func (r *Rig) Ask(site *standin.Site, prompt string, flags ...string) *Output {
	r.t.Helper()
	return r.Asking(site, prompt, flags...).Run()
}

// Input sets standard input.
func (c *Command) Input(text string) *Command {
	c.Stdin = strings.NewReader(text)
	return c
}

// Setenv adds variables, each as NAME=VALUE.
func (c *Command) Setenv(variables ...string) *Command {
	c.Env = append(c.Env, variables...)
	return c
}

// Run runs the command to its end.
func (c *Command) Run() *Output {
	c.t.Helper()
	return c.Start().Wait()
}

// A Process is a running awa. It is killed when the test ends.
type Process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr buffer
	read           int // how much of stdout Line has returned
	started, ended time.Time
	err            error
	done           chan struct{}
}

// Start starts the command in the background.
func (c *Command) Start() *Process {
	c.t.Helper()
	p := &Process{t: c.t, cmd: c.Cmd, started: time.Now(), done: make(chan struct{})}
	p.stdout.grew = make(chan struct{}, 1)
	if c.Stdout == nil {
		c.Stdout = &p.stdout
	}
	if c.Stderr == nil {
		c.Stderr = &p.stderr
	}
	if err := c.Cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	go func() {
		defer close(p.done)
		p.err = c.Wait()
		p.ended = time.Now()
	}()
	c.t.Cleanup(func() {
		c.cancel()
		<-p.done
	})
	return p
}

// Pid returns the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Done is closed when the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Signal sends the process a signal, unless it has ended.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.t.Fatal(err)
	}
}

// Line waits for the next line of standard output.
func (p *Process) Line() string {
	p.t.Helper()
	for ended := false; ; {
		if line, _, ok := strings.Cut(p.stdout.String()[p.read:], "\n"); ok {
			p.read += len(line) + 1
			return line
		}
		if ended {
			p.t.Fatalf("awa ended without another line\n%s", p.Wait())
		}
		select {
		case <-p.stdout.grew:
		case <-p.done:
			ended = true
		}
	}
}

// Wait waits for the process to end.
func (p *Process) Wait() *Output {
	p.t.Helper()
	<-p.done
	out := &Output{
		t: p.t, Args: slices.Clone(p.cmd.Args[1:]), Exit: p.cmd.ProcessState.ExitCode(), State: p.cmd.ProcessState,
		Stdout: p.stdout.String(), Stderr: p.stderr.String(), Started: p.started, Ended: p.ended,
	}
	out.parse()
	if exit := (*exec.ExitError)(nil); p.err != nil && !errors.As(p.err, &exit) {
		p.t.Fatalf("%v\n%s", p.err, out)
	}
	return out
}

// A buffer can be read while a process writes to it.
type buffer struct {
	mu   sync.Mutex
	data bytes.Buffer
	grew chan struct{}
}

func (b *buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	select {
	case b.grew <- struct{}{}:
	default:
	}
	return b.data.Write(data)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.String()
}
