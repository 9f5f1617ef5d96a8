package pool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"example.com/reqfuse/pkg/jobs"
)

const cancelSubject = "$KV." + jobs.ControlBucket + "." + jobs.CancelPrefix

// watchCancellations returns once the stored cancellations are known. After
// that it hears each as it is written, and polls for any that it missed.
func (p *Pool) watchCancellations(ctx context.Context) error {
	apply := func(subject string, value []byte) (batch string, mark jobs.Cancellation) {
		batch = strings.TrimPrefix(subject, cancelSubject)
		if json.Unmarshal(value, &mark) == nil {
			p.active.cancel(batch, mark)
		}
		return batch, mark
	}
	sub, err := p.broker.Conn.Subscribe(cancelSubject+"*", func(msg *nats.Msg) { apply(msg.Subject, msg.Data) })
	if err != nil {
		return err
	}
	context.AfterFunc(p.intake, func() { _ = sub.Unsubscribe() })
	var stream jetstream.Stream
	err = p.broker.Persist(ctx, func(ctx context.Context) (err error) {
		js := p.client.JetStream()
		if p.control, err = js.KeyValue(ctx, jobs.ControlBucket); err == nil {
			stream, err = js.Stream(ctx, "KV_"+jobs.ControlBucket)
		}
		return err
	})
	if err != nil {
		return err
	}
	var last, reconnects uint64
	poll := func(ctx context.Context) error {
		if n := p.broker.Conn.Stats().Reconnects; n != reconnects {
			last, reconnects = 0, n // the server may have come back empty
		}
		for {
			msg, err := stream.GetMsg(ctx, last+1, jetstream.WithGetMsgSubject(cancelSubject+"*"))
			if errors.Is(err, jetstream.ErrMsgNotFound) {
				return nil
			} else if err != nil {
				return err
			}
			last = msg.Sequence
			batch, mark := apply(msg.Subject, msg.Data)
			p.running.Go(func() { p.sweep(batch, mark, msg.Sequence) })
		}
	}
	if err := p.broker.Persist(ctx, poll); err != nil {
		return err
	}
	p.running.Go(func() { p.every("read cancellations", nil, poll) })
	return nil
}

// sweep ends a cancelled batch's jobs where they lie, since their queue may be
// paused or long. It only saves time: a job that it misses ends when it is
// delivered. One worker sweeps each queue for each cancellation.
func (p *Pool) sweep(batch string, mark jobs.Cancellation, revision uint64) {
	for _, r := range p.routes {
		if _, err := p.control.Create(p.intake, fmt.Sprintf("swept.%d.%s", revision, r.alias), nil); err != nil {
			continue
		}
		err := errors.Join(
			p.sweepQueue(r, Queued, jobs.JobStream, batch, mark),
			p.sweepQueue(r, Upgrade, jobs.UpgradeStream, batch, mark))
		if err != nil && p.intake.Err() == nil {
			p.Log.Warn().Err(err).Str("batch", batch).Msg("some cancelled jobs will end only when their turn comes")
		}
	}
}

func (p *Pool) sweepQueue(r *route, lane Lane, name, batch string, mark jobs.Cancellation) error {
	const sweepers = 32 // deletions share the server's API queue
	ctx := p.intake
	stream, err := p.client.JetStream().Stream(ctx, name)
	if err != nil {
		return err
	}
	consumer, err := stream.Consumer(ctx, r.alias)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(sweepers)
	// Delivered jobs are left to their holders, who may have a call in flight.
	// In an outage they may have no holder, and would get none until it ends.
	info := consumer.CachedInfo()
	seq := info.Delivered.Stream
	if r.out() {
		seq = info.AckFloor.Stream
	}
	for {
		msg, getErr := stream.GetMsg(ctx, seq+1, jetstream.WithGetMsgSubject(info.Config.FilterSubject))
		if getErr != nil {
			if !errors.Is(getErr, jetstream.ErrMsgNotFound) {
				err = getErr
			}
			break
		}
		seq = msg.Sequence
		t := p.queuedTask(r, lane, &jobs.Message{Body: msg.Data, Header: msg.Header, Seq: msg.Sequence, Time: msg.Time})
		if !t.cancelledBy(mark) {
			break
		} else if t.job.Batch != batch {
			continue
		}
		group.Go(func() error {
			if p.handle(ctx, t) == done {
				_ = stream.DeleteMsg(ctx, msg.Sequence) // it may have been delivered and acknowledged meanwhile
			}
			return nil
		})
	}
	return errors.Join(err, group.Wait())
}
