package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/reqfuse/internal/fleet"
	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/internal/web"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

const withHTTP = "http: 127.0.0.1:0\n"

// httpClient calls a worker as plain curl does.
type httpClient struct {
	t      *testing.T
	base   string
	header http.Header
}

func httpOf(t *testing.T, w *workerProcess) *httpClient {
	return &httpClient{t, w.httpAddr, http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}}
}

// expect sends a request such as "GET /fleet", and checks the status of its answer.
func (c *httpClient) expect(status int, request, body string) (string, http.Header) {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	req, err := http.NewRequestWithContext(patient(c.t), method, c.base+path, strings.NewReader(body))
	noError(c.t, err)
	req.Header = c.header.Clone()
	resp, err := http.DefaultClient.Do(req)
	noError(c.t, err)
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	noError(c.t, err)
	if resp.StatusCode != status {
		c.t.Fatalf("%s: status %d, want %d: %.500s", request, resp.StatusCode, status, answer)
	}
	return string(answer), resp.Header
}

var (
	openAPI   = jsonschema.NewCompiler()
	openAPIMu sync.Mutex
)

// fetchJSON is expect for an answer that must fit the OpenAPI file's schema of T.
func fetchJSON[T any](c *httpClient, status int, request, body string) (value T) {
	c.t.Helper()
	answer, _ := c.expect(status, request, body)
	noError(c.t, json.Unmarshal([]byte(answer), &value))
	_, name, _ := strings.Cut(fmt.Sprintf("%T", value), ".")
	openAPIMu.Lock()
	defer openAPIMu.Unlock()
	schema, err := openAPI.Compile("../internal/web/openapi.json#/components/schemas/" + name)
	noError(c.t, err)
	plain, err := jsonschema.UnmarshalJSON(strings.NewReader(answer))
	noError(c.t, err)
	noError(c.t, schema.Validate(plain))
	return value
}

func (c *httpClient) analyze(status int, query, body string) *jobs.Result {
	c.t.Helper()
	return fetchJSON[*jobs.Result](c, status, "POST /analyze"+query, body)
}

func (c *httpClient) awaitProgress(batch string, holds func(fleet.Progress) bool) {
	c.t.Helper()
	var last fleet.Progress
	defer func() { c.t.Logf("batch %s was at %+v", batch, last) }()
	eventually(c.t, "batch "+batch+" has the expected counts", func() bool {
		last = fetchJSON[fleet.Progress](c, 200, "GET /batches/"+batch, "")
		return holds(last)
	})
}

func TestHTTPAnalyze(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	w := startWorker(t, "", withHTTP+model.config(""))
	c := httpOf(t, w)
	asks, err := connect(t, w.url).nc.SubscribeSync(jobs.AskPrefix + "*")
	noError(t, err)
	eventually(t, "asks are seen", func() bool { c.analyze(200, "", "Warm up."); n, _, _ := asks.Pending(); return n > 0 })

	const trace, body = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01", `{"prompt": "在线文档工具", "id": "a", "meta": {"n": 1.50}}`
	c.header.Set("Traceparent", trace)
	first := c.analyze(200, "", body)
	if expectLabel(t, first, "ok model"); string(first.Meta) != `{"n": 1.50}` {
		t.Errorf("meta came back as %s", first.Meta)
	}
	for traced := false; !traced; {
		ask, err := asks.NextMsg(patience)
		noError(t, err)
		if traced = ask.Header.Get("traceparent") == trace; traced && string(ask.Data) != body {
			t.Errorf("the ask lane got %s", ask.Data)
		}
	}
	noError(t, asks.Unsubscribe())
	expectLabel(t, c.analyze(200, "?model=default", "a=b&c: 100% plain text"), "ok model")
	for _, bad := range []struct {
		status      int
		query, body string
		reason      string
	}{
		{400, "", "", "bad_job"}, {400, "", `{"text": "x", "colour": 1}`, "bad_job"}, {400, "", `{"text"`, "bad_job"},
		{400, "", "\xff", "bad_job"}, {400, "", strings.Repeat("x", jobs.MaxTextBytes+1), "bad_job"},
		{413, "", strings.Repeat("x", jobs.MaxJobBytes+1), "bad_job"}, {409, "", `{"text": "another", "id": "a"}`, "id_conflict"},
		{404, "?model=nope", "x", "unknown_model"}, {404, "?model=a.>%0D%0A", "x", "unknown_model"},
	} {
		expectLabel(t, c.analyze(bad.status, bad.query, bad.body), "failed none "+bad.reason)
	}

	if b := fetchJSON[fleet.Breaker](c, 200, "PUT /breakers/default", `{"state": "open"}`); b.State != resilience.Open || !b.Forced {
		t.Fatalf("forced open: %+v", b)
	}
	w.awaitLog("breaker open")
	expectLabel(t, c.analyze(200, "", "Export reports."), "degraded template breaker_open")
	if _, header := c.expect(503, "POST /analyze", `{"text": "Export reports.", "fallback": false}`); header.Get("Retry-After") == "" {
		t.Error("503 without Retry-After")
	}
	c.expect(200, "GET /readyz", "")
	c.expect(400, "PUT /breakers/default", `{"state": "half_open"}`)
	c.expect(404, "PUT /breakers/nope", `{"state": "open"}`)
	c.expect(404, "GET /breakers/*", "")
	c.expect(200, "PUT /breakers/default", `{"state": "auto"}`)
	eventually(t, "the breaker closes", func() bool {
		return fetchJSON[fleet.Breaker](c, 200, "GET /breakers/default", "").State == resilience.Closed
	})
	if all, _ := c.expect(200, "GET /breakers", ""); !strings.HasPrefix(all, `[{"model":"default","state":"closed"`) {
		t.Errorf("the breakers are %s", all)
	}
}

