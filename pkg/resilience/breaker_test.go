package resilience

import (
	"context"
	"errors"
	"testing"
	"time"
)

// play sends one job for each letter, to the workers in turn: s succeeds, f fails, r is rejected.
func (r *rig) play(script string) {
	for i, letter := range script {
		r.provide(always(map[rune]Class{'f': Transient, 'r': Rejected}[letter], ms))
		r.workers[i%len(r.workers)].ask(time.Second)
		time.Sleep(300 * ms)
	}
}

// knockOut opens the breaker and leaves the provider down.
func (r *rig) knockOut() (at time.Duration) {
	r.provide(always(Unavailable, ms))
	r.workers[0].ask(time.Second)
	at = r.now()
	r.expect(Open, CauseUnavailable)
	return at
}

func TestTripRulesAddUpAcrossWorkers(t *testing.T) {
	for script, want := range map[string]Cause{
		"ffff":         CauseStarted,
		"fffff":        CauseFailures,
		"ffffsffff":    CauseStarted,
		"ffrrrrrrfff":  CauseFailures, // a rejection is no success
		"ffffrrrrrrrr": CauseStarted,  // and no failure
		"sfsfsfsfsf":   CauseStarted,  // exactly half
		"sfsfsfsfff":   CauseRate,
		"fffsfffsss":   CauseRate, // a success makes up min_calls
	} {
		for _, workers := range []int{1, 6} {
			simulate(t, func(r *rig) {
				r.policy.Retry.Max = 0
				r.join(workers)
				r.play(script)
				time.Sleep(2 * beatEvery)
				if s := r.stored(); s.Reason != want {
					r.Errorf("%s on %d workers: %s for %s, want %s", script, workers, s.State, s.Reason, want)
				}
			})
		}
	}
}

func TestOldFailuresLeaveTheWindow(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Retry.Max = 0
		r.join(2)
		r.play("fffsfffs")
		time.Sleep(r.policy.Breaker.Window)
		r.play("fffs")
		r.expect(Closed, CauseStarted)
	})
}

func TestOutageIsWaitedOut(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Concurrency = 8
		r.policy.Breaker.Open, r.policy.Breaker.MaxOpen = time.Second, time.Second
		r.join(5)
		r.flood()
		r.until(2 * time.Second)
		r.provide(always(Transient, 10*ms))
		r.until(2500 * ms)
		s := r.expect(Open, CauseFailures)
		if s.Opens != 1 || !s.RetryAt.After(time.Now()) || s.ProviderModel != "model-1" {
			r.Errorf("%+v", s)
		}
		for _, w := range r.workers {
			if o := w.ask(time.Second); o.Stop != StopOpen || o.Waited != 0 || w.Room() != 0 || w.Pause() == 0 {
				r.Errorf("%+v, with room for %d", o, w.Room())
			}
		}
		r.until(10500 * ms)
		within(r, "calls in 8 s of outage", len(r.calls(between(2500*ms, time.Hour))), 7, 8)
		r.provide(always("", 100*ms))
		r.until(14 * time.Second)
		within(r, "rejected calls", r.expect(Closed, CauseRecovered).Rejected, 5, 5)
		within(r, "degraded jobs", r.degraded(), 0, 0)

		after := r.calls(func(c *request) bool { return c.at > 10500*ms && !c.probe })
		within(r, "resumed at", after[0].at, 10500*ms, 11700*ms)
		within(r, "calls in the first round", len(r.calls(between(after[0].at, after[0].at+90*ms))), 5, 10)
		within(r, "calls in a later round", len(r.calls(between(13500*ms, 13600*ms))), 40, 40)
	})
}

