package integration

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/reqfuse/internal/sim"
)

func TestSubmitOfflineAccountsForEveryRow(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "--local")
	file := tempFile(t, "需求 list.csv", "Key,Summary\nA-1,用户可以导出报表\nA-2,\nA-3,Search shall be fast.\nA-4,用户可以导出报表\n")
	out := d.expect(0, argv("-o - -o out.html -o out.xlsx", file), "2 requirements to analyse", "4 rows: 3 analysed (3 template), 1 skipped", "Wrote out.xlsx")
	rows := expectRows(t, out.stdout, 3, "degraded template no_model")
	if got := rows[0].Ref + rows[1].Ref + rows[2].Ref; got != "A-1A-3A-4" || rows[0].ID != rows[2].ID || rows[1].Text != "Search shall be fast." {
		t.Errorf("rows: %+v", rows)
	}
	name := rows[0].Batch
	if later := d.expect(0, argv("results -o -", name)); later.stdout != out.stdout {
		t.Errorf("results differ from the run:\n%s\n%s", later.stdout, out.stdout)
	}
	d.expect(0, argv("status"), name, "需求 list.csv")
	d.expect(0, argv("status --json", name), `"analysed": 3`)
	d.expect(2, argv("results", name, "-o", file), "was read from a file of that name")
	d.expect(1, []string{tempFile(t, "bad.jsonl", "{\"text\":\"Log in.\"}\n{oops\n")}, "1 analysed", "1 failed", "#2: ")
	if quiet := d.expect(0, argv("--quiet", file), "A-3"); quiet.stderr != "" {
		t.Errorf("--quiet printed %q", quiet.stderr)
	}
}

func TestSubmitRefusesBadUsage(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	file := tempFile(t, "a.csv", "text\nLog in.\n")
	nowhere := fmt.Sprint("127.0.0.1:", freePort(t))
	for line, want := range map[string]string{
		"--local":                              "nothing to analyse",
		"--local --bogus":                      "unknown flag",
		"--local stauts":                       "did you mean `submit status`",
		"--local .":                            "is a folder",
		"--local --text=":                      "--text is empty",
		"--local --text x FILE":                "not both",
		"--local FILE -o FILE":                 "it is the input file",
		"--local FILE -o out.pdf":              "cannot tell the format",
		"--local FILE --column nope":           "nope",
		"--local FILE --batch a.b":             "--batch",
		"--local FILE --model other":           `no model "other"`,
		"--local FILE --detach":                "--detach is for running workers",
		"--local FILE --url http://" + nowhere: "both --url and --provider-model",
		"--local FILE --provider-model m --key-env UNSET_KEY --url http://" + nowhere: `--key-env: "UNSET_KEY"`,
		"FILE --timeout 1s --server " + nowhere:                                       "--timeout needs --local",
		"FILE --user u --server " + nowhere:                                           "--password-env",
		"FILE --detach -o x.csv --server " + nowhere:                                  "--detach does not wait",
		"--local results":              "write: submit results BATCH",
		"--local results a":            "nothing is stored",
		"--local cancel a":             "does not take --local",
		"--local breaker shut default": "open, close or auto",
	} {
		d.expect(2, argv(strings.ReplaceAll(line, "FILE", file)), want)
	}
	out := d.expect(1, argv("--server", "nats://u:hunter2@"+nowhere, file), "no NATS server answers", "--local")
	if strings.Contains(out.stderr, "hunter2") {
		t.Error("the password was printed")
	}
	if left, _ := os.ReadDir(d.dir); len(left) > 0 {
		t.Errorf("a refused command left %s", left[0].Name())
	}
	d.expect(0, argv("--version"), "submit version")
	d.expect(0, argv("completion bash"), "__start_submit")
	noError(t, os.WriteFile(filepath.Join(d.dir, "status"), []byte("Users can log in.\n"), 0o600))
	d.expect(0, argv("--local ./status"), "Users can log in.")
}

func localDesk(t testing.TB, model *simModel, flags ...string) desk {
	return newDesk(t, append([]string{"--local", "--url", model.URL(), "--provider-model", "sim"}, flags...)...)
}

