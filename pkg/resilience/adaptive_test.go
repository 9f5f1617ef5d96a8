package resilience

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"
)

func isThrottled(c *request) bool { return c.class == Throttled }

// takeAtMost is a provider that answers a bare 429 beyond its capacity.
func (r *rig) takeAtMost(capacity int, latency time.Duration) {
	r.provide(func(c *request) reply {
		if c.load >= capacity {
			return reply{class: Throttled, after: 2 * ms}
		}
		return reply{after: r.spread(latency, 0.2)}
	})
}

// busy is the mean number of accepted calls in flight between two times.
func (r *rig) busy(from, to time.Duration) float64 {
	var sum time.Duration
	for _, c := range r.calls(func(c *request) bool { return c.class == "" }) {
		sum += max(0, min(c.at+c.after, to)-max(c.at, from))
	}
	return float64(sum) / float64(to-from)
}

func TestAdaptiveFindsTheCapacity(t *testing.T) {
	for _, tt := range []struct{ latency, run time.Duration }{
		{20 * ms, 10 * time.Second}, {100 * ms, 10 * time.Second}, {500 * ms, 10 * time.Second}, {time.Second, 10 * time.Second},
		{time.Second, 2 * time.Minute}, {5 * time.Second, time.Minute}, {5 * time.Second, 10 * time.Minute},
	} {
		t.Run(fmt.Sprint(tt.latency, " for ", tt.run), func(t *testing.T) {
			simulate(t, func(r *rig) {
				r.policy.Concurrency = 200
				r.takeAtMost(40, tt.latency)
				r.join(3)
				from := r.now()
				r.flood()
				time.Sleep(tt.run)
				used, throttled := r.busy(from, r.now())/40, float64(len(r.calls(isThrottled)))/float64(len(r.calls(nil)))
				r.Logf("%.1f%% of capacity, %.1f%% throttled", 100*used, 100*throttled)
				within(r, "share of capacity", used, 0.9, 1)
				within(r, "share throttled", throttled, 0, 0.03)
				within(r, "degraded jobs", r.degraded(), 0, 0)
			})
		})
	}
}

func TestSlowRefusalsDoNotStarveTheFleet(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Concurrency = 200
		r.provide(func(c *request) reply {
			if c.load >= 40 {
				return reply{class: Throttled, after: 80 * ms}
			}
			return reply{after: r.spread(20*ms, 0.2)}
		})
		r.join(3)
		r.flood()
		r.until(20 * time.Second)
		within(r, "share of capacity", r.busy(10*time.Second, r.now())/40, 0.9, 1)
	})
}

func TestUrgentCallsFindAFreeSlotBehindABacklog(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always("", time.Second))
		w := r.join(1)
		r.flood()
		ask := Call[int]{Urgency: Urgent, Run: func(ctx context.Context) (int, Tokens, error) {
			tokens, err := r.call(ctx, false)
			return 0, tokens, err
		}}
		for i := range 40 {
			w.jobs.Go(func() {
				if _, outcome := Do(w.ctx, w.Guard, ask); i >= 10 {
					within(r, "an urgent call's wait", outcome.Waited, 0, 0)
				}
			})
			time.Sleep(310 * ms)
		}
		time.Sleep(10 * time.Second)
		within(r, "calls in flight once asks have stopped", r.busy(r.now()-2*time.Second, r.now()), 15.9, 16)
	})
}

func TestQueueingServerIsNotDrivenIntoTimeouts(t *testing.T) {
	for _, tt := range []struct {
		workers, slots int
		service        time.Duration
		// The first round is sent blind, and may be more than the server can do in time.
		settled time.Duration
	}{
		{1, 4, time.Second, 0}, {3, 4, time.Second, 0}, {1, 2, 3 * time.Second, 0},
		{1, 1, 5 * time.Second, time.Minute}, {3, 2, 4 * time.Second, time.Minute},
	} {
		t.Run(fmt.Sprint(tt), func(t *testing.T) {
			simulate(t, func(r *rig) {
				r.policy.Concurrency = 200
				free := make([]time.Duration, tt.slots)
				r.provide(func(c *request) reply {
					slot := slices.Index(free, slices.Min(free))
					start := max(free[slot], c.at)
					done := start + r.spread(tt.service, 0.3)
					free[slot] = max(start, min(done, c.at+r.policy.Timeout)) // it drops a call whose client has gone
					return reply{after: done - c.at}
				})
				r.join(tt.workers)
				r.flood()
				r.until(10 * time.Minute)
				late := r.calls(func(c *request) bool { return c.at >= tt.settled && c.after >= r.policy.Timeout })
				answered := r.calls(func(c *request) bool { return c.after < r.policy.Timeout && c.at+c.after < r.now() })
				within(r, "timeouts", len(late), 0, 0)
				within(r, "share of capacity", float64(len(answered))*float64(tt.service)/float64(r.now())/float64(tt.slots), 0.9, 1.1)
				within(r, "degraded jobs", r.degraded(), 0, 0)
				r.expect(Closed, CauseStarted)
			})
		})
	}
}

func TestSlowModelKeepsItsParallelism(t *testing.T) {
	for latency, spread := range map[time.Duration]float64{12 * time.Second: 0.8, 15 * time.Second: 0.3, 20 * time.Second: 0.2, 26 * time.Second: 0.03} {
		simulate(t, func(r *rig) {
			r.provide(func(*request) reply { return reply{after: r.spread(latency, spread)} })
			r.join(1)
			r.flood()
			r.until(10 * time.Minute)
			within(r, fmt.Sprint("calls in flight at ", latency), r.busy(0, r.now()), 14.5, 16)
		})
	}
}

func TestHealthyModelSoonGetsFullConcurrency(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Concurrency = 200
		r.provide(always("", time.Second))
		r.join(1)
		r.flood()
		r.until(12 * time.Second)
		within(r, "calls in flight in the third round", r.busy(2100*ms, 3*time.Second), 200, 200)
		within(r, "calls in eleven rounds", len(r.calls(between(0, 11*time.Second))), 1900, 2200)
	})
}

func TestRecoveryAfterAThrottleStorm(t *testing.T) {
	for _, latency := range []time.Duration{200 * ms, time.Second, 5 * time.Second} {
		simulate(t, func(r *rig) {
			r.policy.Concurrency = 200
			r.takeAtMost(40, latency)
			r.join(3)
			r.flood()
			r.until(5 * time.Second)
			r.takeAtMost(0, latency)
			r.until(35 * time.Second)
			r.takeAtMost(40, latency)
			time.Sleep(16*r.policy.Retry.Delay + 15*latency) // the longest backoff, and some rounds
			from := r.now()
			time.Sleep(10 * latency)
			within(r, fmt.Sprint("calls in flight at ", latency), r.busy(from, r.now()), 36, 40)
			within(r, "degraded jobs", r.degraded(), 0, 0)
		})
	}
}
