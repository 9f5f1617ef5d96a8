package batch

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"example.com/reqfuse/internal/report"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/sleep"
)

// Progress is how far a run is. It counts the jobs that the run sends, not rows.
type Progress struct {
	// Total is the jobs to send, Queued those that the server has taken, and
	// Done those that have an answer.
	Total, Queued, Done int
	// Degraded, Failed and Provisional are parts of Done.
	Degraded, Failed, Provisional int
	// Full is set while jobs wait for room in the queue.
	Full bool
	Health
}

func (p *Progress) count(s *jobs.Stored, n int) {
	p.Done += n
	switch s.Status {
	case jobs.StatusDegraded:
		p.Degraded += n
	case jobs.StatusFailed:
		p.Failed += n
	}
	if s.Provisional {
		p.Provisional += n
	}
}

// Wait returns the report once every job that the run sent has a new answer.
// Jobs that are not queued yet are queued meanwhile. progress, which may be
// nil, is called ten times a second and at the end, on the caller's goroutine.
// A lost server is waited for. With an error comes the report so far.
func (r *Run) Wait(ctx context.Context, progress func(Progress)) (*report.Report, error) {
	err := r.drive(ctx, progress, true)
	return r.report(), err
}

// feeds are what the goroutines of a run tell it.
type feeds struct {
	results chan *jobs.Stored
	health  chan Health
	queued  chan Progress
	sent    chan error
}

// drive is the only goroutine that touches the run's state.
func (r *Run) drive(ctx context.Context, progress func(Progress), follow bool) error {
	if r.Sent == 0 {
		return nil
	}
	if progress == nil {
		progress = func(Progress) {}
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	f := feeds{make(chan *jobs.Stored, 1024), make(chan Health), make(chan Progress), make(chan error, 1)}
	send := func(parcels map[string]*parcel) {
		r.queued = false
		helpers.Go(func() {
			f.sent <- r.send(ctx, parcels, func(n int, full bool) { offer(ctx, f.queued, Progress{Queued: n, Full: full}) })
		})
	}
	parcels := r.parcels()
	models := slices.Sorted(maps.Keys(parcels))
	if !r.queued {
		send(parcels)
	}
	if follow {
		helpers.Go(func() { r.follow(ctx, f.results) })
	}
	helpers.Go(func() { r.batches.watch(ctx, models, f.health) })

	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	p, moved := &r.progress, time.Now()
	for !r.queued || follow && (p.Done < p.Total || r.opt.WaitFinal && p.Provisional > 0) {
		select {
		case s := <-f.results:
			r.accept(ctx, s)
			moved, p.Unattended = time.Now(), false
		case q := <-f.queued:
			p.Queued, p.Full = max(p.Queued, q.Queued), q.Full
		case err := <-f.sent:
			if err != nil {
				return err
			}
			r.queued, moved = true, time.Now()
		case p.Health = <-f.health:
			still := time.Since(moved) > patience
			p.Unattended = p.Unattended && still
			if p.empty && still && r.queued && p.Done < p.Total {
				send(r.lost(ctx))
			}
		case <-tick.C:
			progress(*p)
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	if p.Lost || p.Breaker != nil {
		// The last answers can come sooner than the next look at what held them up.
		if h, err := r.batches.health(ctx, models); err == nil {
			p.Health, p.Unattended = h, false
		}
	}
	progress(*p)
	return nil
}

func offer[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}

// follow passes on the batch's new results until ctx ends. After an error it
// goes on from the last one, since the stream still has the rest.
func (r *Run) follow(ctx context.Context, results chan<- *jobs.Stored) {
	for after := r.after; ctx.Err() == nil; {
		for s, err := range r.batches.client.FollowAfter(ctx, r.name, after) {
			if err == nil {
				after = s.Seq
				offer(ctx, results, s)
			}
		}
		sleep.For(ctx, 250*time.Millisecond)
	}
}

// accept takes a revision that is newer than the one seen.
func (r *Run) accept(ctx context.Context, s *jobs.Stored) {
	it := r.byID[s.ID]
	if it == nil || it.result != nil && s.Seq <= it.result.Seq {
		return
	}
	switch sent := it.job.Batch != ""; {
	case it.due && r.answers(ctx, it, s):
		it.due = false
		r.progress.count(s, 1)
	case sent && !it.due:
		r.progress.count(it.result, -1)
		r.progress.count(s, 1)
	}
	it.see(s)
}

// answers is false for the result of an earlier submission that this run's job will replace.
func (r *Run) answers(ctx context.Context, it *item, s *jobs.Stored) bool {
	if s.Reason == jobs.ReasonCancelled && r.cancellation > 0 {
		r.cancelled = r.cancelled || r.cancelledSince(ctx)
		return r.cancelled
	}
	return s.Status != jobs.StatusDegraded || it.job.AllowsFallback()
}
