package resilience

import "time"

// finish returns a permit and draws every conclusion from its call. It returns
// the class that the call's job should act on.
func (g *Guard) finish(p *permit, e *execution, s sent) Class {
	g.account(p.ticket, s, CallEvent{Retry: e.failures > 0})
	g.mu.Lock()
	defer g.mu.Unlock()
	defer g.release(p)
	// A call from before a trip says nothing of the model as it is now.
	current := p.epoch == g.status.Epoch && g.state() == Closed && g.life.Err() == nil
	class := s.Class
	switch {
	case s.timedOut && !e.crowded && g.limit.crowded(p.load, s.latency):
		// It timed out in a queue of the fleet's own making. Only once, or a
		// job that always hangs would never end.
		e.crowded = true
		return Throttled
	case class == Unavailable && (e.lockedOut || g.status.Forced && current):
		// The model has answered a probe since, so this job alone is turned
		// away, and must not stop the others again.
		class = Transient
	case class == Unavailable:
		e.lockedOut = true
	}
	if !current {
		return class
	}
	if class != Throttled {
		g.health.throttledSince = time.Time{}
	}
	switch class {
	case OK:
		g.adapt(p.load, s.latency)
		g.succeeded(s.latency)
	case Transient, Garbled:
		if again := !e.counted.IsZero(); !again || g.health.wiped(e.counted) {
			e.counted = time.Now()
			g.failed(s, again)
		}
	case Throttled:
		g.limit.throttled(g.inFlight-1, s.Wait)
		g.throttled()
	case Unavailable:
		g.trip(trip{cause: CauseUnavailable, detail: s.Detail})
	default:
	}
	return class
}

// adapt shows the limiter an answer.
func (g *Guard) adapt(load int, latency time.Duration) {
	if load == 1 && g.fleetLoad() <= 1+len(g.peers) {
		g.limit.unqueued(latency)
	}
	before := g.limit.calls
	if g.limit.answered(load, latency); g.limit.calls > before {
		g.roomier()
	}
}

// account records what holds for any call, however late it is: its cost, and
// a wait that the provider named.
func (g *Guard) account(t ticket, s sent, event CallEvent) {
	event.Class, event.Latency, event.Tokens, event.Cost = s.Class, s.latency, s.tokens, g.policy.Price.Of(s.tokens)
	if g.hooks.Called != nil {
		g.hooks.Called(event)
	}
	if t.granted {
		g.ledger.settle(t, s)
	}
	counts := Counts{Total: 1, InputTokens: int64(s.tokens.Input), OutputTokens: int64(s.tokens.Output), Cost: event.Cost}
	switch s.Class {
	case OK:
		counts.Successful = 1
	case Transient, Garbled, Unavailable:
		counts.Failed = 1
	default:
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.news.counts.add(counts)
	if s.Wait > 0 {
		g.hold(time.Now().Add(s.Wait))
		g.news.hold = g.heldUntil
		g.tell(gossip{Wait: s.Wait})
		g.wantSync()
	}
}
