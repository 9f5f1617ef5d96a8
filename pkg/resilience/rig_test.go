package resilience

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/reqfuse/pkg/sleep"
)

const ms = time.Millisecond

// rig is a fleet of guards and their provider, in virtual time.
type rig struct {
	*testing.T
	policy  Policy
	size    Tokens
	broker  *memory
	workers []*worker
	start   time.Time

	mu       sync.Mutex
	random   *rand.Rand // for serve
	serve    func(c *request) reply
	inFlight int
	requests []*request
	stops    map[Stop]int // how the jobs of flood ended
}

// request is one call, as the provider saw it.
type request struct {
	at    time.Duration
	probe bool
	load  int // accepted calls in flight before it
	reply
}

// reply is what the provider does with a call. The zero class is an answer.
type reply struct {
	class  Class
	after  time.Duration
	wait   time.Duration
	tokens Tokens
}

func always(class Class, after time.Duration) func(*request) reply {
	return func(*request) reply { return reply{class: class, after: after} }
}

// simulate runs test in a bubble, which fails if a goroutine is left behind.
func simulate(t *testing.T, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{
			T: t, policy: DefaultPolicy(), size: Tokens{Input: 100, Output: 1000}, broker: newMemory(ms), start: time.Now(),
			random: rand.New(rand.NewPCG(1, 1)), serve: always("", 100*ms), stops: map[Stop]int{},
		}
		defer func() {
			for _, w := range r.workers {
				w.stop()
			}
			time.Sleep(time.Second) // for gossip on its way
		}()
		test(r)
	})
}

func (r *rig) now() time.Duration { return time.Since(r.start) }

func (r *rig) until(at time.Duration) { time.Sleep(at - r.now()) }

func (r *rig) provide(serve func(*request) reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.serve = serve
}

// spread is d, give or take a share of it. Only serve may call it.
func (r *rig) spread(d time.Duration, share float64) time.Duration {
	return time.Duration(float64(d) * (1 + share*(2*r.random.Float64()-1)))
}

func (r *rig) call(ctx context.Context, probe bool) (Tokens, error) {
	r.mu.Lock()
	c := &request{at: r.now(), probe: probe, load: r.inFlight}
	c.reply = r.serve(c)
	r.requests = append(r.requests, c)
	if c.class != Throttled {
		r.inFlight++
		defer func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.inFlight--
		}()
	}
	r.mu.Unlock()
	switch {
	case !sleep.For(ctx, c.after):
		return Tokens{}, ctx.Err()
	case c.class == "":
		return c.tokens, nil
	default:
		return c.tokens, &Failure{Class: c.class, Wait: c.wait, Detail: "scripted"}
	}
}

// calls are those that keep accepts, or all if it is nil.
func (r *rig) calls(keep func(*request) bool) []*request {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.requests), func(c *request) bool { return keep != nil && !keep(c) })
}

func between(from, to time.Duration) func(*request) bool {
	return func(c *request) bool { return from <= c.at && c.at < to }
}

func isProbe(c *request) bool { return c.probe }

// degraded counts the jobs of flood that ended without an answer.
func (r *rig) degraded() (n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for stop, jobs := range r.stops {
		if stop != "" && stop != StopCancelled {
			n += jobs
		}
	}
	return n
}

func (r *rig) stored() Status {
	r.Helper()
	s, err := ReadStatus(r.Context(), &link{memory: r.broker}, "m")
	if err != nil {
		r.Fatal(err)
	}
	return s
}

// expect gives news the time to spread, and then checks the stored breaker.
func (r *rig) expect(state State, reason Cause) Status {
	r.Helper()
	time.Sleep(50 * ms)
	s := r.stored()
	if s.State != state || s.Reason != reason {
		r.Fatalf("at %s the breaker is %s for %s (%s), want %s for %s", r.now(), s.State, s.Reason, s.Detail, state, reason)
	}
	return s
}

func (r *rig) force(to State) {
	r.Helper()
	if _, err := Force(r.Context(), &link{memory: r.broker}, "m", to); err != nil {
		r.Fatal(err)
	}
}

func within[N int | int64 | float64 | time.Duration](r *rig, what string, got, least, most N) {
	r.Helper()
	if got < least || got > most {
		r.Errorf("%s: %v, want %v to %v", what, got, least, most)
	}
}

// worker is a guard with the jobs that it holds.
type worker struct {
	*Guard
	rig  *rig
	link *link
	ctx  context.Context
	jobs sync.WaitGroup
	wake chan struct{}
	stop func()

	opened []time.Duration // guarded by the rig's mu
}

// join starts n workers and returns the last.
func (r *rig) join(n int) *worker {
	for range n {
		ctx, cancel := context.WithCancel(context.Background())
		w := &worker{rig: r, link: &link{memory: r.broker}, ctx: ctx, wake: make(chan struct{}, 1)}
		model := Model{Alias: "m", Name: "model-1", Policy: r.policy, ProbeSize: r.size}
		model.Probe = func(ctx context.Context) (Tokens, error) { return r.call(ctx, true) }
		var err error
		if w.Guard, err = Start(ctx, w.link, model, Hooks{Roomier: w.nudge, Changed: w.changed}); err != nil {
			r.Fatal(err)
		}
		w.stop = sync.OnceFunc(func() {
			cancel()
			w.jobs.Wait()
			w.Stop()
		})
		r.workers = append(r.workers, w)
	}
	time.Sleep(50 * r.broker.latency)
	return r.workers[len(r.workers)-1]
}

func (w *worker) nudge() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *worker) changed(from, to Status) {
	w.rig.mu.Lock()
	defer w.rig.mu.Unlock()
	if to.Opens > from.Opens {
		w.opened = append(w.opened, w.rig.now())
	}
}

func (w *worker) do(ctx context.Context, urgency Urgency, patient bool) Outcome {
	_, o := Do(ctx, w.Guard, Call[bool]{Urgency: urgency, Patient: patient, Size: w.rig.size,
		Run: func(ctx context.Context) (bool, Tokens, error) {
			tokens, err := w.rig.call(ctx, false)
			return err == nil, tokens, err
		}})
	return o
}

func (w *worker) job() Outcome { return w.do(w.ctx, Normal, true) }

func (w *worker) ask(timeout time.Duration) Outcome {
	ctx, cancel := context.WithTimeout(w.ctx, timeout)
	defer cancel()
	return w.do(ctx, Urgent, false)
}

func (w *worker) later(urgency Urgency) <-chan Outcome {
	outcome := make(chan Outcome, 1)
	w.jobs.Go(func() { outcome <- w.do(w.ctx, urgency, true) })
	return outcome
}

// flood gives every worker an endless queue, of which it holds at most Room
// jobs. It looks again only when told to, so a lost wake-up shows.
func (r *rig) flood() {
	for _, w := range r.workers {
		w.jobs.Go(func() {
			var held atomic.Int32
			for w.ctx.Err() == nil {
				for w.ctx.Err() == nil && int(held.Load()) < w.Room() {
					held.Add(1)
					w.jobs.Go(func() {
						w.take()
						held.Add(-1)
						w.nudge()
					})
				}
				select {
				case <-w.wake:
				case <-w.ctx.Done():
				}
			}
		})
	}
}

func (w *worker) take() {
	stop := w.job().Stop
	w.rig.mu.Lock()
	w.rig.stops[stop]++
	w.rig.mu.Unlock()
	if stop != "" {
		sleep.For(w.ctx, time.Second) // a fallback takes time, or the clock would stand still
	}
}
