package resilience

import (
	"cmp"
	"container/list"
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/failsafe-go/failsafe-go"
)

// Model is what a guard needs to know of the model behind it.
type Model struct {
	// Alias is the model's key in the fleet.
	Alias string
	// Name is the provider's own name for it.
	Name   string
	Policy Policy
	// Probe is a small call that any healthy model answers; ProbeSize is its Call.Size.
	Probe     func(ctx context.Context) (Tokens, error)
	ProbeSize Tokens
}

// Hooks tell a guard's owner what happens. They must not block, and Roomier
// must not call the guard. Any may be nil.
type Hooks struct {
	// Changed follows each change of state, and the start of draining. The
	// first call has a zero from.
	Changed func(from, to Status)
	// Roomier says that Room or Proven may have risen.
	Roomier func()
	// Called follows each call to the model.
	Called func(CallEvent)
	// Trouble reports a fault that the guard works around, once for each run of them.
	Trouble func(what string, err error)
}

// CallEvent describes one finished call.
type CallEvent struct {
	Class        Class
	Latency      time.Duration
	Tokens       Tokens
	Cost         float64
	Retry, Probe bool
}

// Guard stands between one worker and one model. The guards of a model in all
// workers act as one breaker and share its limits.
type Guard struct {
	model   Model
	policy  *Policy
	hooks   Hooks
	id      string
	fleet   Fleet
	breaker record[Status, *Status]
	ledger  *ledger // nil without limits
	retry   failsafe.Executor[struct{}]

	life  context.Context // ends calls that outlive their callers
	end   context.CancelFunc
	tasks sync.WaitGroup
	kick  chan struct{} // asks for a sync with the fleet

	mu      sync.Mutex
	status  Status // as last read
	news    news   // not yet written
	health  *health
	limit   limiter
	outlook outlook
	gate
	pulse
	proof
	probing uint64    // the epoch that this guard probes for, or 0
	gauges  []float64 // the latest readings; NaN when unreadable
}

// Start joins the fleet. It returns once the breaker's state is known, so a
// worker that starts during an outage makes no call.
func Start(ctx context.Context, fleet Fleet, model Model, hooks Hooks) (*Guard, error) {
	g := &Guard{model: model, hooks: hooks, id: rand.Text()[:12], fleet: fleet, kick: make(chan struct{}, 1)}
	g.policy = &g.model.Policy
	g.life, g.end = context.WithCancel(context.Background())
	g.breaker = record[Status, *Status]{fleet: fleet, bucket: BreakerBucket, key: model.Alias}
	g.retry = retrier(g.policy)
	g.health = newHealth(g.policy)
	g.limit = newLimiter(g.policy)
	g.turned = make(chan struct{})
	g.peers = map[string]peer{}
	g.gauges = unreadGauges(len(g.policy.Breaker.Gauges))
	for i := range g.queues {
		g.queues[i] = list.New()
	}
	if g.policy.Limits != (Limits{}) {
		g.ledger = newLedger(fleet, &g.model)
		g.tasks.Go(func() { g.ledger.run(g.life) })
	}
	stop, err := fleet.Listen(model.Alias, g.hear)
	if err == nil {
		context.AfterFunc(g.life, stop)
		err = g.sync(ctx)
	}
	if err != nil {
		g.end()
		g.tasks.Wait()
		return nil, err
	}
	g.tasks.Go(g.keepInSync)
	g.tasks.Go(g.beat)
	for i := range g.gauges {
		g.tasks.Go(func() { g.watchGauge(i) })
	}
	return g, nil
}

// Stop ends probes and calls that were given up on, and writes the last
// counts. Every Do must have returned.
func (g *Guard) Stop() {
	g.end()
	g.tasks.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = g.sync(ctx) // counts are advisory, and a probe's lease runs out by itself
	if g.ledger != nil {
		g.ledger.commit(ctx)
	}
}

// Status is the breaker as this worker last read it. A trip that the fleet
// has not yet stored already shows as open.
func (g *Guard) Status() Status {
	g.mu.Lock()
	defer g.mu.Unlock()
	s := g.status
	s.State = g.state()
	return s
}

// State is Status().State, without the copy.
func (g *Guard) State() State {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.state()
}

// state needs mu, as do the other unexported methods that do not take it.
func (g *Guard) state() State {
	if g.news.trip != nil {
		return Open
	}
	return g.status.State
}

// pausing reports whether patient callers are waiting out an outage.
func (g *Guard) pausing() bool {
	return g.state() != Closed && !g.status.Draining && g.policy.MaxPause > 0
}

// Pause is how much longer patient callers will wait at most; 0 if they do not.
func (g *Guard) Pause() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.pausing() || g.status.State == Closed {
		return 0
	}
	return max(g.status.Began+g.policy.MaxPause-g.breaker.clock.now(), time.Second)
}

// Room is how many queued jobs the worker should hold for this model: enough
// to keep its calls busy, and no more, since another worker may be idle.
func (g *Guard) Room() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.pausing():
		return 0
	case g.state() != Closed:
		return g.policy.Concurrency
	case g.health.throttledSince.IsZero():
		// The model is answering, so jobs that are backing off must not idle its slots.
		return min(g.policy.Concurrency, 2*g.limit.calls+g.backingOff)
	default:
		return min(g.policy.Concurrency, 2*g.limit.calls)
	}
}

// Load is the calls in flight, and the number that the guard allows at present.
func (g *Guard) Load() (inFlight, limit int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.inFlight, g.limit.allowed()
}

func (g *Guard) wantSync() {
	select {
	case g.kick <- struct{}{}:
	default:
	}
}

func (g *Guard) roomier() {
	if g.hooks.Roomier != nil {
		g.hooks.Roomier()
	}
}

// trouble reports err if the try before it, whose error is in last, went well.
func (g *Guard) trouble(what string, last *error, err error) {
	if err != nil && *last == nil && g.life.Err() == nil && g.hooks.Trouble != nil {
		g.hooks.Trouble(what, err)
	}
	*last = err
}

// retryAfter is when a caller that was turned away might be served.
func (g *Guard) retryAfter() time.Duration {
	wait := time.Until(g.heldUntil)
	if g.status.State == Open && !g.status.Forced {
		wait = max(wait, g.status.Due-g.breaker.clock.now(), time.Second)
	}
	return cmp.Or(max(wait, 0), g.policy.Breaker.Open)
}
