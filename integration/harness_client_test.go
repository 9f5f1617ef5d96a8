package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

// fleetClient is a user's program: the Go client, and plain NATS beside it.
type fleetClient struct {
	*jobs.Client
	t  testing.TB
	nc *nats.Conn
	js jetstream.JetStream
}

func connect(t testing.TB, url string, options ...nats.Option) *fleetClient {
	t.Helper()
	options = append(options, nats.MaxReconnects(-1), nats.ReconnectWait(100*time.Millisecond), nats.Timeout(patience))
	nc, err := nats.Connect(url, options...)
	noError(t, err)
	t.Cleanup(nc.Close)
	client, err := jobs.NewClient(nc)
	noError(t, err)
	return &fleetClient{client, t, nc, client.JetStream()}
}

// numbered makes n distinct jobs, with the ids "0" and up.
func numbered(batch string, n int) []jobs.Job {
	all := make([]jobs.Job, n)
	for i := range all {
		all[i] = jobs.Job{Batch: batch, ID: fmt.Sprint(i), Text: fmt.Sprintf("The system shall export report %d of %s.", i, batch)}
	}
	return all
}

// enqueue returns when every job is in the queue.
func (c *fleetClient) enqueue(model string, all ...jobs.Job) {
	c.t.Helper()
	noError(c.t, c.SubmitAll(patient(c.t), model, all, jobs.SubmitOptions{}))
}

func (c *fleetClient) ask(model string, job jobs.Job) *jobs.Result {
	c.t.Helper()
	result, err := c.Ask(patient(c.t), model, job)
	noError(c.t, err)
	return result
}

// firsts waits until n jobs of a batch have a result, and returns each one's first by id.
func (c *fleetClient) firsts(batch string, n int) map[string]*jobs.Result {
	c.t.Helper()
	return c.gather(batch, n, func(*jobs.Result) bool { return true })
}

// finals is firsts for results that are not provisional.
func (c *fleetClient) finals(batch string, n int) map[string]*jobs.Result {
	c.t.Helper()
	return c.gather(batch, n, func(r *jobs.Result) bool { return !r.Provisional })
}

func (c *fleetClient) gather(batch string, n int, wanted func(*jobs.Result) bool) map[string]*jobs.Result {
	c.t.Helper()
	found := map[string]*jobs.Result{}
	for s, err := range c.Follow(patient(c.t), batch) {
		if err != nil {
			c.t.Fatalf("%d of %d results in batch %s: %v", len(found), n, batch, err)
		}
		if found[s.ID] == nil && wanted(&s.Result) {
			found[s.ID] = &s.Result
		}
		if len(found) == n {
			break
		}
	}
	return found
}

// stored counts every stored revision of a batch.
func (c *fleetClient) stored(batch string) (n int) {
	c.t.Helper()
	stream, err := c.js.Stream(patient(c.t), jobs.ResultStream)
	noError(c.t, err)
	info, err := stream.Info(patient(c.t), jetstream.WithSubjectFilter(jobs.ResultSubject(batch, "*")))
	noError(c.t, err)
	for _, revisions := range info.State.Subjects {
		n += int(revisions)
	}
	return n
}

// awaitQueue waits until a model's queue is in some state, and returns that.
func (c *fleetClient) awaitQueue(model, what string, holds func(jobs.Queue) bool) (queue jobs.Queue) {
	c.t.Helper()
	eventually(c.t, "the queue of "+model+" "+what, func() bool {
		ctx, cancel := context.WithTimeout(c.t.Context(), 2*time.Second)
		defer cancel()
		queues, _ := c.Queues(ctx) // the server may be restarting
		for _, queue = range queues {
			if queue.Model == model {
				return holds(queue)
			}
		}
		return false
	})
	return queue
}

// awaitIdle waits until every job and upgrade of a model is acknowledged.
func (c *fleetClient) awaitIdle(model string) {
	c.t.Helper()
	c.awaitQueue(model, "is empty", func(q jobs.Queue) bool { return q.Waiting == 0 && q.Held == 0 && q.Upgrades == 0 })
}

func (c *fleetClient) awaitPause(model string) {
	c.t.Helper()
	c.awaitQueue(model, "is paused", func(q jobs.Queue) bool { return q.Paused > 0 })
}

// awaitStatus waits until a model's breaker is in some state, and returns that.
func (c *fleetClient) awaitStatus(model, what string, holds func(resilience.Status) bool) (status resilience.Status) {
	c.t.Helper()
	eventually(c.t, "the breaker of "+model+" "+what, func() bool {
		var err error
		status, err = resilience.ReadStatus(c.t.Context(), resilience.NATS{JS: c.js}, model)
		return err == nil && holds(status)
	})
	return status
}

func (c *fleetClient) awaitBreaker(model string, state resilience.State) resilience.Status {
	c.t.Helper()
	return c.awaitStatus(model, "is "+string(state), func(s resilience.Status) bool { return s.State == state })
}

// force is an operator's hand on a breaker.
func (c *fleetClient) force(model string, to resilience.State) {
	c.t.Helper()
	_, err := resilience.Force(patient(c.t), resilience.NATS{JS: c.js}, model, to)
	noError(c.t, err)
}

// replyBox is a subscription to a reply subject.
type replyBox struct {
	*nats.Subscription
	t testing.TB
}

func (c *fleetClient) replies() *replyBox {
	c.t.Helper()
	sub, err := c.nc.SubscribeSync(c.nc.NewInbox())
	noError(c.t, err)
	noError(c.t, c.nc.FlushWithContext(patient(c.t)))
	return &replyBox{sub, c.t}
}

// next returns the next reply, whose header it checks.
func (b *replyBox) next() *jobs.Result {
	b.t.Helper()
	msg, err := b.NextMsg(patience)
	noError(b.t, err)
	r := new(jobs.Result)
	noError(b.t, json.Unmarshal(msg.Data, r))
	if got, want := msg.Header.Get("Nats-Msg-Id"), fmt.Sprintf("%s.%s.%d", r.Batch, r.ID, r.Revision); got != want {
		b.t.Errorf("Nats-Msg-Id is %q, want %q", got, want)
	}
	return r
}

// labelOf sums up a result, as in "ok model" or "degraded template breaker_open provisional".
func labelOf(r *jobs.Result) string {
	label := fmt.Sprint(r.Status, " ", r.Tier)
	if r.Reason != "" {
		label += " " + string(r.Reason)
	}
	if r.Provisional {
		label += " provisional"
	}
	return label
}

// expectLabel checks a result's label, and what goes with each status.
func expectLabel(t testing.TB, r *jobs.Result, want string) {
	t.Helper()
	if labelOf(r) != want || (r.Analysis == nil) != (r.Status == jobs.StatusFailed) || (r.Message == "") != (r.Status == jobs.StatusOK) {
		t.Fatalf("got %q, want %q: %+v", labelOf(r), want, *r)
	}
}

func expectAll(t testing.TB, results map[string]*jobs.Result, want string) {
	t.Helper()
	for _, r := range results {
		expectLabel(t, r, want)
	}
}
