package drill

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"example.com/reqfuse/pkg/jobs"
	"example.com/reqfuse/pkg/resilience"
)

const warmUp = 2 * time.Second

// rehearsal is one run of a drill.
type rehearsal struct {
	*Drill
	traffic
	start   time.Time
	updates <-chan jetstream.KeyValueEntry
	breaker resilience.Status
}

// Run plays the outage, prints each change as it happens, and then a report.
func (d *Drill) Run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	client := d.worker.Broker().Client
	bucket, err := client.JetStream().KeyValue(ctx, resilience.BreakerBucket)
	if err != nil {
		return err
	}
	watcher, err := bucket.Watch(ctx, d.plan.Model)
	if err != nil {
		return err
	}
	r := &rehearsal{Drill: d, start: time.Now(), updates: watcher.Updates()}
	r.first, r.final = map[string]jobs.Tier{}, map[string]jobs.Tier{}
	r.announce()
	sending, stopSending := context.WithCancel(ctx)
	defer stopSending()
	running.Go(func() { r.send(ctx, client, d.plan, sending.Done()) })
	running.Go(func() { r.follow(ctx, client) })

	if err := r.until(ctx, func() bool { return time.Since(r.start) > warmUp }); err != nil {
		return err
	}
	outage, recovery, err := r.outage(ctx)
	if err != nil {
		return err
	}
	stopSending()
	r.say("no more new jobs; waiting for the last answers and upgrades")
	if err := r.until(ctx, func() bool { open, _ := r.open(); return open == 0 }); err != nil {
		return err
	}
	r.report(outage, recovery)
	return nil
}

// outage returns how long the provider was down, and how much longer the breaker stayed open.
func (r *rehearsal) outage(ctx context.Context) (lasted, recovery time.Duration, err error) {
	r.down.Store(true)
	r.say("provider goes down")
	went := time.Now()
	// Policies that never open the breaker must not make the drill endless.
	limit := r.model.Policy.Breaker.Window + r.model.Policy.Breaker.Open + time.Minute
	err = r.until(ctx, func() bool {
		if r.plan.Outage > 0 {
			return time.Since(went) >= r.plan.Outage
		}
		return r.breaker.FailedProbes > 0 || time.Since(went) > limit
	})
	if err != nil {
		return 0, 0, err
	}
	r.down.Store(false)
	r.say("provider is back")
	lasted = time.Since(went)
	err = r.until(ctx, func() bool { return r.breaker.State == resilience.Closed })
	return lasted, time.Since(went) - lasted, err
}

// until prints the breaker's changes while it waits for done.
func (r *rehearsal) until(ctx context.Context, done func() bool) error {
	tick := time.NewTicker(50 * time.Millisecond)
	defer tick.Stop()
	for !done() {
		if _, err := r.open(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick.C:
		case entry := <-r.updates:
			var status resilience.Status
			if entry != nil && json.Unmarshal(entry.Value(), &status) == nil {
				r.show(status)
			}
		}
		if r.breaker.Reason == resilience.CauseBudget {
			return fmt.Errorf("the simulated calls used up limits.daily_cost of %s; lower --rate", r.plan.Model)
		}
	}
	return nil
}

func (r *rehearsal) show(s resilience.Status) {
	switch {
	case s.Epoch == r.breaker.Epoch:
	case s.State == resilience.Open:
		r.say("breaker open: %s; next probe in %s", s.Detail, s.RetryAt.Sub(s.Since).Round(100*time.Millisecond))
	case s.State == resilience.HalfOpen:
		r.say("breaker half-open: probing")
	default:
		r.say("breaker closed")
	}
	if s.Draining && !r.breaker.Draining {
		r.say("max_pause has passed: the queue drains through the fallback tiers")
	}
	r.breaker = s
}

func (r *rehearsal) say(format string, args ...any) {
	fmt.Fprintf(r.out, "%6.1fs  %s\n", time.Since(r.start).Seconds(), fmt.Sprintf(format, args...))
}

func (r *rehearsal) announce() {
	p := &r.model.Policy
	fmt.Fprintf(r.out, "Outage drill for %s, on a simulated provider, at %d jobs and 1 ask a second.\n", r.plan.Model, r.plan.Rate)
	fmt.Fprintf(r.out, "Policies: opens at %d failures, first probe after %s, queue paused for at most %s. It runs in real time.\n",
		p.Breaker.Failures, p.Breaker.Open, p.MaxPause)
	if url := r.worker.URL(); url != "" {
		fmt.Fprintln(r.out, "Dashboard:", url)
	}
	fmt.Fprintln(r.out)
}

func (r *rehearsal) report(outage, recovery time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	const tenth = 100 * time.Millisecond
	recovered := recovery.Round(tenth).String() + " from the provider's return to a closed breaker"
	if r.breaker.Opens == 0 {
		recovered = "the breaker never opened"
	}
	fmt.Fprintf(r.out, `
Outage           %s
Calls wasted     %d reached the dead model, probes included
Time to recover  %s
Slowest ask      %s
First answers    %s
Final answers    %s
Jobs             %d sent, %d answered
`, outage.Round(tenth), r.wasted.Load(), recovered, r.slowestAsk.Round(time.Millisecond), byTier(r.first), byTier(r.final), r.sent, len(r.final))
}

func byTier(answers map[string]jobs.Tier) string {
	counts := map[jobs.Tier]int{}
	for _, tier := range answers {
		counts[tier]++
	}
	var parts []string
	for _, tier := range jobs.Tiers {
		if counts[tier] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[tier], tier))
		}
	}
	return strings.Join(parts, ", ")
}
