package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/nats-io/nuid"

	"example.com/reqfuse/pkg/sleep"
)

const (
	// A window is the publishes that await confirmation. It stays far below
	// the server's ingest queue, which drops what it cannot hold, and fits one commit.
	windowJobs  = commitMost
	windowBytes = 8 << 20
	// patience is how long SubmitAll tries while the server gives no answer.
	patience = 30 * time.Second
)

// SubmitOptions adjusts SubmitAll.
type SubmitOptions struct {
	// Key names the i-th job for deduplication: the server drops a job whose
	// key it saw in the last two minutes. Without it only SubmitAll's own
	// retries are deduplicated.
	Key func(i int) string
	// Progress is told how many jobs are stored, and whether the queue is full.
	Progress func(stored int, full bool)
}

// SubmitAll queues many jobs at full speed. When the queue is full it waits
// for room, and it rides out a restart of the server. Every job is checked
// before the first is sent.
func (c *Client) SubmitAll(ctx context.Context, model string, all []Job, opt SubmitOptions) error {
	for i := range all {
		if err := all[i].Validate(); err != nil {
			return fmt.Errorf("job %d: %w", i+1, err)
		}
	}
	queue, err := c.queueFor(ctx, model)
	if err != nil {
		return err
	}
	var full bool
	var window []*nats.Msg
	lastAnswer := time.Now()
	for next, stored := 0, 0; stored < len(all); {
		for size := bytesOf(window); next < len(all) && len(window) < windowJobs && size < windowBytes; next++ {
			msg, err := message(JobPrefix, model, &all[next])
			if err != nil {
				return err
			}
			key := nuid.Next()
			if opt.Key != nil {
				key = opt.Key(next)
			}
			msg.Header = nats.Header{jetstream.MsgIDHeader: {key}}
			window, size = append(window, msg), size+len(msg.Data)
		}
		refused, err := c.publishAll(ctx, window, commits(queue) && !full)
		full = errors.Is(err, ErrFull)
		if full || len(refused) < len(window) {
			lastAnswer = time.Now()
		}
		stored, window = stored+len(window)-len(refused), refused
		if opt.Progress != nil {
			opt.Progress(stored, full)
		}
		if err == nil {
			continue
		}
		if time.Since(lastAnswer) > patience {
			return fmt.Errorf("queued %d of %d jobs: %w", stored, len(all), err)
		}
		if !sleep.For(ctx, 100*time.Millisecond) {
			return context.Cause(ctx)
		}
	}
	return nil
}

func bytesOf(msgs []*nats.Msg) (n int) {
	for _, msg := range msgs {
		n += len(msg.Data)
	}
	return n
}

// publishAll returns the messages that were not confirmed, and the first reason.
func (c *Client) publishAll(ctx context.Context, msgs []*nats.Msg, grouped bool) (refused []*nats.Msg, first error) {
	publish := c.publishEach
	if grouped {
		publish = c.publishGroup
	}
	for i, answer := range publish(ctx, msgs) {
		if answer.err != nil {
			refused, first = append(refused, msgs[i]), cmp.Or(first, answer.err)
		}
	}
	return refused, first
}