func TestFailedProbesDoubleTheOpenTimeAndGoOnWhileDraining(t *testing.T) {
	simulate(t, func(r *rig) {
		w := r.join(3)
		last := r.knockOut()
		early := w.later(Normal)
		r.until(100 * time.Second)
		for _, outcome := range []<-chan Outcome{w.later(Normal), early} {
			if o := <-outcome; o.Stop != StopOpen || o.Attempts != 0 {
				r.Errorf("%+v", o)
			}
			within(r, "drained after", r.now()-last, 2*time.Minute, 2*time.Minute+100*ms)
		}
		r.until(6 * time.Minute)
		if s := r.stored(); !s.Draining || s.Opens != 1 || w.Room() == 0 || w.Pause() != 0 {
			r.Errorf("%+v", s)
		}
		for i, wait := range []time.Duration{30 * time.Second, time.Minute, 2 * time.Minute, 2 * time.Minute} {
			at := r.calls(isProbe)[i].at
			within(r, "open time", at-last, wait, wait+100*ms)
			last = at
		}
	})
}

func TestNoPause(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.MaxPause = 0
		r.provide(always(Unavailable, ms))
		if o := r.join(1).job(); o.Stop != StopOpen || o.Waited != 0 {
			r.Errorf("%+v", o)
		}
	})
}

func TestProbeVerdicts(t *testing.T) {
	for class, want := range map[Class]State{"": Closed, Refused: Closed, Rejected: Closed, Throttled: Open, Garbled: Open, Transient: Open} {
		simulate(t, func(r *rig) {
			r.policy.Breaker.Probes, r.policy.Breaker.Successes = 2, 5
			r.join(4)
			r.knockOut()
			r.provide(always(class, 7*time.Second)) // longer than the prober's lease
			r.until(55 * time.Second)
			if s := r.stored(); s.State != want {
				r.Errorf("%q leaves it %s", class, s.State)
			}
			within(r, "probes in the first round", len(r.calls(between(time.Second, 37*time.Second))), 2, 2)
			n := map[State]int{Closed: 5, Open: 2}[want]
			within(r, "probes", len(r.calls(isProbe)), n, n)
		})
	}
}

func TestLostProberIsReplaced(t *testing.T) {
	simulate(t, func(r *rig) {
		r.join(3)
		r.knockOut()
		r.provide(always(Transient, 20*time.Second))
		r.until(31 * time.Second)
		owner := r.expect(HalfOpen, CauseUnavailable).Owner
		for _, w := range r.workers {
			w.link.cut.Store(w.id == owner)
		}
		r.provide(always("", ms))
		time.Sleep(probeLease + 100*ms)
		r.expect(Closed, CauseRecovered)
		r.until(time.Minute)
		for _, w := range r.workers {
			w.link.cut.Store(false) // it comes back with a failed probe
		}
		time.Sleep(2 * syncEvery)
		r.expect(Closed, CauseRecovered)
		within(r, "probes", len(r.calls(isProbe)), 2, 2)
	})
}

func TestLateResultsChangeNothing(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Breaker.Open, r.policy.Breaker.Failures = 5*time.Second, 1
		w := r.join(2)
		for class, after := range map[Class]time.Duration{"": 2 * time.Second, Transient: 10 * time.Second, Unavailable: 10 * time.Second} {
			r.provide(always(class, after))
			w.later(Normal)
			time.Sleep(ms)
		}
		r.knockOut()
		r.provide(always("", ms))
		r.until(3 * time.Second)
		r.expect(Open, CauseUnavailable)
		r.until(20 * time.Second)
		within(r, "opens", r.expect(Closed, CauseRecovered).Opens, 1, 1)
	})
}

func TestNewcomerMakesNoCallInAnOutage(t *testing.T) {
	simulate(t, func(r *rig) {
		r.join(1)
		r.knockOut()
		r.until(20 * time.Second)
		if o := r.join(1).ask(time.Second); o.Stop != StopOpen || len(r.calls(nil)) != 1 {
			r.Errorf("%+v", o)
		}
	})
}

// Whoever has only just read an old record has a clock that lags the fleet's.
func TestOutageAfterLongIdlenessGetsItsFullPause(t *testing.T) {
	for name, open := range map[string]func(*rig){
		"operator": func(r *rig) { r.force(Open) },
		"newcomer": func(r *rig) { r.join(1).ask(time.Second) },
	} {
		simulate(t, func(r *rig) {
			r.provide(always(Unavailable, ms))
			r.join(1)
			r.until(10 * time.Minute)
			open(r)
			time.Sleep(25 * time.Second)
			if s := r.stored(); s.State != Open || s.Draining || len(r.calls(isProbe)) > 0 {
				r.Errorf("%s: %+v", name, s)
			}
		})
	}
}

