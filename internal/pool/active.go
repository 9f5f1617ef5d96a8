package pool

import (
	"context"
	"errors"
	"sync"

	"example.com/reqfuse/pkg/jobs"
)

var errCancelled = errors.New("the batch was cancelled")

// active is the tasks in progress on this worker, and the cancellations that apply to them.
type active struct {
	mu        sync.Mutex
	turns     map[turn]*presence // the latest arrival for each job
	present   map[*presence]struct{}
	cancelled map[string]jobs.Cancellation
}

// turn has the lane in it so that an ask never waits behind a job that is waiting out an outage.
type turn struct {
	lane      Lane
	batch, id string
}

type presence struct {
	task   *task
	cancel context.CancelCauseFunc
	left   chan struct{} // made by the first arrival that waits on it
}

func (a *active) init() {
	a.turns, a.present, a.cancelled = map[turn]*presence{}, map[*presence]struct{}{}, map[string]jobs.Cancellation{}
}

// enter waits for an earlier delivery of the same job, whose stored result
// then saves a call. Its context is ctx, ended early if the batch is cancelled.
func (a *active) enter(ctx context.Context, t *task) (_ context.Context, leave func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	me, key := &presence{task: t, cancel: cancel}, turn{t.lane, t.job.Batch, t.job.ID}
	var ahead chan struct{}
	a.mu.Lock()
	earlier := a.turns[key]
	if earlier == nil && t.lane == Upgrade {
		earlier = a.turns[turn{Queued, key.batch, key.id}] // a redo may be paying for the same answer
	}
	if earlier != nil {
		if earlier.left == nil {
			earlier.left = make(chan struct{})
		}
		ahead = earlier.left
	}
	a.turns[key], a.present[me] = me, struct{}{}
	me.obey(a.cancelled[t.job.Batch])
	a.mu.Unlock()
	if ahead != nil {
		t.awaitTurn(ctx, ahead)
	}
	return ctx, func() {
		cancel(nil)
		a.mu.Lock()
		defer a.mu.Unlock()
		if delete(a.present, me); me.left != nil {
			close(me.left)
		}
		if a.turns[key] == me {
			delete(a.turns, key)
		}
	}
}

func (t *task) awaitTurn(ctx context.Context, ahead <-chan struct{}) {
	if t.lane != Ask {
		<-ahead // which ends when this would: at a stop or a cancellation, once its call has
		return
	}
	ctx, cancel := context.WithDeadline(ctx, t.answerBy)
	defer cancel()
	select {
	case <-ahead:
	case <-ctx.Done():
	}
}

func (p *presence) obey(mark jobs.Cancellation) {
	if p.task.cancelledBy(mark) {
		p.cancel(errCancelled)
	}
}

func (t *task) cancelledBy(mark jobs.Cancellation) bool {
	before := t.lane == Queued && t.seq <= mark.Jobs || t.lane == Upgrade && t.seq <= mark.Upgrades
	return before && !t.queued.After(mark.At)
}

// cancel applies a batch's cancellation, now and to later arrivals.
func (a *active) cancel(batch string, mark jobs.Cancellation) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if mark.At.Before(a.cancelled[batch].At) {
		return // read late, after a newer one was heard
	}
	a.cancelled[batch] = mark
	for p := range a.present {
		if p.task.job.Batch == batch {
			p.obey(mark)
		}
	}
}
