package integration

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

func (c *fleetClient) streamInfo(name string) *jetstream.StreamInfo {
	c.t.Helper()
	stream, err := c.js.Stream(patient(c.t), name)
	noError(c.t, err)
	return stream.CachedInfo()
}

// editStream does what an operator would with `nats stream edit`.
func (c *fleetClient) editStream(name string, edit func(*jetstream.StreamConfig)) {
	c.t.Helper()
	config := c.streamInfo(name).Config
	edit(&config)
	_, err := c.js.UpdateStream(patient(c.t), config)
	noError(c.t, err)
}

// forget purges one job's results.
func (c *fleetClient) forget(batch, id string) {
	c.t.Helper()
	stream, err := c.js.Stream(patient(c.t), jobs.ResultStream)
	noError(c.t, err)
	noError(c.t, stream.Purge(patient(c.t), jetstream.WithPurgeSubject(jobs.ResultSubject(batch, id))))
}

func TestFullQueueRefusesAndLargerBatchesFlow(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	model := startModel(t, sim.Always(held))
	c := connect(t, startWorker(t, "", model.config("")+"capacity: {jobs: 20}").url)
	c.enqueue("", numbered("old", 20)...)
	if _, err := c.Submit(patient(t), "", jobs.Job{Text: "One too many."}); !errors.Is(err, jobs.ErrFull) {
		t.Errorf("got %v, want ErrFull", err)
	}
	release()
	c.enqueue("", numbered("large", 300)...)
	c.expectStoredOnce("old", 20)
	c.expectStoredOnce("large", 300)
	model.expectCalls(320)
}

func TestFullResultStoreStopsPaidCalls(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config("concurrency: 4")+"capacity: {results: 20}")
	c := connect(t, w.url)
	c.enqueue("", numbered("b", 100)...)
	if line := w.awaitLog("the result store is full"); line.field("level") != "error" {
		t.Errorf("the log says %s", line)
	}
	asked := c.ask("", jobs.Job{Text: "Users can log in."})
	if expectLabel(t, asked, "degraded template overloaded"); asked.Revision != 0 {
		t.Errorf("an unstored answer has revision %d", asked.Revision)
	}
	time.Sleep(1500 * time.Millisecond) // in which nothing may happen
	if calls := model.Stats().Calls; calls > 24 || c.stored("b") != 20 {
		t.Errorf("%d calls for %d stored results, want no more than were in flight beyond 20", calls, c.stored("b"))
	}
	c.editStream(jobs.ResultStream, func(config *jetstream.StreamConfig) { config.MaxMsgs = 1000 })
	c.expectStoredOnce("b", 100)
	model.expectCalls(100)
}

func TestOperatorsLimitsAreKept(t *testing.T) {
	t.Parallel()
	for name, external := range map[string]bool{"embedded": false, "external": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, model := "", startModel(t, sim.Healthy(0))
			if external {
				url = startServer(t).url
			}
			w := startWorker(t, url, model.config(""))
			streams := []string{jobs.JobStream, jobs.UpgradeStream, jobs.ResultStream, "REQFUSE_CACHE"}
			for _, stream := range streams {
				connect(t, w.url).editStream(stream, func(config *jetstream.StreamConfig) { config.MaxMsgs, config.MaxBytes = 777, 1<<24 })
			}
			w.stop()
			// The new alias makes the worker write the job stream's subjects.
			w.args[1] = configFile(t, url, model.config("")+"  added: "+model.entry(""))
			w.restart()
			c := connect(t, w.url)
			for _, stream := range streams {
				if config := c.streamInfo(stream).Config; config.MaxMsgs != 777 || config.MaxBytes != 1<<24 {
					t.Errorf("%s now holds %d messages and %d bytes", stream, config.MaxMsgs, config.MaxBytes)
				}
			}
			c.enqueue("added", numbered("b", 1)...)
			expectAll(t, c.firsts("b", 1), "ok model")
		})
	}
}

