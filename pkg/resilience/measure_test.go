package resilience

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

var traces = flag.String("traces", "", "measure the learning breaker in full, on the tuning or the held-out traces")

// score adds up runs.
type score struct {
	failed, answers, trips, falseTrips, faults int
	recovery                                   time.Duration
}

type variant struct {
	name               string
	predict, learnOpen bool
}

var variants = []variant{{"plain", false, false}, {"predict", true, false}, {"learn_open", false, true}, {"both", true, true}}

// run plays one trace against a fleet with an endless queue. Odd seeds have a
// gauge, with a limit that it never reaches.
func (s *score) run(t *testing.T, f family, kind string, v variant, seed uint64, length time.Duration) {
	simulate(t, func(r *rig) {
		trace, random := f.trace(kind, seed, length), rand.New(rand.NewPCG(seed, 99))
		r.policy.Concurrency, r.policy.Breaker.Predict, r.policy.Breaker.LearnOpen = f.calls, v.predict, v.learnOpen
		r.provide(func(c *request) reply { return trace.serve(c, random) })
		if seed%2 == 1 && v.predict {
			r.watch(1000, func() float64 {
				r.mu.Lock()
				defer r.mu.Unlock()
				return float64(r.spread(time.Duration(100*trace.use(r.now(), r.inFlight)), 0.05))
			})
		}
		w := r.join(f.workers)
		r.flood()
		r.until(length)
		w.stop()
		s.add(trace, r.calls(nil), w.opened, length)
	})
}

func (s *score) add(t *trace, calls []*request, opened []time.Duration, length time.Duration) {
	s.trips += len(opened)
	for _, at := range opened {
		if !t.faulty(at, 10*time.Second) {
			s.falseTrips++
		}
	}
	s.faults += len(t.faults)
	unrecovered := t.faults
	for _, c := range calls {
		if c.class != "" {
			s.failed++
		} else if !c.probe {
			s.answers++
		}
		for len(unrecovered) > 0 && c.at >= unrecovered[0].to && c.class == "" && 4*(c.load+1) >= 3*t.workers*t.calls {
			s.recovery += c.at - unrecovered[0].to
			unrecovered = unrecovered[1:]
		}
	}
	for _, fault := range unrecovered {
		s.recovery += length - fault.to
	}
}

func (s *score) meanRecovery() time.Duration { return s.recovery / time.Duration(max(s.faults, 1)) }

// TestLearning checks one short trace of each kind or, with -traces, prints the table in docs/traffic.md.
func TestLearning(t *testing.T) {
	if *traces != "" {
		measure(t, *traces)
		return
	}
	compare := func(kind string, length time.Duration) (plain, both score) {
		plain.run(t, families["tuning"], kind, variants[0], 1, length)
		both.run(t, families["tuning"], kind, variants[3], 1, length)
		return plain, both
	}
	if plain, both := compare("gradual overload", 30*time.Minute); both.failed > plain.failed*3/4 || both.answers < plain.answers*3/4 {
		t.Errorf("gradual overload: %+v, against the plain breaker's %+v", both, plain)
	}
	if plain, both := compare("flapping", 15*time.Minute); both.answers < plain.answers {
		t.Errorf("flapping: %+v, against the plain breaker's %+v", both, plain)
	}
	if plain, both := compare("healthy but noisy", 10*time.Minute); both.answers < plain.answers*9/10 {
		t.Errorf("healthy but noisy: %+v, against the plain breaker's %+v", both, plain)
	}
}

func measure(t *testing.T, name string) {
	const seeds = 8
	f, ok := families[name]
	if !ok {
		t.Fatalf("-traces is %q, not tuning or held-out", name)
	}
	fmt.Println("| Trace | Breaker | Failed calls | Answers | Trips | False trips | Time to recover |")
	for _, kind := range traceKinds {
		t.Run(kind, func(t *testing.T) {
			for _, v := range variants {
				var s score
				for seed := range uint64(seeds) {
					s.run(t, f, kind, v, f.firstSeed+seed, time.Hour)
				}
				fmt.Printf("| %s | %s | %d | %d | %d | %d | %.0f s |\n", kind, v.name, s.failed, s.answers, s.trips, s.falseTrips, s.meanRecovery().Seconds())
			}
		})
	}
}
