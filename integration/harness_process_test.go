package integration

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var childAttr *syscall.SysProcAttr

// command says how to run one of the built programs.
type command struct {
	name  string // see bin
	args  []string
	dir   string   // a fresh folder if empty
	env   []string // added to the test's own
	stdin string
}

// process is a started command. It is killed when its test ends.
type process struct {
	command
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
}

// output collects a stream while the test reads it.
type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}

func (c command) start(t testing.TB) *process {
	t.Helper()
	c.dir = cmp.Or(c.dir, t.TempDir())
	p := &process{command: c, t: t, cmd: exec.Command(bin(c.name), c.args...), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.SysProcAttr = c.dir, append(os.Environ(), c.env...), childAttr
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = strings.NewReader(c.stdin), &p.stdout, &p.stderr
	noError(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // the exit code is read from ProcessState
		close(p.exited)
	}()
	t.Cleanup(p.finish)
	return p
}

// outcome is what a finished command left.
type outcome struct {
	stdout, stderr string
	code           int
}

// run starts the command and waits for its end.
func (c command) run(t testing.TB) outcome {
	t.Helper()
	p := c.start(t)
	code := p.wait()
	return outcome{p.stdout.String(), p.stderr.String(), code}
}

func (p *process) finish() {
	p.kill()
	log := p.stderr.String()
	if strings.Contains(log, "WARNING: DATA RACE") || strings.Contains(log, "\ngoroutine ") {
		p.t.Errorf("%s raced or panicked", p.name)
	}
	if p.t.Failed() || *showLogs {
		const ends = 3000
		if len(log) > 2*ends && !*showLogs {
			log = log[:ends] + "\n[...]\n" + log[len(log)-ends:]
		}
		p.t.Logf("%s, pid %d:\n%s", p.name, p.cmd.Process.Pid, log)
	}
}

func (p *process) signal(sig syscall.Signal) {
	p.t.Helper()
	noError(p.t, p.cmd.Process.Signal(sig))
}

// kill is kill -9. It returns when the process is gone.
func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.exited
}

// wait returns the exit code.
func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("%s did not exit", p.name)
	}
	return p.cmd.ProcessState.ExitCode()
}

// stop sends SIGTERM and expects a clean exit.
func (p *process) stop() {
	p.t.Helper()
	p.signal(syscall.SIGTERM)
	if code := p.wait(); code != 0 {
		p.t.Fatalf("%s exited with %d after SIGTERM", p.name, code)
	}
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// logLine is one line of standard error.
type logLine string

// field is a field of a JSON line as text, or "".
func (l logLine) field(name string) string {
	var fields map[string]any
	if json.Unmarshal([]byte(l), &fields) != nil || fields[name] == nil {
		return ""
	}
	return fmt.Sprint(fields[name])
}

// logged returns the whole lines so far that contain text.
func (p *process) logged(text string) (found []logLine) {
	for line := range strings.Lines(p.stderr.String()) {
		if line, whole := strings.CutSuffix(line, "\n"); whole && strings.Contains(line, text) {
			found = append(found, logLine(line))
		}
	}
	return found
}

// awaitLog returns the first line that contains text.
func (p *process) awaitLog(text string) logLine {
	p.t.Helper()
	eventually(p.t, fmt.Sprintf("%s logs %q", p.name, text), func() bool { return !p.running() || len(p.logged(text)) > 0 })
	found := p.logged(text)
	if len(found) == 0 {
		p.t.Fatalf("%s exited without logging %q", p.name, text)
	}
	return found[0]
}
