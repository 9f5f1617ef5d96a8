package integration

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"example.com/reqfuse/pkg/jobs"
)

// desk is a user of submit: one folder, and the flags of every command.
type desk struct {
	t     testing.TB
	dir   string
	flags []string
}

func newDesk(t testing.TB, flags ...string) desk { return desk{t, t.TempDir(), flags} }

func (d desk) command(args ...string) command {
	return command{name: "submit", dir: d.dir, args: append(args, d.flags...)}
}

// expect runs submit, and checks its exit code and that it prints each of texts.
func (d desk) expect(code int, args []string, texts ...string) outcome {
	d.t.Helper()
	out := d.command(args...).run(d.t)
	expectPrinted(d.t, out, code, texts...)
	return out
}

func expectPrinted(t testing.TB, out outcome, code int, texts ...string) {
	t.Helper()
	if out.code != code {
		t.Fatalf("exit code %d, want %d:\n%.2000s\n%s", out.code, code, out.stdout, out.stderr)
	}
	for _, text := range texts {
		if !strings.Contains(out.stdout+out.stderr, text) {
			t.Fatalf("%q is missing from:\n%.2000s\n%s", text, out.stdout, out.stderr)
		}
	}
}

// argv splits a command line that needs no quotes.
func argv(line string, more ...string) []string { return append(strings.Fields(line), more...) }

// endOf waits for a started command.
func endOf(p *process) outcome {
	code := p.wait()
	return outcome{p.stdout.String(), p.stderr.String(), code}
}

// resume runs, through a shell, the command that an interrupted submit printed.
func (d desk) resume(out outcome) outcome {
	d.t.Helper()
	_, line, found := strings.Cut(out.stderr, "To resume: ")
	if line, _, _ = strings.Cut(line, "\n"); !found {
		d.t.Fatalf("no command to resume with:\n%s", out.stderr)
	}
	var stdout, stderr strings.Builder
	sh := exec.CommandContext(patient(d.t), "sh", "-c", "exec "+line)
	sh.Dir, sh.Stdout, sh.Stderr = d.dir, &stdout, &stderr
	_ = sh.Run() // the exit code tells
	return outcome{stdout.String(), stderr.String(), sh.ProcessState.ExitCode()}
}

// backlogLines is n distinct requirements, one a line.
func backlogLines(topic string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "The system shall export %s number %d.\n", topic, i)
	}
	return b.String()
}

// outputRow is a line of .jsonl output.
type outputRow struct {
	jobs.Result
	Ref, Text string
}

// expectRows checks that JSON lines are n results with one label.
func expectRows(t testing.TB, jsonl string, n int, label string) (rows []outputRow) {
	t.Helper()
	for line := range strings.Lines(jsonl) {
		var row outputRow
		noError(t, json.Unmarshal([]byte(line), &row))
		expectLabel(t, &row.Result, label)
		rows = append(rows, row)
	}
	if len(rows) != n {
		t.Fatalf("%d rows, want %d", len(rows), n)
	}
	return rows
}
