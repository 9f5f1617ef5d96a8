package pool

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/sleep"
)

// verdict is what becomes of a queued message.
type verdict int

const (
	done     verdict = iota // its result is stored and sent
	handBack                // this worker is stopping
	tryLater                // its reply could not be sent
)

// handle is a job's whole path, on every lane. ctx ends when the pool stops
// taking jobs, or at an ask's deadline.
func (p *Pool) handle(ctx context.Context, t *task) verdict {
	ctx, span := p.startJob(ctx, t)
	defer span.End()
	wait, leave := p.active.enter(ctx, t)
	defer leave()

	prev, err := p.lookUp(ctx, t)
	if err != nil && t.lane != Ask {
		return handBack
	}
	if answer := t.answerWithoutWork(prev); answer != nil {
		if answer != prev {
			p.record(t, &answer.Result, span)
		}
		return p.reply(t, answer)
	}
	result := p.work(wait, t, prev)
	if result == nil {
		return handBack
	}
	stored, ok := p.store(ctx, t, result, prev)
	if !ok {
		return handBack
	}
	p.record(t, &stored.Result, span)
	return p.reply(t, stored)
}

// answerWithoutWork is the answer that a stored result dictates, or nil.
func (t *task) answerWithoutWork(prev *jobs.Stored) *jobs.Stored {
	switch {
	case prev == nil:
		return nil
	case t.bad != nil && prev.Source == t.source:
		return prev
	case t.bad != nil, prev.Reason == jobs.ReasonBadJob:
		return nil
	case prev.Input != t.input:
		return t.unstored(t.failure(jobs.ReasonIDConflict, "", 0))
	case t.settledBy(prev):
		return prev
	default:
		return nil
	}
}

// work makes the next result. It returns nil if the pool's stopping cut it
// short. ctx also ends, with errCancelled, when the job's batch is cancelled.
func (p *Pool) work(ctx context.Context, t *task, prev *jobs.Stored) (result *jobs.Result) {
	defer func() {
		if cause := recover(); cause != nil {
			// The value is left out, since it may quote the requirement.
			p.Log.Error().Str("batch", t.job.Batch).Str("id", t.job.ID).Str("panic", fmt.Sprintf("%T", cause)).
				Bytes("stack", debug.Stack()).Msg("a job panicked")
			result = t.abandoned(prev, "the analysis of this job failed inside the worker")
		}
	}()
	if t.bad != nil {
		return t.refusal()
	}
	release, poison := p.isolate(ctx, t)
	defer release()
	if poison {
		return t.abandoned(prev, "workers died each time that they ran this job")
	}
	if p.awaitRoom(ctx, t); ctx.Err() == nil || t.lane == Ask {
		result = p.analyse(ctx, t, prev)
	}
	if errors.Is(context.Cause(ctx), errCancelled) {
		if result == nil {
			return t.ended(prev, t.failure(jobs.ReasonCancelled, "", 0))
		}
		t.unpromise(result) // its upgrade would come after the cancellation, and be paid for
	}
	return result
}

// awaitRoom keeps a job from paying for an answer that could not be stored.
func (p *Pool) awaitRoom(ctx context.Context, t *task) {
	if t.lane == Ask {
		t.overloaded = t.overloaded || p.StoreFull()
		return
	}
	for p.StoreFull() {
		if !sleep.For(ctx, retryEvery) {
			return
		}
	}
}

// reply sends a result to the job's reply subject, and to a waiting caller.
func (p *Pool) reply(t *task, s *jobs.Stored) verdict {
	var err error
	if t.job.Reply != "" {
		err = p.client.Reply(t.job.Reply, s)
	}
	if t.inbox != "" && t.inbox != t.job.Reply {
		err = errors.Join(err, p.client.Reply(t.inbox, s))
	}
	if err != nil {
		p.Log.Warn().Err(err).Str("batch", s.Batch).Str("id", s.ID).Msg("cannot send a reply")
		return tryLater
	}
	return done
}
