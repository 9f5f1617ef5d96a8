package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/reqfuse/pkg/jobs"
)

// ErrCancelled means that a batch was cancelled while its jobs waited for room in the queue.
var ErrCancelled = errors.New("the batch was cancelled before all of its rows were queued")

// parcel is the jobs for one model, with their keys for deduplication.
type parcel struct {
	jobs []jobs.Job
	keys []string
}

// parcels copies the jobs that are due, so that they can be sent while results come in.
func (r *Run) parcels() map[string]*parcel {
	all := map[string]*parcel{}
	for _, it := range r.items {
		if !it.due {
			continue
		}
		p := all[it.model]
		if p == nil {
			p = new(parcel)
			all[it.model] = p
		}
		p.jobs, p.keys = append(p.jobs, it.job), append(p.keys, r.key(it))
	}
	return all
}

// key is the same for a resumed run, whose job may still be queued, and differs
// wherever that job would not do: it was cancelled, or it allows a substitute.
func (r *Run) key(it *item) string {
	seen := 0
	if it.result != nil {
		seen = it.result.Revision
	}
	key := fmt.Sprintf("%s.%s.%d", r.name, it.job.ID, seen)
	if r.cancellation > 0 {
		key += fmt.Sprint(".c", r.cancellation)
	}
	if !it.job.AllowsFallback() {
		key += ".strict"
	}
	return key
}

// Enqueue queues the run's jobs, and waits for room if the queue is full.
// progress may be nil.
func (r *Run) Enqueue(ctx context.Context, progress func(Progress)) error {
	return r.drive(ctx, progress, false)
}

// send may run beside the run's own goroutine, so it changes nothing in r.
func (r *Run) send(ctx context.Context, parcels map[string]*parcel, progress func(queued int, full bool)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	before := 0
	for _, model := range slices.Sorted(maps.Keys(parcels)) {
		p := parcels[model]
		opt := jobs.SubmitOptions{Progress: func(stored int, full bool) {
			if progress(before+stored, full); full && r.cancelledSince(ctx) {
				stop(ErrCancelled)
			}
		}}
		if p.keys != nil {
			opt.Key = func(i int) string { return p.keys[i] }
		}
		err := r.batches.client.SubmitAll(ctx, model, p.jobs, opt)
		if errors.Is(context.Cause(ctx), ErrCancelled) {
			// The cancellation did not cover the jobs that were queued after it.
			return errors.Join(ErrCancelled, r.batches.client.Cancel(context.WithoutCancel(ctx), r.name))
		} else if err != nil {
			return err
		}
		before += len(p.jobs)
	}
	return nil
}

// cancelledSince reports whether the batch was cancelled after this run began.
func (r *Run) cancelledSince(ctx context.Context) bool {
	revision, _ := r.batches.cancellation(ctx, r.name)
	return revision > r.cancellation
}

// lost returns the jobs that are due though the queue is empty and no result
// has come, as after an operator's purge. They carry no keys, since the server
// remembers the old ones.
func (r *Run) lost(ctx context.Context) map[string]*parcel {
	due := slices.DeleteFunc(slices.Clone(r.items), func(it *item) bool { return !it.due })
	found, err := r.batches.client.LookupAll(ctx, r.name, idsOf(due))
	if err != nil {
		return nil // the next look will try again
	}
	for _, s := range found {
		if s != nil {
			r.accept(ctx, s)
		}
	}
	parcels := r.parcels()
	for _, p := range parcels {
		p.keys = nil
	}
	return parcels
}
