package resilience

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// State is the position of a breaker.
type State string

// The states.
const (
	Closed   State = "closed"
	Open     State = "open"
	HalfOpen State = "half_open"
)

// Cause names what moved a breaker.
type Cause string

// The causes of opening, and then of closing.
const (
	CauseFailures    Cause = "failures"
	CauseRate        Cause = "failure_rate"
	CauseUnavailable Cause = "unavailable"
	CauseThrottled   Cause = "throttled"
	CauseBudget      Cause = "budget"
	CauseLatency     Cause = "latency"
	CauseWaiting     Cause = "waiting"
	CauseGauge       Cause = "gauge"
	CausePredicted   Cause = "predicted"
	CauseForced      Cause = "forced"

	CauseStarted   Cause = "started"
	CauseRecovered Cause = "recovered"
)

// keptOutages bounds Status.Outages.
const keptOutages = 32

// Status is a model's breaker, as stored in BreakerBucket. Its wall-clock
// times are for people; decisions use the durations, which are readings of the
// clock in Stamp.
type Status struct {
	State State     `json:"state"`
	Since time.Time `json:"since"`
	// Reason names the cause of the outage, or of the closing; Detail says more.
	Reason Cause  `json:"reason"`
	Detail string `json:"detail,omitempty"`
	// Opens counts outages. A failed probe continues one.
	Opens int `json:"opens"`
	// RetryAt is when the next probe is due.
	RetryAt time.Time `json:"retry_at,omitzero"`
	// DrainAt is when the outage will have lasted max_pause, and Draining says that it has.
	DrainAt  time.Time `json:"drain_at,omitzero"`
	Draining bool      `json:"draining,omitempty"`
	// Forced is set while an operator holds the state.
	Forced bool `json:"forced,omitempty"`
	// HeldUntil is the end of a wait that the provider named.
	HeldUntil time.Time `json:"held_until,omitzero"`
	// ProviderModel is the provider's own name for the model.
	ProviderModel string `json:"provider_model,omitempty"`
	Counts
	ConsecutiveFailures int `json:"consecutive_failures"`
	// Outages are the latest ones, oldest first.
	Outages []Outage `json:"outages,omitempty"`
	// Learned is nil unless Breaker.Predict or Breaker.LearnOpen is on.
	Learned *Learned `json:"learned,omitempty"`

	Stamp
	// Epoch rises with every change of state. A result from another epoch moves nothing.
	Epoch uint64 `json:"epoch"`
	// Owner is the guard that probes.
	Owner        string `json:"owner,omitempty"`
	FailedProbes int    `json:"failed_probes,omitempty"`
	// Checks counts the probes sent while closed, for the sake of Deferred calls.
	Checks int `json:"checks,omitempty"`
	// Joins counts the guards that have started. A newcomer's clock is only as
	// late as the last write, so the others answer a change with their readings.
	Joins int `json:"joins,omitempty"`
	// Began is the start of the outage. At Due any guard may probe: the open
	// time has passed, or the owner's lease has. Hold ends a named wait.
	Began time.Duration `json:"began_ns,omitempty"`
	Due   time.Duration `json:"due_ns,omitempty"`
	Hold  time.Duration `json:"hold_ns,omitempty"`
}

// Counts add up the whole fleet's calls, about a second late.
type Counts struct {
	// Total counts the calls sent, probes and throttled ones included.
	Total      int64 `json:"total_calls"`
	Successful int64 `json:"successful_calls"`
	// Failed counts transient, garbled and unavailable calls.
	Failed int64 `json:"failed_calls"`
	// Rejected counts the calls that an open breaker turned away.
	Rejected     int64   `json:"rejected_calls"`
	InputTokens  int64   `json:"input_tokens"`
	OutputTokens int64   `json:"output_tokens"`
	Cost         float64 `json:"cost"`
}

func (c *Counts) add(d Counts) {
	c.Total += d.Total
	c.Successful += d.Successful
	c.Failed += d.Failed
	c.Rejected += d.Rejected
	c.InputTokens += d.InputTokens
	c.OutputTokens += d.OutputTokens
	c.Cost += d.Cost
}

