package integration

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

func TestQueueWaitsOutAnOutage(t *testing.T) {
	t.Parallel()
	held, fail := heldReply()
	held.Status = http.StatusServiceUnavailable
	model, other := startModel(t, sim.Always(held)), startModel(t, sim.Healthy(0))
	w := startWorker(t, "", model.config("concurrency: 8, breaker: {open: 1s, max_open: 1s}")+"  other: "+other.entry(""))
	c := connect(t, w.url)
	c.enqueue("", numbered("b", 600)...)
	model.awaitInFlight(8)
	began := time.Now()
	fail()

	c.awaitPause("default")
	if s := c.awaitBreaker("default", resilience.Open); s.RetryAt.IsZero() || s.Opens != 1 || s.Reason != resilience.CauseFailures {
		t.Errorf("the stored breaker is %+v", s)
	}
	c.enqueue("other", numbered("other", 50)...)
	expectAll(t, c.firsts("other", 50), "ok model")
	expectQuick(t, 500*time.Millisecond, "an ask", func() {
		expectLabel(t, c.ask("", jobs.Job{Text: "Users can log in."}), "degraded template breaker_open")
	})
	time.Sleep(time.Until(began.Add(6 * time.Second))) // the outage itself
	if n := c.stored("b"); n != 0 {
		t.Errorf("%d jobs were answered during the outage", n)
	}
	// A machine that stretches the outage adds a probe for each second.
	if calls, most := model.Stats().Calls, 16+int(time.Since(began).Seconds()); calls > most {
		t.Errorf("%d calls reached the dead model, want at most %d", calls, most)
	}

	model.Set(sim.Healthy(0))
	watch := startStopwatch(t)
	c.firsts("b", 1)
	watch.expectWithin(2*time.Second, "resuming")
	expectAll(t, c.firsts("b", 600), "ok model")
	s := c.awaitStatus("default", "has counted every call", func(s resilience.Status) bool { return s.Total == int64(model.Stats().Calls) })
	if s.Successful != 601 || s.Failed != s.Total-601 || s.Rejected == 0 || s.ConsecutiveFailures != 0 {
		t.Errorf("the counts are %+v, want 600 jobs and a probe answered", s.Counts)
	}
	for _, state := range []string{"open", "half_open", "closed"} {
		w.awaitLog(`"breaker ` + state + `"`)
	}
	if line := w.awaitLog("job answered after retries"); line.field("attempts") != "2" || line.field("duration_ms") == "" || line.field("breaker") == "" {
		t.Errorf("a retried job's log line is %s", line)
	}
}

func TestTiersPastMaxPause(t *testing.T) {
	t.Parallel()
	model, spare := startModel(t, sim.Healthy(0)), startModel(t, onText("nobody", serverError))
	c := connect(t, startWorker(t, "", model.config("max_pause: 2s, backups: [spare], breaker: {failures: 1}")+"  spare: "+spare.entry(noRetry)).url)
	expectLabel(t, c.ask("", jobs.Job{Text: "A text seen before."}), "ok model")
	model.Set(sim.Down())
	began := time.Now()
	c.enqueue("",
		jobs.Job{Batch: "b", ID: "cache", Text: "A text seen before."},
		jobs.Job{Batch: "b", ID: "backup", Text: "A new text."},
		jobs.Job{Batch: "b", ID: "template", Text: "A text that nobody answers."},
		jobs.Job{Batch: "b", ID: "strict", Text: "A text seen before.", Fallback: new(false)})
	c.firsts("b", 1)
	if waited := time.Since(began); waited < 2*time.Second {
		t.Errorf("a job fell back after %s, before max_pause", waited)
	}
	results := c.firsts("b", 4)
	for id, want := range map[string]struct{ label, model string }{
		"cache":    {"degraded cache breaker_open", "default"},
		"backup":   {"degraded backup breaker_open", "spare"},
		"template": {"degraded template breaker_open provisional", ""},
		"strict":   {"failed none breaker_open", ""},
	} {
		if expectLabel(t, results[id], want.label); results[id].Model != want.model || (results[id].RetryAfterS > 0) != (id == "strict") {
			t.Errorf("%s: got %+v", id, *results[id])
		}
	}
	spare.expectCalls(2)

	// max_pause counts from the opening, so a later job does not wait again.
	c.enqueue("", jobs.Job{Batch: "late", Text: "Another new text."})
	for _, r := range c.firsts("late", 1) {
		if expectLabel(t, r, "degraded backup breaker_open"); r.WaitedMS >= 2000 || r.Attempts != 0 {
			t.Errorf("a job that came after max_pause got %+v", *r)
		}
	}
}

