package integration

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// expectStoredOnce waits for n jobs, and checks that each has one revision, from the model.
func (c *fleetClient) expectStoredOnce(batch string, n int) {
	c.t.Helper()
	expectAll(c.t, c.firsts(batch, n), "ok model")
	c.awaitIdle("default")
	if got := c.stored(batch); got != n {
		c.t.Errorf("%d results are stored, want %d", got, n)
	}
}

func TestCallsOutlastTheirLease(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(7*time.Second))
	startWorkers(t, 2, server.url, model.config("concurrency: 8")+"lease: 3s")
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 6)...) // leaves slots free for a redelivery
	c.expectStoredOnce("b", 6)
	model.expectCalls(6)
}

func TestNewcomerWithAShorterLeaseRepeatsNoCall(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(8*time.Second))
	startWorker(t, server.url, model.config("concurrency: 2")+"lease: 5m")
	c := connect(t, server.url)
	startWorker(t, server.url, model.config("concurrency: 2")+"lease: 4s")
	c.enqueue("", numbered("b", 4)...)
	startWorker(t, server.url, model.config("")+"lease: 4s") // has room for a redelivery
	c.expectStoredOnce("b", 4)
	model.expectCalls(4)
}

func TestSIGTERMFinishesCallsInFlight(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	server, model := startServer(t), startModel(t, sim.Always(held))
	w := startWorker(t, server.url, model.config("concurrency: 8")+"lease: 10m")
	c := connect(t, server.url)
	box := c.replies()
	noError(t, c.nc.PublishRequest("reqfuse.ask.default", box.Subject, []byte("Users can log in.")))
	model.awaitInFlight(1)
	c.enqueue("", numbered("b", 40)...)
	model.awaitInFlight(8)
	w.signal(syscall.SIGTERM)
	w.awaitLog("draining")
	release()
	if code := w.wait(); code != 0 || c.stored("b") < 7 {
		t.Fatalf("exit code %d with %d results stored, want 0 and the 7 in flight", code, c.stored("b"))
	}
	expectLabel(t, box.next(), "ok model")
	w.restart()
	c.expectStoredOnce("b", 40) // within patience only if waiting jobs were handed back
	model.expectCalls(41)
}

func TestSecondSignalStopsAtOnce(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Always(sim.Reply{Fault: sim.Silence}))
	w := startWorker(t, "", model.config("timeout: 10m")+"lease: 1s\nnats: {sync: always}")
	connect(t, w.url).enqueue("", numbered("b", 4)...)
	model.awaitInFlight(4)
	w.signal(syscall.SIGINT)
	w.awaitLog("draining")
	w.signal(syscall.SIGINT)
	if code := w.wait(); code != 130 {
		t.Errorf("exit code %d, want 130", code)
	}
	model.Set(sim.Healthy(0))
	w.restart()
	connect(t, w.url).expectStoredOnce("b", 4)
}

func TestWorkerStopsWithoutItsServer(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	server, model := startServer(t), startModel(t, sim.Always(held))
	w := startWorker(t, server.url, model.config("")+"lease: 2s")
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 4)...)
	model.awaitInFlight(4)
	server.kill()
	release()
	w.stop()
	server.restart()
	w.restart()
	c.expectStoredOnce("b", 4)
}

func TestNothingIsLostToCrashes(t *testing.T) {
	t.Parallel()
	const total, slots = 1500, 8
	server, model := startServer(t), startModel(t, sim.Healthy(60*time.Millisecond))
	workers := startWorkers(t, 3, server.url, model.config("concurrency: 8")+"lease: 3s")
	c := connect(t, server.url)
	c.enqueue("", numbered("b", total)...)

	model.awaitCalls(100)
	workers[0].restart()
	model.awaitCalls(300)
	workers[1].signal(syscall.SIGSTOP)
	model.Set(sim.Healthy(400 * time.Millisecond)) // so that jobs are left for the rest
	time.Sleep(4 * time.Second)                    // past the lease
	model.Set(sim.Healthy(60 * time.Millisecond))
	workers[1].signal(syscall.SIGCONT)
	model.awaitCalls(800)
	server.restart()
	model.awaitCalls(1100)
	workers[2].stop()

	c.expectStoredOnce("b", total)
	// One worker's calls at the kill, one's at the freeze, and all three's at the restart.
	if repeats := model.Stats().Calls - total; repeats > 5*slots {
		t.Errorf("%d calls were repeated, more than were in flight", repeats)
	}
}