func TestHTTPAsksWithAnInboxThatJobsMayNotUse(t *testing.T) {
	t.Parallel()
	c := httpOf(t, startWorker(t, "", withHTTP+"reply_prefixes: [reqfuse.replies.]"))
	expectLabel(t, c.analyze(200, "", "在线文档工具"), "degraded template no_model")
	expectLabel(t, c.analyze(400, "", `{"text": "x", "reply": "reqfuse.fleet.answer.x"}`), "failed none bad_job")
	expectLabel(t, c.analyze(404, "?model=nope", "x"), "failed none unknown_model")
}

func TestHTTPQueuesJobs(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	model := startModel(t, sim.Always(sim.Reply{Wait: release}))
	c := httpOf(t, startWorker(t, "", withHTTP+"capacity: {jobs: 1}\n"+model.config("")))
	queued := fetchJSON[web.Queued](c, 202, "POST /jobs", `{"text": "Export reports.", "batch": "b", "meta": [1, "<"]}`)
	fetchJSON[web.Problem](c, 404, "GET "+queued.Result+"?wait=50ms", "")
	c.expect(503, "POST /jobs", "The queue is full.")
	c.expect(400, "POST /jobs", `{"text": ""}`)
	c.expect(404, "POST /jobs?model=nope", "x")
	c.expect(400, "GET /results/b/*", "")
	c.expect(400, "GET "+queued.Result+"?wait=soon", "")
	close(release)
	r := fetchJSON[*jobs.Result](c, 200, "GET "+queued.Result+"?wait=1m", "")
	if expectLabel(t, r, "ok model"); string(r.Meta) != `[1, "<"]` {
		t.Errorf("meta came back as %s", r.Meta)
	}
	if timing := fetchJSON[web.Timing](c, 200, "GET "+queued.Result+"/timing", ""); timing.Queued.IsZero() || !timing.Stored.After(timing.Queued) {
		t.Errorf("the timing is %+v", timing)
	}
	c.awaitProgress("b", func(p fleet.Progress) bool { return p.Done == 1 && p.Jobs == 1 })
}

