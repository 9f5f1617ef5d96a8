package integration

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

func TestSubmitSaysWhenTheQueuePauses(t *testing.T) {
	t.Parallel()
	model := startModel(t, func(c sim.Call) sim.Reply {
		if c.Seq > 20 {
			return sim.Reply{Status: 503}
		}
		return sim.Reply{}
	})
	w := startWorker(t, "", model.config("retry: {delay: 2s, jitter: 0s}, breaker: {open: 300ms, max_open: 300ms}"))
	d := newDesk(t, "--server", w.url)
	p := d.command(tempFile(t, "a.txt", backlogLines("orders", 100)), "-o", "-").start(t)
	p.awaitLog("Queue paused: the breaker of default is open")
	d.expect(0, argv("status"), "default: out since", "the queue is paused", "a.txt")
	d.expect(0, argv("results a"), " waiting.")
	// Calls stay unanswered until the news is out, so that the run cannot end first.
	gate := make(chan struct{})
	model.Set(func(c sim.Call) sim.Reply {
		if strings.Contains(c.User, "orders") {
			return sim.Reply{Wait: gate}
		}
		return sim.Reply{}
	})
	p.awaitLog("Queue resumed")
	close(gate)
	out := endOf(p)
	expectPrinted(t, out, 0)
	expectRows(t, out.stdout, 100, "ok model")
}

func TestSubmitDetachCancelAndRetry(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config(""))
	d, client := newDesk(t, "--server", w.url), connect(t, w.url)
	d.expect(0, argv("breaker open default"), "held open")
	client.awaitPause("default")
	file := tempFile(t, "plan.txt", backlogLines("orders", 30))
	if out := d.expect(0, argv("--detach", file)); out.stdout != "plan\n" {
		t.Errorf("--detach printed %q", out.stdout)
	}
	d.expect(0, argv("--detach", file))
	if q := client.awaitQueue("default", "exists", func(jobs.Queue) bool { return true }); int(q.Waiting)+q.Held != 30 {
		t.Errorf("submitting twice queued %+v", q)
	}
	d.expect(0, argv("status plan"), "30 waiting", "Held until")
	d.expect(0, argv("cancel plan"), "Cancelled plan")
	client.finals("plan", 30)
	d.expect(1, argv("results plan"), "30 cancelled")
	model.expectCalls(0)
	d.expect(0, argv("breaker close default"), "held closed")
	d.expect(0, argv("breaker auto default"), "follows its policy")
	expectRows(t, newDesk(t, "--server", w.url).expect(0, argv("retry plan -o -")).stdout, 30, "ok model")
	model.expectCalls(30)

	var status struct {
		Models []struct{ Breaker struct{ State string } }
	}
	noError(t, json.Unmarshal([]byte(d.expect(0, argv("status --json")).stdout), &status))
	if len(status.Models) != 1 || status.Models[0].Breaker.State != "closed" {
		t.Errorf("status: %+v", status)
	}
	d.expect(2, argv("results nope"), "no such batch")
	d.expect(2, argv("breaker open nope"), "the server has default")
	d.expect(2, argv("--model nope", file), "the server has default")
}

func TestSubmitManagesAPlainClientsBatch(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Always(sim.Reply{Status: 400}))
	w := startWorker(t, "", model.config(""))
	d, client := newDesk(t, "--server", w.url), connect(t, w.url)
	all := numbered("plain", 4)
	all[0].Fallback, all[0].Meta = new(false), []byte(`{"k":1}`)
	client.enqueue("", all...)
	client.finals("plain", 4)
	d.expect(0, argv("status plain"), "3 analysed (3 template), 1 failed")
	model.Set(sim.Healthy(0))
	before := model.Stats().Calls
	d.expect(0, argv("retry plain -o -"), "(1 model, 3 template)", `"meta":{"k":1}`, "--degraded")
	expectRows(t, d.expect(0, argv("retry plain --degraded -o -")).stdout, 4, "ok model")
	model.expectCalls(before + 4)
}

