package drill

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

const batch = "drill"

// script is the simulated providers' behaviour. Each model's provider name is its alias.
type script struct {
	target  string
	latency time.Duration
	down    atomic.Bool
	wasted  atomic.Int64 // calls that reached the target while it was down
}

func (s *script) reply(call sim.Call) sim.Reply {
	if call.Model == s.target && s.down.Load() {
		s.wasted.Add(1)
		return sim.Reply{Status: http.StatusServiceUnavailable}
	}
	return sim.Reply{Delay: s.latency}
}

var samples = []string{
	"The system shall notify subscribed students when seat %d opens.",
	"作为运营人员，我希望导出第 %d 周的订单报表，以便核对收入。",
	"Page %d of the search results must load within two seconds.",
}

// traffic is the load of a drill, and what became of it.
type traffic struct {
	mu         sync.Mutex
	sent       int
	first      map[string]jobs.Tier // by id
	final      map[string]jobs.Tier
	slowestAsk time.Duration
	err        error
}

// send queues jobs at the plan's rate, and asks once a second, until stop is closed.
func (t *traffic) send(ctx context.Context, client *jobs.Client, plan Plan, stop <-chan struct{}) {
	var asks sync.WaitGroup
	defer asks.Wait()
	tick := time.NewTicker(time.Second / time.Duration(plan.Rate))
	defer tick.Stop()
	for n := 0; ; n++ {
		select {
		case <-tick.C:
		case <-stop:
			return
		}
		_, err := client.Submit(ctx, plan.Model, t.next())
		t.note(0, err)
		if n%plan.Rate == 0 {
			job := t.next()
			asks.Go(func() {
				start := time.Now()
				_, err := client.Ask(ctx, plan.Model, job)
				t.note(time.Since(start), err)
			})
		}
	}
}

func (t *traffic) next() jobs.Job {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sent++
	return jobs.Job{Batch: batch, ID: strconv.Itoa(t.sent), Text: fmt.Sprintf(samples[t.sent%len(samples)], t.sent)}
}

func (t *traffic) note(took time.Duration, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.slowestAsk = max(t.slowestAsk, took)
	if t.err == nil {
		t.err = err
	}
}

// follow records results until ctx is done.
func (t *traffic) follow(ctx context.Context, client *jobs.Client) {
	for result, err := range client.Follow(ctx, batch) {
		if err != nil {
			t.note(0, err)
			return
		}
		t.mu.Lock()
		if result.Revision == 1 {
			t.first[result.ID] = result.Tier
		}
		if !result.Provisional {
			t.final[result.ID] = result.Tier
		}
		t.mu.Unlock()
	}
}

// open is the number of jobs that lack a final answer.
func (t *traffic) open() (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sent - len(t.final), t.err
}
