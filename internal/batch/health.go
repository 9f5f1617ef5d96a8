package batch

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nats.go/micro"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

const (
	// glance bounds a look at the server that a run can do without.
	glance = 2 * time.Second
	// patience is how long nothing may move before that is worth a word.
	patience = 3 * time.Second
)

// Health says what holds a run up. The zero value is nothing.
type Health struct {
	// Lost is set while the connection to the server is down.
	Lost bool
	// Unattended is set when jobs wait and no worker takes them.
	Unattended bool
	// Breaker is that of Model, which is out or has named a wait; else nil.
	Breaker *resilience.Status
	Model   string

	empty bool // the queues hold no job
}

// watch reports on the queues of models until ctx ends.
func (b *Batches) watch(ctx context.Context, models []string, health chan<- Health) {
	tick := time.NewTicker(250 * time.Millisecond)
	defer tick.Stop()
	for attended := time.Now(); ; {
		select {
		case <-tick.C:
		case <-ctx.Done():
			return
		}
		h, err := b.health(ctx, models)
		if !h.Unattended {
			attended = time.Now()
		}
		// A worker is between two pulls now and then.
		h.Unattended = time.Since(attended) > patience/2
		if err == nil {
			offer(ctx, health, h)
		}
	}
}

func (b *Batches) health(ctx context.Context, models []string) (Health, error) {
	js := b.client.JetStream()
	if !js.Conn().IsConnected() {
		return Health{Lost: true}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	h := Health{empty: true}
	for _, model := range models {
		consumer, err := js.Consumer(ctx, jobs.JobStream, model)
		if errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
			return Health{Unattended: true}, nil
		} else if err != nil {
			return Health{}, err
		}
		q := consumer.CachedInfo()
		h.empty = h.empty && q.NumPending == 0 && q.NumAckPending == 0
		if h.Breaker == nil {
			h.Model, h.Breaker = b.trouble(ctx, q)
		}
		// A worker that is busy, or held up by its model, does not pull either.
		excused := q.NumAckPending > 0 || q.Paused || h.Breaker != nil || q.NumPending == 0
		if q.NumWaiting == 0 && (!excused || b.NoWorkers(ctx)) {
			h.Unattended = true
		}
	}
	return h, nil
}

// trouble returns the first of a queue's models that is not being called.
func (b *Batches) trouble(ctx context.Context, q *jetstream.ConsumerInfo) (string, *resilience.Status) {
	models := jobs.StepsOf(q)
	if models == nil {
		models = []string{q.Name}
	}
	for _, model := range models {
		s, err := resilience.ReadStatus(ctx, resilience.NATS{JS: b.client.JetStream()}, model)
		if err == nil && (s.State != resilience.Closed || time.Until(s.HeldUntil) > 0) {
			return model, &s
		}
	}
	return "", nil
}

// NoWorkers reports whether the server is sure that no worker is connected.
func (b *Batches) NoWorkers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, glance/4)
	defer cancel()
	subject, _ := micro.ControlSubject(micro.PingVerb, "reqfuse", "") // fails only for an id without a name
	_, err := b.client.JetStream().Conn().RequestWithContext(ctx, subject, nil)
	return errors.Is(err, nats.ErrNoResponders)
}