func TestSubmitPaysOnlyForChangedRows(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	d := localDesk(t, model)
	file := tempFile(t, "a.txt", backlogLines("orders", 20))
	d.expect(0, argv("--dry-run --key-env UNSET_KEY", file), "20 to analyse", "Estimate: 20 calls", "Nothing was sent")
	model.expectCalls(0)
	d.expect(0, []string{file}, "20 analysed (20 model)")
	noError(t, os.WriteFile(file, []byte(backlogLines("orders", 19)+"A new row.\n"), 0o600))
	d.expect(0, []string{file}, "reused 19 answers from sim; 1 to analyse")
	model.expectCalls(21)
	d.expect(0, argv("--redo-all", file), "20 analysed (20 model)")
	d.expect(0, []string{file}, "reused 20 answers")
	model.expectCalls(41)
}

func TestSubmitDryRunPricesTheCalls(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	config := tempFile(t, "c.yaml", model.config("price: {input: 0, output: 1000}"))
	newDesk(t, "--local").expect(0, argv("--dry-run --config", config, tempFile(t, "a.txt", backlogLines("orders", 10))), "Cost: about 2.0000")
}

func TestSubmitLocalResumesAfterCtrlC(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	d := localDesk(t, model, "--concurrency", "4", "-o", "-")
	file := tempFile(t, "it's a $list.txt", backlogLines("orders", 200))
	interrupt := func(c command) outcome {
		gate := make(chan struct{})
		model.Set(sim.Always(sim.Reply{Wait: gate}))
		p := c.start(t)
		model.awaitInFlight(1)
		p.signal(syscall.SIGINT)
		p.awaitLog("To resume")
		close(gate)
		out := endOf(p)
		expectPrinted(t, out, 130)
		return out
	}
	piped := d.command("-")
	piped.stdin = backlogLines("invoices", 200)
	// The second round must neither pay twice nor keep the first round's answers.
	for i, c := range []command{d.command(file), d.command(file, "--redo-all"), piped} {
		out := d.resume(interrupt(c))
		expectPrinted(t, out, 0)
		expectRows(t, out.stdout, 200, "ok model")
		model.expectCalls(200 * (i + 1))
	}
}

func TestSubmitLocalMakesGoodProvisionalAnswers(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Always(sim.Reply{Status: 503, Body: `{"error":{"message":"down \u001b[2J\u009b"}}`}))
	config := tempFile(t, "c.yaml", model.config("max_pause: 0s, retry: {max: 0}, breaker: {open: 200ms, max_open: 200ms}"))
	d := newDesk(t, "--local", "--config", config)
	file := tempFile(t, "a.txt", backlogLines("\x1b[31m orders", 30))
	out := d.expect(0, []string{file}, "30 provisional", "run it again, or add --wait-final")
	if strings.ContainsAny(out.stdout+out.stderr, "\x1b\u009b") {
		t.Errorf("an escape reached the terminal: %q", out.stdout+out.stderr)
	}
	d.expect(1, argv("--no-fallback --text", "Log in."), "1 failed", "To try the failed rows again")

	p := d.command(file, "--wait-final", "-o", "-").start(t)
	p.awaitLog("Waiting for the model to replace 30 provisional answers")
	model.Set(sim.Healthy(0))
	out = endOf(p)
	expectPrinted(t, out, 0)
	expectRows(t, out.stdout, 30, "ok model")
}

func TestSubmitScoresEachModelByItself(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	file, err := filepath.Abs("../examples/labelled.jsonl")
	noError(t, err)
	d := newDesk(t, "--local")
	d.expect(0, argv("score --provider-model one --url", model.URL(), file), "Tier model, one", "functional or not")
	calls := model.Stats().Calls
	d.expect(0, argv("score --provider-model two --url", model.URL(), file), "Tier model, two")
	d.expect(0, argv("score --provider-model one --url", model.URL(), file), "Tier model, one", "reused")
	model.expectCalls(2 * calls)
	d.expect(0, argv("score", file), "Tier template")
}
