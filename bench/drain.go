package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"example.com/reqfuse/internal/sim"
)

// fast is one worker against a provider that answers at once.
var fast = plan{script: sim.Healthy(0), workers: 1, concurrency: 256}

// drained is what it took to work off a backlog.
type drained struct {
	rate                float64 // jobs a second
	workerCPU, storeCPU float64 // microseconds a job
	workerMiB, storeMiB float64
}

var costHeadings = []string{"Worker CPU, µs/job", "Store CPU, µs/job", "Worker peak, MiB", "Store, MiB"}

func (d drained) with(first ...float64) []float64 {
	return append(first, d.workerCPU, d.storeCPU, d.workerMiB, d.storeMiB)
}

// drain queues n jobs, starts the workers, and times them from the first call to the last stored result.
func (f *fleet) drain(n int) (d drained, err error) {
	if err := f.load(n); err != nil {
		return d, err
	}
	syscall.Sync() // or the run's first sync would pay for the loading
	if err := f.launch(); err != nil {
		return d, err
	}
	start, err := f.began()
	if err != nil {
		return d, err
	}
	workerBefore, storeBefore := cpu(f.procs...), cpu(f.servers()...)
	end, err := f.finish(n)
	if err != nil {
		return d, err
	}
	perJob := func(spent time.Duration) float64 { return float64(spent.Microseconds()) / float64(n) }
	d = drained{
		rate:      float64(n) / end.Sub(start).Seconds(),
		workerCPU: perJob(cpu(f.procs...) - workerBefore), storeCPU: perJob(cpu(f.servers()...) - storeBefore),
		workerMiB: peak(f.procs...), storeMiB: peak(f.servers()...),
	}
	if len(f.servers()) == 0 {
		d.storeCPU, d.storeMiB = math.NaN(), math.NaN()
	}
	return d, f.verify(n)
}

func (t *trial) drain(c contender, p plan, n int) (drained, error) {
	f, err := t.open(c, p)
	if err != nil {
		return drained{}, err
	}
	return f.drain(n)
}

func drainDefault(ctx context.Context, b *bench) {
	b.race(ctx, b.size(50_000), ours(syncDefault), plain(syncDefault), riverPeer("on"), riverPeer("off"), litellmDefault)
}

func drainSynced(ctx context.Context, b *bench) {
	b.race(ctx, b.size(10_000), ours(syncAlways), plain(syncAlways), riverPeer("on"))
}

func (b *bench) race(ctx context.Context, n int, all ...contender) {
	fmt.Printf("One worker, %d in flight, a provider that answers at once.\n\n", fast.concurrency)
	results := &table{
		labels:  []string{"Worker", "Durability", "Jobs"},
		figures: slices.Concat([]string{"Jobs/s"}, costHeadings), ratio: "reqfuse's rate ÷ this",
	}
	for range b.repeats(usualRuns) {
		for _, c := range b.chosen(all...) {
			n := n
			if c.peer == peerLiteLLM { // the whole backlog would take it minutes
				n = min(n, max(n/25, 2*fast.concurrency))
			}
			row := results.row(c.name, c.durability, count(n))
			b.try(ctx, c.name, func(t *trial) error {
				d, err := t.drain(c, fast, n)
				if err == nil {
					row.add(d.with(d.rate)...)
				}
				return err
			})
		}
	}
	results.print()
}

func inFlight(ctx context.Context, b *bench) {
	n := b.size(20_000)
	calls := min(2000, max(n/4, 1))
	// Calls come in waves, so a steady rate is taken over whole waves: those of the run's second half.
	steady := n / 2 / calls * calls
	fmt.Printf("%s jobs, %s in flight, each call one second. \"After ramp-up\" is the last %s calls.\n\n", count(n), count(calls), count(steady))
	results := &table{
		labels:  []string{"Worker", "Durability"},
		figures: slices.Concat([]string{"% of ideal, whole run", "% of ideal, after ramp-up", "Most in flight"}, costHeadings),
	}
	for range b.repeats(usualRuns) {
		for _, c := range b.chosen(ours(syncDefault), plain(syncDefault)) {
			row := results.row(c.name, c.durability)
			b.try(ctx, c.name, func(t *trial) error {
				var from, to atomic.Pointer[time.Time]
				f, err := t.open(c, plan{workers: 1, concurrency: calls, script: func(c sim.Call) sim.Reply {
					switch at := c.Time; c.Seq {
					case n - steady:
						from.Store(&at)
					case n:
						to.Store(&at)
					}
					return sim.Reply{Delay: time.Second}
				}})
				if err != nil {
					return err
				}
				d, err := f.drain(n)
				if err != nil {
					return err
				}
				share := 100 / float64(calls)
				steadyRate := float64(steady) / to.Load().Sub(*from.Load()).Seconds()
				row.add(d.with(d.rate*share, steadyRate*share, float64(f.provider.Stats().Peak))...)
				return nil
			})
		}
	}
	results.print()
}

func scale(ctx context.Context, b *bench) {
	fmt.Print("As in drain. The last figure is what the results and their cache entries add to the memory of a restarted broker.\n\n")
	results := &table{
		labels:  []string{"Backlog", "Durability"},
		figures: slices.Concat([]string{"Jobs/s"}, costHeadings, []string{"Broker bytes/result"}), ratio: "Small backlog's rate ÷ this",
	}
	c, small := ours(syncDefault), b.size(100_000)
	for range b.repeats(1) {
		for _, n := range []int{small, 10 * small} {
			row := results.row(count(n), c.durability)
			b.try(ctx, count(n)+" jobs", func(t *trial) error {
				f, err := t.open(c, fast)
				if err != nil {
					return err
				}
				broker := f.broker()
				empty := broker.server.resident()
				d, err := f.drain(n)
				if err != nil {
					return err
				}
				// A restart sheds garbage, read caches and the duplicate window, and leaves what results cost for good.
				f.halt()
				stop(broker.server)
				if err := broker.boot(); err != nil {
					return err
				}
				row.add(append(d.with(d.rate), (broker.server.resident()-empty)*(1<<20)/float64(n))...)
				return nil
			})
		}
	}
	results.print()
}
