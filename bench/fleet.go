package main

import (
	"context"
	"fmt"
	"os/exec"
	"time"

	"example.com/reqfuse/bench/peers/call"
	"example.com/reqfuse/internal/sim"
)

// A system is one contender's queue and store, within one trial.
type system interface {
	// worker is the command of the i-th worker.
	worker(i int) *exec.Cmd
	// servers are the processes of the broker or database.
	servers() []*process
	// load queues the first n jobs.
	load(n int) error
	// finished cheaply reports whether none of n jobs is left to do.
	finished(n int) (bool, error)
	// outcomes counts, of some jobs, those stored with the model's answer and those that ended without.
	outcomes(ids []string) (answered, lost int, err error)
}

// A plan says how a system is run.
type plan struct {
	script      sim.Script
	workers     int
	concurrency int // of each worker
}

// A contender is one row of a table.
type contender struct {
	peer       string // as -peers names it
	name       string
	durability string
	open       func(t *trial, p plan, providerURL string) (system, error)
}

// A fleet is a system with its provider and workers.
type fleet struct {
	system
	*trial
	plan
	peer     string
	provider *provider
	procs    []*process
}

func (t *trial) open(c contender, p plan) (f *fleet, err error) {
	f = &fleet{trial: t, plan: p, peer: c.peer}
	if f.provider, err = t.startProvider(p.script); err != nil {
		return nil, err
	}
	f.system, err = c.open(t, p, f.provider.URL())
	return f, err
}

// launch starts the workers.
func (f *fleet) launch() error {
	for i := range f.workers {
		p, err := f.start(f.worker(i))
		if err != nil {
			return err
		}
		f.procs = append(f.procs, p)
	}
	return nil
}

// ready waits until the workers take jobs.
func (f *fleet) ready() error {
	for _, p := range f.procs {
		if _, err := f.await(p, call.Ready); err != nil {
			return err
		}
	}
	return nil
}

// halt stops the workers, which first store what they have in flight.
func (f *fleet) halt() {
	stop(f.procs...)
	f.procs = nil
}

// serve opens a system and returns once its workers wait for jobs.
func (t *trial) serve(c contender, p plan) (*fleet, error) {
	f, err := t.open(c, p)
	if err != nil {
		return nil, err
	}
	if err := f.launch(); err != nil {
		return nil, err
	}
	return f, f.ready()
}

// began waits for the first call and returns its time. Clocks start there, so
// that no worker is charged for starting up.
func (f *fleet) began() (time.Time, error) {
	select {
	case c := <-f.provider.first:
		return c.Time, checkRequest(c, f.peer != peerLiteLLM)
	case <-f.ctx.Done():
		return time.Time{}, context.Cause(f.ctx)
	}
}

// finish returns the time at which none of n jobs was left. It leaves the store
// alone until the provider has answered n calls, but for a look now and then
// while no call is answered, since a job may end without.
func (f *fleet) finish(n int) (time.Time, error) {
	const quiet = 500 * time.Millisecond
	var seen int64
	since := time.Now()
	err := f.until(func() (bool, error) {
		accepted := f.provider.accepted.Load()
		if accepted != seen {
			seen, since = accepted, time.Now()
		}
		if (accepted < int64(n) || f.provider.Stats().InFlight > 0) && time.Since(since) < quiet {
			return false, nil
		}
		since = time.Now()
		return f.finished(n)
	})
	return time.Now(), err
}

// verify fails unless the provider answered n calls and a sample of the n
// stored results holds its answers. It follows finish, which has counted them.
func (f *fleet) verify(n int) error {
	if accepted := f.provider.accepted.Load(); accepted < int64(n) {
		return fmt.Errorf("%d jobs ended after only %d answers from the provider", n, accepted)
	}
	sample := ids(n, 500)
	answered, _, err := f.outcomes(sample)
	if err == nil && answered != len(sample) {
		err = fmt.Errorf("only %d of %d sampled jobs have the model's answer stored", answered, len(sample))
	}
	return err
}
