package resilience

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func TestLearnedOpenTime(t *testing.T) {
	at := func(hour int) time.Time { return time.Date(2026, 1, 1, hour, 0, 0, 0, time.UTC) }
	outages := func(hour int, cause Cause, stillDown, lasted time.Duration) []Outage {
		return slices.Repeat([]Outage{{Start: at(hour), Reason: cause, StillDown: stillDown * time.Second, Lasted: lasted * time.Second}}, 2)
	}
	dayAndNight := append(outages(23, CauseFailures, 80, 100), outages(12, CauseRate, 8, 12)...)
	for name, tt := range map[string]struct {
		past []Outage
		hour int
		want time.Duration
	}{
		"one is too few":       {dayAndNight[:1], 23, 0},
		"across midnight":      {dayAndNight, 1, 90},
		"by day":               {dayAndNight, 13, 10},
		"none at this time":    {dayAndNight[:2], 12, 90},
		"up at the first":      {outages(0, CauseFailures, 0, 30), 0, 18},
		"at most max_open":     {outages(0, CauseFailures, 900, 1000), 0, 120},
		"at least open / 10":   {outages(0, CauseFailures, 0, 1), 0, 3},
		"not from an operator": {outages(0, CauseForced, 80, 100), 0, 0},
	} {
		p := DefaultPolicy()
		p.Breaker.LearnOpen = true
		if got := p.learnedOpen(tt.past, at(tt.hour)); got != tt.want*time.Second {
			t.Errorf("%s: %s, want %d s", name, got, tt.want)
		}
	}
}

// restart replaces every worker by one new one.
func (r *rig) restart() {
	for _, w := range r.workers {
		w.stop()
	}
	r.workers = nil
	r.join(1)
}

func TestLearnedOpenTimeSurvivesARestart(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Breaker.LearnOpen = true
		for range 10 {
			r.restart()
			r.knockOut()
			time.Sleep(5 * time.Second)
			r.provide(always("", ms))
			time.Sleep(30 * time.Second)
		}
		s := r.stored()
		within(r, "first probe", s.Learned.FirstProbe, 3*time.Second, 7*time.Second)
		within(r, "the last outage", s.Outages[9].Lasted, 5*time.Second, 8*time.Second)
		r.policy.Breaker.LearnOpen = false
		r.restart()
		if l := r.stored().Learned; l != nil || l.Lines() != nil {
			r.Errorf("turned off, it has %+v", l)
		}
	})
}

// The gauge climbs from 20 to 100 in the last four of every ten minutes. From
// 70 on, ever more calls fail, however few are sent.
func TestPredictionLearnsTheGaugeLevelAndOpensEarly(t *testing.T) {
	simulate(t, func(r *rig) {
		gauge := func() float64 { return 20 + 20*max(0, (r.now()%(10*time.Minute)).Minutes()-6) }
		r.policy.Breaker.Predict, r.policy.Breaker.Failures, r.policy.Breaker.MinCalls = true, 1000, 1000
		r.policy.Retry.Max = 0
		r.watch(1000, gauge)
		r.provide(func(*request) reply {
			if r.random.Float64() < (gauge()-70)/15 {
				return reply{class: Transient, after: 2 * time.Second}
			}
			return reply{after: 2 * time.Second}
		})
		r.join(1)
		r.flood()
		r.until(12 * time.Minute)
		r.restart()
		r.flood()
		r.until(21 * time.Minute)
		s := r.stored()
		within(r, "onset", s.Learned.Forecast.Signals[2].Onset.Value, 70, 85)
		if lines := strings.Join(s.Learned.Lines(), "\n"); !strings.Contains(lines, "failures begin when gpu_util reaches") || strings.Contains(lines, "latency") {
			r.Errorf("it says %s", lines)
		}
		if n := len(s.Outages); n == 0 || s.Outages[n-1].Reason != CausePredicted {
			r.Errorf("outages: %+v", s.Outages)
		}
		failed := func(from time.Duration) int {
			return len(r.calls(func(c *request) bool { return c.class != "" && between(from, from+10*time.Minute)(c) }))
		}
		within(r, "failed calls the second time", failed(10*time.Minute), 0, failed(0)/2)
	})
}
