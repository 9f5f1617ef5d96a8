package jobs_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"example.com/reqfuse/pkg/jobs"
)

func newClient(t *testing.T) *jobs.Client {
	t.Helper()
	nc, stop := startWorker()
	t.Cleanup(stop)
	client, err := jobs.NewClient(nc)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func result(id, message string) *jobs.Stored {
	return &jobs.Stored{Input: "in", Source: "from", Result: jobs.Result{Batch: "b", ID: id, Status: jobs.StatusOK, Message: message}}
}

func TestOneWriterWinsEachRevision(t *testing.T) {
	client := newClient(t)
	var after uint64
	for range 3 {
		var winners atomic.Int32
		var writers sync.WaitGroup
		for range 20 {
			writers.Go(func() {
				if err := client.Put(t.Context(), result("a", ""), after); err == nil {
					winners.Add(1)
				} else if !errors.Is(err, jobs.ErrConflict) {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		stored, err := client.Lookup(t.Context(), "b", "a")
		if err != nil || winners.Load() != 1 || stored.Seq != after+1 || stored.Input != "in" || stored.Source != "from" {
			t.Fatalf("%d winners; stored %+v, %v", winners.Load(), stored, err)
		}
		after = stored.Seq
	}
}

// The results are large enough for the server to cut a batched read short.
func TestLookupAllFindsExactlyWhatIsStored(t *testing.T) {
	client := newClient(t)
	var ids []string
	for i := range 600 {
		if ids = append(ids, strconv.Itoa(i)); i%2 == 0 {
			if err := client.Put(t.Context(), result(ids[i], strings.Repeat("m", 100_000)), 0); err != nil {
				t.Fatal(err)
			}
		}
	}
	found, err := client.LookupAll(t.Context(), "b", ids)
	if err != nil {
		t.Fatal(err)
	}
	for i, stored := range found {
		if (stored != nil) != (i%2 == 0) || stored != nil && stored.ID != ids[i] {
			t.Fatalf("id %d: found is %t", i, stored != nil)
		}
	}
	if all, err := client.Results(t.Context(), "b"); err != nil || len(all) != 300 {
		t.Errorf("Results gave %d, %v", len(all), err)
	}
	if _, err := client.Lookup(t.Context(), "b", "*"); err == nil {
		t.Error("a wildcard id was looked up")
	}
}

func TestUnknownModelIsAnError(t *testing.T) {
	client, job := newClient(t), jobs.Job{Text: "a"}
	_, submitErr := client.Submit(t.Context(), "typo", job)
	_, askErr := client.Ask(t.Context(), "typo", job)
	for _, err := range []error{submitErr, askErr, client.SubmitAll(t.Context(), "typo", []jobs.Job{job}, jobs.SubmitOptions{})} {
		if !errors.Is(err, jobs.ErrUnknownModel) {
			t.Errorf("got %v", err)
		}
	}
}

// Rounds with a repeated id are refused whole, and the others go as one atomic batch.
func TestGroupedWritesEachGetTheirOwnAnswer(t *testing.T) {
	client := newClient(t)
	client.GroupResults()
	if _, err := client.ResultInfo(t.Context()); err != nil {
		t.Fatal(err)
	}
	const ids = 300
	for round, copies := range []int{1, 2} {
		won := make([]atomic.Uint64, ids)
		var writers sync.WaitGroup
		for i := range ids * copies {
			writers.Go(func() {
				s := result(fmt.Sprint(round, "-", i%ids), "")
				if err := client.Put(t.Context(), s, 0); err == nil && won[i%ids].Swap(s.Seq) != 0 {
					t.Errorf("%s had two winners", s.ID)
				} else if err != nil && !errors.Is(err, jobs.ErrConflict) {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		for i := range ids {
			stored, err := client.Lookup(t.Context(), "b", fmt.Sprint(round, "-", i))
			if err != nil || stored == nil || stored.Seq != won[i].Load() {
				t.Fatalf("id %d was told %d; stored %+v, %v", i, won[i].Load(), stored, err)
			}
		}
	}
	stream, err := client.JetStream().Stream(t.Context(), jobs.ResultStream)
	if err != nil {
		t.Fatal(err)
	}
	for seq := range uint64(ids) {
		if msg, err := stream.GetMsg(t.Context(), seq+1); err == nil && msg.Header.Get("Nats-Batch-Id") != "" {
			return
		}
	}
	t.Error("no write was grouped")
}

// The server refuses a whole atomic batch for one key that it has seen.
func TestSubmitAllQueuesOnlyUnseenKeys(t *testing.T) {
	client := newClient(t)
	for _, n := range []int{100, 1500} {
		all := slices.Repeat([]jobs.Job{{Text: "Users can log in."}}, n)
		if err := client.SubmitAll(t.Context(), "", all, jobs.SubmitOptions{Key: strconv.Itoa}); err != nil {
			t.Fatal(err)
		}
		queue, err := client.JetStream().Stream(t.Context(), jobs.JobStream)
		if err != nil {
			t.Fatal(err)
		}
		if queued := queue.CachedInfo().State.LastSeq; queued != uint64(n) {
			t.Errorf("%d jobs were queued, want %d", queued, n)
		}
	}
}
