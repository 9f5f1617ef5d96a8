package resilience

import (
	"container/list"
	"context"
	"time"

	"example.com/reqfuse/pkg/sleep"
)

// The gate's queues, in the order that they are served.
const (
	urgentQueue = iota
	retryQueue
	normalQueue
	deferredQueue
	queueCount
)

// minRetries may always be in flight, whatever the retry budget.
const minRetries = 3

// gate is the one place where calls wait: for the breaker, a named wait, a
// free slot, the retry budget or their turn under a rate limit. So an urgent
// call passes the others whatever holds them up.
type gate struct {
	queues    [queueCount]*list.List // of *permit
	inFlight  int
	retries   int       // of inFlight
	reserving int       // of inFlight: those still at the ledger
	heldUntil time.Time // the end of a named wait
	paced     time.Time // when the ledger is worth asking again
	alarm     *time.Timer
	urgent    headroom

	backingOff int           // throttled calls that will come back
	turned     chan struct{} // closed and replaced when the breaker moves
}

// permit is one call's place at the gate, and then its right to be sent.
type permit struct {
	e     *execution
	queue int
	place *list.Element // nil once decided
	ready chan struct{}
	stop  Stop // set if it was turned away

	epoch  uint64
	load   int // calls in flight at its start, itself included
	ticket ticket
}

// admit waits until e may call the model. It returns nil, with e.Stop set, if e may not.
func (g *Guard) admit(ctx context.Context, e *execution) *permit {
	start := time.Now()
	defer func() { e.Waited += time.Since(start) }()
	for again := false; ; again = true {
		p := g.enter(ctx, e, again)
		if p.stop == "" && g.ledger != nil && !g.reserve(ctx, p) && p.stop == "" {
			continue
		}
		if p.stop == "" {
			return p
		}
		e.Stop = p.stop
		return nil
	}
}

// enter waits for a slot. A call that comes again has already had its turn, and keeps it.
func (g *Guard) enter(ctx context.Context, e *execution, again bool) *permit {
	p := &permit{e: e, queue: normalQueue}
	switch {
	case ctx.Err() != nil:
		p.stop = interruption(ctx, e)
		return p
	case e.urgency == Urgent:
		p.queue = urgentQueue
	case e.failures > 0:
		p.queue = retryQueue
	case e.urgency == Deferred:
		p.queue = deferredQueue
	}
	g.mu.Lock()
	if g.refuse(p) {
		g.mu.Unlock()
		return p
	}
	if p.queue == urgentQueue {
		g.urgent.arrive()
	}
	if again {
		p.place = g.queues[p.queue].PushFront(p)
	} else {
		p.place = g.queues[p.queue].PushBack(p)
	}
	if g.dispatch(); p.place == nil {
		g.mu.Unlock()
		return p
	}
	p.ready = make(chan struct{})
	g.mu.Unlock()
	select {
	case <-p.ready:
	case <-ctx.Done():
		g.mu.Lock()
		defer g.mu.Unlock()
		if p.place != nil {
			p.stop = interruption(ctx, e)
			g.decide(p)
		}
	}
	return p
}

// refuse reports whether waiting would be of no use to p, and says why in p.stop.
func (g *Guard) refuse(p *permit) bool {
	e := p.e
	waits := e.patient && (e.urgency == Deferred || g.pausing())
	switch {
	case g.state() != Closed && !waits:
		cause, detail := g.status.Reason, g.status.Detail
		if t := g.news.trip; t != nil {
			cause, detail = t.cause, t.detail
		}
		if p.stop, e.Detail = StopOpen, detail; cause == CauseBudget {
			p.stop = StopBudget
		}
	case !e.deadline.IsZero() && g.heldUntil.After(e.deadline):
		p.stop, e.Detail = StopOverloaded, "the provider has asked for a pause"
	}
	return p.stop != ""
}

