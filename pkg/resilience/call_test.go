package resilience

import (
	"context"
	"testing"
	"time"
)

func TestEachClass(t *testing.T) {
	tests := []struct {
		class    Class
		stop     Stop
		attempts int
		state    State
		run      int
	}{
		{"", "", 1, Closed, 0},
		{Transient, StopExhausted, 4, Closed, 1},
		{Garbled, StopExhausted, 4, Closed, 1},
		{Unavailable, StopOpen, 1, Open, 0},
		{TooLong, "too_long", 1, Closed, 0},
		{Refused, "refused", 1, Closed, 0},
		{Rejected, "rejected", 1, Closed, 0},
	}
	for _, tt := range tests {
		simulate(t, func(r *rig) {
			r.provide(always(tt.class, ms))
			o := r.join(1).ask(time.Minute)
			time.Sleep(2 * syncEvery)
			s := r.stored()
			if o.Stop != tt.stop || o.Attempts != tt.attempts || s.Total != int64(tt.attempts) || s.State != tt.state || s.ConsecutiveFailures != tt.run {
				r.Errorf("%q: %+v, with breaker %+v", tt.class, o, s)
			}
		})
	}
}

func TestRetryDelaysDouble(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always(Transient, 0))
		r.join(1).job()
		calls := r.calls(nil)
		for i, delay := range []time.Duration{time.Second, 2 * time.Second, 4 * time.Second} {
			within(r, "delay", calls[i+1].at-calls[i].at, delay-500*ms, delay+500*ms)
		}
	})
}

func TestNamedWaitDelaysRetryUpToMaxOpen(t *testing.T) {
	for named, want := range map[time.Duration]time.Duration{20 * time.Second: 20 * time.Second, time.Hour: 2 * time.Minute} {
		simulate(t, func(r *rig) {
			r.provide(func(*request) reply { return reply{class: Transient, wait: named} })
			r.join(1).job()
			calls := r.calls(nil)
			within(r, "delay", calls[1].at-calls[0].at, want, want+50*ms)
		})
	}
}

func TestHangAndPanicAreTransient(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always("", time.Hour))
		w := r.join(1)
		_, panicked := Do(w.ctx, w.Guard, Call[int]{Urgency: Normal, Run: func(context.Context) (int, Tokens, error) { panic("bug") }})
		for _, o := range []Outcome{panicked, w.job()} {
			if o.Stop != StopExhausted || o.Attempts != 4 || o.RetryAfter <= 0 {
				r.Errorf("%+v", o)
			}
		}
	})
}

func TestThrottlingCostsNoAttempt(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always(Throttled, ms))
		outcome := r.join(1).later(Normal)
		r.until(time.Minute)
		r.provide(always("", ms))
		if o := <-outcome; o.Stop != "" || o.Attempts != 1 {
			r.Errorf("%+v", o)
		}
		within(r, "calls", len(r.calls(nil)), 6, 13)
		within(r, "failed calls", r.expect(Closed, CauseStarted).Failed, 0, 0)
	})
}

func TestNamedWaitHoldsEveryWorker(t *testing.T) {
	simulate(t, func(r *rig) {
		r.join(3)
		r.workers[2].link.deaf.Store(true)
		r.provide(func(c *request) reply {
			if c.at > time.Second {
				return reply{}
			} else if len(r.requests) == 0 {
				return reply{class: Throttled, after: 100 * ms, wait: 20 * time.Second}
			}
			return reply{class: Throttled, after: time.Second, wait: time.Second} // later and shorter
		})
		r.workers[0].later(Normal)
		r.workers[1].later(Normal)
		r.until(5 * time.Second)
		if o := r.workers[1].ask(time.Second); o.Stop != StopOverloaded || o.RetryAfter < 15*time.Second {
			r.Errorf("an ask that the wait outlasts: %+v", o)
		}
		r.join(1)
		for _, w := range r.workers {
			w.later(Normal)
		}
		r.until(26 * time.Second)
		within(r, "calls during the wait", len(r.calls(between(time.Second, 20100*ms))), 0, 0)
		within(r, "calls after it", len(r.calls(between(20100*ms, time.Hour))), 6, 6)
	})
}

