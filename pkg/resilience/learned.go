package resilience

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// Learned is what the fleet has found out about a model.
type Learned struct {
	// FirstProbe is the open time that an outage would get at this time of
	// day. It is 0 until there are outages to go by.
	FirstProbe time.Duration `json:"first_probe_ns,omitempty"`
	// Forecast is nil unless Breaker.Predict is on.
	Forecast *Forecast `json:"forecast,omitempty"`
}

// Lines says it for people. A nil Learned has none.
func (l *Learned) Lines() (lines []string) {
	if l == nil {
		return nil
	}
	if f := l.Forecast; f != nil && f.Usual.N > 0 {
		lines = append(lines, fmt.Sprintf("the latest forecast is that %.0f%% of calls fail within a minute; %.0f%% is usual", 100*f.Rate, 100*f.Usual.Value))
		for _, s := range f.Signals {
			if s.telling() {
				lines = append(lines, fmt.Sprintf("failures begin when %s reaches %s; %s is usual", s.Name, s.Onset, s.Calm))
			}
		}
	}
	if l.FirstProbe > 0 {
		lines = append(lines, "at this time of day the first probe comes after "+l.FirstProbe.Round(100*time.Millisecond).String())
	}
	if lines == nil {
		return []string{"nothing yet"}
	}
	return lines
}

// learn brings s.Learned up to date, and reports whether that is worth a write.
// A guard drops what its policy has off only as it starts, so that workers
// with different configs do not undo each other for ever.
func (g *Guard) learn(s *Status) (changed bool) {
	b, starting := &g.policy.Breaker, g.status.State == ""
	if !b.Predict && !b.LearnOpen {
		if starting {
			s.Learned = nil
		}
		return false
	}
	if s.Learned == nil {
		s.Learned = &Learned{}
	}
	if b.LearnOpen || starting {
		wait := g.policy.learnedOpen(s.Outages, time.Now())
		s.Learned.FirstProbe, changed = wait, wait != s.Learned.FirstProbe
	}
	if starting {
		s.Learned.Forecast = g.policy.forecastFrom(s.Learned.Forecast)
	}
	return g.train(s) || changed
}

// nextOpen is the wait for the next probe of the outage in s.
func (p *Policy) nextOpen(s *Status) time.Duration {
	first := time.Duration(0)
	if n := len(s.Outages); n > 0 && teaches(s.Reason) {
		first = p.learnedOpen(s.Outages, s.Outages[n-1].Start)
	}
	switch {
	case first == 0:
		return p.openTime(s.FailedProbes)
	case s.FailedProbes == 0:
		return first
	default:
		// The end is due about now, so the doubling starts again from a short wait.
		return doubled(max(first/4, p.leastOpen()), s.FailedProbes-1, p.Breaker.MaxOpen)
	}
}

func (p *Policy) leastOpen() time.Duration { return p.Breaker.Open / 10 }

// teaches reports whether an outage's length says anything about the model.
func teaches(cause Cause) bool {
	return cause != CauseForced && cause != CauseBudget && cause != CauseThrottled
}

// learnedOpen is the first wait for an outage that starts at t, or 0 if there
// is none to learn. Each past outage moves it halfway, by ratio, to its own length.
func (p *Policy) learnedOpen(outages []Outage, t time.Time) time.Duration {
	const fewest, nearby = 2, 2 * time.Hour
	if !p.Breaker.LearnOpen {
		return 0
	}
	past := slices.DeleteFunc(slices.Clone(outages), func(o Outage) bool { return o.Lasted == 0 || !teaches(o.Reason) })
	if len(past) < fewest {
		return 0
	}
	alike := slices.DeleteFunc(slices.Clone(past), func(o Outage) bool { return p.TimeZone.apart(o.Start, t) > nearby })
	if len(alike) >= fewest {
		past = alike
	}
	wait := past[0].length()
	for _, o := range past {
		wait = time.Duration(math.Sqrt(float64(wait) * float64(min(o.length(), p.Breaker.MaxOpen))))
		wait = min(max(wait, p.leastOpen()), p.Breaker.MaxOpen)
	}
	return wait
}

// length guesses when the model came back, which only probes can bracket. If
// the first found it up, the guess is well below that, so shorter waits get tried.
func (o Outage) length() time.Duration {
	if o.StillDown == 0 {
		return o.Lasted * 3 / 5
	}
	return (o.StillDown + o.Lasted) / 2
}

// apart is the distance between two times of day.
func (z Zone) apart(a, b time.Time) time.Duration {
	d := (time.Duration(z.timeOfDay(a)-z.timeOfDay(b)) * time.Minute).Abs()
	return min(d, 24*time.Hour-d)
}
