package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/bench/peers/call"
	"example.com/reqfuse/pkg/jobs"
)

// The values of the server's sync_interval. The first is its default.
const (
	syncDefault = "2m"
	syncAlways  = "always"
)

var natsDurability = map[string]string{syncDefault: "synced every 2 min", syncAlways: "every write synced"}

// ours is the real worker, with only its addresses, its concurrency and the server's syncing set.
func ours(sync string) contender {
	return contender{peerOurs, "reqfuse", natsDurability[sync], func(t *trial, p plan, providerURL string) (system, error) {
		s, err := startNATS(t, sync)
		if err != nil {
			return nil, err
		}
		config := fmt.Sprintf("nats: {url: %q, group_writes: %t}\nhttp: 127.0.0.1:0\nmodels:\n  default: {url: %q, model: %s, concurrency: %d}\n",
			s.url, sync == syncAlways, providerURL, call.Model, p.concurrency)
		s.args = []string{t.workerBin, "--config", t.path("worker.yaml")}
		if err := os.WriteFile(t.path("worker.yaml"), []byte(config), 0o600); err != nil {
			return nil, err
		}
		return s, s.provision()
	}}
}

func plain(sync string) contender {
	return contender{peerPlain, "plain JetStream worker", natsDurability[sync], func(t *trial, p plan, providerURL string) (system, error) {
		s, err := startNATS(t, sync)
		if err != nil {
			return nil, err
		}
		s.args = []string{t.bin(peerPlain), "-store", s.url, "-provider", providerURL, "-concurrency", strconv.Itoa(p.concurrency)}
		return s, s.provision()
	}}
}

// natsSystem is a nats-server process and the command of its workers.
type natsSystem struct {
	*trial
	server *process
	url    string
	client *jobs.Client
	args   []string
}

// broker is for a fleet on NATS.
func (f *fleet) broker() *natsSystem { return f.system.(*natsSystem) }

func startNATS(t *trial, sync string) (*natsSystem, error) {
	s := &natsSystem{trial: t}
	config := fmt.Sprintf("host: 127.0.0.1\nport: -1\njetstream { store_dir: %q, sync_interval: %q }\n", t.path("nats"), sync)
	if err := os.WriteFile(t.path("nats.conf"), []byte(config), 0o600); err != nil {
		return nil, err
	}
	return s, s.boot()
}

// boot starts the server on whatever its store holds, and connects.
func (s *natsSystem) boot() (err error) {
	if s.server, err = s.start(s.command(s.bin("nats-server"), "-c", s.path("nats.conf"))); err != nil {
		return err
	}
	address, err := s.await(s.server, `(?s)Listening for client connections on (\S+).*Server is ready`)
	if err != nil {
		return err
	}
	s.url = "nats://" + address[1]
	nc, err := nats.Connect(s.url, nats.NoReconnect())
	if err != nil {
		return err
	}
	s.onClose(nc.Close)
	s.client, err = jobs.NewClient(nc)
	return err
}

// provision runs a worker just long enough to create its streams.
func (s *natsSystem) provision() error {
	p, err := s.start(s.worker(0))
	if err != nil {
		return err
	}
	defer stop(p)
	_, err = s.await(p, call.Ready)
	return err
}

func (s *natsSystem) worker(int) *exec.Cmd { return s.command(s.args[0], s.args[1:]...) }

func (s *natsSystem) servers() []*process { return []*process{s.server} }

func (s *natsSystem) load(n int) error {
	for chunk := range chunks(n) {
		if err := s.client.SubmitAll(s.ctx, jobs.Default, chunk, jobs.SubmitOptions{}); err != nil {
			return err
		}
	}
	return nil
}

// state is empty for a stream that this kind of worker does not have.
func (s *natsSystem) state(name string) (jetstream.StreamState, error) {
	stream, err := s.client.JetStream().Stream(s.ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return jetstream.StreamState{}, nil
	} else if err != nil {
		return jetstream.StreamState{}, err
	}
	return stream.CachedInfo().State, nil
}

func (s *natsSystem) finished(n int) (bool, error) {
	for _, queue := range []string{jobs.JobStream, jobs.UpgradeStream} {
		if state, err := s.state(queue); err != nil || state.Msgs > 0 {
			return false, err
		}
	}
	results, err := s.state(jobs.ResultStream)
	if err == nil && results.NumSubjects != uint64(n) {
		err = fmt.Errorf("the queue is empty, and %d of %d jobs have a stored result", results.NumSubjects, n)
	}
	return true, err
}

func (s *natsSystem) outcomes(ids []string) (answered, lost int, err error) {
	results, err := s.client.LookupAll(s.ctx, batch, ids)
	for _, r := range results {
		switch {
		case r == nil || r.Provisional:
		case r.Tier == jobs.TierModel:
			answered++
		default:
			lost++
		}
	}
	return answered, lost, err
}
