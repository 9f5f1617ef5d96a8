package resilience

import (
	"fmt"
	"testing"
	"time"
)

// perMinute is what calls used between two times, as a share of a limit.
func (r *rig) perMinute(from, to time.Duration, limits Limits) float64 {
	used := 0
	for _, c := range r.calls(between(from, to)) {
		if limits.RPM > 0 {
			used++
		} else {
			used += c.tokens.Input + c.tokens.Output
		}
	}
	return float64(used) / (to - from).Minutes() / float64(limits.RPM+limits.TPM)
}

func (r *rig) answerWithVariedTokens() {
	r.provide(func(*request) reply {
		return reply{after: r.spread(300*ms, 0.5), tokens: Tokens{Input: 120, Output: 200 + r.random.IntN(400)}}
	})
}

func TestFleetUsesItsLimit(t *testing.T) {
	for _, tt := range []struct {
		limits  Limits
		latency time.Duration
		phase   time.Duration
	}{
		{Limits{RPM: 60}, ms, time.Minute},
		{Limits{RPM: 600}, ms, 20 * time.Second},
		{Limits{RPM: 600}, 10 * ms, 20 * time.Second},
		{Limits{RPM: 6000}, ms, 5 * time.Second},
		{Limits{TPM: 30_000}, ms, 3 * time.Minute},
		{Limits{TPM: 300_000}, ms, time.Minute},
		{Limits{TPM: 300_000}, 5 * ms, time.Minute},
	} {
		t.Run(fmt.Sprint(tt), func(t *testing.T) {
			simulate(t, func(r *rig) {
				r.policy.Limits, r.policy.Concurrency, r.broker.latency = tt.limits, 64, tt.latency
				r.answerWithVariedTokens()
				r.join(4)
				r.flood()
				for _, name := range []string{"four workers", "the one left"} {
					from := r.now() + 2*time.Second
					r.until(from + tt.phase)
					used := r.perMinute(from, r.now(), tt.limits)
					r.Logf("%s: %.1f%%", name, 100*used)
					within(r, name, used, 0.95, 1.02)
					for at := from; at < r.now(); at += tt.phase / 10 {
						within(r, name+", in a tenth of the time", r.perMinute(at, at+tt.phase/10, tt.limits), 0.75, 1.25)
					}
					for _, w := range r.workers[1:] {
						w.link.cut.Store(true)
					}
				}
				within(r, "degraded jobs", r.degraded(), 0, 0)
			})
		})
	}
}

func TestLosingTheBrokerDoesNotMultiplyTheLimit(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Limits.RPM = 120
		r.join(4)
		r.flood()
		for _, cut := range []bool{true, false, true, false} {
			time.Sleep(10 * time.Second)
			for _, w := range r.workers {
				w.link.cut.Store(cut)
			}
		}
		time.Sleep(10 * time.Second)
		calls := r.calls(nil)
		within(r, "calls", len(calls), 56, 64)
		for i := range calls[1:] {
			within(r, "gap", calls[i+1].at-calls[i].at, 450*ms, 11*time.Second)
		}
	})
}

func TestProbesCountAgainstTheLimit(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Limits.RPM, r.policy.Breaker.Open, r.policy.Breaker.MaxOpen = 6, time.Second, time.Second
		r.join(2)
		r.knockOut()
		r.until(55 * time.Second)
		within(r, "calls", len(r.calls(nil)), 6, 6)
	})
}

func TestAsksGoFirstUnderALimit(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Limits.RPM = 60
		w := r.join(4)
		r.flood()
		for range 20 {
			time.Sleep(2345 * ms)
			within(r, "wait", w.ask(time.Minute).Waited, 0, 1400*ms)
		}
	})
}

func TestStopWhileAProbeIsAtTheLedger(t *testing.T) {
	for delay := range 40 {
		simulate(t, func(r *rig) {
			r.policy.Limits.RPM, r.policy.Breaker.Open, r.policy.Breaker.Probes, r.policy.Breaker.Successes = 1, 100*ms, 3, 3
			w := r.join(1)
			r.until(r.knockOut() + 100*ms + time.Duration(delay)*ms)
			w.stop()
			within(r, "stopped at", r.now(), 0, time.Second)
		})
	}
}

func TestDailyCap(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Price, r.policy.Limits.DailyCost = Price{Input: 10, Output: 30}, 1
		if err := r.policy.TimeZone.UnmarshalText([]byte("Asia/Shanghai")); err != nil {
			r.Fatal(err)
		}
		time.Sleep(15*time.Hour + 55*time.Minute) // from midnight in UTC to 23:55 there
		r.start = time.Now()
		r.answerWithVariedTokens()
		w := r.join(4)
		r.flood()
		for _, day := range [][2]time.Duration{{0, 5*time.Minute - time.Second}, {5 * time.Minute, 10 * time.Minute}} {
			r.until(day[1])
			r.expect(Open, CauseBudget)
			if o := w.ask(time.Second); o.Stop != StopBudget {
				r.Errorf("%+v", o)
			}
			spent := 0.0
			for _, c := range r.calls(between(day[0], day[1])) {
				spent += r.policy.Price.Of(c.tokens)
			}
			within(r, "spent", spent, 0.96, 1)
		}
		within(r, "probes sent", len(r.calls(isProbe)), 1, 1)
	})
}

func TestCallTooDearForTheCapStopsNoOther(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Price, r.policy.Limits.DailyCost = Price{Input: 10, Output: 30}, 1
		w := r.join(1)
		r.size.Output = 100_000
		if o := w.job(); o.Stop != StopBudget || o.Attempts != 0 {
			r.Errorf("%+v", o)
		}
		r.expect(Closed, CauseStarted)
	})
}
