package integration

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/reqfuse/internal/sim"
)

// natsServer is a real nats-server process with a store of its own.
type natsServer struct {
	*process
	url, serverName string
}

// startServer runs a server with JetStream; args are further flags.
func startServer(t testing.TB, args ...string) *natsServer {
	t.Helper()
	return startBareServer(t, append([]string{"-js", "-sd", "."}, args...)...)
}

func startBareServer(t testing.TB, args ...string) *natsServer {
	t.Helper()
	s := &natsServer{process: command{name: "nats-server", args: append([]string{"-a", "127.0.0.1", "-p", "-1"}, args...)}.start(t)}
	const listening = "Listening for client connections on 127.0.0.1:"
	_, port, _ := strings.Cut(string(s.awaitLog(listening)), listening)
	s.args[3], s.url = port, "nats://127.0.0.1:"+port // a restart keeps the port
	s.awaitLog("Server is ready")
	return s
}

// restart kills the server if it runs, and starts it on the same port and store.
func (s *natsServer) restart() {
	s.t.Helper()
	s.kill()
	s.process = s.start(s.t)
	s.awaitLog("Server is ready")
}

// cluster is three servers. Workers on it want `nats: {replicas: 3}`.
type cluster struct {
	nodes []*natsServer
	url   string // of all nodes
}

// startCluster returns once the nodes have elected a leader.
func startCluster(t testing.TB) *cluster {
	t.Helper()
	var routes, urls []string
	for range 3 {
		routes = append(routes, "nats://127.0.0.1:"+strconv.Itoa(freePort(t)))
	}
	c := new(cluster)
	for i, route := range routes {
		name := fmt.Sprint("node", i)
		node := startServer(t, "-n", name, "--cluster_name", "test", "--cluster", route, "--routes", strings.Join(routes, ","))
		node.serverName = name
		c.nodes, urls = append(c.nodes, node), append(urls, node.url)
	}
	c.url = strings.Join(urls, ",")
	js := connect(t, c.url).js
	eventually(t, "the cluster has a leader", func() bool {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := js.AccountInfo(ctx)
		return err == nil
	})
	return c
}

// workerProcess is a real worker.
type workerProcess struct {
	*process
	config   string // the path of its file
	url      string // of its NATS server
	httpAddr string // as its log gives it
}

// startWorker runs a worker on the server at url, or on an embedded one if url
// is empty, and waits until it is ready. env holds NAME=value pairs.
func startWorker(t testing.TB, url, config string, env ...string) *workerProcess {
	t.Helper()
	return launchWorker(t, url, config, env...).ready()
}

// startWorkers starts n workers at once.
func startWorkers(t testing.TB, n int, url, config string) (all []*workerProcess) {
	t.Helper()
	for range n {
		all = append(all, launchWorker(t, url, config))
	}
	for _, w := range all {
		w.ready()
	}
	return all
}

// launchWorker is startWorker without the wait.
func launchWorker(t testing.TB, url, config string, env ...string) *workerProcess {
	t.Helper()
	path := configFile(t, url, config)
	return &workerProcess{config: path, process: command{name: "worker", args: []string{"--config", path}, env: env}.start(t)}
}

// configFile writes config, adding what keeps a worker off the default ports
// unless config sets it: `http: off`, and nats.url or a free port to listen on.
func configFile(t testing.TB, url, config string) string {
	t.Helper()
	doc := map[string]any{"http": "off", "nats": map[string]any{}}
	noError(t, yaml.Unmarshal([]byte(config), &doc))
	if nats := doc["nats"].(map[string]any); url != "" {
		nats["url"] = url
	} else if nats["url"] == nil {
		nats["listen"], nats["sync"] = cmp.Or[any](nats["listen"], "127.0.0.1:0"), cmp.Or[any](nats["sync"], "interval")
	}
	text, err := yaml.Marshal(doc)
	noError(t, err)
	return tempFile(t, "reqfuse.yaml", string(text))
}

func (w *workerProcess) ready() *workerProcess {
	w.t.Helper()
	line := w.awaitLog("worker ready")
	w.url, w.httpAddr = line.field("nats"), line.field("http")
	return w
}

// restart kills the worker if it runs, and starts it in the same folder with
// the same file. Its ports change, and its log starts anew.
func (w *workerProcess) restart() {
	w.t.Helper()
	w.kill()
	w.process = w.start(w.t)
	w.ready()
}

// simModel is a simulated provider that records its calls.
type simModel struct {
	*sim.Server
	t testing.TB
}

func startModel(t testing.TB, script sim.Script) *simModel {
	t.Helper()
	server, err := sim.Start()
	noError(t, err)
	t.Cleanup(server.Close)
	server.Record()
	server.Set(script)
	return &simModel{server, t}
}

// entry is the model as a YAML value; settings are further keys, such as
// "concurrency: 8, retry: {max: 0}".
func (m *simModel) entry(settings string) string {
	return fmt.Sprintf("{url: %q, model: sim, %s}", m.URL(), settings)
}

// config is a whole file with this model as `default`. More top-level keys may be appended.
func (m *simModel) config(settings string) string {
	return "models:\n  default: " + m.entry(settings) + "\n"
}

func (m *simModel) awaitCalls(n int) {
	m.t.Helper()
	noError(m.t, m.Wait(patient(m.t), func(s sim.Stats) bool { return s.Calls >= n }))
}

func (m *simModel) awaitInFlight(n int) {
	m.t.Helper()
	noError(m.t, m.Wait(patient(m.t), func(s sim.Stats) bool { return s.InFlight >= n }))
}

// expectCalls checks the number of calls so far.
func (m *simModel) expectCalls(want int) {
	m.t.Helper()
	if got := m.Stats().Calls; got != want {
		m.t.Errorf("the model got %d calls, want %d", got, want)
	}
}
