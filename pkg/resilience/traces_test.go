package resilience

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// family is the ranges that traces are drawn from.
type family struct {
	firstSeed uint64
	workers   int
	calls     int        // the concurrency of each
	latency   [2]float64 // of a healthy call, in seconds
	noise     [2]float64 // the failure rate of a noisy trace
	swell     [2]float64 // the minutes that an overload takes to come and go
	peak      [2]float64 // the share of capacity that others then take
	knee      [2]float64 // the share of capacity at which failures begin
	curve     float64    // the power by which they then grow
	outage    [2]float64 // the usual seconds of one trace's outages
	spread    float64    // how far its outages differ from that
}

var families = map[string]family{
	// The constants in forecast.go, predict.go and learned.go were settled on these.
	"tuning": {1, 2, 8, [2]float64{1.5, 3}, [2]float64{0.01, 0.05}, [2]float64{6, 10}, [2]float64{0.7, 0.9}, [2]float64{0.8, 0.9}, 1, [2]float64{8, 90}, 0.3},
	// These were run only afterwards.
	"held-out": {1001, 3, 8, [2]float64{1, 5}, [2]float64{0.02, 0.08}, [2]float64{3, 14}, [2]float64{0.6, 1.1}, [2]float64{0.7, 0.95}, 2, [2]float64{5, 180}, 0.6},
}

type span struct{ from, to time.Duration }

// trace is a provider over time. The fleet at full concurrency takes 45% of
// its capacity, and others take 20% when all is well.
type trace struct {
	family
	latency     time.Duration
	noise, knee float64
	others      func(at time.Duration) float64
	faults      []span
	outages     bool // the faults are whole outages
}

var traceKinds = []string{"gradual overload", "sudden outage", "flapping", "healthy but noisy"}

func (f family) trace(kind string, seed uint64, length time.Duration) *trace {
	random := rand.New(rand.NewPCG(seed, uint64(slices.Index(traceKinds, kind))))
	draw := func(r [2]float64) float64 { return r[0] * math.Pow(r[1]/r[0], random.Float64()) }
	seconds := func(least, most float64) time.Duration { return time.Duration(draw([2]float64{least, most}) * 1e9) }
	t := &trace{family: f, latency: seconds(f.latency[0], f.latency[1]), noise: 0.005, knee: draw(f.knee)}
	t.others = func(time.Duration) float64 { return 0.2 }
	schedule := func(gap, fault func() time.Duration) (spans []span) {
		for at := 3*time.Minute + gap(); ; {
			next := span{at, at + fault()}
			if next.to > length-2*time.Minute {
				return spans
			}
			spans, at = append(spans, next), next.to+gap()
		}
	}
	minutes := func() time.Duration { return seconds(120, 360) }
	switch kind {
	case "gradual overload":
		t.swell(schedule(minutes, func() time.Duration { return 60 * seconds(f.swell[0], f.swell[1]) }), draw(f.peak))
	case "sudden outage":
		usual := draw(f.outage)
		t.faults, t.outages = schedule(minutes, func() time.Duration { return seconds(usual*(1-f.spread), usual*(1+f.spread)) }), true
	case "flapping":
		t.faults, t.outages = schedule(func() time.Duration { return seconds(15, 60) }, func() time.Duration { return seconds(4, 15) }), true
	default:
		t.noise, t.knee = draw(f.noise), math.Inf(1)
		slow, quick := seconds(40, 120), seconds(5, 15)
		t.others = func(at time.Duration) float64 {
			return 0.25 + 0.15*math.Sin(float64(at)/float64(slow)) + 0.1*math.Sin(float64(at)/float64(quick))
		}
	}
	return t
}

// swell makes others' load rise to peak and fall again in each span. The fault
// is the part in which the fleet at full concurrency would be past the knee.
func (t *trace) swell(spans []span, peak float64) {
	for _, s := range spans {
		edge := time.Duration(float64(s.to-s.from) / 2 * (t.knee - 0.65) / (peak - 0.2))
		t.faults = append(t.faults, span{s.from + edge, s.to - edge})
	}
	t.others = func(at time.Duration) float64 {
		for _, s := range spans {
			if s.from <= at && at < s.to {
				return peak - (peak-0.2)*math.Abs(2*float64(at-s.from)/float64(s.to-s.from)-1)
			}
		}
		return 0.2
	}
}

// faulty allows for calls that end after the fault that they met.
func (t *trace) faulty(at, grace time.Duration) bool {
	return slices.ContainsFunc(t.faults, func(s span) bool { return s.from <= at && at < s.to+grace })
}

func (t *trace) use(at time.Duration, load int) float64 {
	return t.others(at) + 0.45*float64(load)/float64(t.workers*t.calls)
}

func (t *trace) serve(c *request, random *rand.Rand) reply {
	if t.outages && t.faulty(c.at, 0) {
		return reply{class: Transient, after: 200 * ms}
	}
	use := t.use(c.at, c.load+1)
	after := time.Duration(float64(t.latency) * (0.6 + use*use) * math.Exp(0.35*random.NormFloat64()))
	if random.Float64() < t.noise+0.5*math.Pow(max(use-t.knee, 0)/0.4, t.curve) {
		return reply{class: Transient, after: after / 2}
	}
	return reply{after: after}
}
