package main

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"example.com/reqfuse/pkg/jobs"
)

// finishedBatch gives a newly started worker on a broker that holds a batch of
// n rows with all its results. The batch is really submitted, but its results
// are copies of one real result, which takes a fraction of the time.
func (t *trial) finishedBatch(n int) (*fleet, error) {
	f, err := t.serve(ours(syncDefault), fast)
	if err != nil {
		return nil, err
	}
	broker := f.broker()
	answer, err := broker.client.Ask(t.ctx, jobs.Default, jobs.Job{Text: text(0)})
	if err != nil {
		return nil, err
	}
	f.halt()
	file, err := t.save(csvInput, n)
	if err != nil {
		return nil, err
	}
	if _, _, err := t.submit("--server", broker.url, "--batch", batch, "--detach", file); err != nil {
		return nil, err
	}
	queue, err := broker.client.JetStream().Stream(t.ctx, jobs.JobStream)
	if err != nil {
		return nil, err
	}
	if err := queue.Purge(t.ctx); err != nil {
		return nil, err
	}
	err = inParallel(n, fast.concurrency, func(i int) error {
		stored := jobs.Stored{Result: *answer}
		stored.Batch, stored.ID, stored.Revision = batch, id(i), 1
		return broker.client.Put(t.ctx, &stored, 0)
	})
	if err != nil {
		return nil, err
	}
	if err := f.launch(); err != nil {
		return nil, err
	}
	return f, f.ready()
}

// inParallel calls do for 0 to n-1, from so many goroutines.
func inParallel(n, goroutines int, do func(i int) error) error {
	var group errgroup.Group
	var next atomic.Int64
	for range goroutines {
		group.Go(func() error {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				if err := do(i - 1); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
