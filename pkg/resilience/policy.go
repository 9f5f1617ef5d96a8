package resilience

import (
	"fmt"
	"time"
)

// Policy is how one model is called. Start from DefaultPolicy.
type Policy struct {
	// Timeout bounds one attempt, body included.
	Timeout time.Duration `yaml:"timeout"`
	// Concurrency is the most calls in flight from one worker.
	Concurrency int `yaml:"concurrency"`
	// Adaptive lets the worker stay below Concurrency when the provider throttles or queues.
	Adaptive bool `yaml:"adaptive"`
	// MaxPause is how long patient callers wait out an outage, from its first opening.
	MaxPause time.Duration `yaml:"max_pause"`
	// TimeZone places the breaker's schedule and the day of the spending cap.
	TimeZone Zone    `yaml:"time_zone"`
	Retry    Retry   `yaml:"retry"`
	Breaker  Breaker `yaml:"breaker"`
	Limits   Limits  `yaml:"limits"`
	Price    Price   `yaml:"price"`
}

// Retry is the policy for transient and garbled failures.
type Retry struct {
	// Max excludes the first call.
	Max int `yaml:"max"`
	// Delay comes before the first retry, and doubles.
	Delay time.Duration `yaml:"delay"`
	// Jitter is the most that is added to or taken from a delay.
	Jitter time.Duration `yaml:"jitter"`
	// Budget is the share of the calls in flight that may be retries; three always may.
	Budget float64 `yaml:"budget"`
}

// Breaker says when a model is taken out and brought back. The triggers from
// Latency on are off at their zero values.
type Breaker struct {
	// Failures in a row open the breaker.
	Failures int `yaml:"failures"`
	// More than Rate of at least MinCalls failing within Window opens it too.
	Rate     float64       `yaml:"rate"`
	Window   time.Duration `yaml:"window"`
	MinCalls int           `yaml:"min_calls"`
	// Open is the wait for the first probe. Each failed probe doubles it, up to MaxOpen.
	Open    time.Duration `yaml:"open"`
	MaxOpen time.Duration `yaml:"max_open"`
	// Probes is the most probes at a time in the fleet; Successes of them close the breaker.
	Probes    int `yaml:"probes"`
	Successes int `yaml:"successes"`

	// Latency opens it when the mean over Window is higher.
	Latency time.Duration `yaml:"latency"`
	// Waiting opens it when more calls than this wait on the model, in the whole fleet.
	Waiting int `yaml:"waiting"`
	// Gauges open it when one reads above its limit.
	Gauges []Gauge `yaml:"gauges"`
	// Schedule replaces Failures at some times of day. The first match wins.
	Schedule []Period `yaml:"schedule"`
	// Predict slows traffic, or opens it, when failures are forecast.
	Predict bool `yaml:"predict"`
	// LearnOpen times the first probe by how long past outages lasted.
	LearnOpen bool `yaml:"learn_open"`
}

// Gauge is a metric on a Prometheus endpoint. Of several series, the highest counts.
type Gauge struct {
	URL    string            `yaml:"url"`
	Metric string            `yaml:"metric"`
	Labels map[string]string `yaml:"labels"`
	Above  float64           `yaml:"above"`
}

// Period is a time of day with its own threshold. It may span midnight.
type Period struct {
	From     TimeOfDay `yaml:"from"`
	To       TimeOfDay `yaml:"to"`
	Failures int       `yaml:"failures"`
}

// Limits hold for the whole fleet; 0 is none.
type Limits struct {
	RPM int `yaml:"rpm"`
	TPM int `yaml:"tpm"`
	// DailyCost caps a day's spending, in the currency of Price.
	DailyCost float64 `yaml:"daily_cost"`
}

// Price is per million tokens.
type Price struct {
	Input  float64 `yaml:"input"`
	Output float64 `yaml:"output"`
}

// Of is the cost of t.
func (p Price) Of(t Tokens) float64 {
	return (float64(t.Input)*p.Input + float64(t.Output)*p.Output) / 1e6
}

// DefaultPolicy suits a hosted model.
func DefaultPolicy() Policy {
	return Policy{
		Timeout: 30 * time.Second, Concurrency: 16, Adaptive: true, MaxPause: 2 * time.Minute,
		Retry: Retry{Max: 3, Delay: time.Second, Jitter: 500 * time.Millisecond, Budget: 0.2},
		Breaker: Breaker{
			Failures: 5, Rate: 0.5, Window: 10 * time.Second, MinCalls: 10,
			Open: 30 * time.Second, MaxOpen: 2 * time.Minute, Probes: 1, Successes: 1,
		},
	}
}

// failuresAt is the run of failures that opens the breaker at time t.
func (p *Policy) failuresAt(t time.Time) int {
	minute := p.TimeZone.timeOfDay(t)
	for _, period := range p.Breaker.Schedule {
		begun, unfinished := minute >= period.From, minute < period.To
		if begun && unfinished || period.To < period.From && (begun || unfinished) {
			return period.Failures
		}
	}
	return p.Breaker.Failures
}

// openTime is the wait after that many failed probes.
func (p *Policy) openTime(failedProbes int) time.Duration {
	return doubled(p.Breaker.Open, failedProbes, p.Breaker.MaxOpen)
}

func doubled(d time.Duration, times int, limit time.Duration) time.Duration {
	for ; times > 0 && d < limit; times-- {
		d *= 2
	}
	return min(d, limit)
}

// TimeOfDay is minutes after midnight, written as "08:00".
type TimeOfDay int

// UnmarshalText reads "HH:MM", from 00:00 to 24:00.
func (d *TimeOfDay) UnmarshalText(text []byte) error {
	if string(text) == "24:00" {
		*d = 24 * 60
		return nil
	}
	t, err := time.Parse("15:04", string(text))
	if err != nil {
		return fmt.Errorf("write a time of day such as %q", "08:00")
	}
	*d = TimeOfDay(t.Hour()*60 + t.Minute())
	return nil
}

// Zone is a time zone. The zero value is UTC, on which all workers agree.
type Zone struct{ location *time.Location }

// UnmarshalText reads an IANA name.
func (z *Zone) UnmarshalText(text []byte) (err error) {
	if z.location, err = time.LoadLocation(string(text)); err != nil {
		return fmt.Errorf("write a time zone such as %q", "Asia/Shanghai")
	}
	return nil
}

// In is t in the zone.
func (z Zone) In(t time.Time) time.Time {
	if z.location == nil {
		return t.UTC()
	}
	return t.In(z.location)
}

func (z Zone) timeOfDay(t time.Time) TimeOfDay {
	t = z.In(t)
	return TimeOfDay(t.Hour()*60 + t.Minute())
}