func TestMutualBackupsDoNotLoop(t *testing.T) {
	t.Parallel()
	a, b := startModel(t, sim.Down()), startModel(t, sim.Down())
	const twice = "retry: {max: 1, delay: 10ms}, "
	c := connect(t, startWorker(t, "", "fallback: [cache, backup]\n"+
		a.config(twice+neverOpens+"backups: [b]")+"  b: "+b.entry(twice+neverOpens+"backups: [default]")).url)
	c.enqueue("", numbered("b", 3)...)
	expectAll(t, c.firsts("b", 3), "failed none retries_exhausted")
	a.expectCalls(6)
	b.expectCalls(6)
}

func TestBrokenRepliesAreRetriedAndNeverKept(t *testing.T) {
	t.Parallel()
	model := startModel(t, func(call sim.Call) sim.Reply {
		for _, fault := range sim.Faults {
			if strings.Contains(call.User, "<"+string(fault)+">") {
				return sim.Reply{Fault: fault}
			}
		}
		return sim.Reply{}
	})
	c := connect(t, startWorker(t, "", "fallback: [cache]\n"+model.config("timeout: 2s, adaptive: false, retry: {max: 1, delay: 10ms}, "+neverOpens)).url)
	for _, fault := range sim.Faults {
		c.enqueue("", jobs.Job{Batch: "b", ID: string(fault), Text: "The system shall survive <" + string(fault) + ">."})
	}
	for id, r := range c.firsts("b", len(sim.Faults)) {
		if expectLabel(t, r, "failed none retries_exhausted"); r.Attempts != 2 {
			t.Errorf("%s: %d attempts, want 2", id, r.Attempts)
		}
	}
	model.expectCalls(2 * len(sim.Faults))
	if n := c.streamInfo("REQFUSE_CACHE").State.Msgs; n != 0 {
		t.Errorf("%d answers were cached", n)
	}
}

func TestRequestsThatDoomThemselves(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	c := connect(t, startWorker(t, "", model.config("breaker: {failures: 1}")).url)
	for reason, body := range map[string]string{
		"too_long": `{"error":{"message":"This model's maximum context length is 8192 tokens.","code":"context_length_exceeded"}}`,
		"refused":  `{"error":{"message":"The prompt was filtered.","code":"content_filter"}}`,
		"rejected": `{"error":{"message":"Unsupported value."}}`,
	} {
		model.Set(sim.Always(sim.Reply{Status: http.StatusBadRequest, Body: body}))
		c.enqueue("", numbered(reason, 2)...)
		expectAll(t, c.firsts(reason, 2), "degraded template "+reason)
	}
	model.expectCalls(6)
	if s := c.awaitBreaker("default", resilience.Closed); s.Opens != 0 {
		t.Errorf("the breaker opened: %+v", s)
	}
}

func TestBadKeyOpensAtOnceAndJobsWait(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Always(sim.Reply{Status: http.StatusUnauthorized}))
	c := connect(t, startWorker(t, "", model.config("concurrency: 1, breaker: {"+quickProbes+"}")).url)
	c.enqueue("", numbered("b", 10)...)
	c.awaitPause("default")
	if s := c.awaitBreaker("default", resilience.Open); s.Reason != resilience.CauseUnavailable || model.paidCalls() != 1 {
		t.Errorf("after %d calls the breaker is %+v", model.paidCalls(), s)
	}
	model.Set(sim.Healthy(0))
	expectAll(t, c.firsts("b", 10), "ok model")
}

func TestBadJobsStopNobodyElse(t *testing.T) {
	t.Parallel()
	model := startModel(t, onText("of bad", serverError))
	c := connect(t, startWorker(t, "", model.config(quickRetry+"concurrency: 1, breaker: {failures: 3, "+quickProbes+"}")).url)
	c.enqueue("", append(numbered("bad", 4), numbered("good", 20)...)...)
	expectAll(t, c.firsts("good", 20), "ok model")
	expectAll(t, c.finals("bad", 4), "degraded template retries_exhausted")
	c.awaitIdle("default")
	if calls := len(model.callsWith("of bad")); calls != 4*2*4 {
		t.Errorf("the bad jobs made %d calls, want four attempts each, and four more as upgrades", calls)
	}
}
