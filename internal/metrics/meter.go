// Package metrics counts what one worker does, once, for two readers:
// Prometheus and the dashboard.
package metrics

import (
	"slices"
	"sync"
	"time"

	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// Every label is an alias from the config or a word from a closed list, so no
// client can add a series.
var (
	lanes   = []pool.Lane{pool.Queued, pool.Ask, pool.Upgrade}
	reasons = append([]jobs.Reason{""}, jobs.Reasons...)
)

// Meter is a pool.Observer. After an alias's first event it allocates nothing.
type Meter struct {
	mu      sync.Mutex
	models  map[string]*modelCounts
	routes  map[string]*routeCounts
	history history
}

// modelCounts are the calls to one model, and its breaker as last heard.
type modelCounts struct {
	breaker         resilience.Status
	calls           []uint64 // by resilience.Classes
	retries, probes uint64
	input, output   uint64
	cost            float64
	latency         Histogram
}

// routeCounts are the results for one model or pipeline.
type routeCounts struct {
	results  [][tierCount]uint64 // by reasons, then by jobs.Tiers
	duration []Histogram         // by lanes
}

// NewMeter returns a meter at zero.
func NewMeter() *Meter {
	return &Meter{models: map[string]*modelCounts{}, routes: map[string]*routeCounts{}}
}

// model needs mu.
func (m *Meter) model(alias string) *modelCounts {
	c := m.models[alias]
	if c == nil {
		c = &modelCounts{calls: make([]uint64, len(resilience.Classes))}
		m.models[alias] = c
	}
	return c
}

// route needs mu.
func (m *Meter) route(alias string) *routeCounts {
	c := m.routes[alias]
	if c == nil {
		c = &routeCounts{make([][tierCount]uint64, len(reasons)), make([]Histogram, len(lanes))}
		m.routes[alias] = c
	}
	return c
}

// Called implements pool.Observer.
func (m *Meter) Called(model string, call resilience.CallEvent) {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.model(model)
	if class := slices.Index(resilience.Classes, call.Class); class >= 0 {
		c.calls[class]++
	}
	if call.Retry {
		c.retries++
	}
	if call.Probe {
		c.probes++
	}
	c.input += uint64(max(0, call.Tokens.Input))
	c.output += uint64(max(0, call.Tokens.Output))
	c.cost += max(0, call.Cost)
	c.latency.observe(call.Latency)
}

// Changed implements pool.Observer.
func (m *Meter) Changed(model string, _, to resilience.Status) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.model(model).breaker = to
}

// Answered implements pool.Observer.
func (m *Meter) Answered(alias string, lane pool.Lane, r *jobs.Result) {
	tier, reason := slices.Index(jobs.Tiers, r.Tier), slices.Index(reasons, r.Reason)
	if tier < 0 || reason < 0 {
		return // a stored result that another version wrote
	}
	now, took := time.Now(), time.Duration(r.DurationMS)*time.Millisecond
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.route(alias)
	c.results[reason][tier]++
	c.duration[slices.Index(lanes, lane)].observe(took)
	m.history.add(now, tier, took, r.Usage.Cost)
	if r.Status != jobs.StatusOK || r.WaitedMS >= longWaitMS {
		m.history.note(now, alias, r)
	}
}

// copyCounts lets a scrape work without holding up jobs. Every queue gets
// counts, since only a series that starts at 0 shows its first event to rate().
func (m *Meter) copyCounts(queues []Queue) (map[string]modelCounts, map[string]routeCounts) {
	models, routes := map[string]modelCounts{}, map[string]routeCounts{}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, q := range queues {
		m.route(q.Model)
	}
	for alias, c := range m.routes {
		routes[alias] = routeCounts{slices.Clone(c.results), slices.Clone(c.duration)}
	}
	for alias, c := range m.models {
		counts := *c
		counts.calls = slices.Clone(c.calls)
		models[alias] = counts
	}
	return models, routes
}
