package integration

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

// expectSamples waits for a scrape that has, for each pattern, a line that fits it whole.
func (c *httpClient) expectSamples(patterns ...string) (scrape string) {
	c.t.Helper()
	for _, pattern := range patterns {
		line := regexp.MustCompile("(?m)^" + pattern + "$")
		eventually(c.t, "the metrics have "+pattern, func() bool {
			scrape, _ = c.expect(200, "GET /metrics", "")
			return line.MatchString(scrape)
		})
	}
	return scrape
}

func TestHTTPMetricsFollowAnOutage(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Down())
	w := startWorker(t, "", withHTTP+model.config(
		"price: {input: 1000, output: 1000}, retry: {max: 1, delay: 1ms, jitter: 0s}, breaker: {failures: 2, open: 1h}"))
	c, client := httpOf(t, w), connect(t, w.url)
	before := c.expectSamples(`reqfuse_breaker_state{model="default"} 0`, `go_goroutines \d+`, `process_start_time_seconds .+`)

	c.analyze(200, "", "One.")
	c.analyze(200, "", "Two.")
	client.awaitPause(jobs.Default)
	client.enqueue(jobs.Default, numbered("b", 3)...)
	c.expectSamples(`reqfuse_breaker_state{model="default"} 2`, `reqfuse_breaker_trips_total{model="default"} 1`,
		`reqfuse_breaker_recoveries_total{model="default"} 0`, `reqfuse_retries_total{model="default"} [12]`,
		`reqfuse_calls_total{class="transient",model="default"} [34]`, `reqfuse_queue_depth{model="default"} 3`,
		`reqfuse_queue_paused{model="default"} 1`, `reqfuse_queue_age_seconds{model="default"} \d+\.\d+`,
		`reqfuse_results_total{model="default",reason="retries_exhausted",tier="template"} [12]`)

	model.Set(sim.Healthy(0))
	c.expect(200, "PUT /breakers/default", `{"state": "closed"}`)
	c.analyze(404, "?model=made-up", "x")
	after := c.expectSamples(`reqfuse_breaker_recoveries_total{model="default"} 1`, `reqfuse_breaker_forced{model="default"} 1`,
		`reqfuse_results_total{model="default",reason="",tier="model"} 3`, `reqfuse_queue_age_seconds{model="default"} 0`,
		`reqfuse_tokens_total{direction="input",model="default"} 360`, `reqfuse_cost_total{model="default"} 0\.6\d*`,
		`reqfuse_job_duration_seconds_count{lane="queued",model="default"} 3`)
	series := regexp.MustCompile(`(?m)^reqfuse_\S+`)
	if !slices.Equal(series.FindAllString(before, -1), series.FindAllString(after, -1)) {
		t.Error("traffic changed the set of series")
	}
}

func TestHTTPMetricsAreThoseThatFilesName(t *testing.T) {
	t.Parallel()
	scrape := httpOf(t, startWorker(t, "", withHTTP+startModel(t, sim.Healthy(0)).config(""))).expectSamples("reqfuse_nats_up 1")
	const manual = "../docs/monitoring.md"
	for _, path := range []string{"../configs/monitoring/grafana.json", "../configs/monitoring/alerts.yaml", manual} {
		text, err := os.ReadFile(path)
		noError(t, err)
		names := regexp.MustCompile(`reqfuse_\w+`).FindAllString(string(text), -1)
		for _, name := range names {
			if !regexp.MustCompile(`(?m)^(# TYPE )?` + name + `[{ ]`).MatchString(scrape) {
				t.Errorf("%s names %s, which no worker serves", path, name)
			}
		}
		for line := range strings.Lines(scrape) {
			if words := strings.Fields(line); path == manual && strings.HasPrefix(line, "# TYPE reqfuse_") && !slices.Contains(names, words[2]) {
				t.Errorf("%s lacks %s", path, words[2])
			}
		}
	}
}
