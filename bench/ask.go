package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"
	"time"

	"example.com/reqfuse/bench/peers/call"
	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/jobs"
)

const (
	askEvery = time.Second / 200
	// askDelay is the provider's mean behind a backlog. The asks then fill 100 of the worker's 256 places.
	askDelay = 500 * time.Millisecond
)

func askLatency(ctx context.Context, b *bench) {
	backlog := b.size(100_000)
	asks := min(max(backlog/100, 50), 6000)
	backlog = max(backlog, 100*asks) // it must outlast them
	fmt.Printf("%s asks at 200 a second, each followed by a direct call. Idle, the provider answers at once; behind the backlog "+
		"a call takes %v to %v, which is left out of the figures. Times are in ms.\n\n", count(asks), askDelay/2, askDelay*3/2)
	results := &table{
		labels:  []string{"Worker", "Ask", "Durability"},
		figures: []string{"Added p50", "Added p99", "Ask p50", "Ask p99", "Direct p50", "Direct p99"},
	}
	c := ours(syncDefault)
	for range b.repeats(usualRuns) {
		for _, load := range []askLoad{{"idle", 0, 0}, {"behind " + count(backlog) + " jobs", backlog, askDelay}} {
			b.try(ctx, load.name, func(t *trial) error {
				a, err := t.openAsker(c, load)
				if err != nil {
					return err
				}
				if _, err := a.measure(min(asks, 400), true); err != nil { // to warm up
					return err
				}
				for _, kind := range []string{"without an id", "with an id"} {
					figures, err := a.measure(asks, kind == "with an id")
					if err != nil {
						return err
					}
					results.row(load.name, kind, c.durability).add(figures...)
				}
				return nil
			})
		}
	}
	results.print()
}

// askLoad is what the worker is busy with.
type askLoad struct {
	name    string
	backlog int
	delay   time.Duration
}

// delayOf varies with the text, since equal calls would end in waves, and is
// known to the caller, who subtracts it.
func (l askLoad) delayOf(text string) time.Duration {
	const steps = 1000
	return l.delay/2 + l.delay*time.Duration(crc32.ChecksumIEEE([]byte(text))%steps)/steps
}

type asker struct {
	askLoad
	broker *natsSystem
	direct *call.Client
	next   int // the first job not yet used
}

func (t *trial) openAsker(c contender, load askLoad) (*asker, error) {
	script := func(c sim.Call) sim.Reply { return sim.Reply{Delay: load.delayOf(textOf(c))} }
	f, err := t.serve(c, plan{script: script, workers: 1, concurrency: fast.concurrency})
	if err != nil {
		return nil, err
	}
	a := &asker{askLoad: load, broker: f.broker(), direct: call.NewClient(f.provider.URL(), fast.concurrency), next: load.backlog}
	t.onClose(a.direct.Close)
	return a, f.load(load.backlog)
}

// measure sends n asks and n direct calls by the clock, however slowly they are answered.
func (a *asker) measure(n int, withID bool) ([]float64, error) {
	t := a.broker.trial
	before, err := a.broker.state(jobs.JobStream)
	if err != nil {
		return nil, err
	}
	asked, called := make([]float64, n), make([]float64, n)
	var all sync.WaitGroup
	start := time.Now()
	send := func(turn int, took *float64, delay time.Duration, do func() error) {
		if t.sleep(time.Until(start.Add(time.Duration(turn)*askEvery/2))) != nil {
			return
		}
		all.Go(func() {
			sent := time.Now()
			if err := do(); err != nil {
				t.fail(err)
			}
			*took = milliseconds(time.Since(sent) - delay)
		})
	}
	for i := range n {
		j := job(a.next + i)
		if !withID {
			j.ID = ""
		}
		delay := a.delayOf(j.Text)
		send(2*i, &asked[i], delay, func() error { return a.ask(j) })
		send(2*i+1, &called[i], delay, func() error { _, err := a.direct.Post(t.ctx, j.Text); return err })
	}
	all.Wait()
	a.next += n
	after, err := a.broker.state(jobs.JobStream)
	if err == nil && a.backlog > 0 && (after.Msgs == 0 || after.Msgs == before.Msgs) {
		err = errors.New("the backlog ran out or stood still during the asks")
	}
	slices.Sort(asked)
	slices.Sort(called)
	ask50, ask99, direct50, direct99 := percentile(asked, 50), percentile(asked, 99), percentile(called, 50), percentile(called, 99)
	return []float64{ask50 - direct50, ask99 - direct99, ask50, ask99, direct50, direct99}, err
}

func (a *asker) ask(j jobs.Job) error {
	result, err := a.broker.client.Ask(a.broker.ctx, jobs.Default, j)
	if err == nil && result.Tier != jobs.TierModel {
		err = fmt.Errorf("an ask was answered by tier %s: %s", result.Tier, result.Reason)
	}
	return err
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
