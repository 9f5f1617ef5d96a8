package fleet

import (
	"context"
	"hash/maphash"
	"sync"
	"time"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/leader"
)

// Progress is how far a batch is. It counts jobs, so rows with the same text count once.
type Progress struct {
	batch.Info
	// Done counts the jobs that have a result.
	Done int `json:"done"`
	// Degraded is the part of Done that a fallback answered.
	Degraded int `json:"degraded"`
	// Provisional is the part of Degraded that a model will answer again.
	Provisional int `json:"provisional"`
	// Failed is the part of Done that nothing answered.
	Failed int `json:"failed"`
	// Counting is set while this worker is still reading the batch's results for the first time.
	Counting bool `json:"counting,omitempty"`
	// Error says why the counts could not be brought up to date.
	Error string `json:"error,omitempty"`
}

// standing is where one job is.
type standing uint8

const (
	waiting standing = iota
	answered
	degraded
	provisional
	failed
	standings
)

func standingOf(r *jobs.Result) standing {
	switch {
	case r.Status == jobs.StatusOK:
		return answered
	case r.Status == jobs.StatusFailed:
		return failed
	case r.Provisional:
		return provisional
	default:
		return degraded
	}
}

// tally counts one submission of a batch, reading each of its results once.
type tally struct {
	info batch.Info // without a time of submission if the batch has no manifest
	used time.Time  // guarded by the tracker's mutex

	// For the one update that runs at a time. Ids are kept as hashes, a fifth of their size.
	jobs map[uint64]standing
	seed maphash.Seed
	seq  uint64 // results up to here are counted

	mu       sync.Mutex
	updating chan struct{} // closed when the running update ends; nil if none runs
	counts   [standings]int
	caughtUp bool
	err      error
}

func (t *tally) listed() bool { return !t.info.Submitted.IsZero() }

// update counts what has been stored since the last update, up to sequence end.
func (t *tally) update(ctx context.Context, client *jobs.Client, end uint64) error {
	if t.jobs == nil {
		if err := t.loadJobs(ctx, client); err != nil {
			return err
		}
	}
	if end <= t.seq {
		return nil
	}
	// Most batches are finished, and this look is far cheaper than a consumer.
	next, err := leader.Next(ctx, client.JetStream().Conn(), jobs.ResultStream, jobs.ResultSubject(t.info.Name, "*"), t.seq+1)
	if err != nil {
		return err
	} else if next == nil {
		t.seq = end
		return nil
	}
	for s, err := range client.StoredAfter(ctx, t.info.Name, next.Sequence-1) {
		if err != nil {
			return err
		}
		if t.count(s); s.Seq >= end {
			break // a busy batch has no end; the rest is for the next update
		}
	}
	return nil
}

func (t *tally) loadJobs(ctx context.Context, client *jobs.Client) (err error) {
	all, seed := map[uint64]standing{}, maphash.MakeSeed()
	if t.listed() {
		t.seq, err = batch.New(client).JobIDs(ctx, &t.info, func(id string) { all[maphash.String(seed, id)] = waiting })
	}
	if err == nil {
		t.jobs, t.seed = all, seed
	}
	return err
}

func (t *tally) count(s *jobs.Stored) {
	t.seq = s.Seq
	key, now := maphash.String(t.seed, s.ID), standingOf(&s.Result)
	before, known := t.jobs[key]
	if !known && t.listed() {
		return // a row that an edit has taken out of the file
	}
	t.jobs[key] = now
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[before]--
	t.counts[now]++
}

func (t *tally) progress() Progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.counts
	p := Progress{
		Info: t.info, Done: c[answered] + c[degraded] + c[provisional] + c[failed],
		Degraded: c[degraded] + c[provisional], Provisional: c[provisional], Failed: c[failed], Counting: !t.caughtUp,
	}
	if !t.listed() {
		p.Jobs = p.Done
	}
	if t.err != nil {
		p.Error = t.err.Error()
	}
	return p
}
