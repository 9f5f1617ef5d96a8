// Package fleet shows every worker on a NATS server to any one of them. Workers
// report only when asked, so a fleet that nobody watches sends nothing.
package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nuid"

	"example.com/reqfuse/internal/cli"
	"example.com/reqfuse/internal/metrics"
	"example.com/reqfuse/internal/pool"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/sleep"
)

const (
	// surveySubject carries the id of the worker that asks. Reports go to
	// reportPrefix and that id, never to a subject of the sender's choosing.
	surveySubject = "reqfuse.fleet.survey"
	reportPrefix  = "reqfuse.fleet.report."
	// surveyTime is how long a survey waits. A later report counts for the next one.
	surveyTime = 150 * time.Millisecond
	// window is how long a worker's results stay on show, even after it has gone.
	window = metrics.Slots * metrics.Step
)

// WorkerState is what a worker is doing.
type WorkerState string

// The states. A worker is idle while it starts or drains, and gone once it stops reporting.
const (
	Serving   WorkerState = "serving"
	StoreFull WorkerState = "store_full"
	Idle      WorkerState = "idle"
	Gone      WorkerState = "gone"
)

// Worker is one process.
type Worker struct {
	ID      string      `json:"id"`
	Host    string      `json:"host"`
	PID     int         `json:"pid"`
	Version string      `json:"version"`
	Started time.Time   `json:"started"`
	State   WorkerState `json:"state"`
	// Loads has an entry for each model that it calls, by alias.
	Loads map[string]Load `json:"loads,omitempty"`
	// Answered counts its results since it started.
	Answered uint64 `json:"answered"`
}

// Load is a worker's calls to one model.
type Load struct {
	InFlight int `json:"in_flight"`
	// Limit is the most that it now allows itself.
	Limit int `json:"limit"`
}

type report struct {
	Worker Worker         `json:"worker"`
	Sent   time.Time      `json:"sent"`
	Recent metrics.Recent `json:"recent"`
	heard  time.Time
}

// Member is one worker's place in the fleet.
type Member struct {
	client  *jobs.Client
	meter   *metrics.Meter
	current func() *pool.Pool
	self    Worker
	subs    []*nats.Subscription

	mu      sync.Mutex
	reports map[string]*report // the latest of each worker; never changed once here
}

// Join answers other workers' surveys until Leave. current returns the pool that serves, or nil.
func Join(client *jobs.Client, meter *metrics.Meter, current func() *pool.Pool) (*Member, error) {
	host, _ := os.Hostname() // a worker without a name is still told apart by its id
	m := &Member{
		client: client, meter: meter, current: current, reports: map[string]*report{},
		self: Worker{ID: nuid.Next(), Host: host, PID: os.Getpid(), Version: cli.Version(), Started: time.Now().UTC()},
	}
	for subject, handle := range map[string]nats.MsgHandler{surveySubject: m.answer, reportPrefix + m.self.ID: m.hear} {
		sub, err := m.conn().Subscribe(subject, handle)
		if err != nil {
			m.Leave()
			return nil, err
		}
		m.subs = append(m.subs, sub)
	}
	return m, nil
}

// Leave stops answering surveys.
func (m *Member) Leave() {
	for _, sub := range m.subs {
		_ = sub.Unsubscribe() // fails only on a closed connection
	}
}

func (m *Member) conn() *nats.Conn { return m.client.JetStream().Conn() }

func (m *Member) answer(survey *nats.Msg) {
	asker := string(survey.Data)
	if !jobs.ValidID(asker) {
		return
	}
	r := report{Worker: m.self, Sent: time.Now(), Recent: m.meter.Recent()}
	r.Worker.State, r.Worker.Answered = Idle, r.Recent.Answered
	if p := m.current(); p != nil {
		r.Worker.State, r.Worker.Loads = Serving, map[string]Load{}
		if p.StoreFull() {
			r.Worker.State = StoreFull
		}
		for alias, load := range p.Load() {
			r.Worker.Loads[alias] = Load(load)
		}
	}
	if body, err := json.Marshal(r); err == nil {
		_ = m.conn().Publish(reportPrefix+asker, body) // a lost report is made good by the next
	}
}

func (m *Member) hear(msg *nats.Msg) {
	r := &report{heard: time.Now()}
	if json.Unmarshal(msg.Data, r) != nil || r.Worker.ID == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reports[r.Worker.ID] = r
}

// survey returns the latest report of each worker that was heard within the window.
func (m *Member) survey(ctx context.Context) ([]*report, error) {
	if !m.conn().IsConnected() {
		return nil, errors.New("this worker has lost its NATS server")
	}
	if err := m.conn().Publish(surveySubject, []byte(m.self.ID)); err != nil {
		return nil, err
	}
	if !sleep.For(ctx, surveyTime) {
		return nil, context.Cause(ctx)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var reports []*report
	for id, r := range m.reports {
		if time.Since(r.heard) > window {
			delete(m.reports, id)
		} else {
			reports = append(reports, r)
		}
	}
	return reports, nil
}
