package fleet

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/backlog"
	"example.com/reqfuse/internal/batch"
	"example.com/reqfuse/internal/broker"
	"example.com/reqfuse/internal/config"
	"example.com/reqfuse/internal/metrics"
	"example.com/reqfuse/pkg/jobs"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMergeAllowsForClocksAndSilence(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 1, 0, time.UTC)
	// Each worker answered one job three periods ago, by a clock that is off by skew.
	from := func(id string, skew, silence time.Duration) *report {
		then := now.Add(skew - 3*metrics.Step)
		slot := metrics.Slot{Number: metrics.SlotAt(then), Cost: 1}
		slot.Tiers[0] = 1
		return &report{
			Worker: Worker{ID: id, State: Serving, Started: then}, Sent: now.Add(skew - silence), heard: now.Add(-silence),
			Recent: metrics.Recent{Slots: []metrics.Slot{slot, {Number: slot.Number - metrics.Slots, Cost: 9}}, Notes: []metrics.Note{{Time: then}}},
		}
	}
	var v View
	v.merge(now, []*report{from("c", 0, 5*time.Second), from("a", time.Hour, 0), from("b", -time.Minute, 0)})
	if got := v.Periods[len(v.Periods)-3].Tiers[jobs.TierModel]; got != 3 || v.Total.Cost != 3 {
		t.Errorf("the period has %d results, and the total is %+v", got, v.Total)
	}
	for i, want := range []WorkerState{Serving, Serving, Gone} {
		if w := v.Workers[i]; w.State != want || !v.Notes[i].Time.Equal(now.Add(-3*metrics.Step)) {
			t.Errorf("worker %s is %s, with a note at %v", w.ID, w.State, v.Notes[i].Time)
		}
	}
}

// rig is a server with no worker, on which a test stores results itself.
type rig struct {
	*Tracker
	t testing.TB
}

func newRig(t testing.TB) rig {
	cfg := config.Default()
	cfg.NATS.Data = t.TempDir()
	b, err := broker.OpenPrivate(t.Context(), cfg, zerolog.Nop())
	must(t, err)
	t.Cleanup(b.Close)
	_, err = b.EnsureQueue(t.Context(), jobs.Default, nil, time.Minute)
	must(t, err)
	k := NewTracker(t.Context(), b.Client)
	t.Cleanup(k.Wait)
	return rig{k, t}
}

// plan stores the manifest of a batch of n rows, and returns the ids of its jobs.
func (r rig) plan(name string, n int, opt batch.Options) []string {
	rows := &backlog.Backlog{Name: name}
	for i := range n {
		rows.Rows = append(rows.Rows, backlog.Row{Text: fmt.Sprint("Export report ", i)})
	}
	ctx := r.t.Context()
	_, err := r.batches.Plan(ctx, &batch.Manifest{Batch: name, Backlog: rows}, opt)
	must(r.t, err)
	info, err := r.batches.Info(ctx, name)
	must(r.t, err)
	var ids []string
	_, err = r.batches.JobIDs(ctx, info, func(id string) { ids = append(ids, id) })
	must(r.t, err)
	return ids
}

func (r rig) store(name, id string, status jobs.Status, provisional bool) {
	s := &jobs.Stored{Result: jobs.Result{Batch: name, ID: id, Status: status, Provisional: provisional}}
	must(r.t, s.Encode())
	_, err := r.client.JetStream().Publish(context.Background(), jobs.ResultSubject(name, id), s.Body)
	must(r.t, err)
}

// expect checks the newest batch's jobs, done, degraded, provisional and failed.
func (r rig) expect(want ...int) {
	r.t.Helper()
	list, _, err := r.List(r.t.Context(), 1, time.Minute)
	must(r.t, err)
	p := list[0]
	if got := []int{p.Jobs, p.Done, p.Degraded, p.Provisional, p.Failed}; fmt.Sprint(got) != fmt.Sprint(want) || p.Counting || p.Error != "" {
		r.t.Fatalf("got %+v, want %v", p, want)
	}
}

func TestTrackerCountsJobsNotRevisions(t *testing.T) {
	r := newRig(t)
	ids := r.plan("b", 3, batch.Options{})
	r.expect(3, 0, 0, 0, 0)
	r.store("b", ids[0], jobs.StatusDegraded, true)
	r.store("b", ids[2], jobs.StatusFailed, false)
	r.store("other", ids[1], jobs.StatusOK, false)
	r.expect(3, 2, 1, 1, 1)
	r.store("b", ids[0], jobs.StatusOK, false)
	r.expect(3, 2, 0, 0, 1)
	r.plan("b", 2, batch.Options{})
	r.expect(2, 1, 0, 0, 0)
	r.plan("b", 2, batch.Options{RedoAll: true})
	r.expect(2, 0, 0, 0, 0)
}

func TestTrackerReadsEachResultOnce(t *testing.T) {
	const n = 200
	r := newRig(t)
	ids := r.plan("b", n+1, batch.Options{})
	for _, id := range ids[:n] {
		r.store("b", id, jobs.StatusOK, false)
	}
	r.expect(n+1, n, 0, 0, 0)
	nc := r.client.JetStream().Conn()
	before := nc.Stats().InMsgs
	r.expect(n+1, n, 0, 0, 0)
	r.store("b", ids[n], jobs.StatusOK, false)
	r.expect(n+1, n+1, 0, 0, 0)
	if got := nc.Stats().InMsgs - before; got > n/10 {
		t.Errorf("two more looks took %d messages from the server", got)
	}
}

// BenchmarkRefresh lists the 20 newest of 1,000 batches beside a million
// results, of which one is new at each look.
func BenchmarkRefresh(b *testing.B) {
	const small, each, large = 999, 500, 500_500
	r := newRig(b)
	for i := range small + 1 {
		name, n := fmt.Sprint("b", i), each
		if i == small {
			n = large
		}
		for j, id := range r.plan(name, n, batch.Options{}) {
			if j%2000 == 1999 || j == n-1 {
				r.store(name, id, jobs.StatusOK, false) // waits, so that the server keeps up
			} else {
				must(b, r.client.JetStream().Conn().Publish(jobs.ResultSubject(name, id), []byte(`{"status":"ok","id":"`+id+`"}`)))
			}
		}
	}
	look := func() {
		list, _, err := r.List(b.Context(), 20, time.Hour)
		if must(b, err); list[0].Done != large || list[19].Done != each {
			b.Fatalf("counted %+v", list)
		}
	}
	start := time.Now()
	look()
	first := time.Since(start)
	for b.Loop() {
		r.store(fmt.Sprint("b", small), "extra", jobs.StatusOK, false)
		look()
	}
	b.ReportMetric(first.Seconds(), "s/first")
}
