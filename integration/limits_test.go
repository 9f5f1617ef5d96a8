package integration

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// pace checks a rate of calls. Slowness can only lower a count from a known
// start, so that is the check from above. From below, the test waits for a
// stretch of some seconds that reaches the rate.
type pace struct {
	model     *simModel
	perSecond float64
	start     time.Time
	before    int
}

func (m *simModel) pace(perSecond float64) pace {
	return pace{model: m, perSecond: perSecond, start: time.Now(), before: m.Stats().Calls}
}

func (p pace) awaitShare(share float64) {
	p.model.t.Helper()
	eventually(p.model.t, fmt.Sprintf("calls reach %.0f%% of %.0f a second", 100*share, p.perSecond), func() bool {
		return bestRate(p.model.Calls()[p.before:], int(4*p.perSecond)) >= share*p.perSecond
	})
}

// bestRate is the most calls a second over any n in a row.
func bestRate(calls []sim.Call, n int) (best float64) {
	for i := n; i < len(calls); i++ {
		best = max(best, float64(n)/calls[i].Time.Sub(calls[i-n].Time).Seconds())
	}
	return best
}

// expectKept allows 102% of the rate, and the calls that were booked before the start.
func (p pace) expectKept(booked int) {
	p.model.t.Helper()
	calls := p.model.Stats().Calls - p.before
	if most := int(1.02*p.perSecond*time.Since(p.start).Seconds()) + booked; calls > most {
		p.model.t.Errorf("%d calls in %s, want at most %d", calls, time.Since(p.start), most)
	}
}

func TestFleetUsesItsRateLimit(t *testing.T) {
	t.Parallel()
	// Both are 20 calls a second. The tokens are far more than a worker first reserves.
	for name, limits := range map[string]string{"rpm": "{rpm: 1200}", "tpm": "{tpm: 2400000}"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startServer(t)
			model := startModel(t, sim.Always(sim.Reply{Delay: 50 * time.Millisecond, Usage: sim.Usage{Input: 1200, Output: 800}}))
			workers := startWorkers(t, 4, server.url, model.config("limits: "+limits))
			connect(t, server.url).enqueue("", numbered("b", 4000)...)
			model.awaitCalls(20)

			four := model.pace(20)
			four.awaitShare(0.95)
			four.expectKept(5)
			for _, w := range workers[1:] {
				w.kill()
			}
			one := model.pace(20)
			one.awaitShare(0.95)
			one.expectKept(5)
		})
	}
}

func TestLosingTheBrokerDoesNotMultiplyTheLimit(t *testing.T) {
	t.Parallel()
	server, model := startServer(t), startModel(t, sim.Healthy(0))
	startWorkers(t, 3, server.url, model.config("limits: {rpm: 600}")+"lease: 3s")
	c, limit := connect(t, server.url), model.pace(10)
	c.enqueue("", numbered("b", 60)...)
	model.awaitCalls(10)
	server.kill()
	time.Sleep(time.Second) // the outage itself
	limit.expectKept(2)
	server.restart()
	c.expectStoredOnce("b", 60)
	limit.expectKept(2)
}

func TestBackupCallsProbesAndUpgradesCountTowardTheLimit(t *testing.T) {
	t.Parallel()
	model, limited := startModel(t, sim.Down()), startModel(t, sim.Down())
	c := connect(t, startWorker(t, "", model.config(noRetry+"max_pause: 0s, backups: [limited], breaker: {failures: 1, open: 1h}")+
		"  limited: "+limited.entry(noRetry+"max_pause: 0s, limits: {rpm: 600}, breaker: {failures: 1, open: 1ms, max_open: 1ms}")).url)
	limit := limited.pace(10)
	c.enqueue("limited", numbered("upgraded", 15)...)
	c.firsts("upgraded", 15)
	limited.awaitCalls(10)
	limited.Set(sim.Healthy(0))
	expectAll(t, c.finals("upgraded", 15), "ok model")
	limit.expectKept(2)
	limit = limited.pace(10)
	c.enqueue("", numbered("backed", 15)...)
	for _, r := range c.firsts("backed", 15) {
		if r.Tier != jobs.TierBackup {
			t.Errorf("got %+v, want the backup's answer", *r)
		}
	}
	limit.expectKept(2)
}

func TestConcurrencyAdaptsToThrottling(t *testing.T) {
	t.Parallel()
	const capacity, latency = 40, 400 * time.Millisecond
	var throttled sync.Map // by the call's number
	provider := sim.Capacity(capacity, latency)
	server, model := startServer(t), startModel(t, func(call sim.Call) sim.Reply {
		reply := provider(call)
		if reply.Status != 0 {
			throttled.Store(call.Seq, true)
		}
		return reply
	})
	startWorkers(t, 3, server.url, model.config("concurrency: 200"))
	c := connect(t, server.url)
	// Finding the edge costs more on a busy machine, and a longer run then shows the same shares.
	const total = 2000
	for _, batch := range []string{"a", "b", "c", "d"} {
		c.enqueue("", numbered(batch, total)...)
		expectAll(t, c.firsts(batch, total), "ok model")
		accepted := slices.DeleteFunc(model.Calls(), func(call sim.Call) bool {
			_, refused := throttled.Load(call.Seq)
			return refused
		})
		share := 1 - float64(len(accepted))/float64(model.Stats().Calls)
		used := bestRate(accepted, 10*capacity) * latency.Seconds() / capacity
		if t.Logf("%.1f%% of calls were throttled, and %.1f%% of the capacity used", 100*share, 100*used); share <= 0.03 && used >= 0.9 {
			return
		}
	}
	t.Error("want at most 3% throttled and at least 90% used")
}

func TestQueueingServerIsNotDrivenIntoTimeouts(t *testing.T) {
	t.Parallel()
	// All 400 calls at once would queue for 10 s.
	server, model := startServer(t), startModel(t, sim.Slots(4, 100*time.Millisecond))
	startWorkers(t, 2, server.url, model.config("concurrency: 200, timeout: 5s"))
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 400)...)
	expectAll(t, c.firsts("b", 400), "ok model")
	model.expectCalls(400)
}

func TestDailyCapIsNeverOvershot(t *testing.T) {
	t.Parallel()
	const limit, each = 1.0, 0.02
	server, model := startServer(t), startModel(t, sim.Healthy(50*time.Millisecond))
	config := model.config("max_pause: 0s, max_tokens: 100, price: {output: 250}, limits: {daily_cost: 1}, time_zone: " + zoneAtNoon() +
		", breaker: {" + quickProbes + "}")
	workers := startWorkers(t, 3, server.url, config)
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 200)...)
	cost := 0.0
	for _, r := range c.firsts("b", 200) {
		if cost += r.Usage.Cost; r.Status != jobs.StatusOK {
			expectLabel(t, r, "degraded template budget provisional")
		}
	}
	if s := c.awaitBreaker("default", resilience.Open); s.Reason != resilience.CauseBudget {
		t.Errorf("opened for %s", s.Reason)
	}
	workers[0].restart() // forgets nothing
	expectLabel(t, c.failOnce(), "failed none budget")
	if spent := each * float64(model.Stats().Calls); spent > limit+1e-9 || spent < 0.9*limit || math.Abs(spent-cost) > 1e-9 {
		t.Errorf("spent %.2f of %.2f, and the results add up to %.2f", spent, limit, cost)
	}
}

// zoneAtNoon names a time zone in which it is between 12:00 and 13:00.
func zoneAtNoon() string { return fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12) }
