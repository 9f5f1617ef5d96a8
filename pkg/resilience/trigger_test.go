package resilience

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// exporters serves mem:// URLs, since a socket would stop virtual time.
type exporters struct{ sync.Map }

func (e *exporters) RoundTrip(req *http.Request) (*http.Response, error) {
	page, _ := e.Load(req.URL.Host)
	recorder := httptest.NewRecorder()
	_, err := recorder.WriteString(page.(func() string)())
	return recorder.Result(), err
}

var memExporters = sync.OnceValue(func() *exporters {
	e := &exporters{}
	http.DefaultTransport.(*http.Transport).RegisterProtocol("mem", e)
	return e
})

// watch adds a gauge to the policy.
func (r *rig) watch(above float64, read func() float64) {
	host := fmt.Sprintf("%p", r)
	memExporters().Store(host, func() string { return fmt.Sprintln("gpu_util", read()) })
	r.Cleanup(func() { memExporters().Delete(host) })
	r.policy.Breaker.Gauges = []Gauge{{URL: "mem://" + host, Metric: "gpu_util", Above: above}}
}

func TestLatencyTrigger(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Breaker.Latency = 5 * time.Second
		r.provide(func(*request) reply { return reply{after: r.spread(4*time.Second, 0.3)} })
		r.join(2)
		r.flood()
		r.until(time.Minute)
		r.expect(Closed, CauseStarted)
		r.provide(always("", 6*time.Second))
		r.until(2 * time.Minute)
		within(r, "slow probes", r.expect(Open, CauseLatency).FailedProbes, 1, 1)
		r.provide(always("", time.Second))
		r.until(200 * time.Second)
		r.expect(Closed, CauseRecovered)
	})
}

func TestWaitingTriggerAddsUpAcrossWorkers(t *testing.T) {
	simulate(t, func(r *rig) {
		r.policy.Breaker.Waiting = 20
		r.provide(always("", 20*time.Second))
		w := r.join(4)
		for i := range 20 {
			r.workers[i%4].later(Normal)
		}
		time.Sleep(5 * time.Second)
		r.expect(Closed, CauseStarted)
		w.later(Urgent)
		time.Sleep(time.Second)
		r.expect(Open, CauseWaiting)
	})
}

func TestGaugeTrigger(t *testing.T) {
	simulate(t, func(r *rig) {
		readings := []float64{90, math.NaN(), 95, 95, 50, 50, 50} // one for each 20 s
		r.watch(90, func() float64 { return readings[r.now()/(20*time.Second)] })
		r.join(2)
		r.until(39 * time.Second)
		r.expect(Closed, CauseStarted)
		r.until(42 * time.Second)
		r.expect(Open, CauseGauge)
		r.until(125 * time.Second)
		within(r, "probes while the gauge was high", len(r.calls(nil)), 0, 0)
		r.until(135 * time.Second)
		r.expect(Closed, CauseRecovered)
	})
}

func TestReadGauge(t *testing.T) {
	const page = `# TYPE DCGM_FI_DEV_GPU_UTIL gauge
DCGM_FI_DEV_GPU_UTIL{gpu="0"} 35
DCGM_FI_DEV_GPU_UTIL{gpu="1"} 97
vllm:num_requests_waiting{model_name="qwen"} 1.2e+01
`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch req.URL.Path {
		case "/metrics":
			fmt.Fprint(w, page)
		case "/html":
			fmt.Fprintln(w, "<html>")
		default:
			http.NotFound(w, req)
		}
	}))
	defer server.Close()
	for _, tt := range []struct {
		gauge Gauge
		want  string
	}{
		{Gauge{URL: "/metrics", Metric: "DCGM_FI_DEV_GPU_UTIL"}, "97 <nil>"},
		{Gauge{URL: "/metrics", Metric: "DCGM_FI_DEV_GPU_UTIL", Labels: map[string]string{"gpu": "0"}}, "35 <nil>"},
		{Gauge{URL: "/metrics", Metric: "vllm:num_requests_waiting"}, "12 <nil>"},
		{Gauge{URL: "/metrics", Metric: "missing"}, "NaN the endpoint has no such series"},
		{Gauge{URL: "/html", Metric: "missing"}, "NaN text format parsing error"},
		{Gauge{URL: "/gone", Metric: "missing"}, "NaN HTTP 404"},
	} {
		tt.gauge.URL = server.URL + tt.gauge.URL
		if got := fmt.Sprintln(tt.gauge.read(t.Context())); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%+v reads %s, want %s", tt.gauge, got, tt.want)
		}
	}
}

func TestThresholdsByTimeOfDay(t *testing.T) {
	for hour, failures := range map[time.Duration]int{7: 10, 8: 3, 17: 3, 18: 10, 23: 7, 1: 7, 2: 10} {
		simulate(t, func(r *rig) {
			r.policy.Retry.Max, r.policy.Breaker.Failures, r.policy.Breaker.Rate = 0, 10, 1
			r.policy.Breaker.Schedule = []Period{{From: 8 * 60, To: 18 * 60, Failures: 3}, {From: 22 * 60, To: 2 * 60, Failures: 7}}
			r.policy.TimeZone = Zone{time.FixedZone("east", 8*3600)}
			time.Sleep((hour + 16) * time.Hour) // the bubble starts at 08:00 there
			r.join(2)
			r.play(strings.Repeat("f", failures-1))
			r.expect(Closed, CauseStarted)
			r.play("f")
			r.expect(Open, CauseFailures)
		})
	}
}
