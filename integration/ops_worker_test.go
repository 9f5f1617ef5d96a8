package integration

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/micro"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

func (w *workerProcess) reload(config string) {
	w.t.Helper()
	text, err := os.ReadFile(configFile(w.t, "", config))
	noError(w.t, err)
	noError(w.t, os.WriteFile(w.config, text, 0o600))
	w.signal(syscall.SIGHUP)
}

func TestReloadDropsNoJob(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	old, next := startModel(t, sim.Always(sim.Reply{Wait: release})), startModel(t, sim.Healthy(0))
	w := startWorker(t, "", old.config("concurrency: 4"))
	c := connect(t, w.url)
	c.enqueue("default", numbered("b", 50)...)
	old.awaitInFlight(4)

	w.reload(next.config("") + "  added: " + next.entry("") + "\n")
	w.awaitLog("config reloaded")
	expectLabel(t, c.ask("added", jobs.Job{Text: "A guest can book a room."}), "ok model")
	close(release)
	expectAll(t, c.finals("b", 50), "ok model")
	old.expectCalls(4)
	next.expectCalls(47)

	for i, broken := range []string{next.config("concurency: 1"), "lease: 5s"} {
		w.reload(broken)
		eventually(t, "the reload fails", func() bool { return len(w.logged("reload failed")) > i })
		expectLabel(t, c.ask("added", jobs.Job{Text: "A guest can pay."}), "ok model")
	}
	w.stop()
}

func TestCheckCallsOnlyOnRequest(t *testing.T) {
	t.Parallel()
	good, locked := startModel(t, sim.Healthy(0)), startModel(t, sim.Always(sim.Reply{Status: http.StatusUnauthorized}))
	path := configFile(t, "", good.config("")+"  locked: "+locked.entry("")+"\n")
	if got := (command{name: "worker", args: []string{"check", "-c", path}}).run(t); got.code != 0 {
		t.Errorf("%+v", got)
	}
	good.expectCalls(0)
	got := command{name: "worker", args: []string{"check", "-c", path, "--call"}}.run(t)
	if got.code != 1 || !strings.Contains(got.stdout, "default (sim): ok") || !strings.Contains(got.stdout, "locked (sim): unavailable") {
		t.Errorf("%+v", got)
	}
	good.expectCalls(1)
	locked.expectCalls(1)
	got = command{name: "worker", args: []string{"check", "-c", configFile(t, "", good.config("key_env: REQFUSE_UNSET"))}}.run(t)
	if got.code != 2 || !strings.Contains(got.stderr, "REQFUSE_UNSET") {
		t.Errorf("%+v", got)
	}
}

func TestDrillUsesThePoliciesAndNoRealModel(t *testing.T) {
	t.Parallel()
	live := startModel(t, sim.Healthy(0))
	path := configFile(t, "", live.config("key_env: REQFUSE_UNSET, max_pause: 0s, breaker: {failures: 3, open: 500ms}"))
	got := command{name: "worker", args: []string{"drill", "-c", path}}.run(t)
	story := regexp.MustCompile(`(?s)breaker closed.*goes down.*breaker open: 3 failures.*half-open.*is back.*breaker closed.*` +
		`Calls wasted +[1-9].*Time to recover.*First answers +\d+ model, \d+ template\nFinal answers +\d+ model\n`)
	if got.code != 0 || !story.MatchString(got.stdout) {
		t.Errorf("exit %d\n%s%s", got.code, got.stdout, got.stderr)
	}
	live.expectCalls(0)
}

func TestTracesContinueThePublishers(t *testing.T) {
	t.Parallel()
	const traceID = "4bf92f3577b34da6a3ce929d0e0e4736"
	var mu sync.Mutex
	spans := map[string]int{}
	endpoint := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var export collector.ExportTraceServiceRequest
		if err := proto.Unmarshal(body, &export); err != nil || r.URL.Path != "/v1/traces" || strings.Contains(string(body), "confidential") {
			t.Errorf("export to %s is broken or holds the text: %v", r.URL.Path, err)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		for _, span := range export.GetResourceSpans()[0].GetScopeSpans()[0].GetSpans() {
			if hex.EncodeToString(span.GetTraceId()) == traceID {
				spans[span.GetName()]++
			}
		}
	}))
	defer endpoint.Close()
	model := startModel(t, sim.Down())
	w := startWorker(t, "", model.config("retry: {max: 1, delay: 1ms}")+"traces: "+endpoint.URL+"\n")
	_, err := connect(t, w.url).nc.RequestMsg(&nats.Msg{
		Subject: jobs.AskPrefix + "default", Data: []byte("A confidential need."),
		Header: nats.Header{"traceparent": {"00-" + traceID + "-00f067aa0ba902b7-01"}},
	}, patience)
	noError(t, err)
	w.stop()
	mu.Lock()
	defer mu.Unlock()
	if spans["job"] != 1 || spans["attempt"] != 2 || spans["tier cache"] != 1 || spans["tier template"] != 1 {
		t.Errorf("spans: %v", spans)
	}
}

func TestAskLaneIsAMicroService(t *testing.T) {
	t.Parallel()
	c := connect(t, startWorker(t, "", "").url)
	c.ask("default", jobs.Job{Text: "A guest can book a room."})
	subject, err := micro.ControlSubject(micro.StatsVerb, "reqfuse", "")
	noError(t, err)
	eventually(t, "the service counts the ask", func() bool {
		stats, err := c.nc.Request(subject, nil, 5*time.Second)
		return err == nil && strings.Contains(string(stats.Data), `"num_requests":1`)
	})
}
