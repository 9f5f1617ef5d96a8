package resilience

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/reqfuse/pkg/sleep"
)

// verdict is the result of probing.
type verdict struct {
	up     bool
	cause  Cause // set if the outage now has another cause
	detail string
}

func (v *verdict) Error() string { return v.detail }

// probe decides a half-open epoch that this guard owns.
func (g *Guard) probe(epoch uint64) {
	group, ctx := errgroup.WithContext(g.life)
	group.SetLimit(g.policy.Breaker.Probes)
	for range g.policy.Breaker.Successes {
		group.Go(func() error {
			if v, _ := g.probeOnce(ctx, epoch); !v.up {
				return &v
			}
			return nil
		})
	}
	v, down := errors.AsType[*verdict](group.Wait())
	if !down {
		v = &verdict{up: true}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.status.Epoch == epoch && g.life.Err() == nil {
		g.news.verdict = v
		g.wantSync()
	}
}

// probeOnce makes one attempt, with no retry. It spends no call where the
// answer is already known, and then the second result is empty.
func (g *Guard) probeOnce(ctx context.Context, epoch uint64) (verdict, sent) {
	var t ticket
	for g.ledger != nil && !t.granted && ctx.Err() == nil {
		if t = g.ledger.reserve(ctx, g.model.ProbeSize, probing); t.spent || t.tooDear {
			return verdict{cause: CauseBudget, detail: g.ledger.spentDetail()}, sent{}
		} else if t.granted {
			sleep.For(ctx, t.wait)
		} else {
			sleep.For(ctx, t.askAgain())
		}
	}
	g.mu.Lock()
	high, isHigh := g.gaugeTooHigh()
	stale := g.status.Epoch != epoch
	g.mu.Unlock()
	if isHigh || stale || ctx.Err() != nil {
		if t.granted {
			g.ledger.settle(t, sent{})
		}
		return verdict{cause: high.cause, detail: high.detail}, sent{}
	}
	// Not under ctx: a probe already sent is paid for, and its counts are true.
	s := g.send(g.life, g.model.Probe)
	g.account(t, s, CallEvent{Probe: true})
	switch limit := g.policy.Breaker.Latency; {
	case s.Class == Unavailable:
		return verdict{cause: CauseUnavailable, detail: s.Detail}, s
	case s.Class == Transient || s.Class == Garbled || s.Class == Throttled:
		return verdict{detail: "the probe failed: " + s.Detail}, s
	case limit > 0 && s.latency > limit:
		return verdict{cause: CauseLatency, detail: "the probe took " + s.latency.Round(time.Millisecond).String()}, s
	default:
		return verdict{up: true}, s // even a refusal shows that the model is there
	}
}

// proof holds Deferred calls back while the breaker is closed but the last
// word on the model was a job giving up. Too few jobs may have failed to open
// the breaker, and a Deferred call has one chance.
type proof struct {
	proven bool
	wanted bool      // Deferred work is queued outside the guard
	next   time.Time // the earliest check
	checks int       // since the doubt arose
}

// Proven reports whether Deferred calls would be admitted. pending says
// whether there are any to make; if so, and no other call shows the model to
// be up, one guard in the fleet checks it with a probe.
func (g *Guard) Proven(pending bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.wanted = g.wanted || pending && !g.proven
	return g.proven && g.state() == Closed
}

func (g *Guard) prove() {
	if !g.proven {
		g.proof = proof{proven: true}
		g.dispatch()
		g.roomier()
	}
}

func (g *Guard) doubt() {
	if g.proven || g.next.IsZero() {
		g.proof = proof{next: time.Now().Add(g.policy.openTime(0))}
	}
}

// claimCheck marks s if a check is due. The guard whose mark is stored makes it.
func (g *Guard) claimCheck(s *Status) bool {
	wanted := g.wanted || g.queues[deferredQueue].Len() > 0
	unchanged := s.Epoch == g.status.Epoch && s.Checks == g.status.Checks
	now := time.Now()
	if !wanted || g.proven || !unchanged || s.State != Closed || g.inFlight > 0 ||
		now.Before(g.next) || now.Before(g.heldUntil) || g.life.Err() != nil {
		return false
	}
	s.Checks++
	return true
}

// checked follows any guard's claim. The next may come only after this one has had time to end.
func (g *Guard) checked() {
	g.checks++
	g.wanted, g.next = false, time.Now().Add(g.policy.Timeout+g.policy.openTime(g.checks))
}

func (g *Guard) check(epoch uint64) {
	v, s := g.probeOnce(g.life, epoch)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.status.Epoch != epoch || g.life.Err() != nil {
		return
	}
	g.next = time.Now().Add(g.policy.openTime(g.checks))
	switch {
	case v.up:
		g.succeeded(s.latency)
	case v.cause != "":
		g.trip(trip{cause: v.cause, detail: v.detail})
	case s.Class != Throttled:
		g.failed(s, false)
	}
}
