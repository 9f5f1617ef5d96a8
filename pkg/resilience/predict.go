package resilience

import (
	"fmt"
	"math"
	"time"
)

const (
	stepEvery = 5 * time.Second
	// stepsAhead make the minute that is forecast.
	stepsAhead = int(time.Minute / stepEvery)
)

// outlook is the recent past, for Breaker.Predict. Gossip gives every guard
// much the same one, so whichever writes first trains the fleet's Forecast.
type outlook struct {
	answers     tally // of the step under way
	failures    int
	load, beats int

	steps   []step // the last minute's and one more, oldest first
	untried bool   // the last step has yet to be offered for training
}

// look adds a beat to the step under way, and acts on the step once it is whole.
func (g *Guard) look() {
	o := &g.outlook
	o.load += g.fleetLoad()
	if o.beats++; o.beats < int(stepEvery/beatEvery) {
		return
	}
	latency := o.answers.Latency.Seconds() / float64(o.answers.Calls) // NaN if there were none
	s := step{calls: o.answers.Calls + o.failures, failures: o.failures}
	s.levels = append([]float64{latency, float64(o.load) / float64(o.beats)}, g.gauges...)
	*o = outlook{steps: append(o.steps[max(0, len(o.steps)-stepsAhead):], s), untried: true}
	if f := g.forecastIn(&g.status); f != nil && g.state() == Closed {
		g.heed(f, s)
	}
}

// forecastIn returns the model in s, if it is over this guard's signals.
func (g *Guard) forecastIn(s *Status) *Forecast {
	if s.Learned == nil || s.Learned.Forecast == nil || len(s.Learned.Forecast.Signals) != 2+len(g.gauges) {
		return nil
	}
	return s.Learned.Forecast
}

// heed slows traffic while failures are forecast, and opens the breaker if
// they are forecast even at a crawl. It takes a strained signal too: failures
// alone are the plain rules' business, and may have nothing to do with load.
func (g *Guard) heed(f *Forecast, s step) {
	rate := f.predict(s)
	switch {
	case rate <= f.alarming() || !f.strained(s) || g.status.Forced:
		g.limit.speedUp()
		g.dispatch()
	case rate > g.policy.Breaker.Rate && g.limit.ceiling == 1:
		g.trip(trip{cause: CausePredicted, detail: fmt.Sprintf("%.0f%% of calls are forecast to fail in the next minute", 100*rate)})
	default:
		g.limit.slowDown(int(math.Ceil(s.levels[1] / float64(1+len(g.peers)))))
	}
}

// train shows the model in s the last step, unless another guard has.
func (g *Guard) train(s *Status) (changed bool) {
	f, steps := g.forecastIn(s), g.outlook.steps
	if f == nil || !g.outlook.untried || s.Clock < f.Due || len(steps) < 2 {
		return false
	}
	if last := steps[len(steps)-1]; last.calls > 0 {
		f.observe(steps[len(steps)-2], last, g.limit.ceiling > 0)
		f.Rate, changed = f.predict(last), true
	}
	// The mean of the steps' rates, so that a slowdown does not hide its failures.
	sum, busy := 0.0, 0.0
	for _, later := range steps[1:] {
		sum += later.rate()
		busy += float64(min(later.calls, 1))
	}
	if len(steps) > stepsAhead && steps[0].calls > 0 && busy > 0 {
		f.fit(steps[0], sum/busy)
		changed = true
	}
	if changed {
		f.Due = s.Clock + stepEvery - syncEvery
	}
	return changed
}