func TestRetryBudgetOnlyDelays(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Breaker.Failures, r.policy.Breaker.Rate = 100, 1
		r.provide(always(Transient, 10*ms))
		w := r.join(1)
		var outcomes []<-chan Outcome
		for range 12 {
			outcomes = append(outcomes, w.later(Normal))
		}
		time.Sleep(20 * ms)
		r.provide(always("", 5*time.Second))
		for _, outcome := range outcomes {
			if o := <-outcome; o.Stop != "" || o.Attempts != 2 {
				r.Errorf("%+v", o)
			}
		}
		for _, c := range r.calls(nil)[12:] {
			within(r, "other retries in flight", c.load, 0, minRetries-1)
		}
	})
}

func TestAskGoesFirst(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Concurrency = 1
		w := r.join(1)
		for range 100 {
			w.later(Normal)
		}
		time.Sleep(ms)
		within(r, "wait", w.ask(time.Minute).Waited, ms, 100*ms)
	})
}

func TestAskThatOpensTheBreakerFallsBackAtOnce(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Breaker.Failures = 1
		r.provide(always(Transient, ms))
		if o := r.join(1).ask(time.Minute); o.Stop != StopOpen || r.now() > 100*ms {
			r.Errorf("at %s: %+v", r.now(), o)
		}
	})
}

func TestAbandonedAsksStillCount(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always("", time.Hour))
		w := r.join(1)
		for range 5 {
			if o := w.ask(time.Second); o.Stop != StopTimeout || o.Attempts != 1 {
				r.Errorf("%+v", o)
			}
		}
		within(r, "five asks took", r.now(), 5*time.Second, 5100*ms)
		r.until(35 * time.Second)
		r.expect(Open, CauseFailures)
	})
}

func TestCancellingEndsWaitsButNotCalls(t *testing.T) {
	for class, want := range map[Class]Stop{"": "", Transient: StopCancelled, Throttled: StopCancelled, Unavailable: StopCancelled} {
		simulate(t, func(r *rig) {
			r.provide(always(class, time.Second))
			w := r.join(1)
			outcome := w.later(Normal)
			time.Sleep(ms)
			w.stop()
			if o := <-outcome; o.Stop != want || r.stored().Total != 1 {
				r.Errorf("%q: %+v", class, o)
			}
		})
	}
}

func TestDeferredCallsWaitForProof(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always(Transient, ms))
		r.join(3).job()
		gaveUp := r.now()
		time.Sleep(50 * ms)
		var outcomes []<-chan Outcome
		for _, w := range r.workers {
			outcomes = append(outcomes, w.later(Deferred))
		}
		time.Sleep(45 * time.Second)
		if calls := r.calls(between(gaveUp, time.Hour)); len(calls) != 1 || !calls[0].probe {
			r.Errorf("%d calls, want one probe", len(calls))
		}
		r.provide(always("", ms))
		for _, outcome := range outcomes {
			if o := <-outcome; o.Stop != "" || o.Attempts != 1 {
				r.Errorf("%+v", o)
			}
		}
		within(r, "probes", len(r.calls(isProbe)), 2, 2)
	})
}

func BenchmarkDo(b *testing.B) {
	g, err := Start(b.Context(), &link{memory: newMemory(0)}, Model{Alias: "m", Policy: DefaultPolicy()}, Hooks{})
	if err != nil {
		b.Fatal(err)
	}
	defer g.Stop()
	call := Call[int]{Urgency: Normal, Run: func(context.Context) (int, Tokens, error) { return 1, Tokens{}, nil }}
	b.ReportAllocs()
	for b.Loop() {
		Do(b.Context(), g, call)
	}
}
