package fleet

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"time"

	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/pkg/jobs"
)

const (
	// forgetAfter is how long a tally that nobody asks for keeps its memory.
	forgetAfter = 10 * time.Minute
	// updateTime bounds one update. The next goes on where it stopped.
	updateTime = 2 * time.Minute
	// updaters is how many batches are read at once.
	updaters = 4
)

// Tracker knows how far batches are. It works only when asked, and then reads
// only the results that it has not seen.
type Tracker struct {
	life    context.Context
	client  *jobs.Client
	batches *batch.Batches
	turns   chan struct{}
	running sync.WaitGroup

	mu      sync.Mutex
	tallies map[string]*tally
	sweeper *time.Timer
	created time.Time // of the result stream that the tallies count

	listMu    sync.Mutex
	list      []batch.Info
	listState [2]uint64 // the first and last sequence of the manifests' stream when list was read
}

// NewTracker does not contact the server. Its work ends with life.
func NewTracker(life context.Context, client *jobs.Client) *Tracker {
	return &Tracker{life: life, client: client, batches: batch.New(client), turns: make(chan struct{}, updaters), tallies: map[string]*tally{}}
}

// Wait returns when the work that life's end has cut short is over.
func (k *Tracker) Wait() { k.running.Wait() }

// List returns the newest batches that came from a file, and the number of all
// of them. It waits at most patience for their counts.
func (k *Tracker) List(ctx context.Context, limit int, patience time.Duration) (newest []Progress, total int, err error) {
	all, err := k.manifests(ctx)
	if err != nil {
		return nil, 0, err
	}
	newest, err = k.count(ctx, all[:min(limit, len(all))], patience)
	return newest, len(all), err
}

// One is List for any batch. One that came from no file has only the jobs that have a result.
func (k *Tracker) One(ctx context.Context, name string, patience time.Duration) (Progress, error) {
	info, err := k.batches.Info(ctx, name)
	if err != nil {
		return Progress{}, err
	} else if info == nil {
		info = &batch.Info{Name: name}
	}
	one, err := k.count(ctx, []batch.Info{*info}, patience)
	if err != nil {
		return Progress{}, err
	}
	if p := one[0]; p.Submitted.IsZero() && p.Done == 0 && !p.Counting {
		k.mu.Lock()
		defer k.mu.Unlock()
		delete(k.tallies, name)
		return p, fmt.Errorf("%w: %s", batch.ErrNotFound, name)
	}
	return one[0], nil
}

// manifests reads the list again only when one has been stored or has expired.
func (k *Tracker) manifests(ctx context.Context) ([]batch.Info, error) {
	k.listMu.Lock()
	defer k.listMu.Unlock()
	stream, err := k.client.JetStream().Stream(ctx, "OBJ_"+broker.BatchBucket)
	if err != nil {
		return nil, err
	}
	state := stream.CachedInfo().State
	if now := [2]uint64{state.FirstSeq, state.LastSeq}; now != k.listState {
		list, err := k.batches.List(ctx)
		if err != nil {
			return nil, err
		}
		k.list, k.listState = list, now
	}
	return k.list, nil
}

func (k *Tracker) count(ctx context.Context, infos []batch.Info, patience time.Duration) ([]Progress, error) {
	results, err := k.client.ResultInfo(ctx)
	if err != nil {
		return nil, err
	}
	tallies := k.talliesOf(infos, results.Created)
	updates := make([]<-chan struct{}, len(tallies))
	for i, t := range tallies {
		updates[i] = k.update(t, results.State.LastSeq)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	all := make([]Progress, len(tallies))
	for i, t := range tallies {
		select {
		case <-updates[i]:
		case <-ctx.Done():
		}
		all[i] = t.progress()
	}
	return all, nil
}

// talliesOf starts afresh for a batch that was submitted again, and for all if the result stream is new.
func (k *Tracker) talliesOf(infos []batch.Info, created time.Time) []*tally {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !created.Equal(k.created) {
		clear(k.tallies)
		k.created = created
	}
	tallies := make([]*tally, len(infos))
	for i, info := range infos {
		t := k.tallies[info.Name]
		if t == nil || !t.info.Submitted.Equal(info.Submitted) {
			t = &tally{info: info}
			k.tallies[info.Name] = t
		}
		tallies[i], t.used = t, time.Now()
	}
	if k.sweeper == nil {
		k.sweeper = time.AfterFunc(forgetAfter, k.sweep)
	}
	return tallies
}

func (k *Tracker) sweep() {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.tallies, func(_ string, t *tally) bool { return time.Since(t.used) >= forgetAfter })
	if k.sweeper = nil; len(k.tallies) > 0 {
		k.sweeper = time.AfterFunc(forgetAfter, k.sweep)
	}
}

// update starts an update unless one runs. It outlives its request, so a large
// batch is counted once however often the page asks.
func (k *Tracker) update(t *tally, end uint64) (done <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.updating != nil {
		return t.updating
	}
	t.updating = make(chan struct{})
	k.running.Go(func() {
		k.turns <- struct{}{}
		ctx, cancel := context.WithTimeout(k.life, updateTime)
		defer cancel()
		err := t.update(ctx, k.client, end)
		<-k.turns
		t.mu.Lock()
		defer t.mu.Unlock()
		close(t.updating)
		t.updating, t.err, t.caughtUp = nil, err, t.caughtUp || err == nil
	})
	return t.updating
}
