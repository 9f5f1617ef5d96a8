package integration

import (
	"sync/atomic"
	"testing"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// failOnce makes one job fail for good, leaving no upgrade behind.
func (c *fleetClient) failOnce() *jobs.Result {
	c.t.Helper()
	return c.ask("", jobs.Job{Text: "Users can log in.", Fallback: new(false)})
}

func TestOneProbeForTheFleet(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Down())
	startWorkers(t, 5, server.url, model.config(noRetry+"breaker: {failures: 1, open: 1s, max_open: 1s}"))
	c := connect(t, server.url)
	began := time.Now()
	c.failOnce()
	c.awaitPause("default")
	c.enqueue("", numbered("b", 100)...)
	c.awaitStatus("default", "has failed 8 probes", func(s resilience.Status) bool { return s.FailedProbes >= 8 })
	early := 0
	for _, call := range model.Calls()[1:] {
		if call.Time.Sub(began) <= 8*time.Second {
			early++
		}
	}
	if peak := model.Stats().Peak; early > 9 || peak != 1 || model.paidCalls() != 1 {
		t.Errorf("%d calls in 8 s, %d at a time, %d of them jobs", early, peak, model.paidCalls()-1)
	}
	model.Set(sim.Healthy(0))
	expectAll(t, c.firsts("b", 100), "ok model")
}

func TestFailuresAddUpAcrossWorkers(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Down())
	startWorkers(t, 6, server.url, model.config(noRetry))
	c := connect(t, server.url)
	for range 30 {
		if c.failOnce().Reason == jobs.ReasonBreakerOpen {
			break
		}
	}
	if calls := model.Stats().Calls; calls != 5 && calls != 6 {
		t.Errorf("the breaker opened at failure %d, want 5 or 6", calls)
	}
}

func TestFailureRateOpens(t *testing.T) {
	t.Parallel()
	model := startModel(t, func(call sim.Call) sim.Reply {
		if call.Seq%3 == 0 {
			return sim.Reply{}
		}
		return serverError
	})
	c := connect(t, startWorker(t, "", model.config(noRetry+"concurrency: 1")).url)
	c.enqueue("", numbered("b", 100)...)
	if s := c.awaitBreaker("default", resilience.Open); s.Reason != resilience.CauseRate {
		t.Errorf("opened for %s, want the failure rate", s.Reason)
	}
}

func TestFailedProbesDoubleTheOpenTime(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Down())
	c := connect(t, startWorker(t, "", model.config(noRetry+"breaker: {failures: 1, open: 200ms, max_open: 1600ms, probes: 2, successes: 3}")).url)
	c.failOnce()
	for failed, want := range []time.Duration{200, 400, 800, 1600, 1600} {
		s := c.awaitStatus("default", "is open", func(s resilience.Status) bool { return s.State == resilience.Open && s.FailedProbes >= failed })
		if got := s.RetryAt.Sub(s.Since).Round(200 * time.Millisecond); s.FailedProbes == failed && got != want*time.Millisecond {
			t.Errorf("open for %s after %d failed probes, want %d ms", got, failed, want)
		}
	}
	var answered atomic.Int32
	model.Set(func(sim.Call) sim.Reply {
		answered.Add(1)
		return sim.Reply{Delay: 100 * time.Millisecond}
	})
	c.awaitBreaker("default", resilience.Closed)
	if peak := model.Stats().Peak; answered.Load() < 3 || peak > 2 {
		t.Errorf("closed after %d probes, %d at a time; want 3, and 2 at most", answered.Load(), peak)
	}
}

func TestLatecomerMakesNoCall(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Down())
	config := model.config(noRetry + "max_pause: 0s, breaker: {failures: 1, open: 10m}")
	first := startWorker(t, server.url, config)
	c := connect(t, server.url)
	c.failOnce()
	c.awaitBreaker("default", resilience.Open)
	first.kill()
	c.enqueue("", numbered("b", 20)...)
	startWorker(t, server.url, config)
	expectAll(t, c.firsts("b", 20), "degraded template breaker_open provisional")
	model.expectCalls(1)
}

func TestDeadProberIsReplaced(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, func(call sim.Call) sim.Reply {
		if isProbe(call) {
			return sim.Reply{Fault: sim.Silence}
		}
		return serverError
	})
	config := model.config("timeout: 10m, breaker: {"+quickProbes+"}") + "lease: 2s"
	prober := startWorker(t, server.url, config)
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 50)...)
	c.awaitBreaker("default", resilience.HalfOpen)
	eventually(t, "the probe hangs", func() bool { return model.paidCalls() < model.Stats().Calls })
	startWorkers(t, 2, server.url, config)
	prober.kill()
	model.Set(sim.Healthy(0))
	expectAll(t, c.firsts("b", 50), "ok model")
}

