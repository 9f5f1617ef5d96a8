package integration

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

var accountSecrets = []string{
	"NATS_WORKER_PASSWORD=workerSecret", "NATS_ADMIN_PASSWORD=adminSecret",
	"NATS_APP_PASSWORD=appSecret", "NATS_ANALYST_PASSWORD=analystSecret",
}

// accounts is the server and the worker of configs/nats.
type accounts struct {
	t      *testing.T
	url    string
	model  *simModel
	worker *workerProcess
	admin  *fleetClient
}

func startAccounts(t *testing.T) *accounts {
	t.Helper()
	conf, err := filepath.Abs("../configs/nats/server.conf")
	noError(t, err)
	server := command{name: "nats-server", args: []string{"-c", conf, "-p", "-1"}, env: accountSecrets}.start(t)
	_, address, _ := strings.Cut(string(server.awaitLog("Listening for client connections")), "connections on ")
	server.awaitLog("Server is ready")

	return joinAccounts(t, "nats://"+address, 1)
}

func joinAccounts(t *testing.T, url string, replicas int) *accounts {
	t.Helper()
	a := &accounts{t: t, url: url, model: startModel(t, sim.Healthy(0))}
	config := strings.Replace(a.shipped("worker.yaml"), "\nnats:\n", fmt.Sprintf("\nnats:\n  replicas: %d\n", replicas), 1)
	a.worker = startWorker(t, a.url, config+"http: 127.0.0.1:0\n", accountSecrets...)
	a.admin = connect(t, a.url, nats.UserInfo("admin", "adminSecret"))
	return a
}

// shipped is a file of configs/nats, with the simulated model in place of its own.
func (a *accounts) shipped(name string) string {
	text, err := os.ReadFile("../configs/nats/" + name)
	noError(a.t, err)
	head, _, hasModel := strings.Cut(string(text), "models:")
	if hasModel {
		head += a.model.config("retry: {max: 0}, breaker: {failures: 1, open: 200ms, max_open: 200ms}, limits: {rpm: 60000}, max_pause: 1h")
	}
	return head
}

func (a *accounts) publisher(user string) *fleetClient {
	return connect(a.t, a.url, nats.UserInfo(user, user+"Secret"), nats.CustomInboxPrefix("reqfuse.replies."+user),
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}))
}

// contents describes what a publisher must not change.
func (a *accounts) contents() string {
	breaker, err := resilience.ReadStatus(patient(a.t), resilience.NATS{JS: a.admin.js}, "default")
	noError(a.t, err)
	all := []string{fmt.Sprint("the breaker is ", breaker.State, " since ", breaker.Since)}
	for _, name := range []string{"KV_" + jobs.ControlBucket, jobs.JobStream, jobs.ResultStream, jobs.UpgradeStream, "OBJ_reqfuse_batches"} {
		stream, err := a.admin.js.Stream(patient(a.t), name)
		noError(a.t, err)
		all = append(all, fmt.Sprint(name, " has ", stream.CachedInfo().State.Msgs))
	}
	return strings.Join(all, ", ")
}

func TestAccountsLetEachUserWork(t *testing.T) {
	t.Parallel()
	startAccounts(t).exercise()
}

// exercise has every user do its whole job.
func (a *accounts) exercise() {
	t := a.t
	app, analyst := a.publisher("app"), a.publisher("analyst")

	expectLabel(t, app.ask("", jobs.Job{Text: "在线文档工具"}), "ok model")
	if _, err := app.Submit(patient(t), "mistyped", jobs.Job{Text: "x"}); !errors.Is(err, jobs.ErrUnknownModel) {
		t.Errorf("a job for an unknown model gave %v", err)
	}

	// An outage makes the worker open the breaker, pause, cancel, probe and upgrade.
	a.model.Set(sim.Down())
	box := app.replies()
	expectLabel(t, app.ask("", jobs.Job{Text: "Users can sign in.", Reply: box.Subject}), "degraded template retries_exhausted provisional")
	box.next()
	analyst.awaitBreaker("default", resilience.Open)
	analyst.awaitPause("default")
	analyst.enqueue("", numbered("dropped", 3)...)
	noError(t, a.admin.Cancel(patient(t), "dropped"))
	expectAll(t, analyst.finals("dropped", 3), "failed none cancelled")
	a.model.Set(sim.Healthy(0))
	expectLabel(t, box.next(), "ok model")

	id, err := app.Submit(patient(t), "", jobs.Job{Text: "Users can sign out.", Reply: box.Subject})
	noError(t, err)
	expectLabel(t, box.next(), "ok model")
	stored, err := analyst.Await(patient(t), jobs.Default, id)
	noError(t, err)
	expectLabel(t, stored, "ok model")

	a.exerciseBatches()
	analyst.awaitIdle("default")
	a.worker.stop()
	if denied := a.worker.logged("ermission"); len(denied) > 0 {
		t.Errorf("the worker lacks a permission: %s", denied[0])
	}
}

