package resilience

import (
	"math"
	"slices"
	"strconv"
	"time"
)

// Forecast is a logistic regression from the last few seconds to the next
// minute's failure rate, trained one step at a time.
type Forecast struct {
	// Rate is the latest forecast, and Usual the failure rate in good times.
	Rate  float64 `json:"rate"`
	Usual Mean    `json:"usual"`
	// Signals are latency, load and then the gauges.
	Signals []Signal `json:"signals"`
	// Bias, and Failing for the present failure rate, are the other weights.
	Bias    float64 `json:"bias"`
	Failing float64 `json:"failing"`
	// Due is when it may next be trained, on the Status's clock.
	Due time.Duration `json:"due_ns"`
}

// Signal is something measured that may rise before calls fail.
type Signal struct {
	Name string `json:"name"`
	// Calm is its mean in good times, and Onset its mean as failures began.
	Calm   Mean    `json:"calm"`
	Onset  Mean    `json:"onset"`
	Weight float64 `json:"weight"`
}

// Mean is a moving mean of N values.
type Mean struct {
	Value float64 `json:"value"`
	N     int     `json:"n"`
}

func (m Mean) String() string { return strconv.FormatFloat(math.Round(100*m.Value)/100, 'f', -1, 64) }

// add forgets slowly what is older than memory values.
func (m *Mean) add(value float64, memory int) {
	m.N = min(m.N+1, memory)
	m.Value += (value - m.Value) / float64(m.N)
}

// step is what the fleet saw within one stepEvery.
type step struct {
	calls, failures int
	levels          []float64 // of each Signal; NaN if unknown
}

func (s step) rate() float64 { return float64(s.failures) / float64(max(s.calls, 1)) }

// forecastFrom carries on with a stored model, unless the gauges have changed.
func (p *Policy) forecastFrom(stored *Forecast) *Forecast {
	if !p.Breaker.Predict {
		return nil
	}
	// The weights start out saying that failures go on, and that signals matter.
	const weight = 1.5
	f := &Forecast{Bias: -4, Failing: 4, Signals: []Signal{{Name: "latency in seconds", Weight: weight}, {Name: "the number of calls in flight", Weight: weight}}}
	for _, gauge := range p.Breaker.Gauges {
		f.Signals = append(f.Signals, Signal{Name: gauge.Metric, Weight: weight})
	}
	if stored != nil && slices.EqualFunc(stored.Signals, f.Signals, func(a, b Signal) bool { return a.Name == b.Name }) {
		return stored
	}
	return f
}

// telling reports whether failures begin at a level that is out of the
// ordinary. In a sudden outage they do not.
func (s Signal) telling() bool {
	return s.Calm.N > 0 && s.Onset.N > 0 && s.Onset.Value > s.Calm.Value+0.2*math.Abs(s.Calm.Value)
}

// strain is 0 at the calm level and 1 at the onset.
func (s Signal) strain(level float64) float64 {
	if !s.telling() || math.IsNaN(level) {
		return 0
	}
	return min(max((level-s.Calm.Value)/(s.Onset.Value-s.Calm.Value), 0), 2)
}

// strained reports whether any signal is near the level at which failures begin.
func (f *Forecast) strained(s step) bool {
	for i, signal := range f.Signals {
		if signal.strain(s.levels[i]) > 0.7 {
			return true
		}
	}
	return false
}

// alarming is the failure rate above which times are no longer good.
func (f *Forecast) alarming() float64 { return 2*f.Usual.Value + 0.04 }

func (f *Forecast) failing(s step) bool { return s.failures >= 3 && s.rate() > f.alarming() }

func (f *Forecast) predict(s step) float64 {
	sum := f.Bias + f.Failing*s.rate()
	for i, signal := range f.Signals {
		sum += signal.Weight * signal.strain(s.levels[i])
	}
	return 1 / (1 + math.Exp(-sum))
}

// fit moves the weights toward the failure rate that followed s.
func (f *Forecast) fit(s step, followed float64) {
	const pace = 0.3
	move := pace * (followed - f.predict(s))
	f.Bias += move
	f.Failing = max(f.Failing+move*s.rate(), 0)
	for i := range f.Signals {
		signal := &f.Signals[i]
		signal.Weight = max(signal.Weight+move*signal.strain(s.levels[i]), 0)
	}
}

// observe learns the levels from s. Levels under a slowdown are not the calm ones.
func (f *Forecast) observe(before, s step, slowed bool) {
	const calmSteps, onsetSteps = 200, 4 // how far back each mean reaches
	failing := f.failing(s)
	if !slowed {
		f.Usual.add(min(s.rate(), f.alarming()), calmSteps)
	}
	for i, level := range s.levels {
		switch signal := &f.Signals[i]; {
		case math.IsNaN(level) || math.IsInf(level, 0):
		case !failing && !slowed:
			signal.Calm.add(level, calmSteps)
		case failing && !f.failing(before):
			signal.Onset.add(level, onsetSteps)
		}
	}
}
