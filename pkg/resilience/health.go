package resilience

import (
	"fmt"
	"time"

	"github.com/failsafe-go/failsafe-go/circuitbreaker"
)

// latencyCalls is the fewest calls whose mean latency can open the breaker.
const latencyCalls = 3

// health is the fleet's evidence about a model within one closed epoch. A new
// epoch starts with none. It only detects; the stored Status decides.
type health struct {
	policy *Policy
	run    int    // failures in a row
	last   string // the latest failure
	// runEnded is when a success last ended a run, and accepted is when the
	// newest of the successful calls began.
	runEnded, accepted time.Time
	// rate is fed by hand, since failsafe-go would count a throttle or a
	// refusal as a success or a failure, and they are neither.
	rate           circuitbreaker.CircuitBreaker[struct{}]
	latencies      []tally // within the window, oldest first
	throttledSince time.Time
	lastThrottle   time.Time
}

// tally adds up answers.
type tally struct {
	Calls   int           `json:"calls"`
	Latency time.Duration `json:"latency"`
	at      time.Time
}

func (t *tally) add(more tally) {
	t.Calls += more.Calls
	t.Latency += more.Latency
}

func newHealth(p *Policy) *health {
	// The library trips at its threshold, to two places; ours is "more than".
	threshold := min(p.Breaker.Rate+0.01, 1)
	return &health{policy: p, rate: circuitbreaker.NewBuilder[struct{}]().
		WithFailureRateThreshold(threshold, uint(p.Breaker.MinCalls), p.Breaker.Window).Build()}
}

// answered takes answers that came at most age ago.
func (h *health) answered(t tally, age time.Duration) {
	if t.Calls == 0 {
		return
	}
	if began := time.Now().Add(-age - t.Latency/time.Duration(t.Calls)); began.After(h.accepted) {
		h.accepted = began
	}
	for range t.Calls {
		h.rate.RecordSuccess()
	}
	h.timed(t)
}

func (h *health) failed(latency time.Duration) {
	h.rate.RecordFailure()
	h.timed(tally{Calls: 1, Latency: latency})
}

// wiped reports whether a failure has left the run only because older calls
// succeeded. As an outage begins, their answers come between the first
// failures, and jobs that then never counted again would use up their retries
// with the breaker closed.
func (h *health) wiped(failure time.Time) bool {
	return h.runEnded.After(failure) && h.accepted.Before(failure)
}

func (h *health) timed(t tally) {
	if h.policy.Breaker.Latency == 0 {
		return
	}
	t.at = time.Now()
	if n := len(h.latencies); n > 0 && t.at.Sub(h.latencies[n-1].at) < h.policy.Breaker.Window/10 {
		h.latencies[n-1].add(t)
	} else {
		h.latencies = append(h.latencies, t)
	}
}

// failing says why the failures so far should open the breaker, if they should.
func (h *health) failing() (trip, bool) {
	if h.run < h.policy.failuresAt(time.Now()) {
		return h.failingOften()
	}
	return trip{cause: CauseFailures, detail: fmt.Sprintf("%d failures in a row; the last: %s", h.run, h.last)}, true
}

// failingOften is failing for the rate alone.
func (h *health) failingOften() (trip, bool) {
	b := &h.policy.Breaker
	if b.Rate >= 1 || !h.rate.IsOpen() {
		return trip{}, false
	}
	detail := fmt.Sprintf("more than %.0f%% of calls failed within %s; the last: %s", 100*b.Rate, b.Window, h.last)
	return trip{cause: CauseRate, detail: detail}, true
}

// slow is failing for the mean latency.
func (h *health) slow() (trip, bool) {
	b := &h.policy.Breaker
	for len(h.latencies) > 0 && time.Since(h.latencies[0].at) > b.Window {
		h.latencies = h.latencies[1:]
	}
	var all tally
	for _, t := range h.latencies {
		all.add(t)
	}
	if all.Calls < min(latencyCalls, b.MinCalls) || all.Latency <= b.Latency*time.Duration(all.Calls) {
		return trip{}, false
	}
	mean := (all.Latency / time.Duration(all.Calls)).Round(time.Millisecond)
	return trip{cause: CauseLatency, detail: fmt.Sprintf("mean latency %s is above %s", mean, b.Latency)}, true
}

// starved is failing for a model that does nothing but throttle. One throttle
// followed by idleness is no outage, so it needs callers who are still waiting.
func (h *health) starved(wanted bool) (trip, bool) {
	if !wanted && time.Since(h.lastThrottle) > 16*h.policy.Retry.Delay+h.policy.Breaker.Window {
		h.throttledSince = time.Time{}
	}
	lasted := time.Since(h.throttledSince)
	recent := wanted || time.Since(h.lastThrottle) < 2*beatEvery
	if h.throttledSince.IsZero() || !recent || lasted < max(h.policy.MaxPause, h.policy.Breaker.Window) {
		return trip{}, false
	}
	return trip{cause: CauseThrottled, detail: "nothing but throttling for " + lasted.Round(time.Second).String(), lasted: lasted}, true
}

func (h *health) throttled() {
	if h.lastThrottle = time.Now(); h.throttledSince.IsZero() {
		h.throttledSince = h.lastThrottle
	}
}
