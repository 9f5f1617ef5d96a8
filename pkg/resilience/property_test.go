package resilience

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

// shuffle draws a policy. Even seeds have limits.
func (r *rig) shuffle(random *rand.Rand, seed uint64) {
	p := &r.policy
	p.Concurrency, p.Adaptive, p.Timeout = 1+random.IntN(8), random.IntN(4) > 0, 2*time.Second
	p.MaxPause, p.Retry.Max = time.Duration(random.IntN(3))*4*time.Second, random.IntN(4)
	p.Breaker.Open, p.Breaker.MaxOpen = time.Second, 4*time.Second
	p.Breaker.Probes, p.Breaker.Successes = 1+random.IntN(3), 1+random.IntN(3)
	p.Breaker.Predict, p.Breaker.LearnOpen = random.IntN(2) == 0, random.IntN(2) == 0
	if seed%2 == 0 {
		p.Limits = Limits{RPM: 600, TPM: 600_000}
	}
}

// Whatever happens to provider and broker, every call ends within its
// attempts, no worker exceeds its concurrency, and calm brings everything back.
func TestAnyStormPasses(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, func(r *rig) {
				random := rand.New(rand.NewPCG(seed, 0))
				r.shuffle(random, seed)
				r.join(1 + random.IntN(3))
				var outcomes []<-chan Outcome
				for range 30 {
					r.disturb(random)
					for range 10 {
						w := r.workers[random.IntN(len(r.workers))]
						outcomes = append(outcomes, w.later(Urgency(random.IntN(3))))
						time.Sleep(time.Duration(random.IntN(300)) * ms)
						inFlight, _ := w.Load()
						within(r, "calls in flight", inFlight, 0, r.policy.Concurrency)
					}
				}
				r.provide(always("", 10*ms))
				for _, w := range r.workers {
					w.link.cut.Store(false)
					w.link.deaf.Store(false)
				}
				r.force(Auto)
				time.Sleep(90 * time.Second)
				r.checkCalm(outcomes)
			})
		})
	}
}

func (r *rig) disturb(random *rand.Rand) {
	class, share := Classes[1+random.IntN(len(Classes)-1)], random.Float64()
	wait := time.Duration(random.IntN(3)/2) * time.Second
	r.provide(func(*request) reply {
		if after := r.spread(1100*ms, 1); r.random.Float64() > share {
			return reply{after: after}
		}
		return reply{class: class, after: 10 * ms, wait: wait}
	})
	w := r.workers[random.IntN(len(r.workers))]
	w.link.cut.Store(random.IntN(4) == 0)
	w.link.deaf.Store(random.IntN(4) == 0)
	if n := random.IntN(30); n < 4 {
		r.force([]State{Open, Closed, Auto, Auto}[n])
	}
}

func (r *rig) checkCalm(outcomes []<-chan Outcome) {
	for _, outcome := range outcomes {
		select {
		case o := <-outcome:
			// Being locked out once is on top of the retries.
			within(r, "attempts", o.Attempts, 0, r.policy.Retry.Max+2)
		default:
			r.Fatalf("a call is stuck, with breaker %+v", r.stored())
		}
	}
	for _, w := range r.workers {
		if o := w.ask(time.Second); o.Stop != "" {
			r.Errorf("after the storm: %+v", o)
		}
		w.mu.Lock()
		within(r, "places still taken", w.inFlight+w.retries+w.reserving+w.backingOff+w.waiting(), 0, 0)
		w.mu.Unlock()
	}
}
