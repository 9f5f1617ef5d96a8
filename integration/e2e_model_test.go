//go:build e2e

package integration

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// llamaServer is llama.cpp's server on one thread.
type llamaServer struct {
	*process
	url string
}

func startLlama(t *testing.T) *llamaServer {
	t.Helper()
	model := os.Getenv("REQFUSE_GGUF")
	if model == "" {
		t.Skip("run by `make real-model`")
	}
	path, err := exec.LookPath("llama-server")
	noError(t, err)
	name, err := filepath.Rel(binDir, path)
	noError(t, err)
	port := strconv.Itoa(freePort(t))
	s := &llamaServer{url: "http://127.0.0.1:" + port, process: &process{t: t, command: command{name: name, args: []string{
		"--model", model, "--host", "127.0.0.1", "--port", port, "--threads", "1", "--parallel", "1", "--ctx-size", "4096",
	}}}}
	s.launch()
	return s
}

func (s *llamaServer) launch() {
	s.process = s.start(s.t)
	eventually(s.t, "llama-server has loaded the model", func() bool {
		resp, err := http.Get(s.url + "/health")
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})
}

// modelRun is submit sending a backlog to a worker that calls llama.cpp.
type modelRun struct {
	t      *testing.T
	client *fleetClient
	submit *process
}

func (s *llamaServer) run(t *testing.T, settings string) *modelRun {
	backlog, err := filepath.Abs(cmp.Or(os.Getenv("REQFUSE_BACKLOG"), "../examples/backlog.csv"))
	noError(t, err)
	w := startWorker(t, "", fmt.Sprintf("fallback: []\nmodels:\n  default: {url: %s/v1, model: local, concurrency: 2, timeout: 10m, max_pause: 1h, %s}\n",
		s.url, settings))
	args := []string{"--server", w.url, "--batch", "real", "-o", "out.jsonl", backlog}
	return &modelRun{t, connect(t, w.url), command{name: "submit", args: args}.start(t)}
}

// results waits for the run's end, for as long as the model takes, and logs a tally.
func (r *modelRun) results() (all []jobs.Result) {
	<-r.submit.exited
	lines, err := os.ReadFile(filepath.Join(r.submit.dir, "out.jsonl"))
	noError(r.t, err)
	valid, calls, tokens := 0, 0, 0
	for line := range strings.Lines(string(lines)) {
		var result jobs.Result
		noError(r.t, json.Unmarshal([]byte(line), &result))
		all, calls, tokens = append(all, result), calls+result.Attempts, tokens+result.Usage.OutputTokens
		if result.Status == jobs.StatusOK {
			valid++
		}
		r.t.Log(strings.TrimSpace(line))
	}
	r.t.Logf("%d of %d valid, in %d calls with %d output tokens", valid, len(all), calls, tokens)
	return all
}

// The first try of each requirement, with no schema to hold the model to.
func TestRealModelObjectMode(t *testing.T) {
	run := startLlama(t).run(t, "json_mode: object, max_tokens: 300, retry: {max: 0}, breaker: {failures: 1000, min_calls: 1000}")
	for _, r := range run.results() {
		if r.Status != jobs.StatusOK {
			expectLabel(t, &r, "failed none retries_exhausted")
		}
	}
}

// With json_mode left unset, and the server killed in mid-batch and started again.
func TestRealModelThroughACrash(t *testing.T) {
	server := startLlama(t)
	run := server.run(t, "max_tokens: 300, breaker: {open: 2s, max_open: 5s}")
	for run.client.stored("real") < 3 && run.submit.running() {
		time.Sleep(200 * time.Millisecond)
	}
	server.kill()
	run.client.awaitBreaker("default", resilience.Open)
	run.client.awaitPause("default")
	t.Logf("killed the server after %d results", run.client.stored("real"))
	server.launch()

	all := run.results()
	failed := 0
	for _, r := range all {
		if r.Status != jobs.StatusOK {
			expectLabel(t, &r, "failed none retries_exhausted")
			failed++
		}
	}
	// A job counts once toward the breaker, so a few spend their retries before it opens.
	if most := resilience.DefaultPolicy().Breaker.Failures - 1; failed > most {
		t.Errorf("%d jobs failed; the breaker should have held all but %d", failed, most)
	}
	if stored := run.client.stored("real"); stored != len(all) {
		t.Errorf("%d results are stored for %d requirements", stored, len(all))
	}
}
