package metrics

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/reqfuse/internal/cli"
	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// serverPatience is the longest that a scrape waits for NATS before it goes without the queues.
const serverPatience = 2 * time.Second

var stateValues = map[resilience.State]float64{resilience.Closed: 0, resilience.HalfOpen: 1, resilience.Open: 2}

// Handler serves the meter to Prometheus, with the queues as they are at each
// scrape. current returns the pool that serves, or nil.
func (m *Meter) Handler(client *jobs.Client, current func() *pool.Pool) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		collector{m, client, current},
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

type collector struct {
	meter   *Meter
	client  *jobs.Client
	current func() *pool.Pool
}

// Describe promises no fixed set of series, since a reload may add a model.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	var s scrape
	s.gauge("build_info", "Always 1; the label is the worker's version.", 1, "version", cli.Version())
	queues := s.server(c.client)
	var loads map[string]pool.ModelLoad
	if p := c.current(); p != nil {
		loads = p.Load()
		s.gauge("store_full", "1 while model calls are stopped because results cannot be stored.", flag(p.StoreFull()))
	}
	models, routes := c.meter.copyCounts(queues)
	for alias, counts := range routes {
		s.results(alias, &counts)
	}
	for alias, counts := range models {
		s.calls(alias, &counts)
		// A model that a reload has removed keeps its counts, but its breaker is no longer heard.
		if load, served := loads[alias]; served {
			s.breaker(alias, &counts.breaker)
			s.gauge("calls_in_flight", "This worker's calls to the model now.", float64(load.InFlight), "model", alias)
			s.gauge("concurrency_limit", "Calls that this worker allows itself at once.", float64(load.Limit), "model", alias)
		}
	}
	for _, metric := range s.metrics {
		out <- metric
	}
}

// scrape gathers the samples of one request. Labels are names and values in turn.
type scrape struct{ metrics []prometheus.Metric }

func (s *scrape) server(client *jobs.Client) (queues []Queue) {
	ctx, cancel := context.WithTimeout(context.Background(), serverPatience)
	defer cancel()
	up := client.JetStream().Conn().IsConnected()
	if up {
		var err error
		queues, err = ReadQueues(ctx, client)
		up = err == nil
	}
	s.gauge("nats_up", "1 if this worker could read the queues for this scrape.", flag(up))
	for _, q := range queues {
		s.gauge("queue_depth", "Jobs that no worker has taken, in the whole fleet.", float64(q.Waiting), "model", q.Model)
		s.gauge("queue_held", "Jobs that workers have taken and not yet answered, in the whole fleet.", float64(q.Held), "model", q.Model)
		s.gauge("queue_upgrades", "Provisional answers that await their final revision.", float64(q.Upgrades), "model", q.Model)
		s.gauge("queue_age_seconds", "Age of the oldest unanswered job.", q.AgeS, "model", q.Model)
		s.gauge("queue_paused", "1 while an open breaker pauses the queue.", flag(q.Paused > 0), "model", q.Model)
	}
	return queues
}

func (s *scrape) breaker(alias string, b *resilience.Status) {
	ongoing := flag(b.State != resilience.Closed)
	s.gauge("breaker_state", "The fleet's breaker: 0 closed, 1 half-open, 2 open.", stateValues[b.State], "model", alias)
	s.gauge("breaker_forced", "1 while an operator holds the breaker's state.", flag(b.Forced), "model", alias)
	s.counter("breaker_trips_total", "Outages that began, in the whole fleet.", float64(b.Opens), "model", alias)
	s.counter("breaker_recoveries_total", "Outages that ended, in the whole fleet.", max(0, float64(b.Opens)-ongoing), "model", alias)
}

func (s *scrape) calls(alias string, c *modelCounts) {
	for i, class := range resilience.Classes {
		s.counter("calls_total", "Calls to the model, by outcome.", float64(c.calls[i]), "model", alias, "class", string(class))
	}
	const tokens = "Tokens that the provider counted."
	s.counter("retries_total", "Calls that repeated a failed one.", float64(c.retries), "model", alias)
	s.counter("probes_total", "Calls that the breaker made to test the model.", float64(c.probes), "model", alias)
	s.counter("tokens_total", tokens, float64(c.input), "model", alias, "direction", "input")
	s.counter("tokens_total", tokens, float64(c.output), "model", alias, "direction", "output")
	s.counter("cost_total", "Spend, in the currency of the configured prices.", c.cost, "model", alias)
	s.histogram("call_duration_seconds", "Time of one call to the model.", &c.latency, "model", alias)
}

func (s *scrape) results(alias string, c *routeCounts) {
	for i, tier := range jobs.Tiers {
		for j, reason := range reasons {
			// The model's own answer has no reason, and every other has one.
			if n := c.results[j][i]; n > 0 || (tier == jobs.TierModel) == (reason == "") {
				s.counter("results_total", "New results, by what answered and why the model did not.", float64(n),
					"model", alias, "tier", string(tier), "reason", string(reason))
			}
		}
	}
	for i, lane := range lanes {
		s.histogram("job_duration_seconds", "Time from taking a job to its answer.", &c.duration[i], "model", alias, "lane", string(lane))
	}
}

func (s *scrape) gauge(name, help string, value float64, labels ...string) {
	s.metrics = append(s.metrics, prometheus.MustNewConstMetric(describe(name, help, labels), prometheus.GaugeValue, value))
}

func (s *scrape) counter(name, help string, value float64, labels ...string) {
	s.metrics = append(s.metrics, prometheus.MustNewConstMetric(describe(name, help, labels), prometheus.CounterValue, value))
}

func (s *scrape) histogram(name, help string, h *Histogram, labels ...string) {
	s.metrics = append(s.metrics, prometheus.MustNewConstHistogram(describe(name, help, labels), h.Count(), h.Seconds, h.cumulative()))
}

func describe(name, help string, pairs []string) *prometheus.Desc {
	labels := prometheus.Labels{}
	for i := 0; i < len(pairs); i += 2 {
		labels[pairs[i]] = pairs[i+1]
	}
	return prometheus.NewDesc("reqfuse_"+name, help, nil, labels)
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
