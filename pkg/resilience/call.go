package resilience

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

// Urgency orders the callers of a model.
type Urgency int

// The urgencies, highest first.
const (
	// Urgent calls have someone waiting. They go first, and are given up on at their context's deadline.
	Urgent Urgency = iota
	// Normal calls wait for limits, however long that takes.
	Normal
	// Deferred calls go last, and only once the model has proved that it answers.
	Deferred
)

// Call is one piece of work for a model, with all its retries.
type Call[T any] struct {
	Urgency Urgency
	// Patient calls wait while the breaker is open: Normal ones until the
	// outage has lasted MaxPause, Deferred ones for as long as it lasts.
	Patient bool
	// Size is the estimated input and the most output.
	Size Tokens
	// Run makes one attempt. Its error is a *Failure; any other is Transient.
	Run func(ctx context.Context) (T, Tokens, error)
}

// Stop says why a call has no answer.
type Stop string

// The stops. A call that the request itself doomed stops with its Class instead.
const (
	StopOpen       Stop = "breaker_open"
	StopExhausted  Stop = "retries_exhausted"
	StopTimeout    Stop = "timeout"
	StopOverloaded Stop = "overloaded"
	StopBudget     Stop = "budget"
	// StopCancelled means that the caller's context was cancelled while the call waited.
	StopCancelled Stop = "cancelled"
)

// Outcome describes a finished Call.
type Outcome struct {
	// Stop is empty if the model answered.
	Stop Stop
	// Detail is the last failure, or the cause of the outage.
	Detail string
	// RetryAfter is when to try again, for a stop that time may cure.
	RetryAfter time.Duration
	// Attempts leaves out throttled calls.
	Attempts int
	Tokens   Tokens
	Cost     float64
	// Waited is the time spent before attempts, on the breaker and on limits.
	Waited time.Duration
	State  State
}

// execution is the state of one Do, whatever its type.
type execution struct {
	Outcome
	urgency  Urgency
	patient  bool
	deadline time.Time
	size     Tokens
	run      func(ctx context.Context) (Tokens, error)

	sent      atomic.Int32 // Attempts and the call in flight, for a caller who gives up
	counted   time.Time    // a job counts once for the breaker, however often it fails
	lockedOut bool         // it has been told once that the model is unavailable
	crowded   bool         // one timeout has been put down to a queue at the server
	throttles int
	failures  int
}

// errRetry is how an attempt tells the retry policy that it failed.
var errRetry = errors.New("attempt failed")

func retrier(p *Policy) failsafe.Executor[struct{}] {
	backoff := retrypolicy.NewBuilder[struct{}]().
		WithMaxRetries(p.Retry.Max).
		WithBackoff(p.Retry.Delay, max(p.Retry.Delay, p.Breaker.MaxOpen)).
		WithJitter(min(p.Retry.Jitter, p.Retry.Delay)).
		Build()
	return failsafe.With(backoff)
}

// Do makes a call under the guard's policy. Cancelling ctx ends any wait but
// not an attempt in flight, which is already paid for: Do waits for it, unless
// the call is Urgent, in which case it runs on unseen and still counts for the
// breaker.
func Do[T any](ctx context.Context, g *Guard, call Call[T]) (T, Outcome) {
	var answer T
	e := &execution{urgency: call.Urgency, patient: call.Patient, size: call.Size}
	e.deadline, _ = ctx.Deadline()
	e.run = func(ctx context.Context) (tokens Tokens, err error) {
		answer, tokens, err = call.Run(ctx)
		return tokens, err
	}
	if call.Urgency != Urgent {
		g.execute(ctx, e)
		return answer, g.conclude(e.Outcome, e.urgency)
	}
	done := make(chan struct{})
	g.tasks.Go(func() {
		defer close(done)
		g.execute(ctx, e)
	})
	select {
	case <-done:
		return answer, g.conclude(e.Outcome, e.urgency)
	case <-ctx.Done():
		return *new(T), g.conclude(Outcome{Stop: StopTimeout, Attempts: int(e.sent.Load())}, Urgent)
	}
}

