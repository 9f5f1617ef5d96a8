package batch

import (
	"cmp"
	"context"
	"fmt"

	"example.com/reqfuse/pkg/jobs"
)

// Options adjust a run.
type Options struct {
	// RedoAll pays again for the rows that a model has already answered.
	RedoAll bool
	// WaitFinal has Wait go on until no answer is provisional.
	WaitFinal bool
}

// Run is one submission of a batch. It is for one goroutine.
type Run struct {
	// Batch is the name.
	Batch string
	// Jobs counts the batch's distinct texts, and Sent those that this run queues.
	Jobs, Sent int
	// Reused counts the model answers that are kept, by the provider's name for the model.
	Reused map[string]int
	// Replaced is the unrelated input that had this name before, or nil.
	Replaced *Info

	*contents
	batches *Batches
	opt     Options
	after   uint64 // the end of the result stream before any result was read
	// cancellation is the revision of the batch's last cancellation before this
	// run, or 0. cancelled is set once a later one is seen.
	cancellation uint64
	cancelled    bool
	queued       bool
	progress     Progress
}

// Submit is Plan and then Enqueue: when it returns, every job is queued.
func (b *Batches) Submit(ctx context.Context, m *Manifest, opt Options) (*Run, error) {
	r, err := b.Plan(ctx, m, opt)
	if err != nil {
		return nil, err
	}
	return r, r.Enqueue(ctx, nil)
}

// Retry is PlanRetry and then Enqueue.
func (b *Batches) Retry(ctx context.Context, name string, degradedToo bool) (*Run, error) {
	r, err := b.PlanRetry(ctx, name, degradedToo, Options{})
	if err != nil {
		return nil, err
	}
	return r, r.Enqueue(ctx, nil)
}

// Plan stores the manifest, and picks the rows that no model has answered yet.
// Nothing is queued until Enqueue or Wait.
func (b *Batches) Plan(ctx context.Context, m *Manifest, opt Options) (*Run, error) {
	m.Model = cmp.Or(m.Model, jobs.Default)
	if m.Batch != "" && !jobs.ValidID(m.Batch) {
		return nil, fmt.Errorf("%.140q is not a batch name: use 1 to 128 letters, digits, _ or -", m.Batch)
	}
	if err := b.client.CheckModel(ctx, m.Model); err != nil {
		return nil, err
	}
	r, err := b.newRun(ctx, opt)
	if err != nil {
		return nil, err
	}
	r.contents = contentsOf(m)
	if err := r.register(ctx, m); err != nil {
		return nil, err
	}
	if err := b.lookUp(ctx, r.contents); err != nil {
		return nil, err
	}
	r.pick(ctx, func(s *jobs.Stored) bool { return s.Status != jobs.StatusOK })
	return r, nil
}

// PlanRetry picks the rows of a stored batch that failed or have no result, and
// with degradedToo those that a fallback answered.
func (b *Batches) PlanRetry(ctx context.Context, name string, degradedToo bool, opt Options) (*Run, error) {
	r, err := b.newRun(ctx, opt)
	if err != nil {
		return nil, err
	}
	if r.contents, err = b.read(ctx, name); err != nil {
		return nil, err
	}
	r.pick(ctx, func(s *jobs.Stored) bool {
		// A private server forgets its upgrades, so waiting for one is not enough.
		return s.Status == jobs.StatusFailed || degradedToo && s.Status == jobs.StatusDegraded || opt.WaitFinal && s.Provisional
	})
	return r, nil
}

func (b *Batches) newRun(ctx context.Context, opt Options) (*Run, error) {
	results, err := b.client.ResultInfo(ctx)
	if err != nil {
		return nil, err
	}
	return &Run{batches: b, opt: opt, after: results.State.LastSeq, Reused: map[string]int{}}, nil
}

// register names the batch and stores its manifest.
func (r *Run) register(ctx context.Context, m *Manifest) (err error) {
	named := m.Batch != ""
	if !named {
		if m.Batch, err = r.batches.chooseName(ctx, m, idsOf(r.items)); err != nil {
			return err
		}
	}
	r.name = m.Batch
	old, err := r.batches.Info(ctx, m.Batch)
	if err != nil {
		return err
	}
	if old != nil && old.stale <= r.after { // else the stream was made anew
		r.stale = old.stale
	}
	if old != nil && named {
		// A manifest that cannot be read is replaced like an unrelated one.
		if same, _ := r.batches.continues(ctx, m, old); !same {
			r.Replaced = old
		}
	}
	if r.opt.RedoAll {
		r.stale = r.after
	}
	return r.batches.save(ctx, m, idsOf(r.items), &Info{Model: m.Model, Source: m.Backlog.Name, Jobs: len(r.items), origin: originOf(m), stale: r.stale})
}

// pick marks the jobs to send: those with no result, a stale one, or one to do again.
func (r *Run) pick(ctx context.Context, again func(*jobs.Stored) bool) {
	r.Batch, r.Jobs = r.name, len(r.items)
	r.cancellation, _ = r.batches.cancellation(ctx, r.name)
	for _, it := range r.items {
		s := it.result
		stale := s != nil && s.Seq <= r.stale
		switch {
		case it.model != "" && (s == nil || stale || again(s)):
			// A job from before a cancellation may yet store its result ahead of this one.
			it.job.Batch, it.job.Force, it.job.Redo = r.name, stale, s != nil || r.cancellation > 0
			if it.due = true; stale {
				it.job.Seen = s.Revision
			}
			r.Sent++
		case s.Status == jobs.StatusOK:
			r.Reused[cmp.Or(s.ProviderModel, s.Model)]++
		}
	}
	r.progress.Total = r.Sent
}

// cancellation returns the revision of a batch's cancellation, or 0 with the reason.
func (b *Batches) cancellation(ctx context.Context, name string) (uint64, error) {
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	control, err := b.client.JetStream().KeyValue(ctx, jobs.ControlBucket)
	if err != nil {
		return 0, err
	}
	entry, err := control.Get(ctx, jobs.CancelPrefix+name)
	if err != nil {
		return 0, err
	}
	return entry.Revision(), nil
}