// The server dies with its worker, so the kills fall in the middle of grouped writes.
func TestSyncedStoreSurvivesKills(t *testing.T) {
	t.Parallel()
	const total, slots, kills = 4000, 128, 4
	held, release := heldReply()
	model := startModel(t, sim.Always(held))
	w := startWorker(t, "", model.config("concurrency: 128")+"lease: 1s\nnats: {sync: always}")
	connect(t, w.url).enqueue("", numbered("b", total)...)
	release()
	for i := range kills {
		model.awaitCalls((i + 1) * total / (kills + 1))
		w.restart()
	}
	connect(t, w.url).expectStoredOnce("b", total)
	if repeats := model.Stats().Calls - total; repeats > 2*kills*slots {
		t.Errorf("%d calls were repeated, more than the jobs that were held", repeats)
	}
}

func TestJobThatKillsWorkersEnds(t *testing.T) {
	t.Parallel()
	hit := make(chan struct{}, 100)
	server, model := startServer(t), startModel(t, func(call sim.Call) sim.Reply {
		if strings.Contains(call.User, "of poison") {
			hit <- struct{}{}
			return sim.Reply{Fault: sim.Silence}
		}
		return sim.Reply{Delay: 500 * time.Millisecond} // still in flight at the kill
	})
	w := startWorker(t, server.url, model.config("")+"lease: 1s")
	c := connect(t, server.url)
	c.enqueue("", append(numbered("poison", 1), numbered("b", 4)...)...)
	kills := 0
	eventually(t, "the job is ended", func() bool {
		select {
		case <-hit:
			kills++
			w.restart()
		default:
		}
		return c.stored("poison") > 0
	})
	r := c.firsts("poison", 1)["0"]
	if expectLabel(t, r, "failed none retries_exhausted"); r.RetryAfterS == 0 || kills > 5 {
		t.Errorf("after %d kills: %+v", kills, *r)
	}
	c.expectStoredOnce("b", 4)

	model.Set(sim.Healthy(0))
	box, again := c.replies(), numbered("poison", 1)[0]
	again.Reply = box.Subject
	c.enqueue("", again)
	expectLabel(t, box.next(), "ok model")
}

func TestOftenDeliveredJobsWaitOnlyForTheirOwnModel(t *testing.T) {
	t.Parallel()
	hung := sim.Always(sim.Reply{Fault: sim.Silence})
	server, stuck, model := startServer(t), startModel(t, hung), startModel(t, hung)
	w := startWorker(t, server.url, model.config("")+"  stuck: "+stuck.entry("timeout: 10m")+"\nlease: 1s")
	c := connect(t, server.url)
	c.enqueue("stuck", numbered("stuck", 1)...)
	c.enqueue("", numbered("b", 2)...)
	for round := 1; round <= 3; round++ {
		stuck.awaitCalls(round)
		model.awaitCalls(2 * round)
		if round == 3 {
			model.Set(sim.Healthy(200 * time.Millisecond))
		}
		w.restart()
	}
	expectAll(t, c.firsts("b", 2), "ok model")
}

func TestClusterLosesItsLeader(t *testing.T) {
	t.Parallel()
	const total = 400
	nodes, model := startCluster(t), startModel(t, sim.Healthy(40*time.Millisecond))
	startWorkers(t, 3, nodes.url, model.config("concurrency: 4, breaker: {"+quickProbes+"}")+"nats: {replicas: 3}\nlease: 5s")
	c := connect(t, nodes.url)
	c.enqueue("", numbered("b", total)...)
	c.expectStoredOnce("b", total)
	c.enqueue("", numbered("b", total)...) // a stale read would pay again
	c.awaitIdle("default")
	model.expectCalls(total)

	c.enqueue("", numbered("mid", total)...)
	model.awaitCalls(total + 50)
	info := c.streamInfo(jobs.JobStream)
	if info.Config.Replicas != 3 {
		t.Errorf("the queue has %d replicas", info.Config.Replicas)
	}
	for _, node := range nodes.nodes {
		if node.serverName == info.Cluster.Leader {
			node.kill()
		}
	}
	c.awaitIdle("default")
	c.expectStoredOnce("mid", total)

	model.Set(sim.Down())
	c.enqueue("", numbered("after", 40)...)
	c.awaitPause("default")
	c.awaitBreaker("default", resilience.Open)
	model.Set(sim.Healthy(0))
	c.expectStoredOnce("after", 40)
}