func (g *Guard) execute(ctx context.Context, e *execution) {
	// Most calls need no retry, so the policy is entered only with a failure to hand it.
	if g.attempt(ctx, e) == nil {
		return
	}
	// An attempt sets e.Stop before it returns, so the policy's own error adds only a cancelled backoff.
	err := g.retry.WithContext(ctx).RunWithExecution(func(exec failsafe.Execution[struct{}]) error {
		if exec.IsFirstAttempt() {
			return errRetry
		}
		return g.attempt(ctx, e)
	})
	if err != nil && e.Stop == StopExhausted && e.failures <= g.policy.Retry.Max && ctx.Err() != nil {
		e.Stop = interruption(ctx, e)
	}
}

func interruption(ctx context.Context, e *execution) Stop {
	if e.urgency == Urgent || errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return StopTimeout
	}
	return StopCancelled
}

// attempt calls the model until the outcome is one that costs an attempt, and
// returns errRetry if that is worth another.
func (g *Guard) attempt(ctx context.Context, e *execution) error {
	for {
		p := g.admit(ctx, e)
		if p == nil {
			return nil
		}
		e.sent.Add(1)
		call := g.send(g.life, e.run)
		class := g.finish(p, e, call)
		e.Tokens.Input += call.tokens.Input
		e.Tokens.Output += call.tokens.Output
		e.Cost += g.policy.Price.Of(call.tokens)
		e.Detail = call.Detail
		if class == Throttled {
			e.sent.Add(-1)
			if call.Wait == 0 {
				g.backOff(ctx, e)
			}
			continue
		}
		e.Attempts++
		switch class {
		case OK:
			e.Stop = ""
			return nil
		case Unavailable:
			continue // to wait at the breaker that it has opened
		case Transient, Garbled:
			e.Stop = StopExhausted
			if e.failures++; e.failures <= g.policy.Retry.Max && g.turnedAway(e) {
				return nil
			}
			return errRetry
		default:
			e.Stop = Stop(class)
			return nil
		}
	}
}

// backOff delays a job that was throttled with no named wait. An opening
// breaker ends the delay, since the gate then knows better.
func (g *Guard) backOff(ctx context.Context, e *execution) {
	first := max(g.policy.Retry.Delay, 50*time.Millisecond)
	delay := doubled(first, e.throttles, 16*first)
	e.throttles++
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.state() != Closed {
		return
	}
	turned := g.turned
	g.backingOff++
	g.mu.Unlock()
	select {
	case <-time.After(delay/2 + rand.N(delay/2)):
	case <-turned:
	case <-ctx.Done():
	}
	g.mu.Lock()
	g.backingOff--
}

// turnedAway spares e the delay before a retry that the gate would refuse. If so, it sets e.Stop.
func (g *Guard) turnedAway(e *execution) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	p := permit{e: e}
	if g.refuse(&p) {
		e.Stop = p.stop
	}
	return p.stop != ""
}

// sent is the result of one call to the model.
type sent struct {
	Failure  // Class is OK for an answer
	tokens   Tokens
	latency  time.Duration
	timedOut bool
}

// send makes one call under the attempt timeout. A panic in run is a failed
// call like any other, so its permit is returned and its job gets an answer.
func (g *Guard) send(ctx context.Context, run func(context.Context) (Tokens, error)) (s sent) {
	start := time.Now()
	ctx, cancel := context.WithDeadline(ctx, start.Add(g.policy.Timeout))
	defer cancel()
	var err error
	func() {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("the call panicked with a %T", p)
			}
		}()
		s.tokens, err = run(ctx)
	}()
	s.latency = time.Since(start)
	failure, classified := errors.AsType[*Failure](err)
	switch {
	case err == nil:
		s.Class = OK
	case classified:
		s.Failure = *failure
		s.Wait = min(s.Wait, g.policy.Breaker.MaxOpen)
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		s.Class, s.Detail, s.timedOut = Transient, "no answer within "+g.policy.Timeout.String(), true
	default:
		s.Class, s.Detail = Transient, err.Error()
	}
	return s
}

// conclude completes an outcome with the breaker's view.
func (g *Guard) conclude(o Outcome, urgency Urgency) Outcome {
	g.mu.Lock()
	defer g.mu.Unlock()
	o.State = g.state()
	switch o.Stop {
	case StopOpen, StopBudget:
		g.news.counts.Rejected++
	case StopExhausted, StopTimeout:
		if urgency != Deferred {
			g.doubt()
			g.tell(gossip{Doubt: true})
		}
	case StopOverloaded:
	default:
		return o
	}
	o.RetryAfter = g.retryAfter()
	return o
}