// Outage is one period from an opening to the next closing.
type Outage struct {
	Start  time.Time `json:"start"`
	Reason Cause     `json:"reason"`
	// Lasted is 0 while the outage goes on.
	Lasted time.Duration `json:"lasted_ns,omitempty"`
	// StillDown is how long it had lasted at its last failed probe.
	StillDown time.Duration `json:"still_down_ns,omitempty"`
}

// wall is the time, for people, of a reading of the status's clock.
func (s *Status) wall(reading time.Duration) time.Time {
	return time.Now().Add(reading - s.Clock).UTC().Truncate(time.Millisecond)
}

func (s *Status) enter(state State) {
	s.State, s.Since, s.Owner, s.RetryAt = state, s.wall(s.Clock), "", time.Time{}
	s.Epoch++
}

// begin starts an outage that has, in effect, already lasted for some time.
func (s *Status) begin(cause Cause, lasted time.Duration) {
	s.Opens++
	s.Reason, s.Began, s.FailedProbes = cause, s.Clock-lasted, 0
	s.Outages = append(s.Outages[max(0, len(s.Outages)-keptOutages+1):], Outage{Start: s.wall(s.Began), Reason: cause})
}

// open sets the next probe for after wait, or after a named wait if that is later.
func (s *Status) open(detail string, wait time.Duration) {
	s.enter(Open)
	s.Detail, s.Due = detail, max(s.Clock+wait, s.Hold)
	s.RetryAt = s.wall(s.Due)
}

func (s *Status) probeFailed(cause Cause) {
	s.FailedProbes++
	s.Reason = cmp.Or(cause, s.Reason)
	if n := len(s.Outages); n > 0 {
		s.Outages[n-1].StillDown = s.Clock - s.Began
	}
}

func (s *Status) close(cause Cause) {
	if n := len(s.Outages); n > 0 && s.State != Closed {
		s.Outages[n-1].Lasted = max(s.Clock-s.Began, 1)
	}
	s.enter(Closed)
	s.Reason, s.Detail, s.Draining, s.DrainAt = cause, "", false, time.Time{}
	s.Began, s.Due, s.FailedProbes, s.ConsecutiveFailures = 0, 0, 0, 0
}

// ErrNoBreaker means that no worker has served the model.
var ErrNoBreaker = errors.New("no breaker for this model")

// ReadStatus returns a model's breaker.
func ReadStatus(ctx context.Context, fleet Fleet, model string) (Status, error) {
	var s Status
	raw, _, err := fleet.Load(ctx, BreakerBucket, model)
	if err != nil {
		return s, err
	} else if len(raw) == 0 {
		return s, fmt.Errorf("%w: %s", ErrNoBreaker, model)
	}
	return s, json.Unmarshal(raw, &s)
}

// Auto is given to Force to release a forced state.
const Auto State = "auto"

// Force holds a model's breaker Open or Closed until it is called with Auto.
// A breaker released while open is probed at once.
func Force(ctx context.Context, fleet Fleet, model string, to State) (Status, error) {
	if to != Open && to != Closed && to != Auto {
		return Status{}, fmt.Errorf("a breaker cannot be forced %q", to)
	}
	if s, err := ReadStatus(ctx, fleet, model); err != nil {
		return s, err
	}
	breaker := record[Status, *Status]{fleet: fleet, bucket: BreakerBucket, key: model}
	s, err := breaker.update(ctx, func(s *Status, _ time.Duration) bool {
		switch {
		case to == Auto && !s.Forced:
			return false
		case to == Closed, to == Auto && s.State == Closed:
			if n := len(s.Outages); n > 0 && s.State != Closed {
				// An operator's clock stands at the last write, which would cut the outage short.
				s.Began = min(s.Began, s.Clock-time.Since(s.Outages[n-1].Start))
			}
			s.close(CauseForced)
		case to == Auto:
			s.open("released by an operator", 0)
		default:
			if s.State == Closed {
				s.begin(CauseForced, 0)
			}
			s.enter(Open)
			s.Reason, s.Detail = CauseForced, "opened by an operator"
		}
		s.Forced = to != Auto
		return true
	})
	if err == nil {
		tell(fleet, model, gossip{Changed: true})
	}
	return s, err
}
