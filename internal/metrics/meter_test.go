package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

var degraded = jobs.Result{
	Batch: "b", ID: "1", Revision: 1, Status: jobs.StatusDegraded, Tier: jobs.TierTemplate, Reason: jobs.ReasonBreakerOpen, DurationMS: 40,
}

func observeJob(m *Meter) {
	m.Called("default", resilience.CallEvent{Class: resilience.Transient, Latency: time.Second, Retry: true})
	m.Answered("default", pool.Queued, &degraded)
}

func TestObservingAllocatesNothing(t *testing.T) {
	m := NewMeter()
	if n := testing.AllocsPerRun(1000, func() { observeJob(m) }); n != 0 {
		t.Errorf("%v allocations a job", n)
	}
}

func BenchmarkObserveJob(b *testing.B) {
	m := NewMeter()
	for b.Loop() {
		observeJob(m)
	}
}

func TestEveryWordIsCounted(t *testing.T) {
	m := NewMeter()
	for _, lane := range lanes {
		for _, tier := range jobs.Tiers {
			for _, reason := range reasons {
				m.Answered("default", lane, &jobs.Result{Tier: tier, Reason: reason})
			}
		}
	}
	m.Answered("default", pool.Ask, &jobs.Result{Tier: "from a later version"})
	if got, want := m.Recent().Answered, uint64(len(lanes)*len(jobs.Tiers)*len(reasons)); got != want {
		t.Errorf("counted %d results, want %d", got, want)
	}
}

func TestHistoryKeepsOnlyItsWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMeter()
		for range 2 * Slots {
			time.Sleep(Step)
			observeJob(m)
		}
		recent := m.Recent()
		if len(recent.Slots) != Slots || len(recent.Notes) != KeptNotes || recent.Slots[0].Duration.Count() != 1 {
			t.Errorf("%d slots and %d notes; the first slot is %+v", len(recent.Slots), len(recent.Notes), recent.Slots[0])
		}
		time.Sleep(Slots * Step)
		if recent = m.Recent(); len(recent.Slots) != 0 || recent.Answered != 2*Slots {
			t.Errorf("after a quiet window: %d slots, %d results", len(recent.Slots), recent.Answered)
		}
	})
}

func TestQuantileLiesInTheBucketOfTheTrueOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var halves [2]Histogram
		seconds := make([]float64, 1+random.IntN(300))
		for i := range seconds {
			d := time.Duration(math.Pow(10, 5+6*random.Float64()))
			seconds[i] = d.Seconds()
			halves[i%2].observe(d)
		}
		halves[0].Add(&halves[1])
		slices.Sort(seconds)
		for _, q := range []float64{.5, .95} {
			estimate, exact := halves[0].Quantile(q), seconds[int(math.Ceil(q*float64(len(seconds))))-1]
			got, _ := slices.BinarySearch(bounds[:], estimate*(1-1e-9))
			if want, _ := slices.BinarySearch(bounds[:], exact); got != want {
				t.Fatalf("quantile %v of %d is %v, estimated as %v", q, len(seconds), exact, estimate)
			}
		}
	}
}
