package main

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/reqfuse/internal/sim"
	"example.com/reqfuse/pkg/analysis"
)

// The fleet that meets a faulty provider: four workers at reqfuse's default concurrency.
const (
	faultWorkers     = 4
	faultConcurrency = 16
	faultDelay       = 200 * time.Millisecond
)

// A fault is one trial's misbehaving provider, and the figures that come of it.
type fault interface {
	script(sim.Call) sim.Reply
	measure(f *fleet, n int) ([]float64, error)
}

// together gives each contender its own provider and runs them at the same
// time, since they mostly wait. No job is queued until every worker has started.
func (b *bench) together(ctx context.Context, results *table, n int, newFault func() fault, all ...contender) {
	var starting, running sync.WaitGroup
	all = b.chosen(all...)
	starting.Add(len(all))
	for _, c := range all {
		row, started := results.row(c.name, c.durability), sync.OnceFunc(starting.Done)
		running.Go(func() {
			defer started()
			b.try(ctx, c.name, func(t *trial) error {
				fault := newFault()
				f, err := t.serve(c, plan{script: fault.script, workers: faultWorkers, concurrency: faultConcurrency})
				if err != nil {
					return err
				}
				started()
				starting.Wait()
				if err := f.load(n); err != nil {
					return err
				}
				figures, err := fault.measure(f, n)
				if err == nil {
					row.add(figures...)
				}
				return err
			})
		})
	}
	running.Wait()
}

func outage(ctx context.Context, b *bench) {
	n := b.size(5000)
	fmt.Printf("%s jobs, %d workers with %d in flight each, calls of %v. After answering a twentieth of the jobs, "+
		"the provider gives 503 for %v. Times count from its return.\n\n", count(n), faultWorkers, faultConcurrency, faultDelay, b.outage)
	results := &table{
		labels:  []string{"Worker", "Durability"},
		figures: []string{"Calls to the dead model", "Jobs with the model's answer", "Jobs without", "First job answered, s", "Last job answered, s"},
		ratio:   "reqfuse's dead calls ÷ this",
	}
	for range b.repeats(1) {
		b.together(ctx, results, n, func() fault { return &blackout{healthy: n / 20, length: b.outage} },
			ours(syncDefault), riverPeer("on"), litellmDefault, litellmCooldown)
	}
	results.print()
}

// blackout answers its first calls, fails all for a time, and answers again.
type blackout struct {
	healthy int
	length  time.Duration

	mu            sync.Mutex
	dead          int
	back, resumed time.Time
}

func (o *blackout) script(c sim.Call) sim.Reply {
	o.mu.Lock()
	defer o.mu.Unlock()
	if c.Seq > o.healthy {
		if o.back.IsZero() {
			o.back = c.Time.Add(o.length)
		}
		if c.Time.Before(o.back) {
			o.dead++
			return sim.Reply{Status: http.StatusServiceUnavailable}
		}
		if o.resumed.IsZero() && !isProbe(c) {
			o.resumed = c.Time.Add(faultDelay)
		}
	}
	return sim.Reply{Delay: faultDelay}
}

func isProbe(c sim.Call) bool { return strings.Contains(c.User, analysis.ProbeText) }

func (o *blackout) measure(f *fleet, n int) ([]float64, error) {
	if _, err := f.began(); err != nil {
		return nil, err
	}
	end, err := f.finish(n)
	if err != nil {
		return nil, err
	}
	answered, lost, err := f.outcomes(ids(n, n))
	if err == nil && answered+lost != n {
		err = fmt.Errorf("only %d of %d jobs have a stored result", answered+lost, n)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	first, last := o.resumed.Sub(o.back).Seconds(), end.Sub(o.back).Seconds()
	if o.resumed.IsZero() { // every job was given up before the provider's return
		first, last = math.NaN(), math.NaN()
	}
	return []float64{float64(o.dead), float64(answered), float64(lost), first, last}, err
}

// capacitySlots is well under what the fleet would like to have in flight.
const capacitySlots = 24

func capacity(ctx context.Context, b *bench) {
	n := b.size(5000)
	ideal := capacitySlots / faultDelay.Seconds()
	// The window ends while even a perfect worker has most of its backlog left.
	window := time.Duration(0.36 * float64(n) / ideal * float64(time.Second)).Round(faultDelay)
	fmt.Printf("%s jobs, %d workers with %d in flight each, watched for %v. The provider takes %d calls of %v at a time, "+
		"so %s a second at best, and gives the rest a bare 429.\n\n", count(n), faultWorkers, faultConcurrency, window, capacitySlots, faultDelay, number(ideal))
	results := &table{
		labels:  []string{"Worker", "Durability"},
		figures: []string{"Answers/s", "Calls throttled", "% of calls throttled", "Jobs given up"}, ratio: "reqfuse's rate ÷ this",
	}
	for range b.repeats(usualRuns) {
		b.together(ctx, results, n, func() fault { return &limit{slots: sim.Capacity(capacitySlots, faultDelay), window: window} },
			ours(syncDefault), riverPeer("on"), litellmDefault)
	}
	results.print()
}

// limit counts the calls that come within a window from the first. It does not
// wait for the whole backlog, which River's growing delays would stretch over hours.
type limit struct {
	slots  sim.Script
	window time.Duration

	once                sync.Once
	end                 time.Time
	accepted, throttled atomic.Int64
}

func (l *limit) script(c sim.Call) sim.Reply {
	l.once.Do(func() { l.end = c.Time.Add(l.window) })
	reply := l.slots(c)
	switch {
	case c.Time.After(l.end):
	case reply.Status != 0:
		l.throttled.Add(1)
	case !isProbe(c):
		l.accepted.Add(1)
	}
	return reply
}

func (l *limit) measure(f *fleet, n int) ([]float64, error) {
	start, err := f.began()
	if err != nil {
		return nil, err
	}
	if err := f.sleep(time.Until(start.Add(l.window))); err != nil {
		return nil, err
	}
	f.halt()
	accepted, throttled := float64(l.accepted.Load()), float64(l.throttled.Load())
	answered, lost, err := f.outcomes(ids(n, n))
	if err == nil && float64(answered) < accepted {
		err = fmt.Errorf("the provider gave %v answers, and only %d are stored", accepted, answered)
	}
	return []float64{accepted / l.window.Seconds(), throttled, 100 * throttled / (accepted + throttled), float64(lost)}, err
}
