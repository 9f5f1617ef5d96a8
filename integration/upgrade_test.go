package integration

import (
	"strings"
	"testing"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

func TestUpgradesSurviveEveryWorker(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Down())
	w := startWorker(t, server.url, model.config(quickRetry+"concurrency: 4, max_pause: 0s, breaker: {"+quickProbes+"}")+"lease: 3s")
	c := connect(t, server.url)
	box, all := c.replies(), numbered("b", 200)
	for i := range all {
		all[i].Reply = box.Subject
	}
	c.enqueue("", all...)
	for range all {
		if r := box.next(); !r.Provisional || r.Tier != jobs.TierTemplate || !strings.Contains(r.Message, "will follow") {
			t.Fatalf("got %+v, want a provisional template answer", *r)
		}
	}
	c.awaitQueue("default", "has only upgrades", func(q jobs.Queue) bool { return q.Held == 0 })
	w.kill()

	// Fresh work is waiting when the model and a worker come back, and goes first.
	c.force("default", resilience.Closed)
	c.enqueue("", numbered("fresh", 100)...)
	model.Set(sim.Healthy(0))
	before, paid := model.Stats().Calls, model.paidCalls()
	w.restart()
	finals := map[string]*jobs.Result{}
	for len(finals) < len(all) {
		if r := box.next(); r.Revision == 2 {
			finals[r.ID] = r
		}
	}
	expectAll(t, finals, "ok model")
	if ahead := model.callsWith("of fresh")[99].Seq - before - 100; ahead > 10 {
		t.Errorf("%d upgrades went ahead of fresh work", ahead)
	}
	c.awaitIdle("default")
	if n := c.stored("b"); n != 400 {
		t.Errorf("%d revisions are stored, want 400", n)
	}
	if n := model.paidCalls() - paid; n != 300 { // the killed worker's last probe may arrive late
		t.Errorf("%d calls after the restart, want 300", n)
	}
}

func TestAskIsProvisionalOnlyIfItCanBeFollowed(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Down())
	c := connect(t, startWorker(t, "", model.config(noRetry+neverOpens)).url)
	expectLabel(t, c.ask("", jobs.Job{Text: "Users can log in."}), "degraded template retries_exhausted")
	named := jobs.Job{ID: "a", Text: "Users can log out."}
	expectLabel(t, c.ask("", named), "degraded template retries_exhausted provisional")

	// A stricter repeat fails, and must not cancel what the first was promised.
	named.Fallback = new(false)
	expectLabel(t, c.ask("", named), "failed none retries_exhausted")
	model.Set(sim.Healthy(0)) // with no job to show it, a probe finds that out
	c.awaitIdle("default")
	final, err := c.AwaitFinal(patient(t), "default", "a")
	noError(t, err)
	expectLabel(t, final, "ok model")
}

func redone(all []jobs.Job) []jobs.Job {
	for i := range all {
		all[i].Redo = true
	}
	return all
}

func TestRedoingDuringAnOutageBuysOneUpgrade(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(500*time.Millisecond))
	for _, w := range startWorkers(t, 3, server.url, model.config("max_pause: 0s")) {
		connect(t, server.url).force("default", resilience.Open)
		w.awaitLog("breaker open")
	}
	c := connect(t, server.url)
	for round := 1; round <= 3; round++ {
		c.enqueue("", redone(numbered("b", 4))...)
		eventually(t, "each job has one more revision", func() bool { return c.stored("b") == 4*round })
	}
	c.force("default", resilience.Closed)
	expectAll(t, c.finals("b", 4), "ok model")
	c.awaitIdle("default")
	model.expectCalls(4)
}

func TestUpgradeWaitsForARedoInFlight(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Down())
	c := connect(t, startWorker(t, "", model.config(noRetry+"breaker: {open: 1h}")).url)
	c.enqueue("", numbered("b", 2)...)
	expectAll(t, c.firsts("b", 2), "degraded template retries_exhausted provisional")
	held, release := heldReply()
	model.Set(onText("of b.", held))
	c.enqueue("", redone(numbered("b", 2))...)
	model.awaitInFlight(2)
	expectLabel(t, c.ask("", jobs.Job{Text: "Users can log in."}), "ok model") // which lets upgrades run
	eventually(t, "the upgrades are taken", func() bool {
		upgrades, err := c.js.Consumer(t.Context(), jobs.UpgradeStream, "default")
		return err == nil && upgrades.CachedInfo().NumPending == 0
	})
	release()
	expectAll(t, c.finals("b", 2), "ok model")
	c.awaitIdle("default")
	model.expectCalls(5)
}
