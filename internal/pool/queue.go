package pool

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/jobs"
)

func (p *Pool) openQueue(ctx context.Context, r *route) error {
	q, err := p.broker.EnsureQueue(ctx, r.alias, r.stepModels(), p.cfg.Lease)
	if err != nil {
		return err
	}
	unlessFull := func(room func() int) func() int {
		return func() int {
			if p.StoreFull() {
				return 0
			}
			return room()
		}
	}
	r.fresh = p.client.NewPuller(q.Jobs, unlessFull(r.room))
	r.upgrades = p.client.NewPuller(q.Upgrades, unlessFull(r.upgradeRoom))
	r.tendNow()
	return nil
}

// serveQueue is the one place where a verdict becomes an ack or a nak.
func (p *Pool) serveQueue(r *route, puller *jobs.Puller, lane Lane) {
	err := puller.Run(p.intake, func(lease *jobs.Lease) {
		p.crew.run(func() {
			// A verdict that cannot be sent has the effect of a nak, a lease later.
			switch p.handle(p.intake, p.queuedTask(r, lane, &lease.Message)) {
			case done:
				_ = lease.Ack()
			case handBack:
				_ = lease.Nak(0)
			case tryLater:
				_ = lease.Nak(time.Second)
			}
		})
	})
	if err != nil {
		p.Log.Error().Err(err).Str("model", r.alias).Msg("cannot take jobs")
	}
}

// tendQueue keeps the pullers informed, and the server's pause in step with the breakers.
func (p *Pool) tendQueue(r *route) {
	js := p.client.JetStream()
	p.every("read the queue of "+r.alias, r.tend, func(ctx context.Context) error {
		fresh, err := js.Consumer(ctx, jobs.JobStream, r.alias)
		var upgrades jetstream.Consumer
		if err == nil {
			upgrades, err = js.Consumer(ctx, jobs.UpgradeStream, r.alias)
		}
		if errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
			if err = p.broker.Provision(ctx); err == nil {
				_, err = p.broker.EnsureQueue(ctx, r.alias, r.stepModels(), p.cfg.Lease)
			}
			return err
		} else if err != nil {
			return err
		}
		r.fresh.Refresh(fresh.CachedInfo())
		r.upgrades.Refresh(upgrades.CachedInfo())
		return p.mirrorPause(ctx, r, fresh.CachedInfo())
	})
}

// mirrorPause writes only when the server disagrees. The last writer wins and a
// late pause can undo a resume, so whoever writes looks again soon.
func (p *Pool) mirrorPause(ctx context.Context, r *route, info *jetstream.ConsumerInfo) (err error) {
	js := p.client.JetStream()
	switch pause := r.pause(); {
	case pause > 0 && !info.Paused:
		// From the server's own time, and bounded, so it ends even if every worker dies.
		_, err = js.PauseConsumer(ctx, jobs.JobStream, r.alias, info.TimeStamp.Add(pause+time.Second))
	case pause == 0 && info.Paused:
		_, err = js.ResumeConsumer(ctx, jobs.JobStream, r.alias)
	default:
		return nil
	}
	time.AfterFunc(100*time.Millisecond, r.tendNow)
	return err
}

// watchStore stops paid calls before the result stream would refuse their answers.
func (p *Pool) watchStore(ctx context.Context) error {
	look := func(ctx context.Context) error {
		info, err := p.client.ResultInfo(ctx)
		if errors.Is(err, jobs.ErrNoFleet) {
			return p.broker.Provision(ctx)
		} else if err != nil {
			return err
		}
		limits, used := info.Config, info.State
		full := limits.Discard == jetstream.DiscardNew &&
			(limits.MaxMsgs > 0 && used.Msgs >= uint64(limits.MaxMsgs) || limits.MaxBytes > 0 && used.Bytes >= uint64(limits.MaxBytes))
		if was := p.full.Swap(full); full && !was {
			p.logFull(nil)
		} else if was && !full {
			p.Log.Info().Msg("the result store has room again")
		}
		return nil
	}
	p.running.Go(func() { p.every("read the result stream", nil, look) })
	return p.broker.Persist(ctx, look)
}