func (g *Guard) decide(p *permit) {
	g.queues[p.queue].Remove(p.place)
	if p.queue == urgentQueue && p.stop != "" {
		g.urgent.leave()
	}
	if p.place = nil; p.ready != nil {
		close(p.ready)
	}
}

// review follows a change that may leave waiting calls with nothing to wait for.
func (g *Guard) review() {
	for _, queue := range g.queues {
		for el := queue.Front(); el != nil; {
			p := el.Value.(*permit)
			if el = el.Next(); g.refuse(p) {
				g.decide(p)
			}
		}
	}
	g.dispatch()
}

// turn follows a move of the breaker.
func (g *Guard) turn() {
	close(g.turned)
	g.turned = make(chan struct{})
	g.review()
}

// dispatch admits every call that may start now.
func (g *Guard) dispatch() {
	if g.state() != Closed || g.waiting() == 0 || g.held() {
		return
	}
	for i, queue := range g.queues {
		for queue.Len() > 0 && g.hasSlot(i) {
			p := queue.Front().Value.(*permit)
			g.inFlight++
			if i == retryQueue {
				g.retries++
			}
			if g.ledger != nil {
				g.reserving++
			}
			p.epoch, p.load = g.status.Epoch, g.inFlight
			g.decide(p)
		}
	}
}

func (g *Guard) hasSlot(queue int) bool {
	slots := g.limit.allowed()
	if queue != urgentQueue {
		slots -= g.urgent.spare(slots)
	}
	switch {
	case g.inFlight >= slots, g.ledger != nil && g.reserving >= g.ledger.width:
		return false
	case queue == retryQueue:
		return g.retries < max(minRetries, int(g.policy.Retry.Budget*float64(g.limit.calls)))
	default:
		return queue != deferredQueue || g.proven
	}
}

func (g *Guard) waiting() (n int) {
	for _, queue := range g.queues {
		n += queue.Len()
	}
	return n
}

// held reports whether a named wait or the rate limit closes the gate for
// now, and arranges a dispatch for when it ends.
func (g *Guard) held() bool {
	wait := max(time.Until(g.heldUntil), time.Until(g.paced))
	if wait <= 0 {
		return false
	}
	if g.alarm != nil {
		g.alarm.Stop()
	}
	g.alarm = time.AfterFunc(wait, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.dispatch()
	})
	return true
}

// hold keeps every call back until then. A shorter wait never cuts a longer one.
func (g *Guard) hold(until time.Time) {
	if until.After(g.heldUntil) {
		g.heldUntil = until
		g.review()
	}
}

func (g *Guard) release(p *permit) {
	g.inFlight--
	switch p.queue {
	case retryQueue:
		g.retries--
	case urgentQueue:
		g.urgent.leave()
	}
	g.dispatch()
}

// reserve takes p's share of the fleet's limits and waits for its moment. If
// that cannot be had, it gives up the slot, and sets p.stop if it never will.
func (g *Guard) reserve(ctx context.Context, p *permit) bool {
	e := p.e
	t := g.ledger.reserve(ctx, e.size, e.urgency)
	due := t.granted && sleep.For(ctx, t.wait)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.reserving--
	switch {
	case due && g.state() == Closed && !g.heldUntil.After(time.Now()):
		p.ticket = t
		g.dispatch()
		return true
	case t.granted:
		g.ledger.settle(t, sent{})
	case t.spent:
		g.trip(trip{cause: CauseBudget, detail: g.ledger.spentDetail()})
		if g.state() == Closed { // forced, which does not lift the cap
			p.stop, e.Detail = StopBudget, g.ledger.spentDetail()
		}
	case t.tooDear:
		p.stop, e.Detail = StopBudget, "this call could cost more than is left of limits.daily_cost"
	case !e.deadline.IsZero() && time.Now().Add(t.wait).After(e.deadline):
		p.stop, e.Detail = StopOverloaded, "the model is at its configured rate limit"
	default:
		g.paced = time.Now().Add(t.askAgain())
	}
	g.release(p)
	return false
}