func TestLateResultsChangeNothingAndTrafficRampsUp(t *testing.T) {
	t.Parallel()
	late, release := heldReply()
	model := startModel(t, sim.Always(late))
	c := connect(t, startWorker(t, "", model.config(noRetry+"concurrency: 16, breaker: {failures: 1, open: 10m}")).url)
	c.enqueue("", numbered("late", 4)...)
	model.awaitInFlight(4)
	model.Set(sim.Down())
	c.failOnce()
	opened := c.awaitBreaker("default", resilience.Open)
	release()
	expectAll(t, c.firsts("late", 4), "ok model")
	if s := c.awaitStatus("default", "has counted them", func(s resilience.Status) bool { return s.Successful == 4 }); s.Epoch != opened.Epoch {
		t.Errorf("late answers moved the breaker to %+v", s)
	}

	c.enqueue("", numbered("b", 200)...)
	model.Set(sim.Healthy(200 * time.Millisecond))
	c.force("default", resilience.Open)
	c.force("default", resilience.Auto) // probes at once
	expectAll(t, c.firsts("b", 200), "ok model")
	calls := model.callsWith("of b.")
	if wave := calls[8].Time.Sub(calls[0].Time); wave < 200*time.Millisecond || model.Stats().Peak < 12 {
		t.Errorf("nine calls came within %s of closing, and %d at once later", wave, model.Stats().Peak)
	}
}

func TestNamedWaitHoldsEveryWorker(t *testing.T) {
	t.Parallel()
	const wait = 4 * time.Second
	server, model := startServer(t), startModel(t, sim.Healthy(0))
	startWorkers(t, 3, server.url, model.config(noRetry+"breaker: {failures: 1}"))
	c := connect(t, server.url)
	shorter, release := heldReply()
	shorter.Status, shorter.Header = 429, map[string][]string{"Retry-After": {"1"}}
	model.Set(sim.Always(shorter))
	c.enqueue("", numbered("shorter", 1)...)
	model.awaitCalls(1)
	model.Set(func(call sim.Call) sim.Reply {
		if call.Seq == 2 {
			return sim.Throttled(wait)(call)
		}
		return sim.Reply{}
	})
	c.enqueue("", numbered("longer", 1)...)
	c.awaitStatus("default", "holds the wait", func(s resilience.Status) bool { return !s.HeldUntil.IsZero() || s.Successful > 0 })
	release()
	c.enqueue("", numbered("b", 60)...)
	expectAll(t, c.firsts("b", 60), "ok model")
	for _, batch := range []string{"shorter", "longer"} {
		if r := c.firsts(batch, 1)["0"]; labelOf(r) != "ok model" || r.Attempts != 1 {
			t.Errorf("a throttled job got %+v, want an answer at the cost of one attempt", *r)
		}
	}
	if calls := model.Calls(); calls[2].Time.Sub(calls[1].Time) < wait {
		t.Errorf("a call came %s into a wait of %s", calls[2].Time.Sub(calls[1].Time), wait)
	}
}

func TestEndlessThrottlingIsAnOutage(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Throttled(0))
	c := connect(t, startWorker(t, "", model.config(quickRetry+"max_pause: 2s, breaker: {window: 1s}")).url)
	c.enqueue("", numbered("b", 10)...)
	expectAll(t, c.firsts("b", 10), "degraded template breaker_open provisional")
	if s := c.awaitBreaker("default", resilience.Open); s.Reason != resilience.CauseThrottled {
		t.Errorf("opened for %s", s.Reason)
	}
}

func TestForcedStateHoldsUntilReleased(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(0))
	w := startWorker(t, server.url, model.config(noRetry+"breaker: {failures: 1, open: 10ms, max_open: 10ms}"))
	c := connect(t, server.url)
	c.force("default", resilience.Open)
	c.awaitPause("default")
	c.enqueue("", numbered("b", 10)...)
	w.restart()
	expectLabel(t, c.failOnce(), "failed none breaker_open")
	model.expectCalls(0)
	c.force("default", resilience.Auto)
	expectAll(t, c.firsts("b", 10), "ok model")

	c.force("default", resilience.Closed)
	w.awaitLog(`"state":"closed","reason":"forced"`)
	model.Set(sim.Down())
	for range 5 {
		expectLabel(t, c.failOnce(), "failed none retries_exhausted")
	}
}
