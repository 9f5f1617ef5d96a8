package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"syscall"
	"time"
)

// A trial is one measurement's folder and processes. Its context ends when a
// process dies or time runs out, and nothing in it outlives close.
type trial struct {
	*bench
	ctx      context.Context
	fail     context.CancelCauseFunc
	dir      string
	cleanups []func()
}

// trialLimit is far above the slowest trial, a million jobs.
const trialLimit = 10 * time.Minute

// try runs measure in a trial of its own. A failure is reported, and the benchmark goes on.
func (b *bench) try(ctx context.Context, name string, measure func(*trial) error) {
	if ctx.Err() != nil {
		return
	}
	fmt.Fprintln(os.Stderr, time.Now().Format(time.TimeOnly), name)
	if err := b.inTrial(ctx, measure); err != nil && ctx.Err() == nil {
		b.failed.Store(true)
		fmt.Printf("**Failed: %s**\n\n```\n%v\n```\n\n", name, err)
	}
}

func (b *bench) inTrial(ctx context.Context, measure func(*trial) error) error {
	dir, err := tempDir(b.dir, "trial")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(ctx, trialLimit)
	defer cancel()
	t := &trial{bench: b, dir: dir}
	t.ctx, t.fail = context.WithCancelCause(ctx)
	defer t.close()
	err = measure(t)
	if cause := context.Cause(t.ctx); cause != nil {
		return cause
	}
	return err
}

// tempDir makes a folder that PostgreSQL's user may pass through.
func tempDir(parent, prefix string) (string, error) {
	dir, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o711)
}

func (t *trial) onClose(f func()) { t.cleanups = append(t.cleanups, f) }

func (t *trial) close() {
	t.fail(nil)
	for i := len(t.cleanups) - 1; i >= 0; i-- {
		t.cleanups[i]()
	}
}

func (t *trial) path(name string) string { return filepath.Join(t.dir, name) }

// sleep ends early, with the cause, if the trial does.
func (t *trial) sleep(d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-t.ctx.Done():
		return context.Cause(t.ctx)
	}
}

// until polls done.
func (t *trial) until(done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if err := t.sleep(5 * time.Millisecond); err != nil {
			return err
		}
	}
}

// command dies with ctx, or with the benchmark. It has a process group of its
// own, so that Ctrl-C reaches only the benchmark, which then ends things in order.
func command(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

func (t *trial) command(name string, args ...string) *exec.Cmd {
	return command(t.ctx, t.dir, name, args...)
}

// run waits for a command, and quotes its complaint if it fails.
func run(cmd *exec.Cmd) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, tail(stderr.Bytes()))
	}
	return nil
}

func tail(log []byte) []byte { return bytes.TrimSpace(log[max(0, len(log)-2000):]) }

// A process is a server or worker that runs until it is stopped.
type process struct {
	cmd      *exec.Cmd
	log      string // a file, since a pipe would make the benchmark work for each line
	stopping atomic.Bool
	exited   chan struct{}
}

func (t *trial) start(cmd *exec.Cmd) (*process, error) {
	log, err := os.CreateTemp(t.dir, "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, log: log.Name(), exited: make(chan struct{})}
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // ProcessState says the same
		if !p.stopping.Load() {
			text, _ := os.ReadFile(p.log) // only to explain
			t.fail(fmt.Errorf("%s ended early: %s\n%s", cmd.Path, cmd.ProcessState, tail(text)))
		}
	}()
	t.onClose(func() { <-p.exited })
	return p, nil
}

// await returns the first match of pattern in the process's log, with its groups.
func (t *trial) await(p *process, pattern string) (match []string, err error) {
	re := regexp.MustCompile(pattern)
	err = t.until(func() (bool, error) {
		text, err := os.ReadFile(p.log)
		match = re.FindStringSubmatch(string(text))
		return match != nil, err
	})
	return match, err
}

// stop lets processes finish what they have in flight.
func stop(all ...*process) {
	for _, p := range all {
		p.stopping.Store(true)
		_ = p.cmd.Process.Signal(syscall.SIGTERM) // fails only if it has gone
	}
	for _, p := range all {
		<-p.exited
	}
}
