package pool

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/bytedance/sonic"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/sleep"
)

// retryEvery paces every wait for the broker. A job waits in place, keeping its
// lease, because handing it back would throw away a paid answer.
const retryEvery = 200 * time.Millisecond

// lookUp returns the job's current result, or nil. It fails only if ctx ends,
// or for an ask that has no time to insist.
func (p *Pool) lookUp(ctx context.Context, t *task) (*jobs.Stored, error) {
	if !t.named && t.deliveries <= 1 {
		return nil, nil // the id is new
	}
	if t.lane == Ask {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, min(time.Until(t.answerBy)/2, time.Second))
		defer cancel()
	}
	for logged := false; ; logged = true {
		prev, err := p.client.Lookup(ctx, t.job.Batch, t.job.ID)
		if err == nil && !t.early(prev) || !sleep.For(ctx, retryEvery) {
			return prev, err
		}
		if err != nil && !logged {
			p.Log.Debug().Err(err).Msg("cannot read a stored result; trying again")
		}
	}
}

// early reports whether an upgrade has overtaken the answer that it replaces.
// That is worth a short wait, since it holds a pipeline's paid steps.
func (t *task) early(prev *jobs.Stored) bool {
	const patience = 5 * time.Second
	return t.lane == Upgrade && t.route.pipeline && (prev == nil || prev.Revision < t.replaces) && time.Since(t.start) < patience
}

// store makes result the revision after prev and returns the job's answer,
// which is another worker's if that was stored first. It reports false if a
// stopping pool had to give up; an ask gets its answer unstored instead.
func (p *Pool) store(ctx context.Context, t *task, result *jobs.Result, prev *jobs.Stored) (*jobs.Stored, bool) {
	if t.lane != Ask {
		ctx = context.WithoutCancel(ctx)
	}
	s := &jobs.Stored{Result: *result, Input: t.input, Source: t.source}
	var refused bool
	var stopping time.Time
	for {
		if t.bad != nil && prev != nil {
			return p.storeAside(ctx, t, result)
		}
		err := p.put(ctx, t, s, prev)
		switch {
		case err == nil:
			return s, true
		case errors.Is(err, nats.ErrMaxPayload) && (s.Analysis != nil || s.Job != nil):
			// No retry would fit, and the job would hold its slot for ever.
			s.Result = *t.failure(jobs.ReasonTooLong, "its result is larger than the NATS server's max_payload", 0)
			s.Job, s.Attempts, s.Usage = nil, result.Attempts, result.Usage
			continue
		case errors.Is(err, jobs.ErrConflict):
			current, err := p.client.Lookup(ctx, s.Batch, s.ID)
			if err != nil {
				break
			}
			if answer := t.yieldTo(current, s); answer != nil {
				return answer, true
			}
			prev = current
			continue
		case errors.Is(err, jobs.ErrFull) && t.lane == Ask:
			return t.unstored(&s.Result), true
		case errors.Is(err, jobs.ErrFull) && !refused:
			if refused = true; p.stuck.Add(1) == 1 {
				p.logFull(err)
			}
			defer p.stuck.Add(-1)
		}
		if p.intake.Err() != nil && stopping.IsZero() {
			stopping = time.Now()
		}
		if !sleep.For(ctx, retryEvery) {
			return t.unstored(&s.Result), true
		}
		if !stopping.IsZero() && time.Since(stopping) > grace/4 && t.lane != Ask {
			p.Log.Error().Err(err).Str("batch", s.Batch).Str("id", s.ID).Msg("stopping with a result unstored; its job will run again")
			return nil, false
		}
	}
}

// storeAside keeps a refusal under a generated id, since it replaces nothing.
// The reply has the job's own id, by which its sender knows it.
func (p *Pool) storeAside(ctx context.Context, t *task, refusal *jobs.Result) (*jobs.Stored, bool) {
	reply := t.unstored(refusal)
	if refusal.ID == t.source {
		return reply, true
	}
	refusal.ID = t.source
	_, ok := p.store(ctx, t, refusal, nil)
	return reply, ok
}

// put writes s after prev. The upgrade of a provisional answer is queued
// first, so no crash can leave a promise that nothing keeps.
func (p *Pool) put(ctx context.Context, t *task, s, prev *jobs.Stored) error {
	var after uint64
	if s.Revision = 1; prev != nil {
		s.Revision, after = prev.Revision+1, prev.Seq
	}
	if s.Provisional {
		if err := p.queueUpgrade(ctx, t, s.Revision); errors.Is(err, jobs.ErrFull) {
			p.Log.Error().Err(err).Msg("the upgrade queue is full, so a template answer is final; raise the limit of " + jobs.UpgradeStream)
			t.unpromise(&s.Result)
		} else if err != nil {
			return err
		}
	}
	return p.client.Put(ctx, s, after)
}

// yieldTo decides a lost race. It returns the answer to send, or nil if mine
// should be stored all the same: over current, or beside it if it is a refusal.
func (t *task) yieldTo(current, mine *jobs.Stored) *jobs.Stored {
	if current == nil {
		return nil // the revision that was read has expired
	}
	if t.bad == nil && current.Reason == jobs.ReasonBadJob || t.bad != nil && current.Source != t.source {
		return nil
	}
	if current.Reason == jobs.ReasonCancelled && mine.Status == jobs.StatusOK && current.Input == t.input {
		return nil // a call that was in flight keeps its answer
	}
	if current.Input != t.input {
		return t.unstored(t.failure(jobs.ReasonIDConflict, "", 0))
	}
	unsettled := current.Provisional || current.RetryAfterS > 0
	if unsettled && !mine.Provisional && mine.Analysis != nil || !t.job.AllowsFallback() && current.Status == jobs.StatusDegraded {
		return nil
	}
	return current
}

func (p *Pool) queueUpgrade(ctx context.Context, t *task, revision int) error {
	job := t.job
	job.Redo, job.Force = false, false
	body, err := sonic.Marshal(&job)
	if err != nil {
		return err
	}
	msg := &nats.Msg{Subject: jobs.UpgradePrefix + t.route.alias, Data: body, Header: nats.Header{
		jetstream.MsgIDHeader: {t.source + "." + strconv.Itoa(revision)},
		revisionHeader:        {strconv.Itoa(revision)},
		sourceHeader:          {t.source},
	}}
	carryTrace(ctx, msg.Header)
	return p.client.Publish(ctx, msg)
}