func TestSubmitKeepsInputsApart(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "--server", startWorker(t, "", "").url, "--detach")
	name := func(stdin string, args ...string) string {
		c := d.command(args...)
		c.stdin = stdin
		out := c.run(t)
		expectPrinted(t, out, 0)
		return out.stdout
	}
	other := tempFile(t, "a.txt", backlogLines("invoices", 10))
	names := []string{
		name("", tempFile(t, "a.txt", backlogLines("orders", 10))), name("", other),
		name("", tempFile(t, "需求.txt", "登录\n")), name("", tempFile(t, "功能.txt", "登录\n")),
		name("", "--text", "Log in."), name("", "--text", "Log out."), name("Log in.\n", "-"), name("Log out.\n", "-"),
	}
	seen := map[string]bool{}
	for _, n := range names {
		seen[n] = true
	}
	if len(seen) != len(names) {
		t.Errorf("batches collide: %q", names)
	}
	if moved, again := name("", tempFile(t, "a.txt", backlogLines("orders", 12))), name("", other); moved != names[0] || again != names[1] {
		t.Errorf("an edited copy went to %q and the other file to %q, after %q", moved, again, names[:2])
	}
	d.expect(0, argv("--batch a --text", "Log in."), "Batch a listed 12 jobs from a.txt")
}

func TestSubmitFlowsThroughAFullQueue(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config("")+"capacity: {jobs: 50}\n")
	d := newDesk(t, "--server", w.url)
	d.expect(0, argv("breaker open default"))
	file := tempFile(t, "big.txt", backlogLines("orders", 300))
	p := d.command(file).start(t)
	p.awaitLog("The queue is full")
	d.expect(0, argv("cancel big"))
	expectPrinted(t, endOf(p), 1, "cancelled before all of its rows were queued")
	d.expect(0, argv("breaker close default"))
	expectRows(t, d.expect(0, argv("-o -", file)).stdout, 300, "ok model")
	model.expectCalls(300)
}

func TestSubmitOutlivesWorkersAndTheServer(t *testing.T) {
	t.Parallel()
	model, server := startModel(t, sim.Healthy(0)), startServer(t)
	d := newDesk(t, "--server", server.url)
	file := tempFile(t, "a.txt", backlogLines("orders", 20))
	d.expect(1, []string{file}, "no reqfuse worker has run", "--local")
	w := startWorker(t, server.url, model.config(""))
	w.stop()

	p := d.command(file).start(t)
	p.awaitLog("No worker is taking these jobs")
	p.signal(syscall.SIGINT)
	expectPrinted(t, endOf(p), 130, fmt.Sprintf("To resume: %s %s --server %s\n", bin("submit"), file, server.url))
	// The cancelled jobs are still queued when the same rows are sent again.
	d.expect(0, argv("cancel a"))
	p = d.command(file, "-o", "-").start(t)
	p.awaitLog("No worker is taking these jobs")
	server.kill()
	p.awaitLog("Lost the server")
	server.restart()
	w.restart()
	out := endOf(p)
	expectPrinted(t, out, 0)
	expectRows(t, out.stdout, 20, "ok model")
	model.expectCalls(20)
}

func TestSubmitSendsPurgedJobsAgain(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config(""))
	// The config's port is 0, so the address comes from the worker's folder.
	d, client := desk{t, w.dir, argv("--config", w.config)}, connect(t, w.url)
	d.expect(0, argv("breaker open default"))
	client.awaitPause("default")
	p := d.command(tempFile(t, "a.txt", backlogLines("orders", 10))).start(t)
	client.awaitQueue("default", "has the jobs", func(q jobs.Queue) bool { return q.Waiting == 10 })
	stream, err := client.js.Stream(patient(t), jobs.JobStream)
	noError(t, err)
	noError(t, stream.Purge(patient(t)))
	d.expect(0, argv("breaker close default"))
	expectPrinted(t, endOf(p), 0, "10 analysed (10 model)")
	model.expectCalls(10)
}