func TestManyWorkersStartAtOnce(t *testing.T) {
	t.Parallel()
	for name, replicas := range map[string]int{"server": 1, "cluster": 3} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var url string
			if replicas == 1 {
				url = startServer(t).url
			} else {
				url = startCluster(t).url
			}
			model := startModel(t, sim.Healthy(0))
			var workers []*workerProcess
			for i := range 8 { // each has an alias of its own beside the shared one
				config := fmt.Sprintf("%s  own%d: %s\nnats: {replicas: %d}", model.config(""), i, model.entry(""), replicas)
				workers = append(workers, launchWorker(t, url, config))
			}
			for _, w := range workers {
				w.ready()
			}
			startWorker(t, url, model.config("")) // asks for one replica
			c := connect(t, url)
			if got := c.streamInfo(jobs.JobStream).Config.Replicas; got != replicas {
				t.Errorf("the queue has %d replicas, want %d", got, replicas)
			}
			for i := range workers {
				alias := fmt.Sprint("own", i)
				c.enqueue(alias, numbered(alias, 1)...)
				expectAll(t, c.firsts(alias, 1), "ok model")
			}
		})
	}
}

func TestRemovedModelKeepsItsQueue(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(0))
	both := startWorker(t, server.url, model.config("")+"  old: "+model.entry(""))
	both.stop()
	c := connect(t, server.url)
	c.enqueue("old", numbered("before", 5)...)
	startWorker(t, server.url, model.config(""))
	c.enqueue("old", numbered("after", 5)...)
	c.awaitQueue("old", "holds every job", func(q jobs.Queue) bool { return q.Waiting == 10 })
	both.restart()
	expectAll(t, c.firsts("before", 5), "ok model")
	expectAll(t, c.firsts("after", 5), "ok model")
}

func TestWorkerRebuildsAnEmptiedServer(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(0))
	startWorker(t, server.url, model.config(""))
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 5)...)
	c.expectStoredOnce("b", 5)
	noError(t, c.Cancel(patient(t), "b")) // names sequences that will be used again
	server.dir = t.TempDir()
	server.restart()
	eventually(t, "the queue is back", func() bool { return c.CheckModel(t.Context(), "") == nil })
	c.enqueue("", numbered("b", 5)...)
	c.expectStoredOnce("b", 5)
	c.awaitBreaker("default", resilience.Closed)
}

func TestCancelEndsABatch(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	model := startModel(t, sim.Always(held))
	w := startWorker(t, "", model.config("concurrency: 4"))
	c := connect(t, w.url)
	c.enqueue("", append(numbered("b", 200), numbered("other", 5)...)...)
	model.awaitInFlight(4)
	noError(t, c.Cancel(patient(t), "b"))
	expectAll(t, c.firsts("b", 196), "failed none cancelled")
	release()
	c.expectStoredOnce("other", 5)
	answered := 0
	for _, r := range c.firsts("b", 200) {
		if r.Status == jobs.StatusOK {
			answered++
		}
	}
	if answered != 4 {
		t.Errorf("%d jobs were answered, want the 4 in flight", answered)
	}
	model.expectCalls(9)

	box, again := c.replies(), numbered("b", 200)[199]
	again.Redo, again.Reply = true, box.Subject
	c.enqueue("", again)
	expectLabel(t, box.next(), "ok model")
}

func TestCancelWhilePaused(t *testing.T) {
	t.Parallel()
	for name, restart := range map[string]bool{"jobs are held": false, "jobs were handed back": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, model := startServer(t), startModel(t, sim.Down())
			w := startWorker(t, server.url, model.config("max_pause: 1h, breaker: {open: 1h}"))
			c := connect(t, server.url)
			c.enqueue("", append(numbered("b", 100), numbered("other", 5)...)...)
			c.awaitPause("default")
			if restart {
				w.stop()
				w.restart()
			}
			noError(t, c.Cancel(patient(t), "b"))
			expectAll(t, c.firsts("b", 100), "failed none cancelled")
			before := model.Stats().Calls
			model.Set(sim.Healthy(0))
			c.force("default", resilience.Closed)
			c.expectStoredOnce("other", 5)
			if model.expectCalls(before + 5); c.stored("b") != 100 {
				t.Errorf("%d results are stored, want 100", c.stored("b"))
			}
		})
	}
}

func TestCancelMakesProvisionalAnswersFinal(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Down())
	c := connect(t, startWorker(t, "", model.config(noRetry+"max_pause: 0s, breaker: {failures: 1, open: 1h}")).url)
	c.enqueue("", numbered("b", 30)...)
	c.firsts("b", 30)
	noError(t, c.Cancel(patient(t), "b"))
	expectAll(t, c.finals("b", 30), "degraded template cancelled")
	c.awaitIdle("default")
}