// exerciseBatches runs submit as a publisher, and then uses the worker's HTTP API.
func (a *accounts) exerciseBatches() {
	config := configFile(a.t, a.url, a.shipped("submit.yaml"))
	for _, step := range []struct{ args, stdin, want string }{
		{"--batch b -", "Users can print.\n", "Users can print."},
		{"--batch b -", "Users can print.\nUsers can share.\n", "Users can share."},
		{"results b", "", "Users can share."},
		{"status", "", "closed"},
	} {
		args := append(strings.Fields(step.args), "--config", config)
		got := command{name: "submit", args: args, env: accountSecrets, stdin: step.stdin}.run(a.t)
		if got.code != 0 || !strings.Contains(got.stdout, step.want) || strings.Contains(got.stderr, "ermission") {
			a.t.Errorf("submit %s: %+v", step.args, got)
		}
	}
	for _, call := range []struct{ method, path, want string }{
		{http.MethodPost, "/analyze", `"tier":"model"`},
		{http.MethodGet, "/batches/b/report", "Users can share."},
		{http.MethodPost, "/batches?batch=uploaded", `"uploaded"`},
		{http.MethodGet, "/batches", `"uploaded"`},
		{http.MethodGet, "/fleet", `"closed"`},
	} {
		req, err := http.NewRequestWithContext(patient(a.t), call.method, a.worker.httpAddr+call.path, strings.NewReader("Users can undo."))
		noError(a.t, err)
		resp, err := http.DefaultClient.Do(req)
		noError(a.t, err)
		body, err := io.ReadAll(resp.Body)
		noError(a.t, errors.Join(err, resp.Body.Close()))
		if !strings.Contains(string(body), call.want) {
			a.t.Errorf("%s %s: %s", call.method, call.path, body)
		}
	}
}

// offLimits are subjects at which a message would change the fleet's state.
var offLimits = []string{
	"$KV.reqfuse_breakers.default", "$KV.reqfuse_control.cancel.kept", "reqfuse.results.kept.0", "reqfuse.upgrades.default",
	"reqfuse.fleet.gossip.default",
	"$JS.API.STREAM.PURGE.REQFUSE_RESULTS", "$JS.API.STREAM.PURGE.REQFUSE_JOBS", "$JS.API.STREAM.DELETE.REQFUSE_RESULTS",
	"$JS.API.CONSUMER.DELETE.REQFUSE_JOBS.default", "$JS.API.CONSUMER.MSG.NEXT.REQFUSE_JOBS.default",
}

func TestAccountsConfinePublishers(t *testing.T) {
	t.Parallel()
	a := startAccounts(t)
	a.admin.enqueue("", numbered("kept", 1)...)
	a.admin.awaitIdle("default")
	before := a.contents()

	for _, user := range []string{"app", "analyst"} {
		c, subjects := a.publisher(user), offLimits
		if user == "app" {
			subjects = append([]string{"$O.reqfuse_batches.M.a2VwdA=="}, subjects...)
		}
		for _, subject := range subjects {
			noError(t, c.nc.Publish(subject, nil))
			// The server is asked to write there: its answer, and a stored message.
			noError(t, c.nc.PublishRequest("$JS.API.STREAM.INFO.REQFUSE_JOBS", subject, nil))
			noError(t, c.nc.PublishRequest("$JS.API.DIRECT.GET.REQFUSE_RESULTS", subject, []byte(`{"seq":1}`)))
			repeat := &nats.Msg{Subject: "reqfuse.jobs.default", Reply: subject}
			repeat.Data, _ = json.Marshal(numbered("kept", 1)[0])
			noError(t, c.nc.PublishMsg(repeat))
			noError(t, c.nc.PublishRequest("reqfuse.ask.default", subject, repeat.Data))
		}
		noError(t, c.nc.FlushWithContext(patient(t)))
	}
	analyst := a.publisher("analyst")
	for _, subject := range append([]string{"reqfuse.jobs.default", "reqfuse.ask.default"}, offLimits...) {
		if analyst.canPushTo(subject, "") || analyst.canPushTo(subject, "reqfuse") {
			t.Errorf("a publisher can have results delivered to %s", subject)
		}
	}
	if !analyst.canPushTo(analyst.replies().Subject, "") {
		t.Error("not even a publisher's own inbox is seen as a listener")
	}
	for _, stream := range []string{jobs.JobStream, "KV_" + resilience.BreakerBucket} {
		if _, err := analyst.js.CreateConsumer(patient(t), stream, jetstream.ConsumerConfig{}); err == nil {
			t.Errorf("a publisher may put a consumer on %s", stream)
		}
	}
	a.admin.awaitIdle("default")
	expectLabel(t, analyst.ask("", numbered("kept", 1)[0]), "ok model")
	if after := a.contents(); after != before {
		t.Errorf("before, %s; after, %s", before, after)
	}

	for _, subject := range []string{"reqfuse.replies.analyst.x", "reqfuse.replies.>", "_INBOX.>", "reqfuse.jobs.default", "reqfuse.ask.default"} {
		app := a.publisher("app")
		_, err := app.nc.SubscribeSync(subject)
		noError(t, err)
		noError(t, app.nc.FlushWithContext(patient(t)))
		if !errors.Is(app.nc.LastError(), nats.ErrPermissionViolation) {
			t.Errorf("app may listen on %s", subject)
		}
	}
	if nc, err := nats.Connect(a.url); !errors.Is(err, nats.ErrAuthorization) {
		nc.Close()
		t.Errorf("connecting without a user gave %v", err)
	}
}

// canPushTo reports whether the server accepts a consumer that pushes results
// to subject, and finds a listener there to bind it to.
func (c *fleetClient) canPushTo(subject, group string) bool {
	consumer, err := c.js.CreatePushConsumer(patient(c.t), jobs.ResultStream, jetstream.ConsumerConfig{
		DeliverSubject: subject, DeliverGroup: group, AckPolicy: jetstream.AckNonePolicy,
	})
	if api, ok := errors.AsType[*jetstream.APIError](err); ok && api.Code == http.StatusBadRequest {
		return false
	}
	noError(c.t, err)
	return consumer.CachedInfo().PushBound
}