func TestNothingButThrottlingOpensAndDrains(t *testing.T) {
	for _, wait := range []time.Duration{0, 7 * time.Second} {
		simulate(t, func(r *rig) {
			r.provide(func(*request) reply { return reply{class: Throttled, after: ms, wait: wait} })
			if o := r.join(2).job(); o.Stop != StopOpen || o.Attempts != 0 {
				r.Errorf("%+v", o)
			}
			within(r, "drained at", r.now(), 2*time.Minute, 2*time.Minute+time.Second)
			r.expect(Open, CauseThrottled)
		})
	}
}

func TestJobThatAloneIsLockedOutEnds(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(func(c *request) reply { return reply{class: map[bool]Class{false: Unavailable}[c.probe]} })
		if o := r.join(1).job(); o.Stop != StopExhausted {
			r.Errorf("%+v", o)
		}
		within(r, "opens", r.expect(Closed, CauseRecovered).Opens, 1, 1)
	})
}

func TestTripHoldsWhileTheBrokerIsAway(t *testing.T) {
	simulate(t, func(r *rig) {
		r.provide(always(Unavailable, ms))
		w := r.join(2)
		w.link.cut.Store(true)
		w.ask(time.Second)
		time.Sleep(time.Minute)
		if o := w.ask(time.Second); o.Stop != StopOpen || o.Attempts != 0 {
			r.Errorf("%+v", o)
		}
		w.link.cut.Store(false)
		time.Sleep(syncEvery)
		r.expect(Open, CauseUnavailable)
	})
}

func TestForce(t *testing.T) {
	simulate(t, func(r *rig) {
		if _, err := Force(r.Context(), &link{memory: r.broker}, "m", Open); !errors.Is(err, ErrNoBreaker) {
			r.Errorf("before any worker: %v", err)
		}
		r.policy.Retry.Max = 0
		r.join(2)
		r.force(Open)
		time.Sleep(5 * time.Minute)
		r.expect(Open, CauseForced)
		r.force(Auto)
		time.Sleep(200 * ms)
		r.expect(Closed, CauseRecovered)
		r.force(Closed)
		r.play("ffffffffffff")
		r.expect(Closed, CauseForced)
		r.force(Auto)
		r.expect(Closed, CauseForced)
		r.play("fffff")
		r.expect(Open, CauseFailures)
	})
}

// Calls accepted before an outage go on succeeding, between the first failures.
func TestOutageOpensBeforeJobsRunOutOfRetries(t *testing.T) {
	for latency, most := range map[time.Duration]int{50 * ms: 22, time.Second: 32, 3 * time.Second: 32} {
		for _, workers := range []int{1, 4} {
			simulate(t, func(r *rig) {
				r.policy.Concurrency = 8 / workers
				r.provide(func(*request) reply { return reply{after: r.spread(latency, 0.5)} })
				r.join(workers)
				r.flood()
				time.Sleep(20 * latency)
				began := r.now()
				r.provide(always(Transient, ms))
				time.Sleep(20 * time.Second)
				r.expect(Open, CauseFailures)
				within(r, "calls to the dead model", len(r.calls(between(began, time.Hour))), 5, most)
				within(r, "degraded jobs", r.degraded(), 0, 0)
			})
		}
	}
}

func TestBadJobsAmongGoodOnesOpenNothing(t *testing.T) {
	simulate(t, func(r *rig) {
		r.join(2)
		for i := range 8 {
			r.workers[i%2].jobs.Go(func() {
				Do(r.Context(), r.workers[i%2].Guard, Call[int]{Urgency: Normal, Run: func(context.Context) (int, Tokens, error) {
					return 0, Tokens{}, errors.New("HTTP 500")
				}})
			})
			time.Sleep(ms)
			r.play("ss")
		}
		time.Sleep(20 * time.Second) // their retries are now all that the model sees
		r.expect(Closed, CauseStarted)
	})
}
