package integration

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

func (c *fleetClient) expectOpenFor(cause resilience.Cause) {
	c.t.Helper()
	if s := c.awaitBreaker("default", resilience.Open); s.Reason != cause || s.Detail == "" {
		c.t.Errorf("opened for %s (%s), want %s", s.Reason, s.Detail, cause)
	}
}

func TestLatencyOpens(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(1500*time.Millisecond))
	c := connect(t, startWorker(t, "", model.config("concurrency: 4, breaker: {latency: 1s, "+quickProbes+"}")).url)
	c.enqueue("", numbered("b", 100)...)
	c.expectOpenFor(resilience.CauseLatency)
	c.awaitStatus("default", "has failed a slow probe", func(s resilience.Status) bool { return s.FailedProbes > 0 })
	model.Set(sim.Healthy(0))
	expectAll(t, c.firsts("b", 100), "ok model")
}

func TestWaitingCallsOpen(t *testing.T) {
	t.Parallel()
	held, release := heldReply()
	server, model := startServer(t), startModel(t, sim.Always(held))
	startWorkers(t, 2, server.url, model.config("concurrency: 8, timeout: 10m, breaker: {waiting: 12}")) // neither gets there alone
	c := connect(t, server.url)
	c.enqueue("", numbered("b", 16)...)
	c.expectOpenFor(resilience.CauseWaiting)
	release()
}

func TestGaugeOpensOnlyWhenItReadsHigh(t *testing.T) {
	t.Parallel()
	var busy, scrapes atomic.Int64
	exporter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if scrapes.Add(1); busy.Load() == 0 {
			http.Error(w, "starting", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintf(w, "# TYPE DCGM_FI_DEV_GPU_UTIL gauge\nDCGM_FI_DEV_GPU_UTIL{gpu=\"0\"} %d\nDCGM_FI_DEV_GPU_UTIL{gpu=\"1\"} 100\n", busy.Load())
	}))
	t.Cleanup(exporter.Close)
	model := startModel(t, sim.Healthy(0))
	gauge := fmt.Sprintf(`{url: %q, metric: DCGM_FI_DEV_GPU_UTIL, labels: {gpu: "0"}, above: 90}`, exporter.URL)
	w := startWorker(t, "", model.config("breaker: {gauges: ["+gauge+"], "+quickProbes+"}"))
	c := connect(t, w.url)
	w.awaitLog("cannot read gauge")
	busy.Store(50)
	seen := scrapes.Load()
	eventually(t, "the gauge is read twice", func() bool { return scrapes.Load() >= seen+2 })
	if s := c.awaitBreaker("default", resilience.Closed); s.Opens != 0 {
		t.Errorf("an unreadable or low gauge opened the breaker: %+v", s)
	}

	busy.Store(95)
	c.expectOpenFor(resilience.CauseGauge)
	c.enqueue("", numbered("b", 5)...)
	c.awaitStatus("default", "stays open", func(s resilience.Status) bool { return s.FailedProbes >= 2 })
	model.expectCalls(0)
	busy.Store(50)
	expectAll(t, c.firsts("b", 5), "ok model")
}

func TestThresholdFollowsTheTimeOfDay(t *testing.T) {
	t.Parallel()
	for period, want := range map[string]int{`from: "11:00", to: "14:00"`: 3, `from: "14:00", to: "11:00"`: 10} {
		model := startModel(t, sim.Down())
		c := connect(t, startWorker(t, "", model.config(noRetry+"time_zone: "+zoneAtNoon()+
			", breaker: {failures: 10, rate: 1, schedule: [{"+period+", failures: 3}]}")).url)
		for range 12 {
			c.failOnce()
		}
		model.expectCalls(want)
	}
}

func TestLearningSurvivesARestart(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config(noRetry+"breaker: {failures: 1, open: 4s, learn_open: true, predict: true}"))
	c := connect(t, w.url)
	outage := func() (firstWait time.Duration) {
		model.Set(sim.Down())
		c.failOnce()
		model.Set(sim.Healthy(0))
		s := c.awaitStatus("default", "has opened", func(s resilience.Status) bool { return s.State != resilience.Closed })
		eventually(t, "the model is back", func() bool { return c.failOnce().Status == jobs.StatusOK })
		return s.RetryAt.Sub(s.Since)
	}
	outage()
	outage()
	c.awaitStatus("default", "has a forecast", func(s resilience.Status) bool {
		c.failOnce() // traffic to learn from
		return strings.Contains(strings.Join(s.Learned.Lines(), " "), "forecast")
	})
	w.stop()
	w.restart()
	c = connect(t, w.url)
	learned := c.awaitBreaker("default", resilience.Closed).Learned
	if !slices.ContainsFunc(learned.Lines(), func(line string) bool { return strings.Contains(line, "forecast") }) || learned.FirstProbe == 0 {
		t.Fatalf("after a restart the breaker knows %q", learned.Lines())
	}
	// The model was back long before each first probe, so the next comes sooner.
	if wait := outage(); wait >= 4*time.Second {
		t.Errorf("the first probe came after %s, with %s learned", wait, learned.FirstProbe)
	}
}