func TestHTTPBatches(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Down())
	w := startWorker(t, "", withHTTP+model.config("max_pause: 0s, retry: {max: 0}, breaker: {failures: 100, min_calls: 100}"))
	c := httpOf(t, w)
	const rows = "id,requirement\n1,Export reports.\n2,Export reports.\n3,Print reports.\n"
	upload := "POST /batches?fallback=false&name=" + url.QueryEscape("Q3 plan.csv")
	if s := fetchJSON[web.Submission](c, 202, upload, rows+"4,Mail reports.\n"); s.Batch != "Q3-plan" || s.Jobs != 3 || s.Queued != 3 {
		t.Fatalf("submitted %+v", s)
	}
	c.awaitProgress("Q3-plan", func(p fleet.Progress) bool { return p.Done == 3 && p.Failed == 3 })
	model.Set(sim.Healthy(0))
	c.expect(202, "POST /batches/Q3-plan/retry", "")
	c.awaitProgress("Q3-plan", func(p fleet.Progress) bool { return p.Done == 3 && p.Failed == 0 })

	// The edited file comes as `curl -F` sends it. Its dropped row must not count as done.
	c.expect(200, "PUT /breakers/default", `{"state": "open"}`)
	w.awaitLog("breaker open")
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "Q3 plan.csv")
	noError(t, err)
	fmt.Fprint(file, rows+"5,Fax reports.\n")
	noError(t, form.Close())
	formClient := &httpClient{t, c.base, http.Header{"Content-Type": {form.FormDataContentType()}}}
	if s := fetchJSON[web.Submission](formClient, 202, "POST /batches", body.String()); s.Batch != "Q3-plan" || s.Queued != 1 {
		t.Fatalf("submitted %+v", s)
	}
	c.awaitProgress("Q3-plan", func(p fleet.Progress) bool { return p.Done == 3 && p.Degraded == 1 && p.Provisional == 1 })
	c.expect(204, "POST /batches/Q3-plan/cancel", "")
	c.awaitProgress("Q3-plan", func(p fleet.Progress) bool { return p.Done == 3 && p.Degraded == 1 && p.Provisional == 0 })
	c.expect(200, "PUT /breakers/default", `{"state": "auto"}`)

	report, header := c.expect(200, "GET /batches/Q3-plan/report?format=jsonl", "")
	if strings.Count(report, "\n") != 4 || !strings.HasPrefix(header.Get("Content-Disposition"), "attachment") {
		t.Errorf("the report is %s, with %v", report, header)
	}
	c.expect(202, "POST /batches", "One requirement a line.\n")
	if list := fetchJSON[web.BatchList](c, 200, "GET /batches?limit=1", ""); list.Total != 2 || len(list.Batches) != 1 || list.Batches[0].Source != "upload" {
		t.Errorf("the list is %+v", list)
	}
	for request, status := range map[string]int{
		"POST /batches?name=a.xlsx": 400, "POST /batches?name=a.csv&column=nope": 400, "POST /batches?batch=a.b": 400,
		"POST /batches?model=nope": 404, "POST /batches?fallback=maybe": 400, "GET /batches?limit=0": 400, "GET /batches/nope": 404,
		"GET /batches/nope/report": 404, "GET /batches/Q3-plan/report?format=exe": 400, "POST /batches/nope/retry": 404,
	} {
		fetchJSON[web.Problem](c, status, request, rows)
	}
}

func TestHTTPShowsTheWholeFleet(t *testing.T) {
	t.Parallel()
	model := startModel(t, sim.Healthy(0))
	server := startServer(t)
	front := startWorker(t, server.url, withHTTP+"http_token_env: WEB_TOKEN\nmodels: {other: "+model.entry("")+"}", "WEB_TOKEN=open-sesame")
	hidden := startWorker(t, server.url, model.config(""))
	c := httpOf(t, front)
	c.expect(401, "POST /analyze", "x")
	c.header.Set("Authorization", "Bearer open-sesame")
	expectLabel(t, c.analyze(200, "", "Export reports."), "ok model")
	eventually(t, "both workers and the result are shown", func() bool {
		v := fetchJSON[fleet.View](c, 200, "GET /fleet", "")
		return len(v.Workers) == 2 && len(v.Breakers) == 2 && v.Total.Tiers[jobs.TierModel] == 1 && v.Workers[1].Answered == 1
	})
	hidden.stop()
	expectLabel(t, c.analyze(503, "", "Export reports."), "failed none overloaded")

	server.kill()
	front.awaitLog("lost the NATS server")
	c.expect(503, "GET /readyz", "")
	c.expect(200, "GET /healthz", "")
	c.expect(503, "POST /analyze?model=other", "x")
	c.expectSamples("reqfuse_nats_up 0")
	if len(front.logged("open-sesame")) > 0 {
		t.Error("the token is in the log")
	}
}

func TestHTTPAnswersWhileItDrains(t *testing.T) {
	t.Parallel()
	release := make(chan struct{})
	model := startModel(t, sim.Always(sim.Reply{Wait: release}))
	w := startWorker(t, "", withHTTP+model.config(""))
	c := httpOf(t, w)
	go func() {
		defer close(release)
		model.awaitCalls(1)
		w.signal(syscall.SIGTERM)
		eventually(t, "the worker is not ready", func() bool {
			resp, err := http.Get(c.base + "/readyz")
			return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusServiceUnavailable
		})
	}()
	expectLabel(t, c.analyze(200, "", "Export reports."), "ok model")
	if code := w.wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}
